"""The benchmarks that a number may have been measured on."""

from collections.abc import Iterator, Sequence

from catalog.extraction.results.features import describe_link, shape
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.options import Option, Options, candidates, sides
from catalog.extraction.results.passage import NOUN_TAGS, Listed
from catalog.extraction.results.statements import Statement

_EXAMPLES = word_set("e.g. such like including")
_TRAINING = ("train", "pretrain", "pre-train", "fine-tun", "finetun", "curat")
_ENDS_PHRASE = word_set(", and ; ) while compared than trained")


class BenchmarkOptions(Options):
    def __init__(self, statement: Statement, figures: Sequence[Figure]) -> None:
        super().__init__(statement, figures)
        self.items = self.passage.name_lists(TokenTag.BENCHMARK)
        self.attached = {figure: self._attached_list(figure) for figure in figures}

    def of(self, figure: Figure) -> Iterator[Option]:
        passage = self.passage
        near = [item for item in self.items if figure.start <= item.first < figure.stop]
        lists = len({item.list_first for item in self.items})
        scope = self._scope(figure)
        chain = [other for other in self.figures if other.head is figure.head]
        attached, precedent = self.attached[figure], self.precedent(figure)
        claimed = {passage[item.first].name for item in self.items if item.list_first in self.attached.values()}
        tie = self.tie(figure, precedent)
        for item in candidates(figure, self.items):
            side = "left" if item.first < figure.index else "right"
            opener = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {TokenTag.FILLER, TokenTag.NUMBER})
            others = [other for other in near if other.list_first != item.list_first]
            rivalry = f"{side}{item in near}{sides(figure, others)}"
            taken = self.is_taken(figure, item)
            name = passage[item.first].name
            if attached is not None and attached > figure.last and attached != item.list_first:
                continue  # "3% on A" was measured on nothing else
            if len(chain) == item.count > 1 and chain.index(figure) != item.place and self._pairs_off(item):
                continue
            hold = "free" if attached is None else "own" if attached == item.list_first else "other"
            is_inherited = precedent and name in precedent.benchmarks
            lead_words = passage.words(opener - 2, item.list_first).split()
            yield Option(
                passage[item.first].name,
                [
                    *describe_link(passage, figure, self.figures, item),
                    f"rivalry={rivalry}",
                    f"hold={hold}",
                    f"adjacent={hold == 'own' and (0 < item.list_first - figure.last <= 3 or side == 'left')}",
                    f"hold,claimed={hold}{name in claimed}{side}",
                    f"hold,inherited={hold}{is_inherited}",
                    f"hold,inherited,tie={hold}{is_inherited}{tie}{name in claimed}",
                    f"hold,scope={hold}{scope}",
                    f"hold,examples={hold}{not _EXAMPLES.isdisjoint(lead_words)}",
                    f"hold,training={hold}{any(word.startswith(_TRAINING) for word in lead_words)}",
                    f"hold,opener={hold}{passage[opener].word in ('on', 'across', 'in')}",
                    f"rival={any(cue.index < item.first < cue.stop for cue in self.statement.cues)}",
                    f"lists={min(lists, 3)}{item in near}",
                    f"scope={scope}{side}{item in near}",
                    f"taken={taken}{side}",
                    f"taken,rivalry={taken}{rivalry}",
                    f"taken,unit={taken}{figure.quantity.unit == 'x'}",
                    f"opener={passage[opener].label}",
                    f"opener-1={passage[opener - 1].label[:5]}",
                    f"opener,side={shape(passage[opener])}{side}",
                    f"follower={passage[item.list_last + 1].label}",
                    f"fronted={item.first < self.figures[0].first}{bool(near)}",
                ],
            )

    def _pairs_off(self, item: Listed) -> bool:
        return "respectively" in self.passage.words(item.list_last, item.list_last + 4)

    def _attached_list(self, figure: Figure) -> int | None:
        """Where the benchmarks begin that are part of a number's own phrase: "3% on A", "A (3%)", "on A by 3%"."""
        passage = self.passage
        lead = lead_in(passage, figure.first)
        end = lead - (passage[lead].word in ("(", ":", "by", "from"))
        end = passage.skip(end, -1, (TokenTag.METRIC, TokenTag.WORD)) if end < lead else end
        before = next((item.list_first for item in self.items if item.last == end), None)
        if before is not None and passage[lead].word not in ("by", "from"):
            return before
        start = figure.last + 1
        if passage[start + 1].word != "on" and passage[start + 1].tag is not TokenTag.BENCHMARK:
            start = passage.after_brackets(start)
        for index in range(start, min(figure.last + 12, len(passage))):
            token = passage[index]
            if token.tag is TokenTag.BENCHMARK:
                return next(item.list_first for item in self.items if item.first == index)
            if token.tag in (TokenTag.VERB, TokenTag.NUMBER) or token.word in _ENDS_PHRASE:
                break
        return before

    def _scope(self, figure: Figure) -> str:
        """The preposition of "on retrieval tasks", by which a number says where it was measured without a name."""
        for index in range(figure.last + 1, figure.stop):
            word = self.passage[index].word
            if word in (",", ";", "while"):
                break
            if word in ("on", "across") and self.passage[index + 1].word != "average":
                return word
        return ""

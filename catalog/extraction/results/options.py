"""The benchmarks, baselines and metrics that a number may belong to, each described for the learnt decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.extraction.results.features import describe_link, outline, pairing, shape
from catalog.extraction.results.figures import Figure, divide, lead_in
from catalog.extraction.results.lexicon import Tag, word_set
from catalog.extraction.results.metric_phrases import find_metric_phrases, metric_text
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.rivals import Cue
from catalog.extraction.results.statements import Statement

_EXAMPLES = word_set("e.g. such like including")
_TRAINING = ("train", "pretrain", "pre-train", "fine-tun", "finetun", "curat")
_ENDS_PHRASE = word_set(", and ; ) while compared than trained")
_NEAREST = 14


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    features: list[str]


class Options:
    """`figures` are those that are results."""

    def __init__(self, statement: Statement, figures: Sequence[Figure]) -> None:
        self.statement = statement
        self.passage = passage = statement.passage
        self.figures = figures
        divide(passage, figures)
        self.benchmark_items = passage.name_lists(Tag.BENCHMARK)
        self.name_items = passage.name_lists(Tag.NAME)
        self.metric_items = find_metric_phrases(passage)
        self.attached = {figure: self._attached_list(figure) for figure in figures}

    def benchmarks(self, figure: Figure) -> Iterator[Option]:
        passage = self.passage
        near = [item for item in self.benchmark_items if figure.start <= item.first < figure.stop]
        lists = len({item.list_first for item in self.benchmark_items})
        scope = self._scope(figure)
        attached, precedent = self.attached[figure], self._precedent(figure)
        claimed = {
            passage[item.first].name for item in self.benchmark_items if item.list_first in self.attached.values()
        }
        tie = self._tie(figure, precedent)
        for item in _candidates(figure, self.benchmark_items):
            side = "left" if item.first < figure.index else "right"
            opener = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {Tag.FILLER, Tag.NUMBER})
            others = [other for other in near if other.list_first != item.list_first]
            rivalry = f"{side}{item in near}{_sides(figure, others)}"
            taken = self._is_taken(figure, item)
            name = passage[item.first].name
            if attached is not None and attached > figure.last and attached != item.list_first:
                continue  # "3% on A" was measured on nothing else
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

    def _attached_list(self, figure: Figure) -> int | None:
        """Where the benchmarks begin that are part of a number's own phrase: "3% on A", "A (3%)", "on A by 3%"."""
        passage = self.passage
        lead = lead_in(passage, figure.first)
        end = lead - (passage[lead].word in ("(", ":", "by", "from"))
        end = passage.skip(end, -1, (Tag.METRIC, Tag.WORD)) if end < lead else end
        before = next((item.list_first for item in self.benchmark_items if item.last == end), None)
        if before is not None and passage[lead].word not in ("by", "from"):
            return before
        start = figure.last + 1
        if passage[start + 1].word != "on" and passage[start + 1].tag is not Tag.BENCHMARK:
            start = passage.after_brackets(start)
        for index in range(start, min(figure.last + 12, len(passage))):
            token = passage[index]
            if token.tag is Tag.BENCHMARK:
                return next(item.list_first for item in self.benchmark_items if item.first == index)
            if token.tag in (Tag.VERB, Tag.NUMBER) or token.word in _ENDS_PHRASE:
                break
        return before

    def _precedent(self, figure: Figure) -> Figure | None:
        earlier = [other for other in self.figures if other.first < figure.first and other.role != "theirs"]
        return earlier[-1] if earlier else None

    def _tie(self, figure: Figure, precedent: Figure | None) -> str:
        """How closely a number continues the one before."""
        if precedent is None:
            return ""
        if figure.leader and figure.leader.first == precedent.first:
            return "led"
        gap = self.passage.tokens[precedent.last : figure.first]
        verbs = [token.word for token in gap if token.tag is Tag.VERB]
        return "close" if not verbs else "participle" if all(verb.endswith("ing") for verb in verbs) else "clause"

    def _scope(self, figure: Figure) -> str:
        """The preposition of "on retrieval tasks", by which a number says where it was measured without a name."""
        for index in range(figure.last + 1, figure.stop):
            word = self.passage[index].word
            if word in (",", ";", "while"):
                break
            if word in ("on", "across") and self.passage[index + 1].word != "average":
                return word
        return ""

    def _is_taken(self, figure: Figure, item: Listed) -> str:
        """How another number in whose stretch the item stands compares with this one."""
        for other in self.figures:
            if other.first != figure.first and other.start <= item.first < other.stop:
                is_alike = (other.is_change, other.quantity.unit) == (figure.is_change, figure.quantity.unit)
                return f"{is_alike}{item.first < other.index}"
        return ""

    def stated_baseline(self, figure: Figure) -> tuple[str, ...]:
        """In "lifts A from 40 to 55 (+15)", both later numbers are measured against A."""
        precedent = self._precedent(figure)
        if precedent and precedent.partner and figure.is_change and figure.first == precedent.last + 2:
            return precedent.baselines
        system = figure.partner and figure.partner.system
        return (system,) if system and any(self.passage[item.first].name == system for item in self.name_items) else ()

    def baselines(self, figure: Figure) -> Iterator[Option]:
        passage, cues = self.passage, self.statement.cues
        own_cue = self._shared_cue(figure)
        owners = {other.system for other in self.figures if other.system}
        precedent = self._precedent(figure)
        tie = self._tie(figure, precedent)
        for item in _candidates(figure, self.name_items):
            cue = next((cue for cue in cues if item.first in cue.rivals), None)
            if cue and self._is_overruled(figure, cue, own_cue):
                continue
            kind = f"{figure.is_change}{figure.role}"
            name = passage[item.first].name
            is_inherited = precedent and name in precedent.baselines
            history = [
                f"has own number={name in owners}{figure.is_change}",
                f"partner's={figure.partner and figure.partner.system == name}",
                f"inherited={is_inherited}{figure.is_change}",
                f"inherited,tie={is_inherited}{tie}{own_cue is not None}",
            ]
            if cue is None:
                if not (self._is_improved(figure, item) or name in owners or self._is_yardstick(figure, item)):
                    continue
                opener = passage.skip(item.list_first - 1, -1, (Tag.FILLER, Tag.WORD))
                around = outline(passage.tokens[max(opener - 2, 0) : opener + 1])[-2:]
                features = [
                    "",
                    f"kind={kind}",
                    f"opener={shape(passage[opener])}",
                    f"openers={around}",
                    f"opener,kind={shape(passage[opener])}{kind}",
                    f"follower={shape(passage[item.list_last + 1])}",
                    f"cued={own_cue is not None}",
                    f"improved={self._is_improved(figure, item)}{kind}{own_cue is not None}",
                    *describe_link(passage, figure, self.figures, item)[:7],
                ]
                yield Option(passage[item.first].name, [*history, *(f"plain {feature}" for feature in features)])
                continue
            if cue.kind == "against" and not figure.is_change and "win" not in passage.words(0, cue.index):
                continue  # a success rate against a model has a target, not a baseline
            count, place = len(cue.rivals), cue.rivals.index(item.first)
            if figure.series.count == count > 1 and figure.series.place != place:
                continue
            phrase = Listed(item.first, item.last, cue.index, cue.stop - 1, place, count)
            side = "left" if item.first < figure.index else "right"
            yield Option(
                passage[item.first].name,
                [
                    *describe_link(passage, figure, self.figures, phrase),
                    *history,
                    f"cue={cue.kind}",
                    f"cues={min(sum(bool(other.rivals) for other in cues), 2)}{side}{figure.is_change}",
                    f"cue,side={cue.kind}{side}",
                    f"cue,kind={cue.kind}{kind}",
                    f"kind,side={kind}{side}",
                    f"own cue={own_cue and own_cue is cue}{figure.is_change}",
                    f"has margin={passage[cue.stop].word == 'by'}{own_cue is cue}{figure.is_change}",
                    f"before cue={cue.kind}{shape(passage[cue.index - 1])}",
                    f"taken={self._is_taken(figure, item)}{side}",
                ],
            )

    def _is_improved(self, figure: Figure, item: Listed) -> bool:
        """Whether a name is the object in "lifts the accuracy of A by 3%"."""
        passage = self.passage
        if not figure.start <= item.first < figure.first:
            return False
        verb = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {Tag.FILLER})
        if passage[verb].word == "of":
            verb = passage.skip(verb - 1, -1, NOUN_TAGS | {Tag.FILLER})
        return shape(passage[verb]) in ("RAISE", "LOWER")

    def _is_yardstick(self, figure: Figure, item: Listed) -> bool:
        """The name in "8% of A's cost"."""
        return self.passage[figure.last + 1].word == "of" and 0 < item.first - figure.last <= 4

    def _shared_cue(self, figure: Figure) -> Cue | None:
        """In "3% more accurate and 2x faster than A", the last number's comparison is everyone's."""
        cue, last = self._own_cue(figure), figure
        for other in self.figures:
            if cue is None and other.leader and other.leader.first == last.first:
                cue, last = self._own_cue(other), other
                if cue and cue.index < other.index:
                    return None
        return cue

    def _own_cue(self, figure: Figure) -> Cue | None:
        """The comparison that a number is part of: "beats A by 3%", "3% more than A"."""
        passage, cues = self.passage, self.statement.cues
        lead = lead_in(passage, figure.first)
        before = [cue for cue in cues if figure.start <= cue.index < figure.first and cue.stop <= figure.first + 1]
        if before and (passage[lead].word in ("by", "(") or before[-1].stop > lead):
            between = passage.tokens[before[-1].stop : figure.first]
            if not any(token.tag is Tag.VERB for token in between):
                return before[-1]
        for cue in cues:
            if figure.last < cue.index < figure.stop and cue.kind in ("over", "than", "compared", "as", "against"):
                is_parted = any(token.tag is Tag.VERB for token in passage.tokens[figure.last : cue.index])
                return None if is_parted or not (cue.kind == "than" or _names_systems(passage, cue)) else cue
        return None

    def _is_overruled(self, figure: Figure, cue: Cue, own_cue: Cue | None) -> bool:
        """Gains "over base models" are not gains over the methods that the sentence goes on to name."""
        if own_cue is not None:
            return own_cue is not cue
        low, high = sorted((cue.index, figure.index))
        if any(token.word == ";" and not token.depth for token in self.passage.tokens[low:high]):
            return True
        return any(
            figure.index < other.index < cue.index and _names_systems(self.passage, other)
            for other in self.statement.cues
        )

    def metrics(self, figure: Figure) -> Iterator[Option]:
        passage = self.passage
        items = _candidates(figure, self.metric_items)
        known = [item for item in items if passage[item.last].tag is Tag.METRIC]
        near = _sides(figure, [item for item in known if figure.start <= item.first < figure.stop])
        for item in items:
            head = passage[item.last]
            side = "left" if item.first < figure.index else "right"
            link = describe_link(passage, figure, self.figures, item)
            before = shape(passage[passage.skip(item.list_first - 1, -1, (Tag.FILLER,))])
            after = shape(passage[item.list_last + 1])
            low, high = sorted((item.first, figure.index))
            passed = sum(low < other.first < high and other.list_first != item.list_first for other in known)
            yield Option(
                metric_text(passage, item),
                [
                    *link,
                    *(f"{head.tag is Tag.METRIC}|{feature}" for feature in link[:7]),
                    f"head={head.label}",
                    f"head tag={head.tag}",
                    f"first tag={passage[item.first].tag}",
                    f"head,unit={head.label}{figure.quantity.unit}",
                    f"before={side}{before}",
                    f"after={side}{after}",
                    f"around={side}{before} {after}",
                    f"passed={side}{min(passed, 2)}{head.tag is Tag.METRIC}",
                    f"near={near}{link[0]}",
                    f"taken={self._is_taken(figure, item)}{side}{bool(near)}",
                ],
            )


def _candidates(figure: Figure, items: Sequence[Listed]) -> list[Listed]:
    possible = [item for item in items if pairing(figure, item) != "crossed"]
    nearest = sorted(possible, key=lambda item: abs(item.first - figure.index))[:_NEAREST]
    return sorted(nearest, key=lambda item: item.first)


def _sides(figure: Figure, items: Sequence[Listed]) -> str:
    return "".join(sorted({"L" if item.first < figure.index else "R" for item in items}))


def _names_systems(passage: Passage, cue: Cue) -> bool:
    """ "Over base models" does, "over five seeds" does not."""
    return bool(cue.rivals) or any(token.tag is Tag.SYSTEM for token in passage.tokens[cue.index : cue.stop])

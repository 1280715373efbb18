"""The benchmarks, baselines and metrics that a number may belong to, each described for the learnt decisions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.extraction.results.features import bucket, describe_link, lead_in, outline, pairing, shape
from catalog.extraction.results.figures import Figure, divide
from catalog.extraction.results.lexicon import Tag
from catalog.extraction.results.metric_phrases import find_metric_phrases, metric_text
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.rivals import Cue
from catalog.extraction.results.statements import Statement

_REFERS_BACK = re.compile(r"\b(?:this|these|our|the) (?:\S+ )?(?:benchmarks?|datasets?|suite)\b")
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

    def benchmarks(self, figure: Figure) -> Iterator[Option]:
        passage = self.passage
        near = [item for item in self.benchmark_items if figure.start <= item.first < figure.stop]
        lists = len({item.list_first for item in self.benchmark_items})
        scope = self._scope(figure)
        for item in _candidates(figure, self.benchmark_items):
            side = "left" if item.first < figure.index else "right"
            opener = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {Tag.FILLER, Tag.NUMBER})
            rivalry = f"{side}{item in near}{_sides(figure, [other for other in near if other.list_first != item.list_first])}"
            taken = self._is_taken(figure, item)
            yield Option(
                passage[item.first].name,
                [
                    *describe_link(passage, figure, self.figures, item),
                    f"rivalry={rivalry}",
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
        yield from self._earlier_benchmarks(figure, scope)

    def _earlier_benchmarks(self, figure: Figure, scope: str) -> Iterator[Option]:
        if self.benchmark_items:
            return
        earlier = self.statement.earlier_benchmarks
        refers_back = _REFERS_BACK.search(self.passage.words(0, len(self.passage)))
        for mention in earlier:
            role = mention.role
            features = [
                "",
                f"distance={bucket(mention.sentences_back)}",
                f"role={role}",
                f"role,kind={role}{mention.kind}",
                f"role,own={role}{self.statement.has_own_method}",
                f"count={bucket(len(earlier))}",
                f"refers={refers_back and refers_back[0].split()[0]}",
                f"refers,role={bool(refers_back)}{role}",
                f"scope={scope}",
                f"change={figure.is_change}{role}",
            ]
            yield Option(mention.name, [f"earlier {feature}" for feature in features])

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

    def baselines(self, figure: Figure) -> Iterator[Option]:
        passage, cues = self.passage, self.statement.cues
        own_cue = self._own_cue(figure)
        for item in _candidates(figure, self.name_items):
            cue = next((cue for cue in cues if item.first in cue.rivals), None)
            if cue and self._is_overruled(figure, cue, own_cue):
                continue
            kind = f"{figure.is_change}{figure.role}"
            if cue is None:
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
                    *describe_link(passage, figure, self.figures, item)[:7],
                ]
                yield Option(passage[item.first].name, [f"plain {feature}" for feature in features])
                continue
            count, place = len(cue.rivals), cue.rivals.index(item.first)
            if figure.series.count == count > 1 and figure.series.place != place:
                continue
            phrase = Listed(item.first, item.last, cue.index, cue.stop - 1, place, count)
            side = "left" if item.first < figure.index else "right"
            yield Option(
                passage[item.first].name,
                [
                    *describe_link(passage, figure, self.figures, phrase),
                    f"cue={cue.kind}",
                    f"cue,side={cue.kind}{side}",
                    f"cue,kind={cue.kind}{kind}",
                    f"kind,side={kind}{side}",
                    f"own cue={own_cue and own_cue is cue}{figure.is_change}",
                    f"has margin={passage[cue.stop].word == 'by'}{own_cue is cue}{figure.is_change}",
                    f"before cue={cue.kind}{shape(passage[cue.index - 1])}",
                    f"taken={self._is_taken(figure, item)}{side}",
                ],
            )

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
                return None if is_parted or not _names_systems(passage, cue) else cue
        return None

    def _is_overruled(self, figure: Figure, cue: Cue, own_cue: Cue | None) -> bool:
        """Gains "over base models" are not gains over the methods that the sentence goes on to name."""
        if own_cue is not None:
            return own_cue is not cue and (bool(own_cue.rivals) or cue.index > figure.index)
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

"""The named systems that a number may be compared with."""

from collections.abc import Iterator, Sequence

from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.features import describe_link, outline, shape
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.options import Option, Options, candidates
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.statements import Statement


class BaselineOptions(Options):
    def __init__(self, statement: Statement, figures: Sequence[Figure]) -> None:
        super().__init__(statement, figures)
        self.items = self.passage.name_lists(TokenTag.NAME)

    def stated(self, figure: Figure) -> tuple[str, ...]:
        """In "lifts A from 40 to 55 (+15)", both later numbers are measured against A."""
        precedent = self.precedent(figure)
        if precedent and precedent.partner and figure.is_change and figure.first == precedent.last + 2:
            return precedent.baselines
        system = figure.partner and figure.partner.system
        return (system,) if system and any(self.passage[item.first].name == system for item in self.items) else ()

    def of(self, figure: Figure) -> Iterator[Option]:
        passage, cues = self.passage, self.statement.cues
        own_cue = self._shared_cue(figure)
        owners = {other.system for other in self.figures if other.system}
        precedent = self.precedent(figure)
        tie = self.tie(figure, precedent)
        for item in candidates(figure, self.items):
            cue = next((cue for cue in cues if item.first in cue.baselines), None)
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
                opener = passage.skip(item.list_first - 1, -1, (TokenTag.FILLER, TokenTag.WORD))
                around = outline(passage.tokens[max(opener - 2, 0) : opener + 1])[-2:]
                features = [
                    "",
                    f"kind={kind}",
                    f"opener={shape(passage[opener])}",
                    f"openers={around}",
                    f"opener,kind={shape(passage[opener])}{kind}",
                    f"follower={shape(passage[item.list_last + 1])}",
                    f"cued={own_cue is not None}",
                    f"object of by={passage[item.list_last + 1].word == 'by'}{own_cue is not None}",
                    f"improved={self._is_improved(figure, item)}{kind}{own_cue is not None}",
                    *describe_link(passage, figure, self.figures, item)[:7],
                ]
                yield Option(passage[item.first].name, [*history, *(f"plain {feature}" for feature in features)])
                continue
            if cue.kind == "against" and not figure.is_change and "win" not in passage.words(0, cue.index):
                continue  # a success rate against a model has a target, not a baseline
            count, place = len(cue.baselines), cue.baselines.index(item.first)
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
                    f"cues={min(sum(bool(other.baselines) for other in cues), 2)}{side}{figure.is_change}",
                    f"cue,side={cue.kind}{side}",
                    f"cue,kind={cue.kind}{kind}",
                    f"kind,side={kind}{side}",
                    f"own cue={own_cue and own_cue is cue}{figure.is_change}",
                    f"has margin={passage[cue.stop].word == 'by'}{own_cue is cue}{figure.is_change}",
                    f"before cue={cue.kind}{shape(passage[cue.index - 1])}",
                    f"taken={self.is_taken(figure, item)}{side}",
                ],
            )

    def _is_improved(self, figure: Figure, item: Listed) -> bool:
        """Whether a name is the object in "lifts the accuracy of A by 3%"."""
        passage = self.passage
        if not figure.start <= item.first < figure.first:
            return False
        verb = passage.skip(item.list_first - 1, -1, NOUN_TAGS | {TokenTag.FILLER})
        if passage[verb].word == "of":
            verb = passage.skip(verb - 1, -1, NOUN_TAGS | {TokenTag.FILLER})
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
            if not any(token.tag is TokenTag.VERB for token in between):
                return before[-1]
        for cue in cues:
            if figure.last < cue.index < figure.stop and cue.kind in ("over", "than", "compared", "as", "against"):
                is_parted = any(token.tag is TokenTag.VERB for token in passage.tokens[figure.last : cue.index])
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


def _names_systems(passage: Passage, cue: Cue) -> bool:
    """ "Over base models" does, "over five seeds" does not."""
    return bool(cue.baselines) or any(token.tag is TokenTag.SYSTEM for token in passage.tokens[cue.index : cue.stop])

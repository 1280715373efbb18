"""The named systems that a number may be compared with."""

from collections.abc import Iterator, Sequence

from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.comparison_options import Candidate, find_candidates
from catalog.extraction.results.features import describe_link, evidence_before, pairing, shape
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import NAME_SUFFIXES, TokenTag
from catalog.extraction.results.options import Option, Options
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.shares import is_share, named_yardstick
from catalog.extraction.results.statements import Statement


class BaselineOptions(Options):
    def __init__(
        self, statement: Statement, figures: Sequence[Figure], rivals: Sequence[Candidate] | None = None
    ) -> None:
        """`rivals` are the names that the sentence may compare with."""
        super().__init__(statement, figures)
        self.rivals = {rival.item.first: rival for rival in (find_candidates(statement) if rivals is None else rivals)}
        self.items = self.passage.name_lists(TokenTag.NAME)

    def stated(self, figure: Figure) -> tuple[str, ...]:
        """In "lifts A from 40 to 55 (+15)", both later numbers are measured against A."""
        if yardstick := named_yardstick(self.passage, figure):
            return (yardstick,)
        if opponents := self._opponents(figure):
            return opponents
        precedent = self.precedent(figure)
        if precedent and precedent.partner and figure.is_change and figure.first == precedent.last + 2:
            return precedent.baselines
        system = figure.partner and figure.partner.system
        if not system and not figure.is_change and not figure.role:
            system = self._owner_of_next_score(figure)
        return (system,) if system and any(self.passage[item.first].name == system for item in self.items) else ()

    def _opponents(self, figure: Figure) -> tuple[str, ...]:
        """The names in "a 60% win rate against A"."""
        for cue in self.statement.cues:
            between = self.passage.words(figure.last, cue.index)
            if 0 < cue.index - figure.last <= 5 and "win" in between and figure.series.count == 1:
                return tuple(self.passage[index].name for index in cue.baselines)
        return ()

    def _owner_of_next_score(self, figure: Figure) -> str | None:
        """In "reaches 3.3, beating A (3.4)", the first score is set against A."""
        unit = figure.quantity.unit
        later = [other for other in self.figures if other.index > figure.index and not other.is_change]
        alike = [other for other in later if other.quantity.unit == unit]
        return alike[0].system if len(alike) == 1 else None

    def of(self, figure: Figure) -> Iterator[Option]:
        """Each is described for the question whether this number goes with it, given that it is a rival."""
        passage = self.passage
        own_cue = self._shared_cue(figure)
        owners = {other.system for other in self.figures if other.system}
        precedent = self.precedent(figure)
        tie = self.tie(figure, precedent)
        kind = f"{figure.is_change}{figure.role}"
        lists = len({rival.item.list_first for rival in self.rivals.values()})
        items = [rival.item for rival in self.rivals.values()]
        is_respective = any(token.word == "respectively" for token in passage.tokens)
        has_changes = any(other.is_change for other in self.figures)
        follows = [item for item in items if self._margin_of(item) is figure]
        has_margin = bool(follows) and passage[figure.index].depth > 0
        for item in items:
            rival = self.rivals[item.first]
            cue, name, margin = rival.cue, rival.name, self._margin_of(item)
            if not rival.is_listed or _is_part_of_name(passage, item.first):
                continue
            if cue is not own_cue and self._needs_own_cue(figure, rival):
                continue
            pairs_off = item.first > figure.index or (
                not figure.pairs_with_later and (is_respective or margin is not None)
            )
            if pairs_off and pairing(figure, item) == "crossed":
                continue
            if cue and cue.kind == "over" and rival.outcome is None and not (figure.is_change and cue is own_cue):
                continue  # "experiments over A"
            if margin is not figure and (has_margin or (cue and self._is_overruled(figure, cue, own_cue))):
                continue
            if not figure.is_change and not self._may_be_set_against(figure, rival, name in owners, has_changes):
                continue
            phrase = item
            if cue:
                if cue.kind == "against" and not figure.is_change and "win" not in passage.words(0, cue.index):
                    continue  # a success rate against a model has a target, not a baseline
                count, place = len(cue.baselines), cue.baselines.index(item.first)
                if is_respective and count < figure.series.count:
                    count, place = _place_among_phrases(passage, cue, item.first)
                if pairs_off and figure.series.count == count > 1 and figure.series.place != place:
                    continue
                phrase = Listed(item.first, item.last, cue.index, cue.stop - 1, place, count)
            side = "left" if item.first < figure.index else "right"
            is_inherited = precedent and name in precedent.baselines
            is_own = own_cue and own_cue is cue
            cue_kind = cue and cue.kind
            yield Option(
                name,
                [
                    *describe_link(passage, figure, self.figures, phrase),
                    f"has own number={name in owners}{figure.is_change}",
                    f"partner's={figure.partner and figure.partner.system == name}",
                    f"inherited={is_inherited}{figure.is_change}",
                    f"inherited,tie={is_inherited}{tie}{own_cue is not None}",
                    f"cue={cue_kind}",
                    f"lists={min(lists, 2)}{side}{figure.is_change}",
                    f"cue,side={cue_kind}{side}",
                    f"cue,kind={cue_kind}{kind}{side}",
                    f"kind,side={kind}{side}",
                    f"own cue={is_own}",
                    f"own cue,kind={is_own}{figure.is_change}{side}",
                    f"margin={margin and margin.head is figure.head}{figure.is_change}",
                    f"before cue={cue_kind}{cue and shape(passage[cue.index - 1])}",
                    f"taken={self.is_taken(figure, item)}{side}",
                    f"improved={self._is_improved(figure, item)}{kind}{own_cue is not None}",
                    f"yardstick={self._is_yardstick(figure, item)}",
                    f"unit={figure.quantity.unit == 'x'}{is_own}",
                    f"has changes={figure.is_change}{has_changes}",
                    f"fronted={figure.is_change}{cue_kind == 'compared' and item.first < self.figures[0].first}",
                    f"is an aside={figure.is_change}{passage[figure.index].depth > 0}{side}",
                    f"has own object={self._has_other_object(figure, cue)}",
                    f"own margin={bool(follows)}{margin is figure}",
                    f"word before={passage[item.first - 1].tag is TokenTag.WORD}",
                    f"word after={passage[item.last + 1].tag is TokenTag.WORD}",
                    f"participle={bool(cue and passage[cue.index].word.endswith('ing'))}{is_own}{side}",
                ],
                item.first,
            )

    def _needs_own_cue(self, figure: Figure, rival: Candidate) -> bool:
        """Ordinary words are a doubtful name, and in "saves 3% and beats A" the margin is not over A."""
        between = self.passage.tokens[figure.last : rival.item.first]
        return rival.name.islower() or (figure.is_change and any(token.tag is TokenTag.VERB for token in between))

    def _may_be_set_against(self, level: Figure, rival: Candidate, has_own_number: bool, has_changes: bool) -> bool:
        """Where a sentence also gives a margin, that is what goes with the baseline, unless it has a score too.

        Otherwise a score goes with it only as in "reaches 60%, beating A".
        """
        passage, cue = self.passage, rival.cue
        if has_own_number or level.role == "to" or is_share(passage, level) or "win" in passage.words(0, len(passage)):
            return True
        if cue is None or has_changes or evidence_before(passage, level) == "SPEND":
            return False
        return cue.kind == "beats" and cue.index > level.index and passage[cue.index].word.endswith("ing")

    def _has_other_object(self, figure: Figure, cue: Cue | None) -> bool:
        """As in "3% over plain methods", when the name stands in another phrase."""
        return any(
            other is not cue and figure.last < other.index < figure.stop and _names_systems(self.passage, other)
            for other in self.statement.cues
        )

    def _margin_of(self, item: Listed) -> Figure | None:
        """The change that follows a name directly: "A by 3%", "A (+3%)"."""
        for figure in self.figures:
            lead = lead_in(self.passage, figure.first)
            last = item.last if self.passage[lead].word == "(" else item.list_last
            if figure.is_change and 0 < lead - last <= 2 and self.passage[lead].word in ("by", "("):
                return figure
        return None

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
                return (
                    None if is_parted or not (cue.kind in ("than", "compared") or _names_systems(passage, cue)) else cue
                )
        return None

    def _is_overruled(self, figure: Figure, cue: Cue, own_cue: Cue | None) -> bool:
        """Gains "over base models" are not gains over the methods that the sentence goes on to name."""
        if own_cue is not None:
            return own_cue is not cue
        low, high = sorted((cue.index, figure.index))
        if any(token.word == ";" and not token.depth for token in self.passage.tokens[low:high]):
            return True
        between = [other for other in self.statement.cues if cue.stop <= other.index < figure.index]
        if any(other.baselines or (other.kind == "over" and _names_systems(self.passage, other)) for other in between):
            return True
        return any(
            figure.index < other.index < cue.index and _names_systems(self.passage, other)
            for other in self.statement.cues
        )


def _is_part_of_name(passage: Passage, index: int) -> bool:
    """The baseline in "low-rank A" or "A (tiny)" is not A."""
    before = passage[index - 1]
    if before.tag is TokenTag.WORD and before.word.endswith(("-based", "-rank", "ized")):
        return True
    return passage[index + 1].word == "(" and passage[index + 2].word in NAME_SUFFIXES


def _place_among_phrases(passage: Passage, cue: Cue, index: int) -> tuple[int, int]:
    """How many things a cue lists and which of them a name is, where not all have one: "A and its variant"."""
    starts = [
        place
        for place in range(cue.index + 1, cue.stop)
        if passage[place - 1].word in (",", "and") and passage[place].word != "and" and not passage[place].depth
    ]
    return len(starts) + 1, sum(start <= index for start in starts)


def _names_systems(passage: Passage, cue: Cue) -> bool:
    """ "Over base models" does, "over five seeds" does not."""
    return bool(cue.baselines) or any(token.tag is TokenTag.SYSTEM for token in passage.tokens[cue.index : cue.stop])

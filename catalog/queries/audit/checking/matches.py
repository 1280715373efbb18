"""Pairs a credited number with a source's: one that is equal to it, and the one that it ought to be."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from catalog.queries.audit.checking.figures import Source, gap, is_equal, is_slip, units_fit
from catalog.queries.audit.checking.labels import Fit, Kinship, Labels, Likeness
from catalog.queries.audit.checking.rows import Credited, Row
from catalog.queries.audit.checking.sources import PaperNumbers

# How much must speak for an equality, so that it is no chance: digits, system, benchmark, metric and neighbours count.
_ENOUGH = 5
_OF_KINSHIP = {Kinship.NONE: -1, Kinship.RELATED: 1, Kinship.COVERED: 2, Kinship.SAME: 2}
_TELLING_DIGITS = 3
_MOST_EQUALS = 40  # of one number in one paper


class Pair(NamedTuple):
    number: Credited
    source: Source
    kinship: Kinship
    likeness: Likeness
    in_row: int = 0  # how many other numbers of its row are equal to others of the source's row
    in_column: int = 0  # and likewise of its column

    @property
    def digits(self) -> int:
        return min(self.number.digits, self.source.digits, 4)

    @property
    def gap(self) -> float:
        return gap(self.number, self.source, self.likeness.is_complement)

    @property
    def is_slip(self) -> bool:
        return is_slip(self.number, self.source, self.likeness.is_complement)

    @property
    def mixes_ensembles(self) -> bool:
        return bool(self.number.system.is_ensemble) != bool(self.source.system.is_ensemble)

    @property
    def shared_words(self) -> int:
        """Of the names and settings."""
        number, source = self.number, self.source
        return len((number.system.words | number.subject.details) & (source.system.words | source.subject.details))

    @property
    def support(self) -> int:
        likeness = self.likeness
        against = 2 * (likeness.benchmark == Fit.OTHER) + 2 * (likeness.metric == Fit.OTHER)
        against += likeness.is_complement and likeness.known < 2
        neighbours = 2 * min(self.in_row, 3) + min(self.in_column, 2)
        return self.digits + _OF_KINSHIP[self.kinship] + likeness.known + neighbours - against

    @property
    def rank(self) -> tuple[int, ...]:
        """The higher, the more likely it is the very number that was meant."""
        return (
            not self.likeness.conflicts,
            min(self.in_row, 3),
            self.kinship,
            not self.mixes_ensembles,
            self.likeness.total,
            self.shared_words,
            self.in_column,
            not self.source.system.is_ablation,
            self.source.origin.is_checked,
        )


class Matches:
    """Of one table of the manuscript."""

    def __init__(self, rows: list[Row], papers: Mapping[int, PaperNumbers], labels: Labels) -> None:
        """`papers` are by the index of their reference."""
        self._papers, self._labels = papers, labels
        self._row_of = {number: row for row in rows for number in row.numbers}
        found = {number: list(self._equal_pairs(number)) for number in self._row_of}
        self._rows: dict[tuple[Row, Hashable], list[Pair]] = defaultdict(list)
        for pair in (pair for pairs in found.values() for pair in pairs):
            self._rows[self._row_of[pair.number], pair.source.row].append(pair)
        self._columns: dict[tuple[Hashable, ...], set[int]] = defaultdict(set)
        for pair in (self._with_neighbours(pair) for pairs in found.values() for pair in pairs):
            if pair.support - pair.in_column >= _ENOUGH:
                self._columns[_columns_of(pair)].add(pair.number.line)
        self.equal: dict[Credited, Pair] = {}  # by more than chance, or else in the right column of another row
        for number, pairs in found.items():
            likely = [pair for pair in map(self._with_neighbours, pairs) if _is_no_chance(pair)]
            if likely:
                self.equal[number] = max(likely, key=lambda pair: pair.rank)
        self.any_equal = {number: pairs for number, pairs in found.items() if pairs}
        self._taken = Counter(pair.source for pair in self.equal.values() if _is_rightful(pair))

    def papers_of(self, number: Credited) -> Iterator[tuple[PaperNumbers, bool]]:
        """Each with whether it is the system's own."""
        for reference in dict.fromkeys((*number.credit.taken_from, *number.credit.references)):
            if paper := self._papers.get(reference):
                yield paper, reference in number.credit.references

    def pair(self, number: Credited, source: Source, paper: PaperNumbers, is_its_paper: bool) -> Pair:
        system, details = number.system, source.subject.details
        kinship = self._labels.kinship(system, source.system, is_its_paper, paper.introduced)
        if kinship == Kinship.RELATED and source.system.words < system.words <= source.system.words | details:
            kinship = Kinship.SAME  # the source has the size in a column of its own
        in_names = (system.words | source.system.words) & (details | number.subject.details)
        return Pair(number, source, kinship, self._labels.likeness(number.subject, source.subject, in_names))

    def equal_in(self, number: Credited, paper: PaperNumbers, is_its_paper: bool) -> list[Pair]:
        pairs = (
            self.pair(number, source, paper, is_its_paper)
            for source in paper.near(number)
            if units_fit(number, source) and (is_equal(number, source) or is_equal(number, source, True))
        )
        equal = [pair for pair in pairs if is_equal(number, pair.source, pair.likeness.is_complement)]
        return sorted(equal, key=lambda pair: pair.rank, reverse=True)[:_MOST_EQUALS]

    def _equal_pairs(self, number: Credited) -> Iterator[Pair]:
        for paper, is_its_paper in self.papers_of(number):
            yield from self.equal_in(number, paper, is_its_paper)

    def _neighbours(self, pair: Pair) -> list[Pair]:
        """The other numbers of its row that are equal to others of the source's row."""
        found = [
            each
            for each in self._rows.get((self._row_of[pair.number], pair.source.row), ())
            if each.number is not pair.number
            and each.source is not pair.source
            and (each.digits >= _TELLING_DIGITS or (each.digits > 1 and each.likeness.known == 2))
        ]
        # One under other labels is chance, unless it stands in the same place or there are more.
        fitting = [
            each for each in found if not each.likeness.conflicts or (_offset(each) == _offset(pair) and each.kinship)
        ]
        return found if len({_offset(each) for each in found}) < len(found) else fitting

    def _with_neighbours(self, pair: Pair) -> Pair:
        neighbours = self._neighbours(pair)
        in_row = min(len({each.number for each in neighbours}), len({each.source for each in neighbours}))
        lines = self._columns.get(_columns_of(pair), ())
        return pair._replace(in_row=in_row, in_column=len(lines) - (pair.number.line in lines))

    def counterparts(self, number: Credited) -> list[Pair]:
        """The unequal numbers that it could have been meant to be, the likeliest first."""
        found = []
        for paper, is_its_paper in self.papers_of(number):
            for system, sources in paper.by_system.items():
                is_akin = self._labels.kinship(number.system, system, is_its_paper, paper.introduced)
                for source in sources:
                    if is_akin or (self._row_of[number], source.row) in self._rows:
                        pair = self.pair(number, source, paper, is_its_paper)
                        if self._could_be_meant(pair := self._with_neighbours(pair)):
                            found.append(pair)
        # Among the variants that fit its name alike, the one that it is a slip of.
        return sorted(found, key=lambda pair: (pair.rank[:4], pair.is_slip, pair.rank, -pair.gap), reverse=True)

    def _could_be_meant(self, pair: Pair) -> bool:
        likeness, source = pair.likeness, pair.source
        if not units_fit(pair.number, source) or is_equal(pair.number, source, likeness.is_complement):
            return False
        own = self.equal.get(pair.number)
        if self._taken[source] and not (own and own.source is source):
            # Another row of the manuscript has it, so this one is another variant, or of another setting.
            return False
        if pair.in_row > 1 or (pair.in_row and pair.kinship):
            is_labelled = not likeness.conflicts and likeness.details != Fit.OTHER
            return bool(pair.in_column) or (is_labelled and likeness.known == 2) or self.is_in_place(pair)
        if pair.kinship < Kinship.COVERED and not (pair.kinship and source.system.is_own and pair.is_slip):
            return False
        if pair.mixes_ensembles and not pair.in_column:
            return False
        return bool(pair.in_column) or (not likeness.conflicts and likeness.known > 0)

    def is_in_place(self, pair: Pair) -> bool:
        """It stands as far from the row's equal numbers as the source's does, whatever the headers were read as."""
        alike = [each for each in self._neighbours(pair) if _offset(each) == _offset(pair)]
        sides = {each.number.across < pair.number.across for each in alike}
        if not pair.source.origin.is_in_table:
            return False
        if pair.likeness.conflicts or pair.likeness.details == Fit.OTHER:
            return len(sides) == 2 and (pair.is_slip or pair.gap < 0.05)
        return len(alike) > 1 or (bool(alike) and (pair.is_slip or pair.gap < 0.05))


def _offset(pair: Pair) -> tuple[int, int]:
    return pair.source.across[0] - pair.number.across[0], pair.source.across[1] - pair.number.across[1]


def _columns_of(pair: Pair) -> tuple[Hashable, ...]:
    return pair.number.across, pair.number.subject, pair.source.table, pair.source.across, pair.source.subject


def _is_no_chance(pair: Pair) -> bool:
    return (pair.support >= _ENOUGH and pair.digits > 1) or (pair.support >= _ENOUGH and pair.likeness.known == 2)


def _is_rightful(pair: Pair) -> bool:
    return not pair.likeness.conflicts and pair.kinship >= Kinship.COVERED

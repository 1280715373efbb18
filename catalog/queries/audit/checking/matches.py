"""Aligns a manuscript's table with those of its sources, by the numbers that they have in common and by labels."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping

from catalog.queries.audit.checking.figures import Source, is_equal, units_fit
from catalog.queries.audit.checking.labels import Fit, Kinship, Labels
from catalog.queries.audit.checking.pairs import ENOUGH, Pair
from catalog.queries.audit.checking.rows import Credited, Row
from catalog.queries.audit.checking.sources import PaperNumbers

_TELLING_DIGITS = 3
_MOST_EQUALS = 40  # of one number in one paper
_MOST_LOOKUPS = 5000  # of one table's numbers in papers that they are not credited to


class Matches:
    """Of one table of the manuscript."""

    def __init__(self, rows: list[Row], papers: Mapping[int, PaperNumbers], labels: Labels) -> None:
        """`papers` are by the index of their reference."""
        self._papers, self._labels = papers, labels
        self._row_of = {number: row for row in rows for number in row.numbers}
        # A source prints other baselines too. They show which of its columns is meant, whatever that is called.
        cited = [*{paper.pk: paper for number in self._row_of for paper in self.papers_of(number)}.values()]
        self.equals: dict[Credited, list[Pair]] = {}  # in any of these papers
        self._rows: dict[tuple[Row, Hashable], list[Pair]] = defaultdict(list)
        for number, row in self._row_of.items():
            searched = {
                paper.pk: paper for paper in (*self.papers_of(number), *cited[: _MOST_LOOKUPS // len(self._row_of)])
            }
            self.equals[number] = [pair for paper in searched.values() for pair in self._equal_in(number, paper)]
            for pair in self.equals[number]:
                self._rows[row, pair.source.row].append(pair)
        self._columns: dict[Hashable, dict[int, int]] = defaultdict(dict)
        self._splits: dict[Hashable, Counter[str]] = defaultdict(Counter)
        self._found: dict[Credited, Source] = {}
        for pair in (self._aligned(pair) for pairs in self.equals.values() for pair in pairs):
            if pair.digits >= _TELLING_DIGITS or pair.in_row:
                # Without a name, a row or a fourth digit to vouch for them, it takes three equal numbers.
                is_telling = pair.in_row or pair.digits > _TELLING_DIGITS or pair.kinship >= Kinship.COVERED
                self._columns[_columns_of(pair)][pair.number.line] = 3 if is_telling else 1
        for number in self._row_of:
            best = max(map(self._aligned, self._credited(number)), key=lambda pair: pair.score, default=None)
            if best and best.score >= ENOUGH and best.has_row and best.has_column:
                self._found[number] = best.source
        for number, source in self._found.items():
            if source.subject.split and not number.subject.split:
                for around in (number.across, self._row_of[number]):
                    self._splits[around][source.subject.split] += 1
        self._taken = Counter(self._found.values())

    def papers_of(self, number: Credited) -> list[PaperNumbers]:
        references = dict.fromkeys((*number.credit.taken_from, *number.credit.references))
        return [self._papers[each] for each in references if each in self._papers]

    def candidates(self, number: Credited) -> list[Pair]:
        """What it could be a copy of, equal or not, the likeliest first."""
        equal, unequal = self._credited(number), []
        for paper in self.papers_of(number):
            for source in self._akin(number, paper):
                # What another cell of the manuscript has is of another variant or setting than this one.
                is_free = self._taken[source] == (self._found.get(number) is source)
                if is_free and units_fit(number, source) and not (pair := self._pair(number, source, paper)).is_equal:
                    pair.mistaken_for = next((each.source for each in equal if _is_beside(each, source)), None)
                    unequal.append(pair)
        # Beside a row of its very name, another system's is the wrong one, however many of its numbers were copied.
        wrong = {pair.mistaken_for for pair in unequal if pair.kinship == Kinship.SAME}
        pairs = [self._aligned(pair) for pair in (*equal, *unequal) if pair.kinship or pair.source not in wrong]
        likely = [pair for pair in pairs if pair.is_equal or ((pair.kinship or pair.has_row) and pair.has_column)]
        return sorted(likely, key=lambda pair: pair.score, reverse=True)

    def _akin(self, number: Credited, paper: PaperNumbers) -> Iterator[Source]:
        is_its_paper, row = self._is_its_paper(number, paper), self._row_of[number]
        for system, sources in paper.by_system.items():
            is_akin = self._labels.kinship(number.system, system, is_its_paper, paper.introduced)
            yield from (source for source in sources if is_akin or (row, source.row) in self._rows)

    def _credited(self, number: Credited) -> list[Pair]:
        papers = {paper.pk for paper in self.papers_of(number)}
        return [pair for pair in self.equals[number] if pair.source.origin.paper in papers]

    def _is_its_paper(self, number: Credited, paper: PaperNumbers) -> bool:
        return any(self._papers.get(reference) is paper for reference in number.credit.references)

    def _pair(self, number: Credited, source: Source, paper: PaperNumbers) -> Pair:
        system, details = number.system, source.subject.details
        kinship = self._labels.kinship(system, source.system, self._is_its_paper(number, paper), paper.introduced)
        if kinship == Kinship.RELATED and source.system.words < system.words <= source.system.words | details:
            kinship = Kinship.SAME  # the source has the size in a column of its own
        in_names = (system.words | source.system.words) & (details | number.subject.details)
        pair = Pair(number, source, kinship, self._labels.likeness(number.subject, source.subject, in_names))
        pair.is_best = Kinship.NONE < kinship < Kinship.SAME and source in paper.best
        is_unread = pair.likeness.benchmark == Fit.UNKNOWN and not source.subject.benchmark
        pair.is_named = bool(is_unread and kinship and paper.has_unread(number.subject.benchmark))
        return pair

    def _equal_in(self, number: Credited, paper: PaperNumbers) -> list[Pair]:
        pairs = (
            self._pair(number, source, paper)
            for source in paper.near(number)
            if units_fit(number, source) and (is_equal(number, source) or is_equal(number, source, True))
        )
        return sorted((pair for pair in pairs if pair.is_equal), key=lambda pair: -pair.fit)[:_MOST_EQUALS]

    def _aligned(self, pair: Pair) -> Pair:
        """With what the numbers around it say."""
        number, neighbours = pair.number, self._neighbours(pair)
        pair.in_row = min(len({each.number for each in neighbours}), len({each.source for each in neighbours}))
        lines = self._columns.get(_columns_of(pair), {})
        pair.in_column = (sum(lines.values()) - lines.get(number.line, 0)) // 3
        sides = [each.number.across < number.across for each in neighbours if _offset(each) == _offset(pair)]
        is_doubtful = pair.likeness.conflicts or pair.likeness.details == Fit.OTHER
        pair.is_in_place = pair.source.origin.is_in_table and len(set(sides)) > is_doubtful
        if (split := pair.source.subject.split) and not number.subject.split:
            own = self._found.get(number)
            others = self._splits[number.across] + self._splits[self._row_of[number]]
            others -= Counter({own.subject.split: 2} if own else {})
            pair.split_of_others = (1 if split in others else -1) if len(others) == 1 else 0
        return pair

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


def _offset(pair: Pair) -> tuple[int, int]:
    return pair.source.across[0] - pair.number.across[0], pair.source.across[1] - pair.number.across[1]


def _columns_of(pair: Pair) -> Hashable:
    return pair.number.across, pair.number.subject, pair.source.column


def _is_beside(equal: Pair, meant: Source) -> bool:
    source = equal.source
    is_beside = source.table == meant.table and (source.line == meant.line or source.across == meant.across)
    return is_beside and source.digits >= equal.number.digits >= _TELLING_DIGITS

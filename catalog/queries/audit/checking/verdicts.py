"""Whether each credited number of a table agrees with its source, differs, or cannot be checked."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from catalog.extraction.tables.metric_words import is_cost
from catalog.queries.audit.checking.figures import Source
from catalog.queries.audit.checking.labels import Fit, Kinship, Labels
from catalog.queries.audit.checking.matches import Matches, Pair
from catalog.queries.audit.checking.rows import Credited, Row
from catalog.queries.audit.checking.sources import PaperNumbers
from catalog.text.system_names import NameKind

_NEAR = 0.06  # as a share of the number
_FAR = 0.5

RERUN = "the manuscript says that its authors ran this system themselves"
NO_SUCH_NUMBER = "no number for this system, benchmark and metric was found in the cited paper"


class Verdict(NamedTuple):
    number: Credited
    kind: Literal["agrees", "differs", "unchecked"]
    source: Source | None = None
    reason: str = ""  # why it cannot be checked. Empty if there is nothing to check it against
    mistaken_for: Source | None = None  # what it is equal to, in another row or column


class Judge:
    """Of one table of the manuscript."""

    def __init__(self, rows: list[Row], papers: Mapping[int, PaperNumbers], labels: Labels) -> None:
        """`papers` are by the index of their reference."""
        self._rows, self._papers = rows, papers
        self._matches = matches = Matches(rows, papers, labels)
        self._agreeing: dict[Credited, Pair] = {}
        self._counterparts: dict[Credited, list[Pair]] = {}
        for number in (number for row in rows for number in row.numbers):
            equal = matches.equal.get(number)
            is_plain = (
                equal and equal.kinship == Kinship.SAME and not (equal.likeness.conflicts or equal.mixes_ensembles)
            )
            others = [] if is_plain and equal and equal.likeness.details == Fit.SAME else matches.counterparts(number)
            if equal and (meant := [each for each in others if _is_mistaken(equal, each)]):
                self._counterparts[number] = meant
            elif equal and _may_agree(equal):
                self._agreeing[number] = equal
            elif others:
                self._counterparts[number] = others
        for row in rows:
            self._leave_each_source_to_one(row)
        self._agreeing_in = Counter(number.across for number in self._agreeing)
        self._unequal_in = Counter(number.across for number, pairs in self._counterparts.items() if _is_firm(pairs[0]))

    def _leave_each_source_to_one(self, row: Row) -> None:
        """Where a row has more columns than the source, as for training and test, several would be paired with one."""
        firsts = [pairs[0] for number in row.numbers if (pairs := self._counterparts.get(number))]
        best = {pair.source: pair for pair in sorted(firsts, key=lambda pair: (pair.rank, pair.is_slip, -pair.gap))}
        for pair in firsts:
            if best[pair.source] is not pair:
                del self._counterparts[pair.number]

    def verdicts(self) -> Iterator[Verdict]:
        for row in self._rows:
            agreeing = sum(number in self._agreeing for number in row.numbers)
            unequal = [pairs[0] for number in row.numbers if (pairs := self._counterparts.get(number))]
            unequal = [pair for pair in unequal if _is_firm(pair) and not self._mistaken_for(pair)]
            for number in row.numbers:
                if pair := self._agreeing.get(number):
                    yield Verdict(number, "agrees", pair.source)
                elif pairs := self._counterparts.get(number):
                    reason = self._doubt_about_variant(pairs[0], row, agreeing) or self._doubt(pairs, agreeing, unequal)
                    kind: Literal["differs", "unchecked"] = "unchecked" if reason else "differs"
                    shown = pairs[0].source if not reason or _is_firm(pairs[0]) else None
                    yield Verdict(number, kind, shown, reason, self._mistaken_for(pairs[0]))
                elif (pair := self._matches.equal.get(number)) and pair.likeness.known == 2:
                    reason = "the cited paper gives this number for another system or setting"
                    yield Verdict(number, "unchecked", pair.source, reason)
                else:
                    yield Verdict(number, "unchecked", reason=RERUN * number.credit.is_rerun)

    def _mistaken_for(self, meant: Pair) -> Source | None:
        """An equal number in the same row or the same column of the source."""
        for pair in self._matches.any_equal.get(meant.number, ()):
            source = pair.source
            is_beside = source.line == meant.source.line or source.across == meant.source.across
            if source.table == meant.source.table and is_beside and source.digits >= meant.number.digits >= 3:
                return source
        return None

    def _doubt_about_variant(self, pair: Pair, row: Row, agreeing: int) -> str:
        """Where the source has no system of that very name."""
        if pair.kinship == Kinship.SAME or pair.in_row > 1 or pair.number.credit.is_rerun:
            return ""
        is_mostly_unfound = len(row.numbers) - agreeing - 1 > agreeing and pair.source.origin.is_in_table
        is_in_a_table = not pair.source.origin.is_in_table and any(
            each.source.system.is_own and each.digits >= 3 and each.likeness.metric >= Fit.LIKE
            for each in self._matches.any_equal.get(pair.number, ())
            if each.source.origin.is_in_table
        )
        return "settings may differ: the cited paper may mean another variant" * (is_mostly_unfound or is_in_a_table)

    def _doubt(self, pairs: list[Pair], agreeing: int, unequal: list[Pair]) -> str:
        """Why the difference may be no mistake. `agreeing` and `unequal` are of the number's row."""
        pair, number = pairs[0], pairs[0].number
        is_mistaken = bool(self._mistaken_for(pair)) and len(unequal) <= agreeing
        if (other := self._mistaken_for(pair)) and other.across == pair.source.across:
            is_variant = pair.kinship < Kinship.COVERED or (pair.kinship < Kinship.SAME and other.system.is_own)
            if is_variant and (other.system.is_own or not pair.is_slip):
                return "settings may differ: the row may give the best of several variants"
        if pair.in_row == 1 and pair.kinship < Kinship.COVERED and not pair.likeness.known:
            return "settings may differ: it is not known to be on the same benchmark"
        is_copied = bool(agreeing or self._agreeing_in[number.across])
        # A system that was run again does not get the very same numbers.
        if number.credit.is_rerun and pair.in_row < 3:
            return RERUN
        if number.credit.may_be_rerun and not (agreeing or is_mistaken or (is_copied and pair.is_slip)):
            return RERUN
        if any(reference not in self._papers for reference in number.credit.taken_from) and not pair.in_row:
            return "the manuscript takes it from a paper that is not in the catalog"
        if is_cost(number.subject.metric) and not pair.in_row:
            return "settings may differ: a cost depends on the machine"
        if not pair.in_row and (doubt := self._doubt_about_labels(pairs, is_mistaken)):
            return f"settings may differ: {doubt}"
        is_alike = _is_firm(pair) and (pair.likeness.details == Fit.SAME or pair.in_row > 1)
        if pair.in_row and pair.gap > _FAR / 2 and not (pair.is_slip or is_mistaken or is_alike):
            return "settings may differ: the columns may not be the same"
        slips = 1 if is_copied and all(each.is_slip or each.in_column for each in unequal) else 0
        of_same_row = sum(each.source.row == pair.source.row for each in unequal)
        if len(unequal) > max(agreeing, 1) + slips or of_same_row > max(pair.in_row, 1) + slips:
            return "settings may differ: most numbers of this row are not the cited paper's"
        others = self._unequal_in[number.across] - _is_firm(pair)
        if not (pair.in_row or is_mistaken) and others > 2 * self._agreeing_in[number.across] + 1:
            return "settings may differ: the other numbers of this column are not their papers' either"
        return "" if is_mistaken or pair.source.origin.is_checked else self._found_elsewhere(pair)

    def _doubt_about_labels(self, pairs: list[Pair], is_mistaken: bool) -> str:
        """For a number that no other of its row vouches for."""
        pair = pairs[0]
        number, source, likeness = pair.number, pair.source, pair.likeness
        if pair.mixes_ensembles:
            return "one is of an ensemble, and the other is not"
        if pair.in_column and pair.kinship == Kinship.SAME:
            return ""
        if likeness.benchmark < Fit.LIKE or likeness.conflicts:
            return "it is not known to be on the same benchmark"
        if likeness.details == Fit.OTHER or (likeness.details != Fit.SAME and number.subject.details):
            return "the two papers describe them differently"
        is_on_test = number.subject.split in ("", "test") and source.subject.split in ("", "test")
        if likeness.split != Fit.SAME and not (
            is_on_test or ((is_mistaken or pair.is_slip) and not number.subject.split)
        ):
            return "only one of the papers says which split it is on"
        rivals = {each.source.value for each in pairs if each.rank[:6] == pair.rank[:6]}
        doubts = {
            "the cited paper has several variants or settings": len(rivals) > 1,
            "the system has another name in the cited paper": pair.kinship < Kinship.COVERED,
            "the cited paper may mean another variant": pair.kinship < Kinship.SAME
            and not (pair.kinship == Kinship.COVERED and source.system.is_own and len(rivals) == 1),
            "every paper builds such a system in its own way": number.system.name.kind
            in (NameKind.PLACEHOLDER, NameKind.ARCHITECTURE),
            "it is not known to be in the same metric": likeness.metric < Fit.LIKE,
            "the cited paper names a setting that the manuscript does not": len(rivals) == 1
            and (likeness.details != Fit.SAME or number.subject.data != source.subject.data),
        }
        found = [doubt for doubt, holds in doubts.items() if holds]
        # The more it looks like a slip of the pen among copied numbers, the less must be known.
        is_slip, is_near = pair.is_slip or is_mistaken, pair.gap <= _NEAR
        is_copied = self._agreeing_in[number.across] > 0
        allowed = is_slip + ((is_copied and (is_slip or is_near)) or (is_near and len(rivals) == 1))
        if len(found) > allowed:
            return found[0]
        return "the numbers are too far apart" if pair.gap > _FAR and not (pair.is_slip or is_mistaken) else ""

    def _found_elsewhere(self, pair: Pair) -> str:
        number = pair.number
        for paper in self._papers.values():
            if paper.pk != pair.source.origin.paper and number.digits >= 3:
                for other in self._matches.equal_in(number, paper, False):
                    if other.kinship == Kinship.SAME and other.likeness.known and not other.likeness.conflicts:
                        return "another cited paper gives the same number for it, maybe from another version or run"
        for paper, _ in self._matches.papers_of(number):
            if page := paper.page_with(number):
                return f"the cited paper prints {number.written} on page {page}, outside the tables that were read"
        return ""


def _is_firm(pair: Pair) -> bool:
    is_labelled = pair.likeness.known == 2 and not pair.likeness.conflicts and pair.likeness.details != Fit.OTHER
    is_labelled &= (pair.number.subject.split == "train") == (pair.source.subject.split == "train")
    return bool(pair.in_column or is_labelled) and bool(pair.in_row or pair.kinship >= Kinship.COVERED)


def _may_agree(equal: Pair) -> bool:
    if equal.likeness.conflicts and equal.digits < 3 and equal.in_row < 2:
        return False
    if equal.in_row > 1:
        return True
    # With so little beside it, a paper of many numbers has an equal one by chance.
    if equal.kinship < Kinship.COVERED and (equal.likeness.known < 2 or equal.source.system.is_ablation):
        return False
    if equal.in_row:
        return True
    credit = equal.number.credit
    if equal.likeness.benchmark < Fit.LIKE and not (credit.is_cited or credit.taken_from or equal.digits > 3):
        return False
    if not equal.kinship and not equal.in_column:
        return False
    is_other_kind = equal.mixes_ensembles and None not in (
        equal.number.system.is_ensemble,
        equal.source.system.is_ensemble,
    )
    return (
        bool(equal.kinship or equal.digits > 3)
        and not is_other_kind
        and (not equal.likeness.conflicts or equal.in_column > 0)
    )


def _is_mistaken(equal: Pair, meant: Pair) -> bool:
    """The number is the source's, but of another row or column than the manuscript's labels mean."""
    if meant.likeness.conflicts or meant.mixes_ensembles:
        return False
    is_labelled = meant.likeness.known == 2 and meant.likeness.details >= equal.likeness.details
    is_alone = not (equal.in_row or equal.in_column)
    is_ill_fitting = equal.likeness.known == 0 or equal.likeness.details == Fit.OTHER or equal.digits < 3
    if (
        is_alone
        and is_ill_fitting
        and is_labelled
        and meant.kinship >= equal.kinship
        and meant.likeness.total > equal.likeness.total
    ):
        return True
    if equal.source.row == meant.source.row:
        if equal.in_column > meant.in_column:  # other rows have the columns so too, and a header was misread
            return False
        is_better = equal.likeness.conflicts or meant.likeness.total > equal.likeness.total + 1
        return (is_labelled and is_better) or meant.in_column > equal.in_column + (not is_better)
    if not (is_labelled or (equal.source.table, equal.source.across) == (meant.source.table, meant.source.across)):
        return False
    if (
        meant.in_row
        and not equal.in_row
        and (equal.source.system.is_ablation or meant.is_slip or equal.likeness.conflicts)
    ):
        return True
    if equal.likeness.conflicts:
        return not equal.in_column and meant.kinship >= max(equal.kinship, Kinship.COVERED) and not equal.in_row
    if equal.mixes_ensembles and meant.kinship >= equal.kinship:
        return equal.number.system.is_ensemble is not None or meant.in_row > equal.in_row
    if meant.kinship == Kinship.SAME and equal.kinship < Kinship.SAME:
        return equal.kinship < Kinship.COVERED or meant.in_row > equal.in_row
    return equal.kinship == Kinship.NONE and (
        meant.in_row > equal.in_row or (meant.kinship == Kinship.COVERED and not equal.in_row)
    )

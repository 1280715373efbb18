"""Whether a credited number of a table agrees with its source, differs, or cannot be checked."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import log2
from typing import Literal, NamedTuple

from catalog.extraction.tables.metric_words import is_cost
from catalog.queries.audit.checking.figures import Source
from catalog.queries.audit.checking.labels import Fit, Kinship, Labels
from catalog.queries.audit.checking.matches import Matches
from catalog.queries.audit.checking.pairs import ENOUGH, Pair
from catalog.queries.audit.checking.rows import Credited, Row
from catalog.queries.audit.checking.sources import PaperNumbers
from catalog.text.system_names import NameKind

_WORTH_SHOWING = 4.0  # the score of a source's number that is given with "cannot be checked"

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
        self._matches = Matches(rows, papers, labels)
        self._best: dict[Credited, Pair] = {}
        self._of_other_row: set[Credited] = set()  # than the rest of their row
        self._variants: dict[Credited, int] = {}  # how many values fit as well as the best
        for number in (number for row in rows for number in row.numbers):
            if pairs := self._matches.candidates(number):
                self._best[number], fit = _likeliest(pairs), pairs[0].fit
                if pairs[0].in_row > self._best[number].in_row:
                    self._of_other_row.add(number)
                self._variants[number] = len({pair.source.value for pair in pairs if pair.fit > fit - 1})
        self._agreeing = {number for number, pair in self._best.items() if _agrees(pair)} - self._of_other_row
        self._unequal = {number for number, pair in self._best.items() if not pair.is_equal and pair.fit >= ENOUGH - 2}
        self._agreeing_in = Counter(number.across for number in self._agreeing)
        self._unequal_in = Counter(number.across for number in self._unequal)

    def verdicts(self) -> Iterator[Verdict]:
        for row in self._rows:
            agreeing = sum(number in self._agreeing for number in row.numbers)
            unequal = [self._best[number] for number in row.numbers if number in self._unequal]
            for number in row.numbers:
                pair = self._best.get(number)
                if not pair or pair.score < _WORTH_SHOWING:
                    yield Verdict(number, "unchecked", reason=RERUN * number.credit.is_rerun)
                elif number in self._agreeing:
                    yield Verdict(number, "agrees", pair.source)
                elif pair.is_equal:
                    reason = "the cited paper gives this number for another system or setting"
                    yield Verdict(number, "unchecked", pair.source, reason)
                else:
                    reason = self._other_origin(pair, agreeing) or self._other_setting(pair, agreeing, unequal)
                    yield Verdict(number, "unchecked" if reason else "differs", pair.source, reason, pair.mistaken_for)

    def _other_origin(self, pair: Pair, agreeing: int) -> str:
        """Why the number may not have been copied from there. `agreeing` are of its row."""
        number, credit = pair.number, pair.number.credit
        # A system that was run again does not get the very same numbers.
        if credit.is_rerun and pair.in_row < 3:
            return RERUN
        if credit.may_be_rerun and not (agreeing or (self._agreeing_in[number.across] and pair.closeness > 0)):
            return RERUN
        if any(reference not in self._papers for reference in credit.taken_from) and not pair.in_row:
            return "the manuscript takes it from a paper that is not in the catalog"
        if pair.mistaken_for or pair.source.origin.is_checked:
            return ""
        for other in self._matches.equals[number]:
            is_same = other.kinship == Kinship.SAME and other.has_column and other.digits >= 3
            if is_same and other.source.origin.paper != pair.source.origin.paper:
                return "another cited paper gives the same number for it, maybe from another version or run"
        for paper in self._matches.papers_of(number):
            if page := paper.page_with(number):
                return f"the cited paper prints {number.written} on page {page}, outside the tables that were read"
        return ""

    def _other_setting(self, pair: Pair, agreeing: int, unequal: list[Pair]) -> str:
        """Why the difference may be no mistake. `agreeing` and `unequal` are of the number's row."""
        number = pair.number
        copied, others = self._agreeing_in[number.across], self._unequal_in[number.across] - (number in self._unequal)
        wrong = [each for each in unequal if not each.mistaken_for]
        slips = bool(copied or agreeing) and all(each.is_slip or (agreeing and each.in_column) for each in wrong)
        is_common = number.system.name.kind in (NameKind.PLACEHOLDER, NameKind.ARCHITECTURE)
        doubts = {
            "the cited paper has several variants or settings": -min(log2(self._variants[number]), 2),
            "every paper builds such a system in its own way": -2 * is_common,
        }
        # Where the numbers around it are right copies, it was copied too.
        is_sure = pair.score + sum(doubts.values()) + 2 * (copied > others) + bool(agreeing) >= ENOUGH
        doubts |= pair.labels | {"the numbers are too far apart": pair.closeness}
        if is_cost(number.subject.metric) and not pair.in_row:
            doubt = "a cost depends on the machine"
        elif len(wrong) > max(agreeing, 1) + slips:
            doubt = "most numbers of this row are not the cited paper's"
        elif not (pair.in_row or pair.mistaken_for) and others > 2 * copied + 1:
            doubt = "the other numbers of this column are not their papers' either"
        elif any(each.source is pair.source and each.score > pair.score for each in unequal):
            doubt = "the columns may not be the same"
        elif is_sure:
            return ""
        else:
            doubt = min(doubts, key=doubts.__getitem__)
        return f"settings may differ: {doubt}"


def _likeliest(pairs: list[Pair]) -> Pair:
    """A row may give the best of several variants, so an equal number is overruled only with the help of labels."""
    least = pairs[0].by_labels - 1.5
    equal = (pair for pair in pairs if pair.is_equal and pair.source.digits >= pair.number.digits)
    return next((pair for pair in equal if pair.by_labels > least and pair.score >= ENOUGH), pairs[0])


def _agrees(pair: Pair) -> bool:
    """Labels that conflict were misread if the numbers around it are equal too."""
    likeness, credit = pair.likeness, pair.number.credit
    is_vouched_for = pair.in_row or (pair.in_column and likeness.known and pair.kinship)
    is_plain = not likeness.conflicts and (likeness.benchmark >= Fit.LIKE or credit.is_cited or likeness.known)
    return pair.is_equal and pair.score >= ENOUGH and bool(is_vouched_for or is_plain)

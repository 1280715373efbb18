"""One score for whether a credited number is a copy of a source's: right if they are equal, and else wrong.

The points were set on the measures of perf.audit_quality. Each piece of evidence is named by the doubt that its lack
raises, so a score that falls short says why.
"""

from dataclasses import dataclass

from catalog.queries.audit.checking.figures import Source, as_in, gap, is_equal, is_slip
from catalog.queries.audit.checking.labels import Fit, Kinship, Likeness
from catalog.queries.audit.checking.rows import Credited
from catalog.text.rounding import agree, decimals_of
from catalog.text.system_names import NameKind

ENOUGH = 8.0

_NAME = {Kinship.NONE: -3, Kinship.RELATED: 1, Kinship.COVERED: 3.5, Kinship.SAME: 5}
_BENCHMARK = {Fit.OTHER: -4, Fit.UNKNOWN: -1.5, Fit.LIKE: 2, Fit.SAME: 2}
_METRIC = {Fit.OTHER: -4, Fit.UNKNOWN: 0, Fit.LIKE: 1, Fit.SAME: 1}
_SPLIT = {Fit.OTHER: -4, Fit.UNKNOWN: -1, Fit.LIKE: 0.5, Fit.SAME: 1}
_DETAILS = {Fit.OTHER: -2, Fit.UNKNOWN: -1, Fit.LIKE: 0, Fit.SAME: 1}
_EQUAL_DIGITS = (-3, -2, 2, 5, 7)  # few digits are often equal by chance


@dataclass(slots=True, eq=False)
class Pair:
    number: Credited
    source: Source
    kinship: Kinship
    likeness: Likeness
    in_row: int = 0  # how many other numbers of its row are equal to others of the source's row
    in_column: int = 0  # and likewise of its column
    is_in_place: bool = False  # as far from those of its row as the source's is from theirs
    is_best: bool = False  # of the cited paper's own systems in that column
    is_named: bool = False  # the cited paper's text has the benchmark, though its table was read without one
    split_of_others: int = 0  # 1 if the numbers around it were found on the source's split, and -1 if on another
    mistaken_for: Source | None = None  # what it is equal to, in the source's row or column

    @property
    def digits(self) -> int:
        return min(self.number.digits, self.source.digits, 4)

    @property
    def is_equal(self) -> bool:
        return is_equal(self.number, self.source, self.likeness.is_complement)

    @property
    def is_slip(self) -> bool:
        return is_slip(self.number, self.source, self.likeness.is_complement)

    @property
    def gap(self) -> float:
        return gap(self.number, self.source, self.likeness.is_complement)

    @property
    def has_row(self) -> bool:
        return self.kinship + self.in_row >= Kinship.COVERED

    @property
    def has_column(self) -> bool:
        is_labelled = self.likeness.benchmark >= Fit.LIKE or self.is_named
        return bool(self.in_column) or self.is_in_place or (is_labelled and not self.likeness.conflicts)

    @property
    def labels(self) -> dict[str, float]:
        number, source, likeness = self.number, self.source, self.likeness
        is_ablation = source.system.is_ablation and self.kinship < Kinship.SAME
        mixes_ensembles = bool(number.system.is_ensemble) != bool(source.system.is_ensemble)
        is_stated = number.system.is_ensemble is not None
        of_ensemble = 5 if is_stated else 1 if number.system.name.kind == NameKind.CITATION else 3
        return {
            "the cited paper may mean another variant": _NAME[self.kinship] - is_ablation + self.is_best - 5,
            "one is of an ensemble, and the other is not": -mixes_ensembles * of_ensemble,
            "it is not known to be on the same benchmark": _BENCHMARK[likeness.benchmark] + 2 * self.is_named - 2,
            "it is not known to be in the same metric": _METRIC[likeness.metric] - 1,
            "it is not known to be on the same split": _SPLIT[likeness.split] - 1,
            "the two papers describe them differently": _DETAILS[likeness.details] - 1,
        }

    @property
    def by_labels(self) -> float:
        """10 if all are the same."""
        return 10 + sum(self.labels.values())

    @property
    def fit(self) -> float:
        """All evidence but the number itself."""
        number, source = self.number, self.source
        shared = (number.system.words | number.subject.details) & (source.system.words | source.subject.details)
        neighbours = 3 * min(self.in_row, 3) + (0, 4, 5)[min(self.in_column, 2)] + 2 * self.is_in_place
        neighbours += min(3 * self.split_of_others, 1)
        return self.by_labels + neighbours + 0.1 * min(len(shared), 4) + source.origin.is_checked / 20

    @property
    def closeness(self) -> float:
        value, decimals = as_in(self.number, self.source, self.likeness.is_complement)
        own_decimals = decimals_of(self.number.written)
        if self.is_equal:
            is_cut_off = not agree(self.number.value, own_decimals, value, decimals)
            return _EQUAL_DIGITS[self.digits] - 2 * is_cut_off - (own_decimals > decimals)
        if self.mistaken_for:
            return 1.5
        apart = self.gap
        if self.is_slip:
            return max(self.digits - 2, 1) - apart
        return (0 if apart < 0.025 else -1.5 if apart < 0.25 else -4) - apart

    @property
    def score(self) -> float:
        return self.fit + self.closeness

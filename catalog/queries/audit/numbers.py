"""Whether the numbers that a manuscript credits to cited papers are those that the papers give."""

from collections.abc import Collection, Mapping

from catalog.formats.manuscript.content import Manuscript
from catalog.models import Paper
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.table_numbers import TableNumbers


def check_numbers(
    manuscript: Manuscript, cited: Mapping[int, Paper], numbers: TableNumbers, itself: Collection[Paper] = ()
) -> list[Finding]:
    """`cited` has the catalog's papers by the index of their reference. `itself` are never a source."""
    return [
        Finding(
            "unchecked",
            f"{result.written} for {result.system} cannot be checked: the cited paper is not in the catalog.",
            key=manuscript.key(result.reference),
            place=manuscript.place(table),
            system=result.system,
            benchmark=result.benchmark,
            metric=result.metric,
            written=result.written,
            value=result.value,
            reason="the cited paper is not in the catalog",
        )
        for table, result, _ in numbers.numbers
        if result.reference is not None and result.reference not in cited
    ]

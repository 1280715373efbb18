"""The table that someone has put together from a list, with a row for each method."""

from collections.abc import Iterator

from django.urls import reverse

from catalog.exports.cited import cited_papers
from catalog.formats.writing.method_table import latex as latex_format
from catalog.formats.writing.method_table import markdown as markdown_format
from catalog.formats.writing.method_table import sheet as sheet_format
from catalog.formats.writing.method_table.content import CitationKeys, MethodTable
from catalog.formats.writing.tables import Sheet
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.reports.method_table.building import build
from catalog.queries.reports.method_table.filterset import TableFilter


def chosen(filterset: TableFilter) -> MethodTable:
    built = build(filterset)
    if built.refusal:
        raise InvalidFilter(built.refusal)
    return built.table


def cited(table: MethodTable) -> list[int]:
    return list(dict.fromkeys(row.paper for row in table.rows))


def latex(table: MethodTable) -> Iterator[str]:
    return latex_format.write(*_with_keys(table))


def markdown(table: MethodTable) -> Iterator[str]:
    return markdown_format.write(*_with_keys(table))


def sheet(table: MethodTable) -> Sheet:
    return sheet_format.sheet(*_with_keys(table), lambda claim_id: reverse("claim", args=[claim_id]))


def _with_keys(table: MethodTable) -> tuple[MethodTable, CitationKeys]:
    """Without the rows of a paper that was deleted meanwhile."""
    keys = {pk: paper.key for pk, paper in cited_papers(cited(table)).items()}
    return MethodTable(table.headers, [row for row in table.rows if row.paper in keys], table.left_out), keys

"""A survey's table: a row for each paper, with the team's own columns."""

from collections.abc import Iterator, Sequence

from catalog.batching import batches
from catalog.exports.cited import cited_papers
from catalog.formats.writing.tables import Heading, PrintedRow, PrintedTable
from catalog.index.ids import among
from catalog.models import Cell, Column

_BATCH_SIZE = 1000
_COLUMNS_A_TABLE = 4


def tables(ids: Sequence[int]) -> Iterator[PrintedTable]:
    """Without the columns that none of these papers has a value in."""
    filled = Column.objects.filter(pk__in=Cell.objects.filter(paper__in=among(ids)).values("column"))
    for columns in list(batches(filled, _COLUMNS_A_TABLE)) or [[]]:
        own = (Heading([column.name], 3 if column.kind == Column.Kind.TEXT else 2) for column in columns)
        yield PrintedTable(
            "The papers of the survey.", [Heading(["Paper"], 6), Heading(["Venue"], 2), *own], _rows(ids, columns)
        )


def _rows(ids: Sequence[int], columns: list[Column]) -> Iterator[PrintedRow]:
    for batch in batches(ids, _BATCH_SIZE):
        papers, cells = cited_papers(batch), Cell.objects.filter(paper__in=among(batch), column__in=columns).order_by()
        values = {(paper, column): value for paper, column, value in cells.values_list("paper", "column", "value")}
        for pk in filter(papers.__contains__, batch):
            own = ([values.get((pk, column.pk), "")] for column in columns)
            yield PrintedRow([papers[pk].cell, [papers[pk].appearance], *own])

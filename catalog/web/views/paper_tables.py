"""The tables on a paper's page."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from catalog.models import Annotation, Paper, PaperTable, Status, TableResult
from catalog.queries.papers.tables import KINDS_WITH_RESULTS
from catalog.web.rendering.table_cells import ShownNumber, TableHtml

_IS_RETYPED = Q(edited_fields__icontains="value")  # in the database, since decoding each row's list is slow
_OPEN_ROWS = 40  # once as many are shown, the further tables are folded


class ShownTable(NamedTuple):
    table: PaperTable
    html: str
    result_count: int
    notes: list[Annotation]
    is_earlier: bool  # than the paper's current PDF
    is_open: bool


class PaperTables(NamedTuple):
    with_results: list[ShownTable]
    others: list[ShownTable]  # rejected ones too

    @property
    def first_waiting(self) -> PaperTable | None:
        return next((each.table for each in self.with_results if each.table.status == Status.SUGGESTED), None)


def paper_tables(paper: Paper, annotations: Sequence[Annotation]) -> PaperTables | None:
    """In three queries, however many there are."""
    if not (tables := list(paper.tables.select_related("decided_by"))):
        return None
    numbers: dict[int, list[ShownNumber]] = defaultdict(list)
    results = TableResult.objects.filter(table__paper=paper).annotate(is_retyped=_IS_RETYPED).order_by("part")
    for table_id, *values in results.values_list("table", *ShownNumber._fields):
        numbers[table_id].append(ShownNumber._make(values))
    earlier = set(paper.documents.filter(is_current=False).values_list("sha256", flat=True))
    shown, rows_above = PaperTables([], []), 0
    for table in tables:
        notes = [annotation for annotation in annotations if annotation.table_id == table.pk]
        html = TableHtml(table, numbers[table.pk], {note.cell for note in notes if note.cell}).html()
        counts = table.kind in KINDS_WITH_RESULTS and not table.is_rejected
        count = sum(not number.is_rejected for number in numbers[table.pk]) if counts else 0
        group = shown.with_results if counts else shown.others
        group.append(
            ShownTable(table, html, count, notes, table.document in earlier, counts and rows_above < _OPEN_ROWS)
        )
        rows_above += html.count("</tr>") if counts else 0
    return shown

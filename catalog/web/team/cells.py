"""The form for the team's columns, of one paper or of a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import QueryDict

from catalog.index.ids import among
from catalog.models import Cell, Column, Paper
from catalog.queries.whole_rows import whole_rows
from catalog.services.history import Changes
from catalog.services.team.columns import set_cell
from catalog.text.storable import storable


@dataclass(slots=True)
class CellInput:
    paper: Paper
    column: Column
    stored: str
    value: str
    error: str = ""

    @property
    def name(self) -> str:
        return f"{self.paper.public_id}-{self.column.pk}"

    @property
    def options(self) -> list[str]:
        """With what was chosen, should that be no choice any more."""
        return list(dict.fromkeys(["", *self.column.options, self.value]))


class CellsForm:
    """Each cell comes back with what it held when it was drawn, so only those that this person changed are written."""

    def __init__(self, papers: Sequence[Paper], data: QueryDict | None = None) -> None:
        self.columns = list(Column.objects.all())
        cells = whole_rows(Cell, "paper", among(paper.pk for paper in papers)) if self.columns else []
        stored = {(cell.paper_id, cell.column_id): cell.value for cell in cells}
        self.rows = [
            (paper, [CellInput(paper, column, *[stored.get((paper.pk, column.pk), "")] * 2) for column in self.columns])
            for paper in papers
        ]
        self.entries = [entry for _, entries in self.rows for entry in entries]
        for entry in self.entries:
            if data and entry.name in data:
                _take(entry, data.get(entry.name, ""), data.get(f"{entry.name}-seen", entry.stored))

    @property
    def errors(self) -> list[CellInput]:
        return [entry for entry in self.entries if entry.error]

    @property
    def has_values(self) -> bool:
        return any(entry.value for entry in self.entries)

    def store(self, changes: Changes) -> int:
        changed = [entry for entry in self.entries if entry.value != entry.stored]
        for entry in changed:
            set_cell(changes, entry.paper, entry.column, entry.value)
        return len(changed)


def _take(entry: CellInput, typed: str, seen: str) -> None:
    if typed == seen:
        return
    entry.value = storable(typed)
    try:
        entry.value = entry.column.cleaned(typed)
    except ValidationError as error:
        entry.error = error.messages[0]
    if entry.stored not in (seen, entry.value):
        now = f"became “{entry.stored}”" if entry.stored else "was cleared"
        entry.error = f"While you were editing, this {now}. Save again to replace it. {entry.error}".strip()

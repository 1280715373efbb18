"""Filling in the team's own columns."""

from collections.abc import Collection

from django.contrib.auth.models import User

from catalog.models import Annotation, Cell, Change, Column, Paper
from catalog.services.history import Changes
from catalog.services.papers.merge_choices import column_field


def set_cell(changes: Changes, paper: Paper, column: Column, value: str) -> None:
    """The value is one that `column.cleaned` gave. An empty one clears the cell."""
    stored = Cell.objects.filter(paper=paper, column=column).first()
    if stored and value:
        changes.update(stored, value=value)
    elif stored:
        changes.delete([stored])
    elif value:
        changes.create(Cell(paper=paper, column=column, value=value))


def hand_over_cells(changes: Changes, kept: Paper, absorbed: Paper, taken: Collection[str] = ()) -> None:
    """Where two merged papers disagree, the value that gives way is kept in an annotation."""
    own = {cell.column_id: cell for cell in kept.cells.all()}
    for cell in absorbed.cells.select_related("column"):
        if not (rival := own.get(cell.column_id)):
            changes.update(cell, paper=kept)
            continue
        winner, loser = (cell, rival) if column_field(cell.column_id) in taken else (rival, cell)
        if winner.value != loser.value and (author := changes.actor or _filled_in_by(loser)):
            body = f"A duplicate that was merged into this paper had another {cell.column}: {loser.value}"
            changes.create(Annotation(paper=kept, author=author, kind=Annotation.Kind.QUESTION, body=body))
        changes.update(rival, value=winner.value)


def _filled_in_by(cell: Cell) -> User | None:
    """None for a value that a command imported."""
    change = Change.objects.filter(model="cell", row_ids=[cell.pk], change_set__actor__isnull=False).last()
    return change.change_set.actor if change else None

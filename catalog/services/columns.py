"""Filling in the team's own columns."""

from catalog.models import Annotation, Cell, Column, Paper
from catalog.services.history import Changes


def set_cell(changes: Changes, paper: Paper, column: Column, value: str) -> None:
    """The value is one that `column.cleaned` gave. An empty one clears the cell."""
    stored = Cell.objects.filter(paper=paper, column=column).first()
    if stored and value:
        changes.update(stored, value=value)
    elif stored:
        changes.delete([stored])
    elif value:
        changes.create(Cell(paper=paper, column=column, value=value))


def hand_over_cells(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    """Where two merged papers disagree, the value that gives way is kept in a note by whoever merged them."""
    own = dict(kept.cells.values_list("column", "value"))
    for cell in absorbed.cells.select_related("column"):
        if cell.column_id not in own:
            changes.update(cell, paper=kept)
        elif own[cell.column_id] != cell.value and changes.actor:
            body = f"A duplicate that was merged into this paper had another {cell.column}: {cell.value}"
            changes.create(Annotation(paper=kept, author=changes.actor, kind=Annotation.Kind.QUESTION, body=body))

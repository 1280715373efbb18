"""Annotations and the values of the team's columns, from a catalog's own export."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import chain, count
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone

from catalog.formats.curation import AnnotationEntry, CellEntry
from catalog.formats.pdf_entries import PlaceEntry
from catalog.models import Annotation, Cell, Claim, Column, Paper, PaperTable
from catalog.services.history import Changes
from catalog.text.names import slug


class People:
    def __init__(self) -> None:
        self._users: dict[str, User] = {}

    def named(self, name: str | None) -> User | None:
        """Someone unknown here gets an account that cannot sign in."""
        if name and name not in self._users:
            defaults = {"is_active": False, "password": make_password(None)}
            self._users[name], _ = User.objects.get_or_create(username=name, defaults=defaults)
        return self._users.get(name or "")


class TableOfAnnotations(NamedTuple):
    table: PaperTable
    move: Callable[[dict[str, Any]], dict[str, Any]]  # a place, from the file's reading of it to this catalog's


def aware(moment: datetime | None) -> datetime | None:
    return moment.replace(tzinfo=UTC) if moment and not moment.tzinfo else moment


def restore_annotations(
    changes: Changes,
    paper: Paper,
    entries: list[AnnotationEntry],
    claims: dict[str, Claim],
    people: People,
    tables: dict[str, TableOfAnnotations] | None = None,
) -> None:
    """`claims` and `tables` are by their ids in the file. An annotation that is here already is passed over."""
    stored = paper.annotations.select_related("author") if entries else ()
    written = {(annotation.author.username, annotation.body, annotation.quote): annotation for annotation in stored}
    threads: dict[int | None, Annotation] = {}  # by the place of any of their annotations
    for at, entry in enumerate(entries):
        answered = threads.get(entry.reply_to)
        on = tables.get(entry.table) if tables and entry.table else None
        place = _place(entry.place) if entry.place else {}
        annotation = written.get((entry.author, entry.body, entry.quote or "")) or changes.create(
            Annotation(
                paper=paper,
                claim=claims.get(entry.claim or ""),
                table=on.table if on else None,
                place=on.move(place) if on and place else place,
                reply_to=answered if answered and not answered.is_private else None,
                author_id=getattr(people.named(entry.author), "pk", 0),
                resolved_by=people.named(entry.resolved_by),
                quote=entry.quote or "",
                surroundings=asdict(entry.surroundings) if entry.surroundings else {},
                created_at=aware(entry.created_at) or timezone.now(),
                **{name: getattr(entry, name) for name in ("kind", "body", "rating", "confidence")},
            )
        )
        threads[at] = annotation.reply_to or annotation


def _place(entry: PlaceEntry) -> dict[str, Any]:
    cell = {} if entry.row is None else {"row": entry.row, "column": entry.column}
    return {"document": entry.document, "page": entry.page, "boxes": list(map(list, entry.boxes)), **cell}


def restore_cells(changes: Changes, paper: Paper, entries: list[CellEntry]) -> None:
    """A cell that is filled in here stays. Columns and choices are added as they are needed."""
    for entry in entries:
        value = " ".join(entry.value.split())
        column = _column_for(changes, entry, value)
        if value and not paper.cells.filter(column=column).exists():
            changes.create(Cell(paper=paper, column=column, value=value))


def _column_for(changes: Changes, entry: CellEntry, value: str) -> Column:
    """A value that does not fit the column of its name goes to one beside it, "Size 2"."""
    columns = {key: column for column in Column.objects.all() for key in (column.slug, slug(column.name))}
    for name in chain([entry.name], (f"{entry.name[:90]} {number}" for number in count(2))):
        if not (column := columns.get(slug(name))):
            break
        if column.kind == entry.kind == Column.Kind.CHOICE and value not in column.choices:
            changes.update(column, choices=[*column.choices, value])
        if _fits(value, column):
            return column
    column = Column(name=name, kind=entry.kind, choices=[value] if entry.kind == Column.Kind.CHOICE else [])
    return changes.create(column if _fits(value, column) else Column(name=name))


def _fits(value: str, column: Column) -> bool:
    try:
        column.cleaned(value)
    except ValidationError:
        return False
    return True

"""Remembering what people deleted, so that no import or extraction brings it back."""

from collections.abc import Iterable

from catalog.models import (
    DeletedPaperKey,
    Identifier,
    ImportedRecord,
    MergedPaper,
    Paper,
    Removal,
    Row,
    TextVersion,
    Venue,
)
from catalog.models.ownership import name_of_model
from catalog.services import bulk
from catalog.services.history import Changes

_KEYS_OF_A_PAPER = (
    *((Paper, "id", column) for column in ("public_id", "title_key", "former_title_key")),
    *((MergedPaper, "paper_id", column) for column in ("public_id", "title_key")),
    (Identifier, "paper_id", "value"),
    (TextVersion, "paper_id", "fingerprint"),
    (ImportedRecord, "paper_id", "digest"),
)


def remember_removal(changes: Changes, row: Row, keys: Iterable[str]) -> None:
    _remember(changes, name_of_model(type(row)), set(keys))


def remember_deleted_papers(changes: Changes, paper_ids: list[int]) -> None:
    """Before they go."""
    keys = {pair for model, paper, key in _KEYS_OF_A_PAPER for pair in bulk.look_up(model, paper, paper_ids, key)}
    if rows := sorted((key, paper_id, changes.recorded().pk) for paper_id, key in keys if key):
        bulk.insert_values(DeletedPaperKey, ["key", "paper_id", "change_set_id"], rows)


def hand_over_removals(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    for model in ("identifier", "appearance"):
        keys = Removal.objects.filter(model=model, key__startswith=f"{absorbed.pk} ").values_list("key", flat=True)
        _remember(changes, model, {f"{kept.pk} {key.partition(' ')[2]}" for key in keys})


def hand_over_removed_appearances(changes: Changes, kept: Venue, absorbed: Venue) -> None:
    """Their keys are of a paper, a venue and a year."""
    keys = Removal.objects.filter(model="appearance", key__contains=f" {absorbed.pk} ").values_list("key", flat=True)
    _remember(changes, "appearance", {key.replace(f" {absorbed.pk} ", f" {kept.pk} ") for key in keys})


def _remember(changes: Changes, model: str, keys: set[str]) -> None:
    keys -= set(Removal.objects.filter(model=model, key__in=keys).values_list("key", flat=True))
    changes.create_many([Removal(model=model, key=key) for key in sorted(keys)])

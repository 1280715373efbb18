"""The tags, annotations and PDFs that people took off papers, as the history has them."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any

from catalog.index.ids import among
from catalog.models import Change, ChangeSet, Import, MergedPaper, Row
from catalog.models.ownership import name_of_model
from catalog.services import bulk


def removed_from(model: type[Row], paper_ids: Collection[int]) -> dict[int, list[dict[str, Any]]]:
    """The last values of each row, by its paper. Undoing an import is no decision against what it brought."""
    merged = MergedPaper.objects.filter(paper__in=among(paper_ids)).values_list("former_pk", "paper")
    owners = {pk: pk for pk in paper_ids} | dict(merged)
    deletions = Change.objects.filter(
        paper_id__in=among(owners), model=name_of_model(model), action=Change.Action.DELETE
    ).order_by("pk")
    last = {change.row_ids[0]: change for change in deletions}
    restored = dict(bulk.look_up(model, "id", set(last), "id"))
    is_of_import = cache(_is_of_import)
    removed = defaultdict(list)
    for pk, change in last.items():
        if pk not in restored and not is_of_import(change.change_set_id):
            removed[owners[change.paper_id or 0]].append(change.before)
    return removed


def survivors(paper_ids: Collection[int]) -> dict[int, int]:
    """The paper that each is now, since a later record of an import may have merged it."""
    return {pk: pk for pk in paper_ids} | dict(bulk.look_up(MergedPaper, "former_pk", set(paper_ids)))


def _is_of_import(action: int) -> bool:
    """Also its undo, and the undo of that."""
    while undone := ChangeSet.objects.values_list("undoes", flat=True).get(pk=action):
        action = undone
    return Import.objects.filter(change_set=action).exists()

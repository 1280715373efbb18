"""The history of PDFs and their tables in words. Numbers and references change by the hundred, and share a line."""

from collections import defaultdict
from collections.abc import Callable

from django.db.models import Exists, OuterRef, Q, QuerySet

from catalog.index.ids import among
from catalog.models import Change, PaperTable, TableResult
from catalog.text.plurals import counted

FOLDED = {"tableresult": "number", "reference": "reference"}

_FIELD_WORDS = {"is_own": "role", "is_ablation": "role", "condition": "setting", "is_rejected": "standing"}


def folded(changes: QuerySet[Change]) -> QuerySet[Change]:
    """Of each run of changes to numbers or references, only the first."""
    same = {name: OuterRef(name) for name in ("change_set", "paper_id", "model", "action")}
    follows = Exists(Change.objects.filter(pk=OuterRef("pk") - 1, **same).exclude(label=""))
    return changes.filter(~Q(model__in=FOLDED) | (~Q(label="") & ~follows))


def lines_of_run(first: Change, told_fields: Callable[[Change], list[str]]) -> list[tuple[str, list[Change]]]:
    """One for each table, with its changes."""
    run = [change for change in _run_from(first) if told_fields(change)]
    if first.model == "reference":
        return [(f"{first.get_action_display()} {counted(len(run), 'reference')}", run)] if run else []
    numbers = TableResult.objects.filter(pk__in=among(change.row_ids[0] for change in run))
    table_ids = dict(numbers.order_by().values_list("pk", "table"))
    if len(table_ids) < len(run) and first.action == Change.Action.UPDATE:  # some have been deleted since
        deletions = Change.objects.filter(paper_id=first.paper_id, model=first.model, action=Change.Action.DELETE)
        table_ids |= {ids[0]: table for ids, table in deletions.values_list("row_ids", "before__table_id")}
    by_table = defaultdict(list)
    for change in run:
        by_table[table_ids.get(change.row_ids[0]) or (change.before or change.after).get("table_id")].append(change)
    tables = PaperTable.objects.only("number").in_bulk(by_table.keys() - {None})
    return [(_words(alike, tables.get(pk, "a table"), told_fields), alike) for pk, alike in by_table.items()]


def describe(change: Change, thing: str) -> str:
    """Empty where the usual words will do."""
    if change.model in FOLDED and change.label:
        return f"{change.get_action_display()} {'references' if change.model == 'reference' else 'numbers of a table'}"
    if change.action != Change.Action.UPDATE:
        return ""
    if change.model == "papertable" and change.after.keys() & {"document", "cells"}:
        is_reopened = change.after.get("status") == "suggested"
        source = "from another PDF" if "document" in change.after else "anew"
        return f"Read {thing} {source}" + (". Its numbers differ, so it waits to be checked" * is_reopened)
    if change.model == "document" and "is_current" in change.after:
        return f"Made {thing} {'the current one' if change.after['is_current'] else 'an earlier version'}"
    return ""


def _run_from(first: Change) -> list[Change]:
    same = {name: getattr(first, name) for name in ("change_set_id", "paper_id", "model", "action")}
    run: list[Change] = []
    for change in Change.objects.filter(pk__gte=first.pk, **same).iterator(100):
        if change.pk != first.pk + len(run) or not change.label:
            break
        run.append(change)
    return run


def _words(changes: list[Change], table: object, told_fields: Callable[[Change], list[str]]) -> str:
    first = changes[0]
    count = len({change.row_ids[0] for change in changes})  # one action can change a number twice
    numbers = f"{counted(count, 'number') if count > 1 else f'the number {first.label}'} in {table}"
    if first.action != Change.Action.UPDATE:
        return f"{first.get_action_display()} {numbers}"
    fields = list(dict.fromkeys(name for change in changes for name in told_fields(change)))
    if fields == ["is_rejected"]:
        return f"{'Rejected' if first.after['is_rejected'] else 'Took back the rejection of'} {numbers}"
    words = dict.fromkeys(_FIELD_WORDS.get(name, name.removesuffix("_id")) for name in fields)
    return f"Changed the {', '.join(words)} of {numbers}"

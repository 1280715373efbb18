"""A paper's history in words."""

from dataclasses import dataclass
from itertools import groupby

from django.apps import apps
from django.utils.text import Truncator

from catalog.models import Change, ChangeSet, Paper

_BOOKKEEPING = frozenset(
    {"edited_fields", "decided_by_id", "decided_at", "awaits_extraction", "confidence", "start", "end", "origin"}
    | {"title_is_provisional", "former_title_key", "paper_id"}
)
_MAX_CHANGES = 200


@dataclass(frozen=True, slots=True)
class Event:
    change_set: ChangeSet
    lines: list[str]


def paper_history(paper: Paper) -> list[Event]:
    """The latest first. Rows that were created in bulk have no entries of their own."""
    paper_ids = [paper.pk, *paper.merged.values_list("former_pk", flat=True)]
    changes = Change.objects.filter(paper_id__in=paper_ids).select_related("change_set").order_by("-pk")[:_MAX_CHANGES]
    events = (
        Event(change_set, list(dict.fromkeys(filter(None, map(describe, reversed(list(group)))))))
        for change_set, group in groupby(changes, lambda change: change.change_set)
    )
    return [event for event in events if event.lines]


def describe(change: Change) -> str:
    """Empty for a change that only keeps the books."""
    if change.model == "mergedpaper" and change.label:
        return f"Merged with “{Truncator(change.label).chars(60)}”" if change.action == Change.Action.CREATE else ""
    thing = _thing(change)
    if change.action != Change.Action.UPDATE:
        if len(change.row_ids) > 1:
            return f"Added {len(change.row_ids):,} × {thing}"
        return f"{change.get_action_display()} {thing}" if change.label or not change.paper_id else ""
    fields = [_field_in_words(name) for name in change.after if name not in _BOOKKEEPING]
    if fields == ["status"]:
        return f"{'Reopened' if change.after['status'] == 'suggested' else change.after['status'].capitalize()} {thing}"
    if not fields or (fields == ["text"] and change.model == "claim"):
        return ""
    return f"Changed the {', '.join(fields)}" + ("" if change.model == "paper" else f" of {thing}")


def differences(change: Change) -> list[tuple[str, str, str]]:
    """Each field that an update changed, with its value before and after."""
    names = [name for name in change.after if name not in _BOOKKEEPING and name in change.before]
    return [(_field_in_words(name), str(change.before[name]), str(change.after[name])) for name in names]


def _field_in_words(name: str) -> str:
    return name.removesuffix("_id").replace("_", " ")


def _thing(change: Change) -> str:
    kind = change.model.removeprefix("paper") if change.label else ""
    if not kind or change.model == "paper":
        models = apps.get_app_config("catalog").models
        kind = str(models[change.model]._meta.verbose_name) if change.model in models else change.model
    return f"{kind} “{Truncator(change.label).chars(60)}”" if change.label else kind

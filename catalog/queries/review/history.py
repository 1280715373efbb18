"""The history in words, as far as one person may see it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Count, QuerySet
from django.utils.text import Truncator

from catalog.models import Change, ChangeSet, Named, Paper, Row, TextVersion, Viewer
from catalog.queries.review import table_history

_BOOKKEEPING = frozenset(
    {"edited_fields", "decided_by_id", "decided_at", "awaits_extraction", "confidence", "start", "end", "origin"}
    | {"imported_as"}
    | {"next_run_at", "last_run_at", "last_complete_run_at", "last_found", "job_id", "last_import_id"}
    | {"title_is_provisional", "former_title_key", "paper_id", "surroundings", "reply_to_id", "offset", "written"}
    | {"id", "version", "public_id", "created_at", "slug", "key", "alias_keys", "search_text", "plain_title"}
    | {"title_key", "number", "author_id", "untied", "quote_is_generated", "extractor", "document", "plain_key"}
    | {"cells", "box", "rules_above", "header_rows", "row", "column", "part", "cited_key", "system_key", "table_id"}
    | {"place", "sha256", "size", "filled_fields"}
)
_FIELD_WORDS = {"chosen_citation_key": "citation key", "has_more_authors": "“and others” mark"}
_MAX_CHANGES = 200
_MAX_VALUE_LENGTH = 2000
_MAX_VALUES_LISTED = 3


class HistoryLine(NamedTuple):
    words: str
    differences: list[tuple[str, str, str]]  # a field, with its value before and after
    paper: Paper | None = None


@dataclass(frozen=True, slots=True)
class Event:
    change_set: ChangeSet
    lines: list[HistoryLine]


def paper_history(paper: Paper, viewer: Viewer, has_changes: bool = True) -> list[Event]:
    """The latest first."""
    changes: Iterable[Change] = ()
    if has_changes:
        folded = table_history.folded(changes_to(paper, viewer))
        changes = folded.select_related("change_set").order_by("-pk")[:_MAX_CHANGES]
    events = (
        Event(change_set, lines_of(reversed(list(group))))
        for change_set, group in groupby(changes, lambda change: change.change_set)
    )
    shown = {event.change_set: event for event in events if event.lines}
    origin = import_of(paper)
    return [*shown.values(), *([Event(origin, [])] if origin and origin not in shown else [])]


def import_of(paper: Paper) -> ChangeSet | None:
    """The one that added it. What is made in bulk has one change for many papers, with their ids in order."""
    in_bulk = Change.objects.filter(paper_id=None, model="paper", action=Change.Action.CREATE)
    change = in_bulk.filter(row_ids__0__lte=paper.pk).select_related("change_set").last()
    return change.change_set if change and paper.pk in change.row_ids else None


def glimpse(change_set: ChangeSet, viewer: Viewer, count: int) -> Event:
    """Its first few lines that name something."""
    changes = changes_in(change_set, viewer)
    return Event(change_set, lines_of(changes[: 2 * count], with_papers=True)[:count])


def changes_to(paper: Paper, viewer: Viewer) -> QuerySet[Change]:
    return Change.seen_by(viewer).filter(paper_id__in=[paper.pk, *paper.merged.values_list("former_pk", flat=True)])


def changes_in(change_set: ChangeSet, viewer: Viewer) -> QuerySet[Change]:
    """Without the rows that were made in bulk, or that only went along with a deleted one.

    Of a table's numbers, and of references, the first stands for all that were changed with it.
    """
    return table_history.folded(Change.seen_by(viewer).filter(change_set=change_set).exclude(label=""))


def unnamed_in(change_set: ChangeSet, viewer: Viewer) -> list[str]:
    """How many of those there were."""
    unnamed = Change.seen_by(viewer).filter(change_set=change_set, label="").order_by()
    counts: Counter[tuple[str, str]] = Counter()
    for name, row_ids in unnamed.filter(action=Change.Action.CREATE).values_list("model", "row_ids").iterator():
        counts["Added", name] += len(row_ids)
    for name, count in unnamed.filter(action=Change.Action.DELETE).values_list("model").annotate(Count("pk")):
        counts["Deleted", name] = count
    return [
        f"{verb} {count:,} {model._meta.verbose_name if count == 1 else model._meta.verbose_name_plural}"
        for (verb, name), count in counts.items()
        if (model := _model_called(name)) and issubclass(model, Row)
    ]


def lines_of(changes: Iterable[Change], with_papers: bool = False) -> list[HistoryLine]:
    described = [line for change in changes for line in _lines_begun_by(change)]
    paper_ids = {alike[0].paper_id for _, alike in described if with_papers}
    papers = Paper.objects.only("public_id", "plain_title").in_bulk(paper_ids - {None})
    values = _Values()
    return [HistoryLine(words, values.of_all(alike), papers.get(alike[0].paper_id)) for words, alike in described]


def _lines_begun_by(change: Change) -> list[tuple[str, list[Change]]]:
    """The words of each, and the changes that it tells of."""
    if change.model in table_history.FOLDED and change.label:
        return table_history.lines_of_run(change, _told_fields)
    return [(words, [change])] if (words := describe(change)) else []


def describe(change: Change) -> str:
    """Empty for a change that only keeps the books."""
    if change.model == "mergedpaper" and change.label:
        return f"Merged with “{Truncator(change.label).chars(60)}”" if change.action == Change.Action.CREATE else ""
    thing = _thing(change)
    if words := table_history.describe(change, thing):
        return words
    if change.action != Change.Action.UPDATE:
        if len(change.row_ids) > 1:
            return f"Added {len(change.row_ids):,} × {thing}"
        verb = change.get_action_display()
        if change.model == "cell":
            verb = "Filled in" if change.action == Change.Action.CREATE else "Cleared"
        return f"{verb} {thing}" if change.label or not change.paper_id else ""
    fields = [_field_in_words(name) for name in _told_fields(change)]
    if fields == ["status"]:
        return f"{'Reopened' if change.after['status'] == 'suggested' else change.after['status'].capitalize()} {thing}"
    if fields == ["resolved by"]:
        return f"{'Resolved' if change.after['resolved_by_id'] else 'Reopened'} {thing}"
    if fields == ["seen at"]:
        return f"Saw the news of {thing}"
    if fields == ["private"]:
        return f"Made {thing} {'private' if change.after['is_private'] else 'the team’s'}"
    if not fields or (fields == ["text"] and change.model == "claim"):
        return ""
    return f"Changed the {', '.join(fields)}" + ("" if change.model == "paper" else f" of {thing}")


class _Values:
    """Ids become the names of their rows, each of which is read once."""

    def __init__(self) -> None:
        self._names: dict[tuple[Any, int], str] = {}

    def of_all(self, changes: list[Change]) -> list[tuple[str, str, str]]:
        """Where they differ, with the first few values."""
        if changes[0].model in table_history.FOLDED and changes[0].action != Change.Action.UPDATE:
            return []
        ends: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        for name, before, after in (each for change in changes for each in self.differences(change)):
            ends[name][0].append(before)
            ends[name][1].append(after)
        return [(name, _first_few(before), _first_few(after)) for name, (before, after) in ends.items()]

    def differences(self, change: Change) -> list[tuple[str, str, str]]:
        model = _model_called(change.model)
        fields = (*model._meta.fields, *model._meta.many_to_many) if model else ()
        targets = {field.attname: field.related_model for field in fields}
        differences = []
        for name in _told_fields(change):
            if change.action != Change.Action.UPDATE and (targets.get(name) or _goes_without_saying(change, name)):
                continue
            before, after = (self._words(each.get(name), targets.get(name)) for each in (change.before, change.after))
            if before != after:
                differences.append((_field_in_words(name), before, after))
        return differences

    def _words(self, value: Any, model: Any) -> str:
        if isinstance(value, list):
            return ", ".join(self._words(item, model) for item in value)
        if value is not None and model:
            if (model, value) not in self._names:
                self._names[model, value] = _name_of(model, value)
            value = self._names[model, value]
        if isinstance(value, float):
            return f"{value:.6g}" if len(str(value)) > 12 else str(value)  # a mean, or else as it was typed
        if isinstance(value, bool):
            return "yes" if value else "no"
        words = "" if value is None else str(value.get("name", value) if isinstance(value, dict) else value)
        return words if len(words) <= _MAX_VALUE_LENGTH else f"{words[:_MAX_VALUE_LENGTH]}…"


def _first_few(values: list[str]) -> str:
    distinct = list(dict.fromkeys(filter(None, values)))
    return ", ".join(distinct[:_MAX_VALUES_LISTED] + ["…"] * (len(distinct) > _MAX_VALUES_LISTED))


def _goes_without_saying(change: Change, name: str) -> bool:
    """Of a row that was added or deleted."""
    value = (change.after or change.before)[name]
    return value is False or (name, value) == ("status", "confirmed") or (value == change.label and name != "value")


def _name_of(model: Any, pk: int) -> str:
    if row := model.objects.filter(pk=pk).first():
        return row.plain if isinstance(row, TextVersion) else str(row)
    values = Change.last_values(model, pk) if issubclass(model, Named) else {}
    return str(values.get("name", "(deleted since)"))


def _told_fields(change: Change) -> list[str]:
    kept = {"confidence"} if change.model == "annotation" else set()  # which is a person's there
    return [name for name in change.after or change.before if name in kept or name not in _BOOKKEEPING]


def _field_in_words(name: str) -> str:
    return _FIELD_WORDS.get(name) or name.removeprefix("is_").removesuffix("_id").replace("_", " ")


def _model_called(name: str) -> Any:
    """None for one that an earlier release had."""
    return apps.get_app_config("catalog").models.get(name)


def _thing(change: Change) -> str:
    model = _model_called(change.model)
    kind = str(model._meta.verbose_name) if model else change.model
    if not change.label:
        return kind
    if change.model == "papertable":
        return change.label
    if change.model.startswith("paper"):
        kind = change.model.removeprefix("paper") or kind
    return f"{kind} “{Truncator(change.label).chars(60)}”"

"""What can be worked out again from the rest. Each function counts what is wrong, and repairs it if it may."""

from collections.abc import Callable, Iterator
from functools import partial

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Prefetch, QuerySet

from catalog.batching import batches
from catalog.index import comparing_files, text_store, triggers
from catalog.index.facet_index import store_facet_index
from catalog.index.journal import read_snapshot
from catalog.models import Appearance, BackgroundJob, BaseJob, BlockingKey, Import, Paper, Row
from catalog.services import bulk
from catalog.services.background import recovery
from catalog.services.papers.appearances import leading_values
from catalog.services.papers.blocking_keys import store_blocking_keys
from catalog.text.blocking import blocking_keys_of
from catalog.text.names import words

_BATCH_SIZE = 1000

Inspect = Callable[[QuerySet, bool], int]


def journal_triggers(repairs: bool) -> int:
    missing = len(triggers.missing())
    if repairs:
        triggers.after_migrating(DEFAULT_DB_ALIAS)
    return missing


def sort_and_search_keys(repairs: bool) -> int:
    return sum(_in_batches(model, _keys, repairs) for model in _models_with_keys())


def leading_appearances(repairs: bool) -> int:
    return _in_batches(Paper, _leading, repairs)


def duplicate_blocking_keys(repairs: bool) -> int:
    return _in_batches(Paper, _blocking_keys, repairs)


def text_index(repairs: bool) -> int:
    """A missing one is no fault, since the first search would build it."""
    wrong = text_store.papers_amiss() if text_store.path().exists() else Paper.objects.count() if repairs else 0
    if wrong and repairs:
        text_store.rebuild()
    return wrong


def stored_arrays(repairs: bool) -> int:
    """One that is missing, damaged or out of date is no fault, since it is never used."""
    wrong = comparing_files.files_amiss()
    if repairs:
        for file in wrong:
            file.delete()
        store_facet_index()
    return len(wrong)


def abandoned_imports(repairs: bool) -> int:
    return _abandoned(Import, repairs)


def abandoned_background_jobs(repairs: bool) -> int:
    return _abandoned(BackgroundJob, repairs)


def _abandoned(model: type[BaseJob], repairs: bool) -> int:
    count = recovery.abandoned_jobs(model).count()
    if repairs:
        recovery.resume_abandoned_jobs(model)
    return count


def _in_batches(model: type[Row], inspect: Inspect, repairs: bool) -> int:
    """People go on working, so a batch with a fault is read again once nobody else can write."""
    wrong = 0
    for ids in batches(list(model.objects.order_by("pk").values_list("pk", flat=True)), _BATCH_SIZE):
        rows = partial(model.objects.filter, pk__range=(ids[0], ids[-1]))
        with read_snapshot():
            found = inspect(rows(), False)
        if found and repairs:
            with triggers.write_lock():
                inspect(rows(), True)
        wrong += found
    return wrong


def _models_with_keys() -> Iterator[type[Row]]:
    for model in apps.get_app_config("catalog").get_models():
        if issubclass(model, Row) and model.derived_fields and model.derive is not Row.derive:
            yield model


def _keys(rows: QuerySet, repairs: bool) -> int:
    wrong = 0
    for row in rows:
        stored = {name: getattr(row, name) for name in row.derived_fields}
        row.derive()
        wrong += _differs(row, stored, {name: getattr(row, name) for name in stored}, repairs)
    return wrong


def _leading(papers: QuerySet, repairs: bool) -> int:
    wrong, appearances = 0, Prefetch("appearances", Appearance.objects.select_related("venue"), "listed")
    for paper in papers.only("venue", "year", "decision").prefetch_related(appearances):
        right = leading_values(paper.listed)
        wrong += _differs(paper, {name: getattr(paper, name) for name in right}, right, repairs)
    return wrong


def _differs(row: Row, stored: dict, right: dict, repairs: bool) -> bool:
    """Repairing is no edit, so it leaves the row's version and the history alone."""
    if stored != right and repairs:
        type(row).objects.filter(pk=row.pk).update(**right)
    return stored != right


def _blocking_keys(papers: QuerySet, repairs: bool) -> int:
    rows = papers.filter(text__kind="abstract").values_list("pk", "text__plain", "links", "title_is_provisional")
    texts = {pk: (words(plain), links, is_untitled) for pk, plain, links, is_untitled in rows}
    samples = {(key, pk) for pk, (text, _, _) in texts.items() for key in blocking_keys_of(text, [], is_untitled=False)}
    lacking = {pk for _, pk in samples.difference(bulk.look_up(BlockingKey, "key", {key for key, _ in samples}))}
    if repairs:
        store_blocking_keys((pk, blocking_keys_of(*texts[pk])) for pk in lacking)
    return len(lacking)

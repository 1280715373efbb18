"""The queue of imports. A curator begins one and confirms its preview, and whichever worker is free takes each step."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from catalog.models import ChangeSet, Import, Upload
from catalog.services.importing.account import report_values
from catalog.services.importing.deleted import IfDeleted
from catalog.services.importing.report import Report
from catalog.services.importing.run import Options, summary_of
from catalog.services.presence import others_alive
from catalog.text.identifiers import Identifier
from catalog.text.plurals import counted

State = Import.State

_MAX_ATTEMPTS = 3  # a file that kills the worker must not do so for ever

logger = logging.getLogger(__name__)


@transaction.atomic
def begin_import(
    actor: User, files: Iterable[tuple[str, bytes]], wanted: Sequence[Identifier], options: Options
) -> Import:
    row = Import.objects.create(actor=actor, state=State.PREVIEWING, is_confirmed=False, options=asdict(options))
    for name, content in files:
        row.sources.append(Upload.objects.create(import_run=row, name=name, content=content).name)
    row.wanted = list(wanted)
    row.sources += [name_of(identifier) for identifier in wanted]
    row.summary = summary_of(row.sources)
    row.save()
    return row


def begin_filling_in_authors(actor: User, paper_ids: Sequence[int]) -> Import:
    summary = f"the authors of {counted(len(paper_ids))}"
    return Import.objects.create(actor=actor, state=State.QUEUED, summary=summary, authors_wanted=list(paper_ids))


def options_of(row: Import) -> Options:
    return Options(**row.options | {"if_deleted": IfDeleted(row.options.get("if_deleted", IfDeleted.KEEP_OUT))})


def confirm(row: Import, actor: User) -> None:
    steps = row.created + row.updated + row.unchanged
    fresh = report_values(Report()) | {"steps": steps, "steps_done": 0, "attempts": 0, "started_at": timezone.now()}
    _queue(row, State.PREVIEWED, actor=actor, state=State.QUEUED, is_confirmed=True, **fresh)


def preview_again(row: Import, options: Options) -> None:
    _queue(row, State.PREVIEWED, options=asdict(options), attempts=0)


def try_again(row: Import) -> None:
    """Not halfway through its undo."""
    if row.can_run_again and row.undone != ChangeSet.Extent.UNFINISHED:
        afresh = report_values(Report()) | {"change_set": None} if row.undone else {}
        _queue(row, State.FAILED, attempts=0, **afresh)


def discard(row: Import) -> None:
    """Only what has changed nothing."""
    Import.objects.filter(pk=row.pk, change_set=None, state__in=[State.PREVIEWED, State.FAILED]).delete()


def waiting() -> QuerySet[Import]:
    return Import.objects.filter(state__in=Import.UNDER_WAY, holder="")


def take(worker: str) -> Import | None:
    """The one that has waited longest."""
    while pk := waiting().order_by("pk").values_list("pk", flat=True).first():
        if waiting().filter(pk=pk).update(holder=worker, attempts=F("attempts") + 1, steps_done=0):
            return Import.objects.get(pk=pk)
    return None


def give_back(row: Import) -> None:
    """For a worker that is told to stop, which is no fault of the import's."""
    _queue(row, row.state, attempts=F("attempts") - 1)


def abandoned(asker: str = "") -> QuerySet[Import]:
    return Import.objects.filter(state__in=Import.UNDER_WAY).exclude(holder="").exclude(holder__in=others_alive(asker))


def resume_abandoned(asker: str = "", only_own: bool = False) -> None:
    """Takes up what a process was doing when it was killed, or lost the database."""
    for row in abandoned(asker).filter(holder=asker) if only_own else abandoned(asker):
        logger.warning("Import %s was cut short in %s", row.pk, row.holder)
        if not row.can_run_again:
            fail(row, "The command stopped before the end. Run it again to finish.")
        elif row.attempts >= _MAX_ATTEMPTS:
            fail(row, f"It was cut short {row.attempts} times. The worker may lack memory, or lose the database.")
        else:
            _queue(row, row.state)


def fail(row: Import, cause: str) -> None:
    row.while_held().update(state=State.FAILED, failure=cause, holder="")


def name_of(identifier: Identifier) -> str:
    return f"{'arXiv' if identifier[0] == 'arxiv' else 'DOI'} {identifier[1]}"


def _queue(row: Import, former_state: str, **values: Any) -> None:
    values = {"state": State.QUEUED if row.is_confirmed else State.PREVIEWING, "holder": "", "failure": ""} | values
    row.while_held().filter(state=former_state).update(**values)

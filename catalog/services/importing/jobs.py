"""Imports that a curator begins in the admin and a worker carries out: look up, preview, wait to be confirmed, run."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django_tasks import task

from catalog.formats import json_lines
from catalog.formats.source import Source
from catalog.models import ChangeSet, Import, Upload
from catalog.services.history import Changes
from catalog.services.importing.account import Account, report_values
from catalog.services.importing.report import Line, Report
from catalog.services.importing.run import Options, Progress, run_import, summary_of
from catalog.services.lookup import papers as lookup
from catalog.services.lookup.authors import fill_in_authors
from catalog.services.lookup.requests import LookupFailed
from catalog.text.identifiers import Identifier

State = Import.State

_SECONDS_BETWEEN_SIGNS_OF_LIFE = 2
_SILENCE_OF_THE_DEAD = timedelta(seconds=30)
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
    row.sources += [_name_of(identifier) for identifier in wanted]
    row.summary = summary_of(row.sources)
    row.save()
    carry_out.enqueue(row.pk)
    return row


@transaction.atomic
def begin_filling_in_authors(actor: User, paper_ids: Sequence[int]) -> Import:
    summary = f"the authors of {len(paper_ids):,} paper{'s' * (len(paper_ids) != 1)}"
    row = Import.objects.create(actor=actor, state=State.QUEUED, summary=summary, authors_wanted=list(paper_ids))
    carry_out.enqueue(row.pk)
    return row


def confirm(row: Import, actor: User) -> None:
    steps = row.created + row.updated + row.unchanged
    fresh = report_values(Report()) | {"steps": steps, "steps_done": 0, "attempts": 0, "started_at": timezone.now()}
    _queue(row, [State.PREVIEWED], actor=actor, state=State.QUEUED, is_confirmed=True, **fresh)


def preview_again(row: Import, options: Options) -> None:
    _queue(row, [State.PREVIEWED], options=asdict(options), attempts=0)


def try_again(row: Import) -> None:
    if row.can_run_again:
        _queue(row, [State.FAILED], attempts=0)


def discard(row: Import) -> None:
    """Only what has changed nothing."""
    Import.objects.filter(pk=row.pk, change_set=None, state__in=[State.PREVIEWED, State.FAILED]).delete()


def resume_abandoned() -> None:
    """Takes up what a worker was doing when it was killed."""
    for row in Import.objects.filter(state__in=Import.UNDER_WAY, heard_at__lt=timezone.now() - _SILENCE_OF_THE_DEAD):
        if not row.can_run_again:
            _fail(row, "The command stopped before the end. Run it again to finish.")
        elif row.attempts >= _MAX_ATTEMPTS:
            _fail(row, f"The worker stopped {row.attempts} times during this import. It may have run out of memory.")
        else:
            _queue(row, [row.state])


@task()
def carry_out(import_id: int) -> None:
    waiting = Import.objects.filter(pk=import_id, state__in=[State.PREVIEWING, State.QUEUED], heard_at=None)
    if not waiting.update(heard_at=timezone.now(), attempts=F("attempts") + 1, steps_done=0):
        return
    row = Import.objects.get(pk=import_id)
    try:
        with _signs_of_life(row):
            if row.authors_wanted:
                _fill_in_authors(row)
            elif row.is_confirmed:
                _run(row)
            else:
                _preview(row)
    except LookupFailed as error:
        _fail(row, str(error))
    except Exception as error:
        logger.exception("Import %s failed", row.pk)
        _fail(row, f"It stopped on an error ({type(error).__name__}). The server's log has the details.")


@transaction.atomic
def _queue(row: Import, states: Sequence[str], **values: Any) -> None:
    values = {"state": State.QUEUED if row.is_confirmed else State.PREVIEWING, "heard_at": None, "failure": ""} | values
    if Import.objects.filter(pk=row.pk, state__in=states, heard_at=row.heard_at).update(**values):
        carry_out.enqueue(row.pk)


def _fail(row: Import, cause: str) -> None:
    Import.objects.filter(pk=row.pk).update(state=State.FAILED, failure=cause)


def _preview(row: Import) -> None:
    _look_up(row)
    options = replace(Options(**row.options), dry_run=True)
    report = run_import(row, _sources(row), options, _Counting(row), ChangeSet.Entrance.ADMIN)
    Import.objects.filter(pk=row.pk).update(state=State.PREVIEWED, **report_values(report))


def _look_up(row: Import) -> None:
    """The answers are kept as uploads, so that what is confirmed is what was previewed."""
    wanted: list[Identifier] = [(scheme, value) for scheme, value in row.wanted]
    found = lookup.find(wanted)
    with transaction.atomic():
        for identifier in wanted:
            record = found.get(identifier)
            content = "".join(json_lines.write([record])).encode() if record else b""
            failure = "" if record else f"{'arXiv' if identifier[0] == 'arxiv' else 'OpenAlex'} knows no such paper"
            Upload.objects.create(import_run=row, name=_name_of(identifier), content=content, failure=failure)
        Import.objects.filter(pk=row.pk).update(wanted=[])


def _run(row: Import) -> None:
    row.state = State.READING
    row.save()
    run_import(row, _sources(row), Options(**row.options), None, ChangeSet.Entrance.ADMIN)
    row.uploads.all().delete()


def _fill_in_authors(row: Import) -> None:
    changes = Changes(f"Looked up {row.summary}", row.actor, ChangeSet.Entrance.ADMIN)
    changes.change_set = row.change_set
    account = Account(row, changes, Report())
    account.write(state=State.READING, steps=len(row.authors_wanted))
    try:
        for line in fill_in_authors(changes, row.authors_wanted):
            account.report.add(line)
            account.advance(1)
    finally:
        account.write()
    account.write(state=State.FINISHED, finished_at=timezone.now())


def _sources(row: Import) -> Iterator[Source]:
    """One in memory at a time."""
    for pk in list(row.uploads.values_list("pk", flat=True)):
        upload = Upload.objects.get(pk=pk)
        if upload.failure:
            yield Source.unreadable(upload.name, upload.failure)
        else:
            yield Source.of_bytes(upload.name, bytes(upload.content))


def _name_of(identifier: Identifier) -> str:
    return f"{'arXiv' if identifier[0] == 'arxiv' else 'DOI'} {identifier[1]}"


class _Counting(Progress):
    """A preview can write nothing that lasts, so its count goes out with the signs of life."""

    def __init__(self, row: Import) -> None:
        self.row = row

    def record_done(self, line: Line) -> None:
        self.row.steps_done += 1


@contextmanager
def _signs_of_life(row: Import) -> Iterator[None]:
    is_over = threading.Event()

    def give_signs() -> None:
        while not is_over.wait(_SECONDS_BETWEEN_SIGNS_OF_LIFE):
            with suppress(DatabaseError):  # the import itself will meet it and say so
                Import.objects.filter(pk=row.pk).update(heard_at=timezone.now(), steps_done=row.steps_done)
        connection.close()

    thread = threading.Thread(target=give_signs, daemon=True)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()

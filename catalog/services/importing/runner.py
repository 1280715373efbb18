"""An import's task: look up and preview, or run."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from django.db import close_old_connections, transaction
from django_tasks import TaskContext, task

from catalog.formats import json_lines
from catalog.formats.library.folders import ListedFolder, by_path
from catalog.formats.source import Source
from catalog.models import ChangeSet, Import, Upload
from catalog.services.background.attempts import JobFailed, TakenOver, attempt, process_name
from catalog.services.background.queueing import hold
from catalog.services.documents.files import source_of
from catalog.services.documents.unused import discard_files
from catalog.services.heartbeat import repeating
from catalog.services.history import Changes
from catalog.services.importing import jobs
from catalog.services.importing.dry_run_conflicts import dry_run_giving_way
from catalog.services.importing.pipeline import ProgressListener, run_import
from catalog.services.importing.progress import ProgressRecorder, report_values
from catalog.services.importing.report import ImportReport, ReportLine
from catalog.services.lookup import papers as lookup
from catalog.services.lookup.authors import fill_in_authors
from catalog.services.lookup.requests import LookupFailed
from catalog.text.identifiers import Identifier

State = Import.State

_SECONDS_BETWEEN_WRITES = 2

logger = logging.getLogger(__name__)


@task(takes_context=True)
def import_task(context: TaskContext, import_id: int) -> None:
    with process_name(context) as name:
        if row := hold(Import, import_id, name):
            run_held_import(row)


def run_held_import(row: Import) -> None:
    """One that this process holds."""
    with attempt(row, "Import" if row.is_confirmed else "Preview of import"):
        row.steps_done = 0
        row.while_held().update(steps_done=0)
        try:
            report = _fill_in_authors(row) if row.authors_wanted else _run(row) if row.is_confirmed else _preview(row)
        except LookupFailed as error:
            close_old_connections()  # it may have waited for minutes
            raise JobFailed(str(error)) from error
        logger.info("Import %s: %s", row.pk, report)


def _preview(row: Import) -> ImportReport:
    _look_up(row)
    options, counting = replace(jobs.options_of(row), dry_run=True), _Counting()

    def preview() -> ImportReport:
        counting.records = 0
        return run_import(row, _sources(row), options, counting, ChangeSet.Entrance.ADMIN)

    # Nothing that a dry run writes lasts, so its count goes out by another connection.
    with repeating(lambda: row.while_held().update(steps_done=counting.records), _SECONDS_BETWEEN_WRITES):
        report = dry_run_giving_way(preview)
    row.while_held().update(state=State.PREVIEWED, holder="", **report_values(report))
    return report


def _look_up(row: Import) -> None:
    """The answers are kept as uploads, so that what is confirmed is what was previewed.

    What a service left unanswered is refused in this preview, and stays wanted for the next.
    """
    wanted: list[Identifier] = [(scheme, value) for scheme, value in row.wanted]
    answers = lookup.look_up(wanted)
    if answers.failure and not answers.found and not row.uploads.filter(failure="").exists():
        raise answers.failure
    with transaction.atomic():
        if not row.while_held().update(wanted=list(answers.unanswered)):
            raise TakenOver
        row.uploads.filter(name__in=list(map(jobs.name_of, wanted))).exclude(failure="").delete()
        for identifier in wanted:
            record = answers.found.get(identifier)
            content = "".join(json_lines.write([record])).encode("utf-8-sig") if record else b""
            failure = "" if record else answers.why_not(identifier)
            Upload.objects.create(import_run=row, name=jobs.name_of(identifier), content=content, failure=failure)


def _run(row: Import) -> ImportReport:
    digests = jobs.uploaded_digests(row)
    entrance = ChangeSet.Entrance.ARXIV if row.is_of_a_subscription else ChangeSet.Entrance.ADMIN
    report = run_import(row, _sources(row), jobs.options_of(row), ProgressListener(), entrance)
    discard_files(digests)
    return report


def _fill_in_authors(row: Import) -> ImportReport:
    changes = Changes(f"Looked up {row.summary}", row.actor, ChangeSet.Entrance.ADMIN)
    changes.change_set = row.change_set
    recorder = ProgressRecorder(row, changes, ImportReport())
    recorder.write(state=State.READING, steps=len(row.authors_wanted))
    try:
        for line in fill_in_authors(changes, row.authors_wanted):
            recorder.report.add(line)
            recorder.advance(1)
    finally:
        recorder.write()
    recorder.close()
    return recorder.report


def _sources(row: Import) -> Iterator[Source]:
    """One in memory at a time."""
    pdfs = row.uploads.exclude(sha256="").values_list("name", "sha256")
    attachable = by_path((name, source_of(name, sha256)) for name, sha256 in pdfs)
    for pk in list(row.uploads.values_list("pk", flat=True)):
        if not (upload := Upload.objects.filter(pk=pk).first()):
            raise TakenOver
        if upload.failure:
            yield Source.unreadable(upload.name, upload.failure)
        elif upload.sha256:
            yield source_of(upload.name, upload.sha256)
        else:
            source = Source.of_bytes(upload.name, bytes(upload.content))
            source.folder = ListedFolder(tuple(upload.name.split("/")[:-1]), attachable)
            yield source


class _Counting(ProgressListener):
    records = 0

    def record_done(self, line: ReportLine) -> None:
        self.records += 1

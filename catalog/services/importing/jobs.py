"""The steps of an import in the admin. A curator begins one and confirms its preview, and a task does each."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from catalog.formats.record import BadFile
from catalog.formats.source import Source
from catalog.models import ChangeSet, Import, Upload
from catalog.pdf.layout import BadPdf
from catalog.services.background import recovery
from catalog.services.background.queueing import enqueue, enqueue_again, hold
from catalog.services.background.queueing import fail as fail
from catalog.services.background.queueing import give_back as give_back
from catalog.services.documents.files import keep_chunks
from catalog.services.documents.unused import discard_files
from catalog.services.importing.deleted import IfDeleted
from catalog.services.importing.pdfs import chunks_of_source
from catalog.services.importing.pipeline import ImportOptions, summary_of
from catalog.services.importing.progress import report_values
from catalog.services.importing.report import ImportReport
from catalog.text.identifiers import Identifier
from catalog.text.plurals import counted

State = Import.State


def uploaded_pdf(name: str, chunks: Iterable[bytes]) -> Upload:
    """Puts it into the storage, which is too slow to do while others wait for the database."""
    try:
        return Upload(name=name, content=b"", sha256=keep_chunks(chunks).sha256)
    except (BadPdf, BadFile) as error:
        return Upload(name=name, content=b"", failure=str(error))


def uploaded_member(source: Source, is_pdf: bool) -> Upload:
    """A file of an uploaded zip."""
    if is_pdf:
        return uploaded_pdf(source.name, chunks_of_source(source))
    try:
        with source.raw() as content:
            return Upload(name=source.name, content=content.read())
    except BadFile as error:
        return Upload(name=source.name, content=b"", failure=str(error))


def uploaded_digests(row: Import) -> list[str]:
    return list(row.uploads.exclude(sha256="").values_list("sha256", flat=True))


@transaction.atomic
def begin_import(
    actor: User,
    files: Iterable[tuple[str, bytes]],
    wanted: Sequence[Identifier],
    options: ImportOptions,
    pdfs: Sequence[Upload] = (),
) -> Import:
    """`pdfs` are from `uploaded_pdf` or `uploaded_member`."""
    row = Import.objects.create(actor=actor, state=State.PREVIEWING, is_confirmed=False, options=asdict(options))
    for name, content in files:
        row.sources.append(Upload.objects.create(import_run=row, name=name, content=content).name)
    for upload in pdfs:
        upload.import_run = row
    row.sources += [upload.name for upload in Upload.objects.bulk_create(pdfs)]
    row.wanted = list(wanted)
    row.sources += [name_of(identifier) for identifier in wanted]
    row.summary = summary_of(row.sources)
    row.save()
    enqueue(row)
    return row


@transaction.atomic
def begin_without_preview(
    summary: str, files: Iterable[tuple[str, bytes]], options: ImportOptions, records: int
) -> Import:
    """One that no person is there to confirm."""
    row = Import.objects.create(state=State.QUEUED, summary=summary, options=asdict(options), steps=records)
    row.sources = [Upload.objects.create(import_run=row, name=name, content=content).name for name, content in files]
    row.save()
    enqueue(row)
    return row


@transaction.atomic
def begin_filling_in_authors(actor: User, paper_ids: Sequence[int]) -> Import:
    summary = f"the authors of {counted(len(paper_ids))}"
    row = Import.objects.create(actor=actor, state=State.QUEUED, summary=summary, authors_wanted=list(paper_ids))
    enqueue(row)
    return row


def options_of(row: Import) -> ImportOptions:
    return ImportOptions(**row.options | {"if_deleted": IfDeleted(row.options.get("if_deleted", IfDeleted.KEEP_OUT))})


def confirm(row: Import, actor: User) -> None:
    steps = row.created + row.updated + row.unchanged
    fresh = report_values(ImportReport()) | {
        "steps": steps,
        "steps_done": 0,
        "attempts": 0,
        "started_at": timezone.now(),
    }
    enqueue_again(row, State.PREVIEWED, actor=actor, state=State.QUEUED, is_confirmed=True, **fresh)


def preview_again(row: Import, options: ImportOptions) -> None:
    enqueue_again(row, State.PREVIEWED, options=asdict(options), attempts=0)


def try_again(row: Import) -> None:
    """What failed, unless halfway through its undo, or the lookups that a preview still lacks."""
    if row.state == State.PREVIEWED and row.wanted:
        enqueue_again(row, State.PREVIEWED, attempts=0)
        return
    is_being_undone = row.change_set and row.change_set.undo_under_way
    if row.can_run_again and row.undone != ChangeSet.Extent.UNFINISHED and not is_being_undone:
        afresh = report_values(ImportReport()) | {"change_set": None} if row.undone else {}
        enqueue_again(row, State.FAILED, attempts=0, **afresh)


def discard(row: Import) -> None:
    """Only what has changed nothing."""
    digests = uploaded_digests(row)
    Import.objects.filter(pk=row.pk, change_set=None, state__in=[State.PREVIEWED, State.FAILED]).delete()
    discard_files(digests)


def waiting() -> QuerySet[Import]:
    return Import.waiting()


def take(worker: str) -> Import | None:
    """The one that has waited longest, for a program that carries it out itself. Its task then has nothing to do."""
    held = (hold(Import, pk, worker) for pk in waiting().order_by("pk").values_list("pk", flat=True))
    return next(filter(None, held), None)


def abandoned(asker: str = "") -> QuerySet[Import]:
    return recovery.abandoned_jobs(Import, asker)


def resume_abandoned(asker: str = "", only_own: bool = False) -> None:
    recovery.resume_abandoned_jobs(Import, asker, only_own)


def name_of(identifier: Identifier) -> str:
    return f"{'arXiv' if identifier[0] == 'arxiv' else 'DOI'} {identifier[1]}"

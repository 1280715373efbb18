"""Jobs on the PDFs of given papers: reading an uploaded one, fetching from arXiv, and reading another version."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django_tasks import TaskContext, task

from catalog.formats.pdf_files import PdfFile
from catalog.index.ids import among
from catalog.index.upkeep import after_many_writes
from catalog.models import BackgroundJob, Document, Identifier, Paper
from catalog.pdf.layout import BadPdf
from catalog.services.background.attempts import JobFailed, finish, run_job, save_progress
from catalog.services.background.queueing import start_job
from catalog.services.documents import files
from catalog.services.documents.extracting import extract_waiting
from catalog.services.documents.layouts import layout_of
from catalog.services.documents.unused import discard_files
from catalog.services.history import Changes
from catalog.services.importing.attaching import attach_pdf
from catalog.services.lookup.pdfs import download
from catalog.services.lookup.requests import LookupFailed
from catalog.text.plurals import counted

MAX_FETCHES = 500


def start_attaching(changes: Changes, paper: Paper, file: files.Received, name: str) -> BackgroundJob:
    """The file is in the storage."""
    arguments = {"sha256": file.sha256, "size": file.size, "name": name}
    return start_job(changes, attach_upload, f"Added the PDF {name}", arguments=arguments, result={"paper": paper.pk})


def start_reading(changes: Changes, paper: Paper) -> BackgroundJob:
    """Of the PDF that has just become its current one."""
    return start_job(changes, read_current, changes.summary, result={"paper": paper.pk})


def fetchable(paper_ids: Sequence[int]) -> list[int]:
    """Those that have an arXiv id, and no PDF that can be read."""
    on_arxiv = Identifier.objects.filter(scheme=Identifier.Scheme.ARXIV, paper__in=among(paper_ids))
    have_one = Document.objects.filter(failure="", is_supplement=False, size__gt=0).values("paper")
    return sorted(set(on_arxiv.exclude(paper__in=have_one).values_list("paper", flat=True)))


def why_not_fetched(paper_ids: Sequence[int]) -> str:
    """For what `fetchable` gave. Empty if they can be."""
    if not settings.ARXIV_PDF:
        return "Fetching PDFs is switched off on this server (CLAIMBOOK_ARXIV_PDF)."
    if len(paper_ids) > MAX_FETCHES:
        return f"{counted(len(paper_ids))} lack their PDF. Choose up to {MAX_FETCHES}: arXiv sends one every 3 s."
    return "" if paper_ids else "There is nothing to fetch: each of these papers has its PDF, or has no arXiv id."


def start_fetching(changes: Changes, paper_ids: Sequence[int]) -> BackgroundJob:
    summary = f"Fetched {counted(len(paper_ids), 'PDF')} from arXiv"
    result = {"paper": paper_ids[0]} if len(paper_ids) == 1 else {}
    return start_job(changes, fetch, summary, steps=len(paper_ids), arguments={"ids": list(paper_ids)}, result=result)


@task(takes_context=True)
def attach_upload(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _attach_upload)


@task(takes_context=True)
def read_current(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _read_current)


@task(takes_context=True)
def fetch(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _fetch)


def _attach_upload(job: BackgroundJob, changes: Changes) -> None:
    sha256, size, name = (job.arguments[key] for key in ("sha256", "size", "name"))
    try:
        remarks = _attach(job, changes, job.result["paper"], PdfFile.of_layout(sha256, name, size, layout_of(sha256)))
        _finish(job, changes, message=f"{name}: {'; '.join(remarks) or 'added and read'}")
    except files.StorageFailed as error:
        raise JobFailed(f"{name}: {error}.") from error
    except BadPdf as error:
        _finish(job, changes, message=f"{name} was not added: {error}", is_refusal=True)
        discard_files([sha256])


def _read_current(job: BackgroundJob, changes: Changes) -> None:
    failures = [done.failure for done in extract_waiting(changes, [job.result["paper"]]) if done.failure]
    _finish(
        job, changes, message=f"The PDF: {failures[0]}" if failures else "The PDF was read", is_refusal=bool(failures)
    )


def _fetch(job: BackgroundJob, changes: Changes) -> None:
    """A later attempt goes on after the last paper that was done."""
    for paper_id in job.arguments["ids"][job.steps_done :]:
        try:
            has_come, remarks = True, _fetch_one(job, changes, paper_id)
        except (LookupFailed, files.StorageFailed) as error:
            close_old_connections()  # it may have waited for minutes
            raise JobFailed(str(error)) from error
        except BadPdf as error:
            has_come, remarks = False, [str(error)]
        result, steps = dict(job.result), job.steps_done + 1
        result["fetched"] = fetched = result.get("fetched", 0) + has_come
        result |= {"message": f"{fetched:,} of {counted(steps, 'PDF')} fetched", "is_refusal": not fetched}
        if remarks:
            title = Paper.objects.filter(pk=paper_id).values_list("plain_title", flat=True).first() or "A paper"
            result["lines"] = [*result.get("lines", []), f"{title[:200]}: {'; '.join(remarks)}"]
        save_progress(job, changes, result=result, steps_done=steps)
    _finish(job, changes)


def _fetch_one(job: BackgroundJob, changes: Changes, paper_id: int) -> list[str]:
    if not (arxiv := Identifier.objects.filter(paper=paper_id, scheme=Identifier.Scheme.ARXIV).first()):
        raise BadPdf("it has no arXiv id")
    with (
        files.scratch_folder() as folder,
        closing(download(arxiv.value)) as chunks,
        files.received(chunks, folder) as copy,
    ):
        layout = layout_of(copy.sha256, copy.path)
        files.keep(copy)
    version = f"v{layout.header.arxiv_version}" if layout.header.arxiv_version else ""
    name = f"{arxiv.value.replace('/', '-')}{version}.pdf"
    return _attach(job, changes, paper_id, PdfFile.of_layout(copy.sha256, name, copy.size, layout))


def _attach(job: BackgroundJob, changes: Changes, paper_id: int, file: PdfFile) -> list[str]:
    """Gives the remarks on it."""
    with changes.transaction():
        papers = Paper.objects.select_related("text")
        if not (paper := papers.filter(pk=paper_id).first() or papers.filter(merged__former_pk=paper_id).first()):
            raise BadPdf("the paper was deleted meanwhile")
        document, remark = attach_pdf(changes, paper, file)
        save_progress(job, changes)
    remarks = [remark, *file.faults]
    if file.failure:
        remarks.append(f"{file.failure}, but people can open it here")
    elif not document.is_current:
        remarks.append("it stands beside the paper's main PDF, from which the tables are read")
    remarks += [done.failure for done in extract_waiting(changes, [paper.pk])]
    return list(filter(None, remarks))


def _finish(job: BackgroundJob, changes: Changes, **result: Any) -> None:
    if changes.count:
        after_many_writes()
    with changes.transaction():
        finish(job, changes, **job.result | result)

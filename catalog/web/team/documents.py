"""The PDFs on a paper's page: adding, fetching, choosing and removing one."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from catalog.models import BackgroundJob, Document, Identifier, Paper, Role, has_role
from catalog.pdf import limits
from catalog.pdf.layout import BadPdf
from catalog.queries.access import may_see_pdfs
from catalog.services import undoing
from catalog.services.background import pdf_jobs
from catalog.services.documents import files, versions
from catalog.services.history import Changes
from catalog.text.storable import storable
from catalog.web.access import check_role
from catalog.web.writing import gone, page_change_set, posted_from, tell_with_undo


def documents_context(request: HttpRequest, paper: Paper, has_documents: bool = True) -> dict[str, Any]:
    """For catalog/parts/documents.html."""
    documents = list(paper.documents.order_by("-is_current", "-pk")) if has_documents else []
    context = {"documents": documents, "may_see_pdfs": may_see_pdfs(request.user)}
    if not has_role(request.user, Role.REVIEWER):
        return context
    job = _latest_job(paper)
    is_on_arxiv = any(each.scheme == Identifier.Scheme.ARXIV for each in paper.identifiers.all())
    shown = job if job and (job.is_under_way or request.GET.get("job") == str(job.pk)) else None
    action = shown.change_set if shown and not shown.is_under_way else None
    return context | {
        "pdf_job": shown,
        "may_undo_pdf": action and not action.undone and undoing.may_undo(request.user, action),
        "can_fetch": is_on_arxiv and bool(settings.ARXIV_PDF),
        "max_pdf_size": limits.MAX_SIZE,
    }


@posted_from("paper")
def change_documents(request: HttpRequest, public_id: str) -> HttpResponse:
    if not (paper := Paper.with_public_id(public_id)):
        return gone(request, "paper")
    if "remove" in request.POST or "use" in request.POST:
        job = _remove_or_use(request, paper)
    else:
        job = _fetch(request, paper) if "fetch" in request.POST else _add(request, paper)
    return redirect(f"{paper.get_absolute_url()}{f'?job={job.pk}' if job else ''}#pdf")


def _add(request: HttpRequest, paper: Paper) -> BackgroundJob | None:
    if not (upload := request.FILES.get("file")):
        messages.error(request, "Choose a PDF first.")
        return None
    name = storable(upload.name or "paper.pdf")
    try:
        file = files.keep_chunks(upload.chunks())
    except BadPdf as error:
        messages.error(request, f"{name} was not added: {error}.")
        return None
    with page_change_set(request, "") as changes:
        job = _latest_job(paper)
        if job and job.is_under_way and job.arguments.get("sha256") == file.sha256:  # dropped twice
            return job
        return pdf_jobs.start_attaching(changes, paper, file, name)


def _fetch(request: HttpRequest, paper: Paper) -> BackgroundJob | None:
    if cause := pdf_jobs.why_not_fetched([paper.pk]):
        messages.error(request, cause)
        return None
    with page_change_set(request, "") as changes:
        job = _latest_job(paper)
        if job and job.is_under_way and job.task_path == pdf_jobs.fetch.module_path:
            return job
        return pdf_jobs.start_fetching(changes, [paper.pk])


def _remove_or_use(request: HttpRequest, paper: Paper) -> BackgroundJob | None:
    check_role(request, Role.CURATOR)
    digest = storable(request.POST.get("remove") or request.POST.get("use", ""))
    with page_change_set(request, "") as changes:
        if document := paper.documents.filter(sha256=digest).first():
            _change(changes, document, is_removed="remove" in request.POST)
            if paper.documents.filter(is_current=True, awaits_extraction=True).exists():
                pdf_jobs.start_reading(changes, paper)
    tell_with_undo(request, changes)
    return changes.job


def _change(changes: Changes, document: Document, is_removed: bool) -> None:
    if is_removed:
        changes.summary = f"Removed the PDF {document}"
        versions.remove_document(changes, document)
    elif not document.is_current:
        changes.summary = f"Made {document} the main PDF"
        versions.make_current(changes, document)
        changes.mark_edited(document, "is_current")


def _latest_job(paper: Paper) -> BackgroundJob | None:
    return BackgroundJob.objects.filter(task_path__startswith=pdf_jobs.__name__, result__paper=paper.pk).first()

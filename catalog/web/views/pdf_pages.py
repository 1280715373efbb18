"""A page of a PDF: its picture, the words that were searched for, and its annotations."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from catalog.models import Annotation, Document, Role, has_role
from catalog.pdf.layout import BadPdf
from catalog.queries.access import may_see_pdfs
from catalog.services.documents.pictures import page_picture, page_words
from catalog.text import highlighting, query
from catalog.web.forms import AnnotationForm, PageAnnotationForm
from catalog.web.rendering.page_pictures import PagePicture
from catalog.web.rendering.page_words import PageWords
from catalog.web.views.threads import notes_on, threads_of
from catalog.web.writing import gone, page_change_set, posted_from

_LONGEST_QUERY = 1000


@require_safe
def pdf_page(request: HttpRequest, sha256: str, number: int) -> HttpResponse:
    document = _document(sha256, number)
    if (asked := request.GET.get("page", "")).isdecimal() and len(asked) < 7:
        address = reverse("pdf-page", args=[sha256, max(min(int(asked), document.pages or int(asked)), 1)])
        return redirect(address + _kept_query(request))
    return _render(request, document, number)


@require_safe
def pdf_picture(request: HttpRequest, sha256: str, number: int) -> HttpResponse:
    if not may_see_pdfs(request.user):
        return redirect_to_login(request.get_full_path())
    _document(sha256, number)
    headers = {"ETag": f'"{sha256}-{number}"', "Cache-Control": "private, no-cache"}
    if not (response := get_conditional_response(request, etag=headers["ETag"])):
        try:
            response = HttpResponse(page_picture(sha256, number).read_bytes(), content_type="image/png")
        except BadPdf as error:
            return HttpResponse(f"There is no picture: {error}.", content_type="text/plain", status=404)
    for name, value in headers.items():
        response[name] = value
    return response


@posted_from("pdf-page")
def annotate_page(request: HttpRequest, sha256: str, number: int) -> HttpResponse:
    if not Document.objects.filter(sha256=sha256).exists():
        return gone(request, "PDF")
    words = _words(_document(sha256, number), number)  # before the turn to write, since another process reads them
    with page_change_set(request, f"Annotated page {number} of a PDF") as changes:
        document = _document(sha256, number)
        form = PageAnnotationForm(document, number, words, request.POST)
        if form.is_valid():
            form.store(changes)
    if form.errors:
        return _render(request, document, number, form)
    messages.success(request, "Your annotation is saved.")
    return redirect(form.instance.place_url)


def why_no_picture(sha256: str, number: int) -> str:
    """Empty if there is one, which is then ready for the browser to ask for."""
    try:
        page_picture(sha256, number)
    except BadPdf as error:
        return f"The page of the PDF cannot be shown: {error}."
    return ""


def _document(sha256: str, number: int) -> Document:
    """One that could not be read does not know how many pages it has."""
    document = get_object_or_404(Document.objects.select_related("paper"), sha256=sha256)
    if not 1 <= number <= (document.pages or 9999):
        raise Http404
    return document


def _words(document: Document, number: int) -> PageWords:
    try:
        return PageWords(page_words(document.sha256, number))
    except BadPdf:
        return PageWords([])


def _kept_query(request: HttpRequest) -> str:
    kept = request.GET.copy()
    kept.pop("page", None)
    return f"?{kept.urlencode()}" if kept else ""


def _render(request: HttpRequest, document: Document, number: int, form: AnnotationForm | None = None) -> HttpResponse:
    here = (document.sha256, number)
    threads = threads_of(
        notes_on(document.paper, request), lambda note: (note.place.get("document"), note.place.get("page")) == here
    )
    tables = document.paper.tables.filter(document=document.sha256, page=number)
    context: dict[str, Any] = {
        "section": "papers",
        "paper": document.paper,
        "document": document,
        "number": number,
        "has_next": number < document.pages,
        "kept_query": _kept_query(request),
        "q": request.GET.get("q", "")[:_LONGEST_QUERY],
        "may_see_pdfs": may_see_pdfs(request.user),
        "tables": tables.only("public_id", "number", "paper_id"),
        "threads": threads,
        "at_their_place": True,
    }
    if context["may_see_pdfs"]:
        context |= _picture(document, number, context["q"], [thread.note for thread in threads])
    if has_role(request.user, Role.REVIEWER):
        context["annotation_form"] = form or PageAnnotationForm(document, number, PageWords([]))
    return render(request, "catalog/pdf_page.html", context, status=400 if form else 200)


def _picture(document: Document, number: int, searched: str, annotations: list[Annotation]) -> dict[str, Any]:
    if problem := why_no_picture(document.sha256, number):
        return {"no_picture": problem}
    picture = PagePicture.of(document.sha256, number)
    words = _words(document, number) if picture.width else PageWords([])
    hits = highlighting.hits(words.text, query.parse(searched).wanted)
    picture.mark(words.boxes_of(hits), "hit")
    if hits:  # the longest is where most of the words stand together
        picture.mark(words.boxes_of([max(hits, key=lambda span: span[1] - span[0])])[:1], "", "hit")
    picture.mark_annotations(annotations)
    picture.words = words.layer(picture.width, picture.height) if words.words else ""
    return {"picture": picture, "hit_count": len(hits)}

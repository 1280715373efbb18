"""A PDF's own file."""

from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from catalog.models import Document
from catalog.pdf.layout import BadPdf
from catalog.queries.access import may_see_pdfs
from catalog.services.documents import files

# No more than browsers need for their own viewers.
_POLICY = "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'"


@require_safe
def pdf_file(request: HttpRequest, sha256: str) -> HttpResponseBase:
    if not may_see_pdfs(request.user):
        return redirect_to_login(request.get_full_path())
    document = get_object_or_404(Document.objects.select_related("paper"), sha256=sha256)
    headers = {"ETag": f'"{sha256}"', "Cache-Control": "private, no-cache", "Content-Security-Policy": _POLICY}
    response: HttpResponseBase | None = get_conditional_response(request, etag=headers["ETag"])
    try:
        response = response or FileResponse(
            files.local_path(sha256).open("rb"), content_type="application/pdf", filename=_file_name(document)
        )
    except BadPdf as error:
        context = {"section": "papers", "document": document, "cause": error}
        status = 404 if isinstance(error, files.MissingFile) else 503
        return render(request, "catalog/missing_pdf.html", context, status=status)
    for name, value in headers.items():
        response[name] = value
    return response


def _file_name(document: Document) -> str:
    name = "".join(letter if letter.isprintable() and letter not in "/\\" else "_" for letter in document.name)[:200]
    return name if name.lower().endswith(".pdf") else f"{name}.pdf"

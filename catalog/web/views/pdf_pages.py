"""A page of a PDF."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from catalog.models import Document


@require_safe
def pdf_page(request: HttpRequest, sha256: str, number: int) -> HttpResponse:
    document = get_object_or_404(Document.objects.select_related("paper"), sha256=sha256)
    return render(request, "catalog/pdf_page.html", {"section": "papers", "paper": document.paper, "number": number})

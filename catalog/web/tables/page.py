"""A table as it was read, beside the page that it stands on."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from catalog.models import PaperTable


def table_page(request: HttpRequest, public_id: str) -> HttpResponse:
    table = get_object_or_404(PaperTable.objects.select_related("paper"), public_id=public_id)
    return render(request, "catalog/paper_table.html", {"section": "papers", "paper": table.paper, "table": table})

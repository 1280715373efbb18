"""The papers that are closest to a pasted abstract. Nothing of it is stored or logged."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from catalog.index.facet_index import current_facet_index
from catalog.queries.searching.similar import similar_to_text
from catalog.text.markup import plain_text
from catalog.web.rendering.list_rows import neighbour_rows
from catalog.web.views.exporting import offers

_MAX_LENGTH = 10_000
_PAPERS_SHOWN, _CLAIMS_OF_EACH = 15, 3


class PastedForm(forms.Form):
    text = forms.CharField(
        label="An abstract, with or without its title",
        help_text="It is compared on this server, and is not stored.",
        max_length=_MAX_LENGTH,
        widget=forms.Textarea({"rows": 7}),
        error_messages={
            "required": "Paste an abstract.",
            "max_length": "An abstract has at most %(limit_value)d characters, and this has %(show_value)d.",
        },
    )


@csrf_exempt  # it writes nothing, and is a POST only to keep the text out of addresses
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def similar_to_pasted(request: HttpRequest) -> HttpResponse:
    return render_similar_to(request, request.POST if request.method == "POST" else None)


def render_similar_to(request: HttpRequest, data: Mapping[str, Any] | None) -> HttpResponse:
    form = PastedForm(data)
    context: dict[str, Any] = {"section": "papers", "form": form}
    if form.is_valid():
        facet_index = current_facet_index()
        neighbours = similar_to_text(facet_index, plain_text(form.cleaned_data["text"]), _PAPERS_SHOWN)
        papers = neighbour_rows(facet_index, request.user, neighbours, _CLAIMS_OF_EACH)
        context |= {"papers": papers, "exports": offers("papers", [("paper", row["id"]) for row in papers])}
    response = render(request, "catalog/pasted.html", context, status=400 if form.errors else 200)
    patch_cache_control(response, private=True)
    return response

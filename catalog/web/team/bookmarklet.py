"""The bookmarklet, and the page that it opens to confirm a paper."""

import json
from typing import Any
from urllib.parse import quote

import msgspec
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache

from catalog.formats import appearances, web_page
from catalog.formats.record import BadRecord, Record
from catalog.models import Role
from catalog.services.importing import IfDeleted, Outcome
from catalog.services.importing.from_pages import preview_of
from catalog.services.importing.one_paper import add_paper
from catalog.text import identifiers
from catalog.web.access import requires
from catalog.web.middleware.request_limits import MAX_ADDRESS_LENGTH
from catalog.web.writing import page_change_set, tell_with_undo

_SALT = "add-paper"
_AUTHORS_SHOWN = 30


@requires(Role.CURATOR)
@never_cache
def add_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _add(request)
    address = request.GET.get("url", "")
    tags = {name: request.GET.getlist(name) for name in web_page.TAGS}
    context: dict[str, Any] = {"address": address}
    try:
        if page := web_page.record_of(address, tags, has_more_authors="more_authors" in request.GET):
            return render(request, "catalog/team/confirm_paper.html", _shown(page))
        context["is_without_paper"] = bool(request.GET)
    except BadRecord as error:
        context["problem"] = f"That page's paper cannot be added: {error}."
    context["bookmarklet"] = bookmarklet_for(request.build_absolute_uri(reverse("add-paper")))
    return render(request, "catalog/team/add_paper.html", context, status=400 if "problem" in context else 200)


def bookmarklet_for(address: str) -> str:
    values = {"address": address, "tags": web_page.TAGS, "room": MAX_ADDRESS_LENGTH - 1000}
    script = render_to_string("catalog/team/bookmarklet.js", {name: json.dumps(each) for name, each in values.items()})
    return "javascript:" + quote(" ".join(script.split()), safe="(){}[],;:=/.!?+*")


def signed(record: Record) -> str:
    """The form carries the record, so what is added is what was shown, and no service is asked twice."""
    return signing.dumps(msgspec.to_builtins(record), salt=_SALT, compress=True)


def _shown(page: Record) -> dict[str, Any]:
    preview = preview_of(page)
    record = preview.record
    return {
        "preview": preview,
        "record": record,
        "match": preview.match,
        "signed": signed(record),
        "authors": record.authors[:_AUTHORS_SHOWN],
        "has_more_authors": record.has_more_authors or len(record.authors) > _AUTHORS_SHOWN,
        "listing": appearances.leading_of(record),
        "links": [*(identifiers.url(*each) for each in record.identifiers), *record.links],
    }


def _add(request: HttpRequest) -> HttpResponse:
    try:
        record = msgspec.convert(signing.loads(request.POST.get("shown", ""), salt=_SALT), Record)
    except (signing.BadSignature, msgspec.ValidationError):
        messages.warning(request, "That confirmation is no longer valid, so nothing was added. Please confirm again.")
        return redirect(request.get_full_path())
    if_deleted = IfDeleted.BRING_BACK if "bring_back" in request.POST else IfDeleted.KEEP_OUT
    with page_change_set(
        request, f"Added “{Truncator(record.title).chars(100)}”" if record.title else "Added a paper"
    ) as changes:
        added = add_paper(changes, record, if_deleted)
    if not added.paper:
        return redirect(request.get_full_path())  # which says who has deleted it meanwhile
    if added.outcome == Outcome.UNCHANGED:
        messages.info(request, "The catalog has this paper already.")
    else:
        tell_with_undo(request, changes)
    for doubt in added.doubts:
        messages.warning(request, f"It {doubt}. The pair waits among the possible duplicates.")
    return redirect(added.paper)

"""Two claims that support or contradict each other, side by side."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from catalog.forms.merging import MergingForm
from catalog.models import Claim, ClaimLink, Role, has_role
from catalog.queries.filtering.filtersets import ClaimFilter
from catalog.queries.papers import prefetching
from catalog.services import editing
from catalog.services.history import Changes
from catalog.web.access import requires
from catalog.web.views.exporting import offers
from catalog.web.writing import gone, page_change_set

_OFFERED = 15
_PAGE_SIZE = 20


class LinkForm(MergingForm):
    relation = forms.ChoiceField(
        label="These two claims",
        choices=[("supports", "support each other"), ("contradicts", "contradict each other")],
        widget=forms.RadioSelect,
    )

    class Meta:
        model = ClaimLink
        fields = ["relation", "reason"]
        widgets = {"reason": forms.Textarea({"rows": 3})}
        error_messages = {"reason": {"required": "Give your reason."}}


@require_safe
def link_list(request: HttpRequest) -> HttpResponse:
    relation = request.GET.get("relation", "")
    pairs = [("relation", relation)] * (relation in ClaimLink.Relation.values)
    links = _loaded().filter(Q(*pairs))
    context = {"page_obj": Paginator(links, _PAGE_SIZE).get_page(request.GET.get("page")), "relation": relation}
    return render(request, "catalog/team/links.html", context | {"exports": offers("links", pairs)})


@requires(Role.REVIEWER)
def add_link(request: HttpRequest, public_id: str) -> HttpResponse:
    """First a search for the other claim, and then the two with a form."""
    if request.method != "POST":
        return _link_form(request, public_id)
    with page_change_set(request, "Linked two claims") as changes:
        return _link_form(request, public_id, changes)


def _link_form(request: HttpRequest, public_id: str, changes: Changes | None = None) -> HttpResponse:
    claims, wanted = prefetching.with_papers(Claim.objects.all()), request.GET.get("other", "")
    claim = claims.filter(public_id=public_id).first()
    other = claims.filter(public_id=wanted).first() if wanted.isalnum() and wanted != public_id else None
    if not claim or (changes and not other):
        return gone(request, "claim")
    if not other:
        ids, refusals = _offers(claim, request.GET.get("find", ""))
        context = {"claim": claim, "offers": prefetching.in_order(claims, ids), "refusals": refusals}
        return render(request, "catalog/team/find_claim.html", context)
    link = ClaimLink(first=claim, second=other)
    if not changes and (twin := link.twin()):
        messages.info(request, "These two claims are linked already.")
        return redirect(twin)
    form = LinkForm(request.POST if changes else None, instance=link, label_suffix="")
    if changes and form.is_valid():
        form.store(changes)
        return redirect(link)
    return _page(request, link, form)


def link_page(request: HttpRequest, pk: int) -> HttpResponse:
    if request.method == "POST":
        return _change(request, pk)
    link = get_object_or_404(_loaded(), pk=pk)
    return _page(request, link, LinkForm(instance=link, label_suffix="") if _may_change(request, link) else None)


@requires(Role.REVIEWER)
def _change(request: HttpRequest, pk: int) -> HttpResponse:
    with page_change_set(request, "Changed a link between claims") as changes:
        link = get_object_or_404(_loaded(), pk=pk)
        if not _may_change(request, link):
            raise PermissionDenied("Only its author, or a curator, can change a link.")
        if "delete" in request.POST:
            editing.delete(changes, [link])
            messages.success(request, "The link is deleted.")
            return redirect(link.first)
        form = LinkForm(request.POST, instance=link, label_suffix="")
        if form.is_valid():
            form.store(changes)
            return redirect(link)
    return _page(request, link, form)


def _may_change(request: HttpRequest, link: ClaimLink) -> bool:
    return has_role(request.user, Role.REVIEWER if link.author == request.user else Role.CURATOR)


def _page(request: HttpRequest, link: ClaimLink, form: LinkForm | None) -> HttpResponse:
    status = 400 if form and form.errors else 200
    return render(request, "catalog/team/link.html", {"link": link, "form": form}, status=status)


def _loaded() -> QuerySet[ClaimLink]:
    ends = (Prefetch(end, prefetching.with_papers(Claim.objects.all())) for end in ("first", "second"))
    return ClaimLink.objects.select_related("author").prefetch_related(*ends)


def _offers(claim: Claim, find: str) -> tuple[list[int], list[str]]:
    """Before any search, other papers' claims on the same benchmarks. A pasted address names its claim.

    Also gives why the search was refused, if it was.
    """
    named = find.strip().rstrip("/").rpartition("/")[2]
    if (pasted := Claim.with_public_id(named)) and pasted != claim:
        return [pasted.pk], []
    data: Any = QueryDict(mutable=True)
    data.setlist(*(("q", [find]) if find.strip() else ("benchmark", [row.slug for row in claim.benchmarks.all()])))
    filterset = ClaimFilter(data)
    passed = [claim.pk] if find.strip() else list(claim.paper.claims.values_list("pk", flat=True))
    found = filterset.ordered[: _OFFERED + len(passed)] if filterset.chosen else []
    return [pk for pk in found if pk not in passed], filterset.errors.get("q", [])

"""Saved searches. They are the team's: everyone who may read sees them, and each has a short address."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from catalog.models import Role, SavedSearch, Watch, has_role
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.news.watching import present_keys
from catalog.services.team import watching
from catalog.web.access import check_role
from catalog.web.forms import SavedSearchForm
from catalog.web.writing import actor_of, page_change_set

_PAGE_SIZE = 50


def saved_searches(request: HttpRequest) -> HttpResponse:
    form = None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.POST.get("address", ""))
        check_role(request, Role.REVIEWER)
        form = SavedSearchForm(request.POST)
        if form.is_valid():
            return _save(request, form.instance)
    watched = Watch.objects.filter(search=OuterRef("pk"), owner=request.user.pk or 0)
    searches = SavedSearch.objects.select_related("owner").annotate(is_watched=Exists(watched))
    page = Paginator(searches, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"section": "searches", "page_obj": page, "form": form}
    return render(request, "catalog/searches.html", context, status=400 if form else 200)


def _save(request: HttpRequest, search: SavedSearch) -> HttpResponse:
    search.owner, present = actor_of(request), None
    if "watch" in request.POST:
        try:
            present = present_keys(search, actor_of(request))
        except InvalidFilter as error:
            messages.error(request, f"It cannot be watched. {error}")
    with page_change_set(request, "Saved a search") as changes:
        changes.create(search)
        if present is not None:
            watching.watch(changes, search, present)
    news = "" if present is None else " What is new will be on your front page."
    messages.success(request, f"Saved as “{search}”. The team finds it under Searches.{news}")
    return redirect(search.address)


def saved_search(request: HttpRequest, public_id: str) -> HttpResponse:
    """Leads to the search. A POST deletes it."""
    if request.method != "POST":
        return redirect(get_object_or_404(SavedSearch, public_id=public_id).address)
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("searches"))
    check_role(request, Role.REVIEWER)
    with page_change_set(request, "Deleted a saved search") as changes:
        search = get_object_or_404(SavedSearch, public_id=public_id)
        if search.owner != request.user and not has_role(request.user, Role.CURATOR):
            raise PermissionDenied("Only whoever saved a search, or a curator, can delete it.")
        changes.delete([search])
    messages.success(request, f"Deleted “{search}”.")
    return redirect("searches")

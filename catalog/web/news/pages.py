"""A person's watches and their news. Only a POST marks anything as seen."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark, FeedKey, Role, SavedSearch
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.news import seen
from catalog.queries.news.watching import news_for, present_keys, unseen_of, watches_of
from catalog.services.team import watching
from catalog.web.access import requires
from catalog.web.writing import actor_of, local_address, page_change_set, posted_from

_TITLES_SHOWN = 3
_PAGE_SIZE = 50


def news_context(user: User) -> dict[str, Any]:
    """For news/panel.html."""
    news = news_for(user)
    return {
        "watches": news,
        "news": [(watch, unseen, unseen[:_TITLES_SHOWN]) for watch, unseen in news if unseen],
        "broken_watches": [(watch, unseen.problem) for watch, unseen in news if unseen.problem],
    }


@requires(Role.READER)
@never_cache
def news_page(request: HttpRequest) -> HttpResponse:
    """A POST renews or ends the feed's address, which only its answer shows."""
    user, address = actor_of(request), ""
    if request.method == "POST" and "end" in request.POST:
        with page_change_set(request, "Ended their feed") as changes:
            watching.end_feed(changes, user)
        messages.success(request, "Your feed’s address no longer works.")
        return redirect("news")
    if request.method == "POST":
        with page_change_set(request, "Made a feed address") as changes:
            secret = watching.renew_feed_key(changes)
        address = request.build_absolute_uri(reverse("feed", query={"key": secret}))
    context = {"feed_address": address, "feed_key": FeedKey.objects.filter(owner=user).first()}
    return render(request, "catalog/news/news.html", context | news_context(user))


@requires(Role.READER)
@require_safe
def watch_page(request: HttpRequest, pk: int) -> HttpResponse:
    watch = get_object_or_404(watches_of(actor_of(request)), pk=pk)
    unseen = unseen_of(watch, current_facet_index())
    page = Paginator(unseen, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "catalog/news/watch.html", {"watch": watch, "unseen": unseen, "page_obj": page})


@posted_from("news", Role.READER)
def mark_seen(request: HttpRequest) -> HttpResponse:
    """The form has what was counted on its page, under each watch's id. `only` chooses one of them."""
    with page_change_set(request, "Marked news as seen") as changes:
        for watch in watches_of(actor_of(request)):
            shown = request.POST.get(f"shown-{watch.pk}")
            if shown and request.POST.get("only") in (None, str(watch.pk)):
                try:
                    keys = seen.unpacked(shown)
                except ValueError:
                    raise BadRequest("This form is damaged. Load its page again.") from None
                watching.mark_seen(changes, watch, keys)
    messages.success(request, "Marked as seen.")
    return _back(request)


@posted_from("news", Role.READER)
def change_watch(request: HttpRequest) -> HttpResponse:
    """Begins or stops watching the `search` with a public id, or the `benchmark` with a slug."""
    subject = _subject(request)
    if not subject:
        messages.error(request, "That has been deleted in the meantime.")
    elif "stop" in request.POST:
        with page_change_set(request, f"Stopped watching a {subject._meta.verbose_name}") as changes:
            watching.stop_watching(changes, subject)
        messages.success(request, f"You no longer watch “{subject}”.")
    else:
        try:
            present = present_keys(subject, actor_of(request))
        except InvalidFilter as error:
            messages.error(request, f"“{subject}” cannot be watched. {error}")
            return _back(request)
        with page_change_set(request, f"Began to watch a {subject._meta.verbose_name}") as changes:
            if _subject(request) != subject:  # deleted while its matches were read
                raise Http404
            watching.watch(changes, subject, present)
        messages.success(request, f"You watch “{subject}”. What is new will be on your front page.")
    return _back(request)


def _subject(request: HttpRequest) -> SavedSearch | Benchmark | None:
    search, benchmark = request.POST.get("search", ""), request.POST.get("benchmark", "")
    if search.isalnum():
        return SavedSearch.objects.filter(public_id=search).first()
    return Benchmark.named(benchmark) if benchmark and benchmark.isprintable() else None


def _back(request: HttpRequest) -> HttpResponse:
    return redirect(local_address(request.POST.get("next", ""), "news"))

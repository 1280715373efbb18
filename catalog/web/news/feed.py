"""A person's news as an Atom feed. Its key is in the query, which neither our log nor the proxy's keeps."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterator

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html, format_html_join
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.models import Watch
from catalog.queries.news.items import NewsItem
from catalog.queries.news.watching import news_for
from catalog.services.team.watching import feed_owner

ENTRIES_OF_A_WATCH = 200

_NAMESPACE = uuid.UUID("6f1d0c52-8a0e-4d0b-9a55-3c7be1f4a2d9")  # of the entries' ids, so it must never change
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CHECKED = {True: "Checked by a person.", False: "Not checked by a person.", None: ""}


@login_not_required
@require_safe
@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    if not (owner := feed_owner(request.GET.get("key", ""))):
        refusal = "This address opens no feed. Sign in and make a new one under “Your news”.\n"
        return HttpResponseForbidden(refusal, content_type="text/plain; charset=utf-8")
    atom = Atom1Feed(
        title=_xml(f"Claimbook: new for {owner}"),
        link=request.build_absolute_uri(reverse("news")),
        description="",
        author_name="Claimbook",
        feed_guid=_urn(f"feed/{owner.pk}/{owner.date_joined.date()}/{owner}"),
    )
    items: dict[str, NewsItem] = {}
    watches: dict[str, list[Watch]] = defaultdict(list)
    for watch, item in _items(owner):
        items[item.identity] = item
        watches[item.identity].append(watch)
    # An old paper that matches only now must not look older than the last marking, or readers would hide it.
    dates = {key: max(filter(None, [item.added_at, watches[key][0].seen_at])) for key, item in items.items()}
    for key in sorted(items, key=dates.__getitem__, reverse=True):
        atom.add_item(
            title=_xml(items[key].title),
            link=request.build_absolute_uri(items[key].url),
            description=_xml(_html(request, items[key])),
            unique_id=_urn(key),
            updateddate=dates[key],
            categories=list(dict.fromkeys(_xml(str(watch)) for watch in watches[key])),
        )
    response = HttpResponse(content_type=atom.content_type, headers={"X-Robots-Tag": "noindex"})
    atom.write(response, "utf-8")
    return response


def _items(owner: User) -> Iterator[tuple[Watch, NewsItem]]:
    for watch, unseen in news_for(owner):
        yield from ((watch, item) for item in unseen[:ENTRIES_OF_A_WATCH])
        # A reader that shows nothing more must not suggest that there is nothing more.
        if unseen.problem:
            kind, title = "problem", f"“{watch}” cannot be searched: {unseen.problem}"
        elif len(unseen) > ENTRIES_OF_A_WATCH:
            kind, title = "more", f"“{watch}” has {len(unseen) - ENTRIES_OF_A_WATCH:,} more than this feed shows"
        else:
            continue
        identity = f"{kind}/{watch.pk}/{watch.seen_at.isoformat()}"
        yield watch, NewsItem(identity, title, watch.get_absolute_url(), watch.seen_at)


def _html(request: HttpRequest, item: NewsItem) -> str:
    paragraphs = [
        *filter(None, [item.detail, item.summary, _CHECKED[item.is_checked]]),
        *(format_html('<a href="{}">{}</a>', request.build_absolute_uri(url), words) for words, url in item.links),
    ]
    return format_html_join("", "<p>{}</p>", ((each,) for each in paragraphs))


def _urn(identity: str) -> str:
    return uuid.uuid5(_NAMESPACE, identity).urn


def _xml(text: str) -> str:
    return _NOT_XML.sub(" ", text)

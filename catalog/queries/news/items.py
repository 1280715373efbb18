"""One piece of news, as the pages and the feed show it."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Model
from django.urls import reverse

from catalog.formats.et_al import as_cited
from catalog.models import Annotation, Claim, Named, Paper, Status
from catalog.queries.papers.prefetching import in_order


class NewsItem(NamedTuple):
    identity: str  # stays the same, whichever watch finds it
    title: str
    url: str
    added_at: datetime | None
    detail: str = ""
    summary: str = ""  # for the feed
    is_checked: bool | None = None  # None where there is nothing to check
    links: tuple[tuple[str, str], ...] = ()  # words and address


def items_of(model: type[Model], ids: Sequence[int]) -> list[NewsItem]:
    """The rows of any list, in this order."""
    if issubclass(model, Named):
        return list(map(_of_name, in_order(model._default_manager.all(), ids)))
    if model is Annotation:
        shared = Annotation.seen_by(None).select_related("author", "paper")
        return list(map(_of_annotation, in_order(shared, ids)))
    if model is Claim:
        return list(map(_of_claim, in_order(Claim.objects.select_related("paper"), ids)))
    return list(map(_of_paper, in_order(Paper.objects.select_related("venue", "text"), ids)))


def _of_paper(paper: Paper) -> NewsItem:
    authors = as_cited([author["name"] for author in paper.authors], paper.has_more_authors)
    appeared = " ".join(str(each) for each in (paper.venue, paper.year) if each)
    return NewsItem(
        f"paper/{paper.public_id}",
        paper.plain_title,
        paper.get_absolute_url(),
        paper.created_at,
        detail=" · ".join(filter(None, [authors, appeared])),
        summary=paper.text.plain if paper.text and not paper.text.is_summary else "",
    )


def _of_claim(claim: Claim) -> NewsItem:
    return NewsItem(
        f"claim/{claim.public_id}",
        claim.quote,
        claim.get_absolute_url(),
        claim.paper.created_at,
        detail=claim.paper.plain_title,
        is_checked=claim.status == Status.CONFIRMED,
    )


def _of_annotation(note: Annotation) -> NewsItem:
    identity, detail = f"annotation/{note.paper.public_id}/{note.pk}", f"{note.author} on {note.paper}"
    return NewsItem(identity, str(note), note.get_absolute_url(), note.created_at, detail, summary=note.body)


def _of_name(name: Named) -> NewsItem:
    kind = str(name._meta.model_name)
    return NewsItem(f"{kind}/{name.pk}", str(name), reverse(kind, args=[name.slug]), None)

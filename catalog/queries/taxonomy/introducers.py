"""The papers that introduce a method or benchmark."""

from typing import Any

from django.db.models import F

from catalog.extraction.naming.identity import as_word
from catalog.models import LIVE, PaperLink, Status

_INTRODUCERS_SHOWN = 5


def first_introducers(introductions: Any) -> list[PaperLink]:
    """The confirmed ones, and then the earliest."""
    links = introductions.filter(status__in=LIVE).select_related("paper")
    first = links.order_by("status", F("paper__year").asc(nulls_last=True))[:_INTRODUCERS_SHOWN]
    return [link for link in first if link.status == Status.CONFIRMED or not _cites_it(link)]


def _cites_it(link: PaperLink) -> bool:
    """A paper that cites one with the name in its title, and lacks it in its own, only uses what is named."""
    name = link.target.name
    titles = link.paper.references.filter(title__icontains=name).values_list("title", flat=True)
    has_name = as_word(name).search
    return not has_name(link.paper.plain_title) and any(map(has_name, titles))

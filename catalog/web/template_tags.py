"""`{% load catalog %}`"""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.core.paginator import Page
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from catalog.models import Claim, Paper
from catalog.text import markup, rendering
from catalog.web import marks
from catalog.web.addresses import ListAddress

register = template.Library()


@register.filter
def title_html(paper: Paper) -> SafeString:
    if paper.title_is_provisional:
        return escape(paper.title)
    title = markup.parse(paper.title)
    unlinked = tuple(style for style in title.styles if style.kind != "link")  # a title is often a link itself
    return mark_safe(rendering.to_html(markup.StyledText(title.plain, unlinked)))


@register.filter
def quote_html(claim: Claim) -> SafeString:
    return mark_safe(marks.quote_html(claim))


@register.filter
def note_html(markdown: str) -> SafeString:
    return mark_safe(rendering.note_to_html(markdown))


@register.filter
def author_names(authors: Sequence[dict[str, str]], limit: int = 0) -> str:
    names = [author["name"] for author in authors]
    if limit and len(names) > limit + 1:
        return f"{', '.join(names[:limit])} and {len(names) - limit:,} others"
    return ", ".join(names)


@register.filter
def short_link(address: str) -> str:
    return address.split("://", 1)[-1].removeprefix("www.").rstrip("/")


@register.filter
def page_numbers(page: Page) -> Iterable[Any]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)


@register.filter
def most_papers(rows: Iterable[Any]) -> int:
    return max((row.paper_count for row in rows), default=0)


@register.simple_tag
def section_names() -> list[str]:
    return ["papers", "claims", "benchmarks", "topics", "methods"]


@register.simple_tag
def toggled(address: ListAddress, name: str, value: str) -> str:
    return address.toggled(name, value)

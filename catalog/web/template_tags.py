"""`{% load catalog %}`"""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.core.paginator import Page
from django.utils.safestring import SafeString, mark_safe

from catalog.forms.unsaved import UnsavedForm
from catalog.models import Claim, Comparison, Paper, PaperLink, Result, Role, has_role
from catalog.text import amounts, rendering
from catalog.text.query import Term
from catalog.web.addresses import path_of
from catalog.web.download_access import bibliography_address
from catalog.web.rendering import claim_html, fragments, marks, paper_html
from catalog.web.rendering.evidence_html import evidence_row

register = template.Library()
register.filter(bibliography_address)

_TEAM_PAGES = {
    "team": ("Your desk", Role.READER),
    "check-papers": ("Check claims", Role.REVIEWER),
    "surveys": ("Surveys", Role.READER),
    "annotations": ("Annotations", None),
    "links": ("Linked claims", None),
    "quality": ("Quality", None),
    "activity": ("Activity", Role.READER),
    "people": ("People", Role.ADMINISTRATOR),
    "subscriptions": ("arXiv", Role.ADMINISTRATOR),
}


@register.filter
def title_html(paper: Paper, terms: Sequence[Term] = ()) -> SafeString:
    return mark_safe(marks.title_html(paper, terms))


@register.filter
def quote_html(claim: Claim, terms: Sequence[Term] = ()) -> SafeString:
    return mark_safe(marks.quote_html(claim, claim.results.all(), terms))


@register.filter
def measure(result: Result, metric: str) -> str:
    return amounts.measure(result, metric)


@register.filter
def verdict(result: Result) -> str:
    return claim_html.verdict_of(result)


@register.filter
def verdict_badge(verdict: str) -> SafeString:
    return mark_safe(claim_html.verdict_badge(verdict))


@register.filter
def paper_row(row: dict[str, Any]) -> SafeString:
    return mark_safe(paper_html.paper_row(row))


@register.filter
def provisional(paper: Paper) -> SafeString:
    return mark_safe(claim_html.provisional(paper))


@register.simple_tag
def claim_row(claim: Claim, terms: Sequence[Term] = (), offered_to: Claim | None = None) -> SafeString:
    return mark_safe(claim_html.claim_row(claim, terms, offered_to))


@register.simple_tag
def evidence(claim: Claim, terms: Sequence[Term] = ()) -> SafeString:
    return mark_safe(claim_html.evidence(claim, terms))


@register.filter
def claim_labels(claim: Claim) -> SafeString:
    return mark_safe(claim_html.labels(claim))


@register.filter
def provenance(claim: Claim) -> SafeString:
    return mark_safe(claim_html.provenance(claim))


@register.filter
def comparison_chip(comparison: Comparison) -> SafeString:
    return mark_safe(claim_html.comparison_chip(comparison))


@register.filter
def chip(link: PaperLink) -> SafeString:
    return mark_safe(fragments.chip(link.target_field, link.target, link.status, getattr(link, "role", "")))


@register.filter
def note_html(markdown: str) -> SafeString:
    return mark_safe(rendering.annotation_to_html(markdown))


@register.filter
def author_names(authors: Sequence[dict[str, str]], limit: int = 0) -> SafeString:
    return mark_safe(marks.authors_html(authors, limit))


@register.filter
def authors_of(paper: Paper, limit: int = 0) -> SafeString:
    return mark_safe(marks.authors_html(paper.authors, limit, has_more=paper.has_more_authors))


@register.filter
def short_link(address: str) -> str:
    return address.split("://", 1)[-1].removeprefix("www.").rstrip("/")


@register.filter
def page_numbers(page: Page) -> Iterable[Any]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)


@register.simple_tag
def evidence_rows(table: dict[str, Any], is_alone: bool) -> SafeString:
    """Beside other tables, the quotes of changes are folded away."""
    is_folded = table["group"].like.type == Result.Type.CHANGE and not is_alone
    rows = (evidence_row(*row, has_baselines=table["has_baselines"], is_folded=is_folded) for row in table["rows"])
    return mark_safe("".join(rows))


@register.simple_tag
def section_names() -> list[str]:
    return ["papers", "claims", "benchmarks", "topics", "methods", "searches"]


@register.simple_tag(takes_context=True)
def team_pages(context: Any) -> list[tuple[str, str, bool]]:
    """Those that the viewer may open: a label, an address, and whether this page is below it."""
    request = context.get("request")
    user, path = getattr(request, "user", None), getattr(request, "path", "")
    pages = ((label, path_of(name)) for name, (label, role) in _TEAM_PAGES.items() if not role or has_role(user, role))
    return [(label, link, path.startswith(link)) for label, link in pages]


@register.simple_tag(takes_context=True)
def typed_fields(context: Any) -> list[tuple[str, str]]:
    """Of the form that a page refuses."""
    unsaved = context.get("unsaved") or ("request" in context and UnsavedForm.of(context["request"]))
    return unsaved.typed if unsaved else []

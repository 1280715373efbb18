"""Bits of HTML that a page repeats by the hundred. From templates, they would take half of its time."""

from functools import lru_cache
from html import escape

from catalog.index.name_table import Name
from catalog.models import Named, PaperBenchmark
from catalog.queries.filtering.facets import Facet, FacetValue
from catalog.web.addresses import ListAddress, address_of


def chip(kind: str, name: Name | Named, status: str = "", role: str = "") -> str:
    """A tag, topic, benchmark or method of a paper."""
    return _chip(kind, name.name, name.slug, status, role)


@lru_cache(maxsize=5000)
def _chip(kind: str, name: str, slug: str, status: str, role: str) -> str:
    title = escape(", ".join(filter(None, (kind.capitalize(), status))))
    remark = " <small>new</small>" if role == PaperBenchmark.Role.INTRODUCED else ""
    link = escape(address_of(kind, slug))
    return f'<a class="chip {kind} {escape(status)}" href="{link}" title="{title}">{escape(name)}{remark}</a>'


def facet_value(facet: Facet, value: FacetValue, address: ListAddress) -> str:
    label = escape(value.label)
    state = "excluded" if value.is_excluded else "chosen" if value.is_chosen else ""
    count = "excluded" if value.is_excluded else "" if value.rows is None else f"{value.rows:,}"
    current = ' aria-current="true"' if state else ""
    links = (
        f'<a href="{escape(address.toggled(facet.name, value.value))}" rel="nofollow"{current}>'
        f'<span>{label}</span> <span class="count">{count}</span></a>'
    )
    if facet.can_exclude and not value.is_excluded:
        link = escape(address.excluding(facet.name, value.value))
        links += f'<a class="exclude" href="{link}" rel="nofollow" title="Exclude" aria-label="Exclude {label}">−</a>'
    return f'<div class="value {state} depth-{min(value.depth, 3)}">{links}</div>'

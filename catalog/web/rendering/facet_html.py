"""A facet beside a list. From a template, the dozen of a page would take five times as long."""

from collections.abc import Iterable
from html import escape

from catalog.queries.filtering.facets import Facet
from catalog.web.addresses import ListAddress, Pair
from catalog.web.rendering.fragments import facet_value


def facet_html(facet: Facet, address: ListAddress) -> str:
    return f"""
<nav class="facet" id="facet-{escape(facet.name)}" aria-label="{escape(facet.label)}">
  <h2>{escape(facet.label)}</h2>
  {_search_box(facet, address) if facet.total or facet.find else ""}
  <div class="values"> {_values(facet, address)} </div>
  {_inputs(facet, address) if facet.inputs else ""}
</nav>
"""


def _values(facet: Facet, address: ListAddress) -> str:
    values, count = [facet_value(facet, value, address) for value in facet.values], facet.shown_at_first
    shown, folded = "".join(values[:count]), "".join(values[count:])
    if folded:
        return f"{shown} <details><summary>{len(values) - count} more</summary>{folded}</details>"
    return '<p class="meta">None with this name.</p>' if facet.find and not shown else shown


def _search_box(facet: Facet, address: ListAddress) -> str:
    return (
        f'<form action="#facet-{escape(facet.name)}" data-finds> '
        f"{_hidden(address.others(*facet.inputs))} {_hidden([('facet', facet.name)])} "
        f'<input type="search" name="find" value="{escape(facet.find)}" aria-label="Find in {escape(facet.label)}" '
        f'placeholder="Find among {facet.total:,}" autocomplete="off"> </form>'
    )


def _inputs(facet: Facet, address: ListAddress) -> str:
    inputs = ""
    for name in facet.inputs:
        label, value = address.filterset.filters[name].label, str(address.filterset.chosen.get(name, ""))
        hint = label.rpartition(", ")[2]
        inputs += (
            f'<input name="{escape(name)}" value="{escape(value)}" aria-label="{escape(label)}" '
            f'placeholder="{escape(hint[:1].upper() + hint[1:])}">'
        )
    carried = _hidden(address.others(*facet.inputs))
    return f'<form class="range"> {carried} {inputs} <button class="quiet">Set</button> </form>'


def _hidden(pairs: Iterable[Pair]) -> str:
    return "".join(f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">' for name, value in pairs)

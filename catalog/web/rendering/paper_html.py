"""A paper's row in a list, from what list_rows.py has made of it. A template would take five times as long."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from django.template.loader import render_to_string

from catalog.models import Status
from catalog.text.plurals import counted
from catalog.web.rendering import claim_html


def paper_row(row: dict[str, Any]) -> str:
    public_id, address = escape(row["id"]), escape(row["address"])
    badge = f" {claim_html.provisional(row['paper'])} " if row["is_provisional"] else ""
    facts = [f"<span>{fact}</span>" for fact in (row["authors"], *map(escape, row["details"])) if fact]
    if row["note_count"]:
        facts.append(f'<a href="{address}#annotations">{counted(row["note_count"], "annotation")}</a>')
    return f"""
<article class="row paper">
  <input type="checkbox" name="paper" value="{public_id}" aria-label="Select to compare" title="Select to compare">
  <h2><a href="{address}">{row["title"]}</a>{badge}</h2>
  <p class="meta facts"> {" ".join(facts)} </p>
  {" ".join(_what_was_found(row))}
  <p class="chips">{row["chips"]}</p>
</article>
"""


def _what_was_found(row: dict[str, Any]) -> Iterator[str]:
    if row["likeness"]:
        yield f'<p class="likeness">{render_to_string("catalog/parts/likeness.html", {"row": row})}</p>'
    if row["snippet"]:
        badge = ' <span class="badge model-written">Model-written summary</span>' if row["is_summary"] else ""
        yield f'<p class="snippet">{row["snippet"]}{badge}</p>'
    for claim, quote, results, is_from_elsewhere in () if row["snippet"] else row["headlines"]:
        badges = f"{claim_html.provenance(claim)} " if is_from_elsewhere else ""
        badges += ' <span class="badge confirmed">Confirmed</span>' if claim.status == Status.CONFIRMED else ""
        yield f'<blockquote class="headline {escape(claim.kind)}">{quote} {badges}</blockquote>'
        yield claim_html.numbers(results)
    if row["pages"]:
        yield _pages(row["pages"])


def _pages(pages: Sequence[tuple[int, str, bool]]) -> str:
    links = []
    for number, address, is_best in pages:
        label = f'<b title="The best match">{number}</b>' if is_best else number
        links.append(f'<a href="{escape(address)}">{label}</a>')
    return f'<p class="meta hit-pages">Found on page{"s" * (len(pages) > 1)} {", ".join(links)}</p>'

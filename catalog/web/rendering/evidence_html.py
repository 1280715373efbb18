"""A row of a benchmark's evidence. A page has up to seventy, which from a template would take a third of its time."""

from html import escape

from catalog.models import Result, Status
from catalog.queries.prepared import related
from catalog.queries.reports.claim_numbers import EvidenceRow
from catalog.queries.reports.systems import System
from catalog.text import amounts
from catalog.web.addresses import address_of
from catalog.web.rendering import claim_html, marks

_ASSUMED = '<i class="assumed">assumed</i>'
_YES, _NO = '<span class="badge confirmed">Yes</span>', '<span class="badge suggested">No</span>'


def evidence_row(
    rank: int | None,
    result: Result,
    system: System,
    quote: str,
    entry: EvidenceRow,
    *,
    has_baselines: bool,
    is_folded: bool,
) -> str:
    """`quote` is HTML."""
    cells = [
        f'<td class="rank">{rank}</td>' if rank else "",
        f'<td class="value">{_value(result, entry)} </td>',
        f'<td class="system" data-label="System">{_system(system)}</td>',
        f'<td class="baseline" data-label="Baseline">{_baselines(result)}</td>' if has_baselines else "",
        f'<td class="source"> {_source(result, quote, is_folded)} </td>',
        f'<td class="check" data-label="Checked">{_YES if result.claim.status == Status.CONFIRMED else _NO}</td>',
    ]
    return f"<tr> {' '.join(cells)} </tr>\n"


def _value(result: Result, entry: EvidenceRow) -> str:
    bound = f"<small>{escape(result.get_bound_display())}</small> " if result.bound else ""
    metric = escape(amounts.measure(result, entry.metric)) + (f" {_ASSUMED}" if entry.metric_is_assumed else "")
    setting = f'<small class="condition">{escape(entry.setting)}</small>' if entry.setting else ""
    verdict = claim_html.verdict_badge(entry.verdict)
    return f'{bound}<b>{escape(result.figure)}</b> <span class="metric">{metric}</span> {verdict} {setting}'


def _system(system: System) -> str:
    if system.is_assumed:
        return f"<small>{escape(system.name)} {_ASSUMED}</small>"
    return escape(system.name) or "<small>not found</small>"


def _baselines(result: Result) -> str:
    methods = related(result, "baselines")
    return ", ".join(f'<a href="{escape(address_of("method", each.slug))}">{escape(each.name)}</a>' for each in methods)


def _source(result: Result, quote: str, is_folded: bool) -> str:
    claim, paper = result.claim, result.claim.paper
    title, address = marks.title_html(paper), escape(f"{address_of('paper', paper.public_id)}#claim-{claim.public_id}")
    place = f"{escape(paper.venue.name) if paper.venue else ''} {paper.year or ''}"
    source = f'<p class="cited"><a href="{address}">{title}</a> <small>{place}</small></p> '
    source += f'<p class="quoted">{quote}</p>'
    if is_folded:
        source = f"<details><summary>{title}</summary> {source} </details>"
    return f"{source} {claim_html.provenance(claim)}"

"""A claim with its labels and numbers. A list has dozens, which from templates would take a third of its time."""

from collections.abc import Iterable, Sequence
from html import escape

from catalog.index.facet_index import known_metrics
from catalog.models import Claim, Comparison, Named, Paper, Result, Status
from catalog.queries.prepared import related
from catalog.text.query import Term
from catalog.web.addresses import address_of
from catalog.web.rendering import marks

_KINDS, _STATUSES = dict(Claim.Kind.choices), dict(Status.choices)
_BOUNDS, _OUTCOMES = dict(Result.Bound.choices), dict(Comparison.Outcome.choices)


def claim_row(claim: Claim, terms: Sequence[Term] = (), offered_to: Claim | None = None) -> str:
    """With `offered_to`, it offers a link from that claim to this one."""
    paper, action, place = claim.paper, "", ""
    if offered_to:
        link = escape(f"{address_of('claim-links', offered_to.public_id)}?other={claim.public_id}")
        action = f'<span class="actions"><a href="{link}">Link to this</a></span>'
    if paper.venue or paper.year:
        place = f"<span>{escape(str(paper.venue or ''))} {paper.year or ''}</span>"
    address = escape(f"{address_of('paper', paper.public_id)}#claim-{claim.public_id}")
    return f"""
<article class="row claim">
  <header>{labels(claim)}{action}</header>
  {evidence(claim, terms)}
  <p class="meta facts">
    <span><a href="{address}">{marks.title_html(paper, terms)}</a> {provisional(paper)} </span>
    {place}
  </p>
</article>
"""


def labels(claim: Claim) -> str:
    kind, status, address = escape(claim.kind), escape(claim.status), escape(address_of("claim", claim.public_id))
    return (
        f'<a class="kind {kind}" href="{address}">{_KINDS.get(kind, kind)}</a> '
        f'<span class="badge {status}">{_STATUSES.get(status, status)}</span> {provenance(claim)} '
    )


def provenance(claim: Claim) -> str:
    """Where its words are from, unless that is the paper's abstract."""
    badge = ""
    if claim.is_from_summary:
        title = "From a summary that a language model wrote. These are not the authors’ words."
        badge = f'<span class="badge model-written" title="{title}">Model-written summary</span> '
    elif claim.quote_is_generated:
        title = "Put together from the numbers. These are not the authors’ words."
        badge = f'<span class="badge model-written" title="{title}">Not a quote</span> '
    elif claim.is_from_earlier_text:
        title = "These words are not in the paper’s current abstract."
        badge = f'<span class="badge" title="{title}">Earlier abstract</span> '
    return badge + (f'<span class="badge">{escape(claim.source)}</span>' if claim.source else "")


def provisional(paper: Paper) -> str:
    title = "The paper came without a title. This one is made from its abstract."
    return f'<span class="badge" title="{title}">Provisional title</span>' if paper.title_is_provisional else ""


def evidence(claim: Claim, terms: Sequence[Term] = ()) -> str:
    """Its quote, numbers, benchmarks and comparisons."""
    results = related(claim, "results")
    benchmarks = "".join(_link(row, ' class="chip benchmark"') for row in related(claim, "benchmarks"))
    comparisons = " ".join(map(comparison_chip, related(claim, "comparisons")))
    chips = f'<p class="chips"> {benchmarks} {comparisons} </p>' if benchmarks or comparisons else ""
    quote, classes = marks.quote_html(claim, results, terms), "quote generated" if claim.quote_is_generated else "quote"
    return f'<blockquote class="{classes}">{quote}</blockquote> {numbers(results)} {chips}'


def comparison_chip(comparison: Comparison) -> str:
    method, outcome = comparison.method, escape(_OUTCOMES.get(comparison.outcome, comparison.outcome).lower())
    address = escape(address_of("method", method.slug))
    return f'<a class="chip method" href="{address}"><small>{outcome}</small> {escape(str(method))}</a> '


def numbers(results: Iterable[Result]) -> str:
    items = " ".join(map(_number, results))
    return f'<ul class="numbers"> {items} </ul>' if items else ""


def verdict_of(result: Result) -> str:
    return known_metrics().verdict(result) if result.known_direction else ""


def verdict_badge(verdict: str) -> str:
    return f'<span class="verdict {escape(verdict)}">{escape(verdict)}</span>' if verdict else ""


def _number(result: Result) -> str:
    facts, metric = [], result.metric_beside_figure
    if result.measure != metric or not result.metric:
        facts.append(f"<i>{escape(result.type)}</i>")
    if result.metric:
        facts.append(f"{escape(metric)} {verdict_badge(verdict_of(result))} ")
    elif result.type == Result.Type.CHANGE:
        facts.append("<i>no metric found</i>")
    labelled = {
        "on": ", ".join(map(_link, related(result, "benchmarks"))),
        "against": ", ".join(map(_link, related(result, "baselines"))),
        "by": escape(result.system),
        "setting": escape(result.condition),
    }
    facts += [f"<i>{label}</i> {html}" for label, html in labelled.items() if html]
    bound = f"<small>{escape(_BOUNDS.get(result.bound, result.bound))}</small> " if result.bound else ""
    listed = " ".join(f"<span>{fact}</span>" for fact in facts)
    figure = bound + escape(result.figure)
    return f'<li> <span class="figure">{figure}</span> <span class="facts"> {listed} </span> </li>'


def _link(name: Named, attributes: str = "") -> str:
    return f'<a{attributes} href="{escape(address_of(str(name._meta.model_name), name.slug))}">{escape(str(name))}</a>'

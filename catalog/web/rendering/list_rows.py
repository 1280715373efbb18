"""The rows of lists, ready for their templates."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import mark_safe

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Mask
from catalog.index.name_table import Name
from catalog.models import Claim, Paper, Viewer
from catalog.queries.filtering.review_scores import review_scores
from catalog.queries.papers.paper_rows import PaperRow, add_headlines, paper_rows
from catalog.queries.searching.closest import Closeness
from catalog.queries.searching.full_text import FullText
from catalog.queries.searching.similar import Neighbour, similar_to
from catalog.text.query import Term
from catalog.web.addresses import address_of
from catalog.web.rendering import fragments, marks

_AUTHORS_SHOWN = 4


class Bar(NamedTuple):
    name: str
    address: str
    papers: int
    percent: int  # of the longest
    remark: str = ""


def shown_papers(
    facet_index: FacetIndex,
    viewer: Viewer,
    ids: Sequence[int],
    benchmarks: Collection[int] = (),
    terms: Sequence[Term] = (),
    closeness: Closeness | None = None,
) -> list[dict[str, Any]]:
    """Each shows its claims on the benchmarks, or else what fits the question or the search, or else one claim."""
    rows = paper_rows(facet_index, ids, viewer)
    if closeness:
        texts = {pk: row.paper.text for pk, row in rows.items() if row.paper.text}
        best = closeness.best_sentences({pk: text.plain for pk, text in texts.items()})
        snippets = {pk: marks.sentence_html(texts[pk], span, terms) for pk, span in best.items()}
    else:
        snippets = {pk: _snippet(row.paper, terms) for pk, row in rows.items()}
    add_headlines(facet_index, {pk: row for pk, row in rows.items() if benchmarks or not snippets.get(pk)}, benchmarks)
    return [_shown(row, "" if row.is_about_benchmarks else snippets.get(pk, ""), terms) for pk, row in rows.items()]


def add_review_scores(rows: list[dict[str, Any]]) -> None:
    scores = review_scores([row["paper"].pk for row in rows])
    for row in rows:
        if (score := scores.get(row["paper"].pk)) is not None:
            row["details"].append(f"review score {round(score, 2):g}")


def add_full_text_hits(rows: list[dict[str, Any]], full_text: FullText, shows_text: bool) -> None:
    """`shows_text` is for those who may read the PDFs."""
    found = full_text.hits([row["paper"].pk for row in rows])
    query = {"q": full_text.query.text}
    for row in rows:
        if hits := found.get(row["paper"].pk):
            row["pages"] = [
                (page, reverse("pdf-page", args=[hits.sha256, page], query=query), page == hits.best_page)
                for page in hits.pages
            ]
            row["headlines"] = []  # or they would be taken for what was found
            if shows_text and (snippet := marks.page_snippet_html(hits.best_text, full_text.query.wanted)):
                row |= {"snippet": mark_safe(snippet), "is_summary": False}


def similar_rows(facet_index: FacetIndex, viewer: Viewer, examples: Mask, limit: int) -> list[dict[str, Any]]:
    return neighbour_rows(facet_index, viewer, similar_to(facet_index, examples, limit))


def neighbour_rows(
    facet_index: FacetIndex, viewer: Viewer, neighbours: list[Neighbour], claims: int = 0
) -> list[dict[str, Any]]:
    """Each with up to so many of its claims."""
    by_id = {neighbour.pk: neighbour for neighbour in neighbours}
    rows = paper_rows(facet_index, list(by_id), viewer)
    if claims:
        add_headlines(facet_index, rows, (), claims)
    return [_shown(row) | {"likeness": by_id[pk]} for pk, row in rows.items()]


def bars(counts: Mapping[Name, int], addresses: Sequence[str]) -> list[Bar]:
    most = max(counts.values(), default=0) or 1
    return [
        Bar(name.name, address, count, round(100 * count / most))
        for (name, count), address in zip(counts.items(), addresses, strict=True)
    ]


def _snippet(paper: Paper, terms: Sequence[Term]) -> str:
    return (paper.text and marks.snippet_html(paper.text, terms)) or marks.authors_keywords_html(paper.keywords, terms)


def _is_from_elsewhere(claim: Claim) -> bool:
    return claim.is_from_summary or claim.is_from_earlier_text or bool(claim.source)


def _shown(row: PaperRow, snippet: str = "", terms: Sequence[Term] = ()) -> dict[str, Any]:
    paper = row.paper
    details = [
        " ".join(str(part) for part in (row.venue, paper.year) if part),
        paper.decision.capitalize(),
        f"{row.claim_count} claim{'s' * (row.claim_count > 1)}" if row.claim_count else "",
        "awaits extraction" * paper.awaits_extraction,
    ]
    return {
        "paper": paper,
        "id": paper.public_id,
        "is_provisional": paper.title_is_provisional,
        "is_summary": bool(paper.text and paper.text.is_summary),
        "address": address_of("paper", paper.public_id),
        "title": mark_safe(marks.title_html(paper, terms)),
        "authors": mark_safe(marks.authors_html(paper.authors, _AUTHORS_SHOWN, terms, paper.has_more_authors)),
        "details": list(filter(None, details)),
        "note_count": row.note_count,
        "snippet": mark_safe(snippet),
        "likeness": None,
        "pages": (),
        "headlines": [
            (claim, mark_safe(marks.quote_html(claim, results, terms)), on_benchmarks, _is_from_elsewhere(claim))
            for claim, results, on_benchmarks in ([] if snippet else row.headlines)
        ],
        "chips": mark_safe(" ".join(fragments.chip(*filed) for filed in row.tagging)),
    }

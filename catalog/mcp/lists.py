"""The tools that find papers, claims, names and notes. Their docstrings are what an assistant reads."""

from collections.abc import Sequence
from typing import Annotated, Literal

from django.urls import reverse
from pydantic import Field

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among
from catalog.mcp import facts, lookups
from catalog.mcp.answers import Answer, Limit, Offset, Refusal, link, paging, shortened
from catalog.mcp.lookups import Filters, GivenFilters
from catalog.models import LIVE, Claim, Paper
from catalog.queries.filtering import filtersets
from catalog.queries.filtering.selection import PaperSelection
from catalog.queries.searching.closest import Closeness
from catalog.queries.searching.full_text import searchable_pdfs
from catalog.queries.taxonomy.near_names import paper_count
from catalog.text.query import MAX_QUERY_LENGTH
from catalog.text.quotes import is_same_passage

_LISTS: dict[str, type[filtersets.CatalogFilter]] = {
    "papers": filtersets.PaperFilter,
    "claims": filtersets.ClaimFilter,
    "benchmarks": filtersets.BenchmarkFilter,
    "methods": filtersets.MethodFilter,
    "topics": filtersets.TopicFilter,
    "tags": filtersets.TagFilter,
    "annotations": filtersets.AnnotationFilter,
}
_FILTERS = """\
By name. A list of values means any of them, and all filters must hold. Plain names work as well as slugs.
- q: exact words, with "phrases", OR, -word, author:name, title:word. On a list of names it searches those
- fulltext: words in the PDF
- topic, benchmark, tag, venue, year, since, until (years), decision, added_since (a date)
- method: papers that introduce it. baseline: papers or claims that compare with it
- paper, cites, cited_by: a paper's id or title
- kind: contribution, finding, theory. status: confirmed (checked by a person), suggested. numbers, code: yes, no
- only for claims: outcome (better, on par, worse, against the baseline), metric, type (level, change), min, max
- the team's: annotation (any, question, weakness, failed to reproduce, ...), annotated_by, note (words), \
survey (SLUG:included), column.SLUG
- not_NAME excludes, and and_NAME requires as well. sort: newest, oldest, title, added"""
_WORDS_OF_A_NAME = 4
_PAGES_SHOWN = 12
_SENTENCE_LENGTH = 600


def ask(
    question: Annotated[str, Field(min_length=1, max_length=MAX_QUERY_LENGTH)],
    list: Literal["papers", "claims"] = "papers",
    filters: Filters = None,
    limit: Limit = 8,
    offset: Offset = 0,
) -> Answer:
    """Find the papers closest to a plain question, best first, each with the sentence of its abstract that fits
    best; or the closest single claims. Start here. It searches titles and abstracts, and the closest need not answer
    the question. For scores use benchmark_evidence, and for "is X better than Y" method_comparisons."""
    if not question.strip():
        raise Refusal("The question is empty.")
    return filter_list(list, (filters or {}) | {"ask": question}, limit, offset)


def filter_list(
    list: Literal["papers", "claims", "benchmarks", "methods", "topics", "tags", "annotations"] = "papers",
    filters: Annotated[GivenFilters, Field(description=_FILTERS)] = None,
    limit: Limit = 10,
    offset: Offset = 0,
) -> Answer:
    """List and count exactly the papers, claims or team annotations that meet some filters, such as
    {"benchmark": "ImageNet", "since": 2020}. The lists of benchmarks, methods, topics and tags give the catalog's
    names, each with how many of the filtered papers have it."""
    filterset = lookups.filterset_of(_LISTS[list], filters)
    ids, sources = filterset.ordered[offset : offset + limit], facts.Sources()
    if isinstance(filterset, filtersets.NameFilter):
        rows = _names(filterset, list.removesuffix("s"), ids)
    elif isinstance(filterset, filtersets.PaperFilter):
        rows = _papers(filterset.selection, ids)
    else:
        rows = [*sources.claims(ids).values()] if list == "claims" else sources.notes(ids)
    return {
        **paging(filterset.ordered, offset, limit),
        "remarks": _remarks(filterset),
        "papers": sources.papers,
        list: rows,
        "url": None if list == "tags" else link(reverse(list, query=filterset.data)),
    }


def _names(filterset: filtersets.NameFilter, kind: str, ids: Sequence[int]) -> list[Answer]:
    names = filterset.facet_index.names[kind]
    return [lookups.described(kind, names.rows[pk]) | {"papers": filterset.paper_counts[pk]} for pk in ids]


def _papers(selection: PaperSelection, ids: Sequence[int]) -> list[Answer]:
    papers = facts.papers(ids)
    if selection.closeness:
        for pk, match in _best_sentences(selection.closeness, list(papers)).items():
            papers[pk]["match"] = {**match, "url": match.get("url", papers[pk]["url"])}
    if selection.full_text:
        for pk, hits in selection.full_text.hits(list(papers)).items():
            papers[pk] |= {"pages": hits.pages[:_PAGES_SHOWN], "more_pages": len(hits.pages[_PAGES_SHOWN:]) or None}
    return list(papers.values())


def _best_sentences(closeness: Closeness, ids: Sequence[int]) -> dict[int, Answer]:
    """By the id of a paper. Where a claim is the very sentence, it stands for it."""
    found = Paper.objects.filter(pk__in=among(ids)).select_related("text")
    texts = {paper.pk: paper.text for paper in found if paper.text}
    spans = closeness.best_sentences({pk: text.plain for pk, text in texts.items()})
    stored = Claim.objects.filter(text__in=list(texts.values()), status__in=LIVE).order_by("-status")
    claim_of = {
        claim.paper_id: claim.pk
        for claim in stored
        if claim.paper_id in spans and is_same_passage(spans[claim.paper_id], (claim.start or 0, claim.end or 0))
    }
    claims = facts.Sources().claims(list(claim_of.values()), with_paper=False)
    return {
        pk: claims.get(claim_of.get(pk, 0))
        or {
            "quote": shortened(texts[pk].plain[start:end], _SENTENCE_LENGTH),
            "source": texts[pk].get_kind_display().lower(),
            "checked": False,
        }
        for pk, (start, end) in spans.items()
    }


def _remarks(filterset: filtersets.CatalogFilter) -> list[str]:
    remarks, size = lookups.filter_remarks(filterset), int(filterset.facet_index.papers.everything.sum())
    if not len(filterset.ordered):
        remarks.append(f"Nothing found among the {size:,} papers of this catalog. That does not show there is none.")
    if "fulltext" in filterset.chosen:
        remarks.append(f"Searched {searchable_pdfs():,} PDFs, of {size:,} papers.")
    if closeness := filterset.selection.closeness:
        if not (closeness.vectors and closeness.vectors.embedded):
            remarks.append("Matched by words alone, as no paper is embedded. Try other wordings too.")
        elif not closeness.vectors.is_nearly_whole:
            remarks.append(f"{closeness.vectors.waiting:,} papers are not embedded yet, and match by words alone.")
        if len(filterset.ordered) and closeness.is_far_off:
            remarks.append("None of these is very close: the catalog may have nothing on this.")
        if named := _benchmarks_in(filterset.facet_index, closeness.question):
            remarks.append(f"benchmark_evidence has the scores, also from tables, on: {'; '.join(named)}.")
    return remarks


def _benchmarks_in(facet_index: FacetIndex, question: str) -> list[str]:
    """Those with papers. A plain word in lower case is seldom meant as a name."""
    words = [word.strip("?,.;:()") for word in question.split()]
    runs = (" ".join(words[at : at + size]) for at in range(len(words)) for size in range(_WORDS_OF_A_NAME, 0, -1))
    names = (facet_index.names["benchmark"].named(run) for run in runs if not (run.isalpha() and run.islower()))
    return list(dict.fromkeys(name.name for name in names if name and paper_count(facet_index, "benchmark", name)))

"""The tools that read and cite papers. Their docstrings are what an assistant reads."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, Literal

from django.db.models import Count, QuerySet, prefetch_related_objects
from pydantic import Field

from catalog.formats.writing import bibtex as bibtex_format
from catalog.index.facet_index import current_facet_index
from catalog.mcp import facts, lookups
from catalog.mcp.answers import MAX_LIMIT, Answer, Limit, Offset, Refusal, Text, if_true, link, paging, shortened
from catalog.models import LIVE, Annotation, Benchmark, Paper, PaperLink, PaperTable, Status, TableResult
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.papers import prefetching, records
from catalog.queries.papers.citation_keys import keys_of
from catalog.queries.papers.citations import citations_of
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.services.papers.citing import expected_keys

PaperName = Annotated[Text, Field(description="Its id here, citation key, DOI, arXiv id, link or title.")]

_IN_THE_OVERVIEW = {"authors": 12, "names": 25, "claims": 12, "tables": 15, "results": 8, "notes": 5}
_NOT_RESERVED = "Keys that are not reserved until these papers are first exported from Claimbook: {}"
_TEXT_LENGTH, _CAPTION_LENGTH, _SHORT_CAPTION_LENGTH, _WHOLE_NOTE_LENGTH = 5000, 800, 110, 20_000


def read_paper(
    paper: PaperName,
    part: Literal["overview", "claims", "tables", "results", "notes"] = "overview",
    table: Annotated[str | int | None, Field(description="The results of only this table, by its number.")] = None,
    benchmark: Annotated[Text | None, Field(description="The results on only this benchmark.")] = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Answer:
    """Read one paper. The overview has its details and abstract, and the first of its claims, its tables, its best
    own results in them and the team's notes. The other parts page through all of one kind; `results` are all numbers
    of its tables, its baselines' too."""
    found, sources = lookups.paper_called(paper), facts.Sources()
    answer = facts.papers([found.pk])[found.pk]
    claims = list(found.claims.filter(status__in=LIVE).values_list("pk", flat=True))
    notes = list(Annotation.seen_by(None).filter(paper=found).values_list("pk", flat=True))
    results = live_results().filter(table__paper=found).order_by("table__page", "table", "row", "column", "part")
    page = slice(offset, offset + limit)
    if part == "results" or table is not None or benchmark:
        results = _narrowed(results, table, benchmark)
        answer |= paging(range(results.count()), offset, limit) | {"results": _results(results[page], sources)}
    elif part == "claims":
        answer |= paging(claims, offset, limit) | {"claims": [*sources.claims(claims[page], False).values()]}
    elif part == "notes":
        length = max(_WHOLE_NOTE_LENGTH // max(len(notes[page]), 1), facts.NOTE_LENGTH)
        answer |= paging(notes, offset, limit) | {"notes": sources.notes(notes[page], False, length)}
    elif part == "tables":
        tables = _tables(results, _CAPTION_LENGTH)
        answer |= paging(tables, offset, limit) | {"tables": tables[page]}
    else:
        answer |= {"by": None} | _details(found) | _first_of_each(claims, notes, results, sources)
    if (part not in ("claims", "notes") or table is not None or benchmark) and not found.documents.exists():
        answer["remarks"] = ["The catalog has no PDF of this paper, so its tables were not read."]
    return answer


def _details(paper: Paper) -> Answer:
    loaded = vars(prefetching.with_tagging(Paper.objects.all()).get(pk=paper.pk))
    authors, citations = [author["name"] for author in paper.authors], citations_of(paper)
    most = _IN_THE_OVERVIEW["authors"]
    text_kind = "model_written_summary" if paper.text and paper.text.is_summary else "abstract"
    return {
        "authors": authors[:most] + ["et al."] * (len(authors) > most or paper.has_more_authors),
        "citation_key": keys_of({paper.pk: paper.public_id}).get(paper.pk, [None])[0],
        "identifiers": dict(paper.identifiers.order_by("-pk").values_list("scheme", "value")),
        "code": paper.code_links[:3],
        text_kind: paper.text and shortened(paper.text.plain, _TEXT_LENGTH),
        "introduces": _names(loaded["live_methods"]),
        "benchmarks": _names(loaded["live_benchmarks"]),
        "topics": _names(loaded["live_topics"]),
        "tags": list(paper.tag_links.values_list("tag__name", flat=True)),
        "in_this_catalog": {"cites": citations.cites or None, "cited_by": citations.cited_by or None},
    }


def _names(links: Sequence[PaperLink]) -> Answer:
    most = _IN_THE_OVERVIEW["names"]
    return {
        "checked": [str(each) for each in links[:most] if each.status == Status.CONFIRMED],
        "unchecked": [str(each) for each in links[:most] if each.status != Status.CONFIRMED],
        "more": len(links[most:]) or None,
    }


def _first_of_each(
    claims: list[int], notes: list[int], results: QuerySet[TableResult], sources: facts.Sources
) -> Answer:
    most, tables = _IN_THE_OVERVIEW, _tables(results, _SHORT_CAPTION_LENGTH)
    own = _leading(results)[: most["results"]]
    totals = {"claims": len(claims), "tables": len(tables), "results": results.count(), "notes": len(notes)}
    shown = most | {"results": len(own)}
    return {
        "claims": list(sources.claims(claims[: most["claims"]], False).values()),
        "tables": tables[: most["tables"]],
        "results": _results(own, sources),
        "notes": sources.notes(notes[: most["notes"]], False),
        "totals": totals,
        "more_in_parts": [part for part, total in totals.items() if total > shown[part]],
    }


def _leading(results: QuerySet[TableResult]) -> list[TableResult]:
    """For each benchmark and metric, the paper's best own number in the table and setting where it first has one."""
    alike: dict[tuple[Benchmark, str], list[TableResult]] = {}
    for each in results.filter(is_own=True, is_ablation=False).prefetch_related("benchmark"):
        if each.benchmark:
            same = alike.setdefault((each.benchmark, each.metric), [each])
            if (each.table_id, each.condition) == (same[0].table_id, same[0].condition):
                same.append(each)
    best, metrics = [], current_facet_index().metrics
    for (benchmark, metric), numbers in alike.items():
        usual = UsualMetric.of(benchmark, metrics)
        if (is_higher := usual.higher_is_better(usual.stated(metric))) is None:
            best.append(numbers[-1])  # a paper's full system mostly comes last
        else:
            best.append((max if is_higher else min)(numbers, key=lambda number: number.value))
    return best


def _narrowed(results: QuerySet[TableResult], table: str | int | None, benchmark: str | None) -> QuerySet[TableResult]:
    if table is not None:
        numbers = list(dict.fromkeys(results.values_list("table__number", flat=True)))
        wanted = str(table).lower().removeprefix("table").strip()
        if not (number := next((each for each in numbers if each.lower() == wanted), None)):
            offered = ", ".join(numbers) or "none"
            raise Refusal(f"No results were read from such a table. Tables with results: {offered}.")
        results = results.filter(table__number=number)
    if benchmark:
        chosen = lookups.filterset_of(PaperFilter, {"benchmark": benchmark}).chosen.get("benchmark", [])
        results = results.filter(benchmark__in=[name.pk for name in chosen])
    return results


def _table(table: PaperTable, caption_length: int) -> Answer:
    return {
        "table": table.number,
        "page": table.page,
        "caption": shortened(table.caption, caption_length),
        "checked": table.status == Status.CONFIRMED,
    }


def _tables(results: QuerySet[TableResult], caption_length: int) -> list[Answer]:
    counts = dict(results.order_by().values_list("table").annotate(Count("pk")))
    return [
        _table(table, caption_length) | {"results": counts[table.pk], "url": link(table.get_absolute_url())}
        for table in PaperTable.objects.filter(pk__in=counts).defer("cells")
    ]


def _results(results: Iterable[TableResult], sources: facts.Sources) -> list[Answer]:
    """Table by table."""
    numbers = list(results)
    prefetch_related_objects(numbers, "table", "benchmark")
    return [
        _table(table, _CAPTION_LENGTH) | {"numbers": [_number(each, sources) for each in own]}
        for table, own in groupby(numbers, lambda number: number.table)
    ]


def _number(result: TableResult, sources: facts.Sources) -> Answer:
    return {
        "value": result.written,
        "error": result.error,
        "unit": result.unit,
        "system": result.system,
        "own": result.is_own,
        "benchmark": result.benchmark and result.benchmark.label,
        "metric": result.metric,
        "setting": result.condition,
        "ablation": if_true(result.is_ablation),
        **sources.cell(result.table_id, result.row, result.column),
        "checked": result.table.status == Status.CONFIRMED,
    }


def bibtex(papers: Annotated[list[PaperName], Field(min_length=1, max_length=MAX_LIMIT)]) -> str:
    """The catalog's BibTeX entries, without abstracts. A comment names each paper that was not found."""
    ids, refusals = [], []
    for handle in dict.fromkeys(papers):
        try:
            ids.append(lookups.paper_called(handle).pk)
        except Refusal as refusal:
            refusals.append(str(refusal))
    if not ids:
        raise Refusal("\n".join(refusals))
    found, expected = records.records(list(dict.fromkeys(ids))), expected_keys(ids)
    for pk, record in found.items():
        record.abstract = ""
        if record.curation and pk in expected:
            record.curation.citation_key = expected[pk]
    remarks = [*refusals, *[_NOT_RESERVED.format(", ".join(expected.values()))] * bool(expected)]
    # BibTeX knows no comments: it skips what stands outside an entry, which an @ would begin.
    comments = "".join(f"% {' '.join(remark.replace('@', '(at)').split())}\n" for remark in remarks)
    return comments + "".join(bibtex_format.write(found.values()))

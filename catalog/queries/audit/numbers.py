"""Whether the numbers that a manuscript credits to cited papers are those that the papers give."""

from collections.abc import Collection, Iterator, Mapping

from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import Paper
from catalog.queries.audit.checking.benchmarks import with_benchmarks
from catalog.queries.audit.checking.credits import Credits
from catalog.queries.audit.checking.figures import Source
from catalog.queries.audit.checking.labels import Labels
from catalog.queries.audit.checking.rows import credited_rows
from catalog.queries.audit.checking.sources import PaperNumbers, load_papers
from catalog.queries.audit.checking.verdicts import NO_SUCH_NUMBER, Judge, Verdict
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.table_numbers import TableNumbers


def check_numbers(
    manuscript: Manuscript, cited: Mapping[int, Paper], numbers: TableNumbers, itself: Collection[Paper] = ()
) -> list[Finding]:
    """`cited` has the catalog's papers by the index of their reference. `itself` are never a source."""
    return [finding for _, finding in checked_numbers(manuscript, cited, numbers, itself)]


def checked_numbers(
    manuscript: Manuscript, cited: Mapping[int, Paper], numbers: TableNumbers, itself: Collection[Paper] = ()
) -> Iterator[tuple[Verdict, Finding]]:
    """Each finding with the cell that it is about."""
    if not numbers.numbers:
        return
    cited = {reference: paper for reference, paper in cited.items() if paper not in itself}
    labels = Labels(current_facet_index())
    loaded = load_papers({paper.pk for paper in cited.values()}, labels)
    papers = {reference: loaded[paper.pk] for reference, paper in cited.items()}
    once = {paper.pk: reference for reference, paper in reversed(papers.items())}  # a .bib may have a paper twice
    credits = Credits(manuscript.layout, {reference: loaded[pk].introduced for pk, reference in once.items()})
    benchmarks = {source.origin.benchmark for paper in loaded.values() for source in paper.sources}
    for table, rows in credited_rows(
        manuscript.layout, with_benchmarks(manuscript.layout, numbers, benchmarks), credits, labels
    ).items():
        for verdict in Judge(rows, papers, labels).verdicts():
            yield verdict, _finding(manuscript, table, verdict, cited, papers)


def _finding(
    manuscript: Manuscript, table: int, verdict: Verdict, cited: Mapping[int, Paper], papers: Mapping[int, PaperNumbers]
) -> Finding:
    result, credit, source = verdict.number.result, verdict.number.credit, verdict.source
    references = [*credit.taken_from, *credit.references]
    known = [each for each in references if each in cited and (not source or cited[each].pk == source.origin.paper)]
    reference = next(iter(known or references), None)
    paper = cited.get(reference) if reference is not None else None
    reason = verdict.reason
    if verdict.kind == "unchecked" and not reason:
        reason = _what_is_missing(papers.get(reference)) if reference is not None else _NO_REFERENCE
    about = ", ".join(filter(None, [_measure(result.benchmark, result.metric), result.condition]))
    subject = f"{result.written} for {result.system or 'a cited system'}" + f" ({about})" * bool(about)
    return Finding(
        verdict.kind,
        _message(subject, verdict, paper, reason),
        key=manuscript.key(reference),
        paper=paper,
        url=source.origin.url if source else paper.get_absolute_url() if paper else "",
        is_checked=source.origin.is_checked if source else None,
        place=manuscript.place(table),
        system=result.system,
        benchmark=result.benchmark,
        metric=result.metric,
        written=result.written,
        value=result.value,
        catalog_written=source.written if source else "",
        catalog_value=source.value if source else None,
        catalog_place=source.origin.place if source else "",
        setting=source.origin.setting if source else "",
        reason=reason,
    )


_NO_REFERENCE = "its citation fits no single entry of the list of references"


def _what_is_missing(paper: PaperNumbers | None) -> str:
    if not paper:
        return "the cited paper is not in the catalog"
    if paper.digest:
        return NO_SUCH_NUMBER
    return "the catalog has no PDF of the cited paper, and no such number from its abstract or a leaderboard"


def _message(subject: str, verdict: Verdict, paper: Paper | None, reason: str) -> str:
    if not (verdict.source and paper):
        return f"{subject} cannot be checked: {reason}."
    title, given = f"“{paper.plain_title}”", _in_words(verdict.source)
    if verdict.kind == "agrees":
        return f"{subject} agrees with {title}: {given}."
    if verdict.kind == "unchecked":
        return f"{subject} cannot be checked: {reason}. {title} has {given}."
    mistake = f" It has {_in_words(verdict.mistaken_for)}." if verdict.mistaken_for else ""
    return f"{subject} differs from {title}, which has {given}.{mistake}"


def _measure(benchmark: str, metric: str) -> str:
    return " on ".join(filter(None, [metric, benchmark]))


def _in_words(source: Source) -> str:
    origin = source.origin
    about = ", ".join(filter(None, [_measure(origin.benchmark, origin.metric), origin.setting]))
    return (
        source.written
        + f" for {origin.system}" * bool(origin.system)
        + f" ({'; '.join(filter(None, [about, origin.place]))})"
    )

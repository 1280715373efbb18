"""What the catalog has of the cited papers: their tables' numbers, their claims' and those of leaderboards."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from catalog.index.ids import among
from catalog.models import LIVE, Document, DocumentPage, PaperMethod, PaperTable, Result, Status
from catalog.models.tables import cell_url
from catalog.queries.audit.checking.figures import Figure, Origin, Source, System, is_equal
from catalog.queries.audit.checking.labels import Labels
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.systems import THE_PAPERS_OWN, system_of
from catalog.text import amounts
from catalog.text.names import name_key
from catalog.text.rounding import decimals_of

_DECIMAL = re.compile(r"(?<![\d.])\d{1,6}\.\d{1,6}")
_NO_LETTER = re.compile(r"[\W_]+")


@dataclass
class PaperNumbers:
    pk: int
    methods: list[str] = field(default_factory=list)  # that it introduces
    introduced: frozenset[str] = frozenset()  # their keys, and those of their aliases
    digest: str = ""  # of its PDF
    sources: list[Source] = field(default_factory=list)

    @cached_property
    def by_system(self) -> dict[System, list[Source]]:
        found = defaultdict(list)
        for source in self.sources:
            found[source.system].append(source)
        return found

    @cached_property
    def best(self) -> set[Source]:
        """Of its own systems in each column: what others quote, unless they name a variant."""
        columns = defaultdict(list)
        for source in self.sources:
            if source.system.is_own and not source.system.is_ablation:
                columns[source.column, bool(source.system.is_ensemble)].append(source)
        return {
            (min if each[0].subject.lower_is_better else max)(each, key=lambda source: source.value)
            for each in columns.values()
        }

    @cached_property
    def _by_value(self) -> tuple[list[float], list[Source]]:
        ordered = sorted(self.sources, key=lambda source: source.value)
        return [source.value for source in ordered], ordered

    def near(self, figure: Figure) -> list[Source]:
        """All that could be equal to it on some scale, or as an error rate."""
        values, ordered = self._by_value
        places: set[int] = set()
        for value, reach in {(figure.value, 1.0), (figure.value / 100, 0.01), (figure.value * 100, 1.0)}:
            for each in (value, 100 - value, 1 - value):
                places.update(range(bisect_left(values, each - reach), bisect_right(values, each + reach)))
        return [ordered[at] for at in sorted(places)]

    def has_unread(self, benchmark: str) -> bool:
        """Its text names the benchmark, but none of its numbers was read as being on it."""
        key = _NO_LETTER.sub("", benchmark)
        return (
            len(key) > 2 and not any(each.startswith(benchmark) for each in self._benchmarks) and key in self._letters
        )

    @cached_property
    def _benchmarks(self) -> set[str]:
        return {source.subject.benchmark for source in self.sources}

    @cached_property
    def _letters(self) -> str:
        return _NO_LETTER.sub("", "".join(text for _, text in self._pages).lower())

    @cached_property
    def _pages(self) -> list[tuple[int, str]]:
        return list(DocumentPage.objects.filter(document=self.digest).order_by("-number").values_list("number", "text"))

    def page_with(self, figure: Figure) -> int | None:
        """One that prints these digits more often than the tables that were read there account for."""
        return self._unread.get(figure.written) if figure.digits >= 3 else None

    @cached_property
    def _unread(self) -> dict[str, int]:
        read: dict[int, Counter[str]] = defaultdict(Counter)
        # Rejected and corrected ones count as read, so what a person threw out does not come back from the text.
        for table in PaperTable.objects.filter(paper=self.pk, document=self.digest):
            if table.kind != PaperTable.Kind.OTHER or table.status != Status.SUGGESTED:
                read[table.page].update(_DECIMAL.findall(" ".join(cell.text for cell in table.read_cells)))
        known = {written for counts in read.values() for written in counts}
        return {each: page for page, text in self._pages for each in _DECIMAL.findall(text) if each not in known}


def load_papers(ids: Collection[int], labels: Labels) -> dict[int, PaperNumbers]:
    papers = {pk: PaperNumbers(pk) for pk in ids}
    links = PaperMethod.objects.filter(paper__in=among(ids), status__in=LIVE).select_related("method").order_by("pk")
    for link in links:
        papers[link.paper_id].methods.append(link.method.name)
        papers[link.paper_id].introduced |= {name_key(each) for each in (link.method.name, *link.method.aliases)}
    documents = Document.objects.filter(paper__in=among(ids), is_current=True, failure="")
    for pk, digest in documents.values_list("paper", "sha256"):
        papers[pk].digest = digest
    for source in _of_tables(papers, labels):
        papers[source.origin.paper].sources.append(source)
    of_claims = [each for each in _of_claims(papers, labels) if not _repeats_a_cell(each, papers, labels)]
    for source in of_claims:
        papers[source.origin.paper].sources.append(source)
    return papers


def _of_tables(papers: dict[int, PaperNumbers], labels: Labels) -> Iterator[Source]:
    tables = PaperTable.objects.filter(paper__in=among(papers)).defer("cells", "caption").in_bulk()
    results = live_results().filter(table__in=among(tables)).select_related("benchmark")
    results = results.order_by("table", "row", "column", "part")
    with_own = {tables[result.table_id].paper_id for result in results if result.is_own}
    for result in results:
        table, benchmark = tables[result.table_id], result.benchmark.label if result.benchmark else ""
        own_method = next(iter(papers[table.paper_id].methods), "")
        line, across = (result.column, result.row) if table.systems_are_columns else (result.row, result.column)
        # Where no row was told to be the paper's own, any may be that cites no other.
        is_own = result.is_own or not (table.paper_id in with_own or result.cited_key)
        yield Source(
            result.value,
            amounts.digits(result.value, result.written) if "value" in result.edited_fields else result.written,
            result.unit,
            labels.system(result.system, result.condition, is_own, own_method, result.is_ablation),
            labels.subject(benchmark, result.metric, result.condition),
            table.public_id,
            line,
            (across, result.part),
            Origin(
                table.paper_id,
                cell_url(table.public_id, result.row, result.column),
                f"Table {table.number}, page {table.page}",
                table.status == Status.CONFIRMED or "value" in result.edited_fields,
                result.system,
                benchmark,
                result.metric,
                result.condition,
                is_in_table=True,
            ),
        )


def _of_claims(papers: dict[int, PaperNumbers], labels: Labels) -> Iterator[Source]:
    """Scores only: no gain, range, bound, or average of several benchmarks."""
    results = Result.objects.filter(claim__paper__in=among(papers), claim__status__in=LIVE, type=Result.Type.LEVEL)
    results = results.filter(high=None, bound__in=["", Result.Bound.AVERAGE]).select_related("claim__text")
    for result in results.prefetch_related("benchmarks"):
        claim, benchmarks = result.claim, [each.label for each in result.benchmarks.all()]
        paper, benchmark = papers[claim.paper_id], benchmarks[0] if len(benchmarks) == 1 else ""
        system, is_assumed = system_of(result, claim.quote, paper.methods)
        is_own = is_assumed or claim.quote_is_generated or name_key(system).startswith(tuple(paper.introduced))
        name = "" if system == THE_PAPERS_OWN else system
        yield Source(
            result.value,
            amounts.digits(result.value, result.written),
            result.unit,
            labels.system(name, result.condition, is_own),
            labels.subject(benchmark, result.metric, result.condition),
            claim.public_id,
            0,
            (result.pk, 0),
            Origin(
                paper.pk,
                claim.get_absolute_url(),
                claim.source or ("model-written summary" if claim.is_from_summary else "abstract"),
                claim.status == Status.CONFIRMED,
                f"{name} (assumed)" if name and is_assumed else name,
                benchmark,
                result.metric,
                result.condition,
            ),
        )


def _repeats_a_cell(claim: Source, papers: dict[int, PaperNumbers], labels: Labels) -> bool:
    """The cell says better which variant and setting it is of."""
    return not claim.origin.is_checked and any(
        abs(cell.value - claim.value) < 1
        and cell.system.is_own
        and decimals_of(cell.written) >= decimals_of(claim.written)
        and is_equal(claim, cell)
        and labels.likeness(claim.subject, cell.subject).known == 2
        for cell in papers[claim.origin.paper].sources
    )

"""Reads some papers' scores on a benchmark from their tables and claims."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import among, mask_of
from catalog.index.metrics import Metrics
from catalog.models import Paper, PaperTable, Reference, Result, Status
from catalog.queries.papers.tables import live_results
from catalog.queries.reports.claim_numbers import EvidenceRow, GroupKey, claim_numbers, result_ids, usual_unit
from catalog.queries.reports.leaderboard.numbers import Measure, Naming, Number, SourceClaim, SourceTable, origin_of
from catalog.queries.reports.leaderboard.subsets import with_subsets
from catalog.queries.reports.systems import THE_PAPERS_OWN, introduced_methods, system_of
from catalog.queries.reports.usual_metrics import UsualMetric, same_metric
from catalog.text import amounts
from catalog.text.names import name_key, slug_key, words
from catalog.text.rounding import agree, decimals_of
from catalog.text.system_names import NameKind, system_name
from catalog.text.table_settings import TableSetting, table_setting

_OUT_OF_100 = ("%", "points")
_FIELDS = ("pk", "value", "written", "error", "row", "column", "is_ablation", "metric", "condition", "unit")
_OF_THE_SYSTEM = ("system", "is_own", "method", "cited_key")


class _Level(NamedTuple):
    """What `UsualMetric.fits` asks about."""

    value: float
    unit: str
    type: str = Result.Type.LEVEL


def load_numbers(facet_index: FacetIndex, usual: UsualMetric, paper_ids: list[int] | None) -> list[Number]:
    """Of all papers, or of those with these ids, in the order that Numbers has."""
    return _Loader(facet_index, usual, paper_ids).load()


def numbers_of_table(
    facet_index: FacetIndex,
    usual: UsualMetric,
    table: SourceTable,
    paper: int,
    caption: str,
    rows: list[tuple[Any, ...]],
) -> list[Number]:
    """Of one that is not stored. A row has the fields that are read of a stored number."""
    loader = _Loader(facet_index, usual, [])
    loader.origins[paper] = origin_of(paper, "")
    return list(loader.of_table(table, paper, caption, rows))


class _Loader:
    def __init__(self, facet_index: FacetIndex, usual: UsualMetric, paper_ids: list[int] | None) -> None:
        self.facet_index, self.usual, self.paper_ids = facet_index, usual, paper_ids
        self.origins: dict[int, str] = {}
        self.authors: dict[str, str] = {}  # the first, by the key of a cited title
        # Few of these differ, and the numbers that share one share its memory.
        self.naming, self.reading = cache(self._naming), cache(self._reading)

    def load(self) -> list[Number]:
        rows = self._table_rows()
        tables = PaperTable.objects.filter(pk__in=among(rows)).order_by("page", "pk")
        described = list(tables.values_list("pk", "public_id", "number", "status", "kind", "caption", "paper"))
        scores = list(self._claim_scores())
        papers = Paper.objects.filter(pk__in=among({each[-1] for each in described} | {e.paper for _, e in scores}))
        self.origins = {pk: origin_of(pk, key) for pk, key in papers.values_list("pk", "title_key")}
        references = Reference.objects.filter(paper__in=among({each[-1] for each in described})).order_by()
        self.authors = dict(references.exclude(title_key="").values_list("title_key", "first_author"))
        by_paper: dict[int, list[Number]] = defaultdict(list)
        of_ablations = defaultdict(set)
        for pk, public_id, number, status, kind, caption, paper in described:
            table = SourceTable(pk, public_id, number, status == Status.CONFIRMED)
            by_paper[paper] += self.of_table(table, paper, caption, rows[pk])
            if kind == PaperTable.Kind.ABLATION:
                of_ablations[paper].add(table)
        by_paper |= {paper: _with_ablations(by_paper[paper], each) for paper, each in of_ablations.items()}
        of_claims = list(self._of_claims(scores, by_paper))
        return sorted(chain(*by_paper.values(), of_claims), key=attrgetter("paper"))

    def _table_rows(self) -> dict[int, list[tuple[Any, ...]]]:
        results = live_results().filter(benchmark=self.usual.benchmark.pk).order_by()
        if self.paper_ids is not None:
            tables = PaperTable.objects.filter(paper__in=among(self.paper_ids)).order_by()
            results = results.filter(table__in=among(tables.values_list("pk", flat=True)))
        rows = defaultdict(list)
        for row in results.values_list(*_FIELDS, *_OF_THE_SYSTEM, "table"):
            rows[row[-1]].append(row)
        return rows

    def of_table(self, table: SourceTable, paper: int, caption: str, rows: list[tuple[Any, ...]]) -> Iterator[Number]:
        rows.sort(key=lambda row: (row[4], row[5], row[0]))
        readings = [self.reading(*row[7:10]) for row in rows]
        largest: dict[Measure, float] = defaultdict(float)
        for row, (stated, _) in zip(rows, readings, strict=True):
            largest[stated] = max(largest[stated], abs(row[1]))
        # Beside a column of the usual metric, one without a metric is something else.
        may_assume = all(stated.metric != self.usual.name for stated in largest)
        measures = {stated: self._measure(stated, top, may_assume) for stated, top in largest.items()}
        origin = self.origins.get(paper, "")
        subsets = with_subsets({setting for _, setting in readings}, caption)
        for row, (stated, setting) in zip(rows, readings, strict=True):
            setting = subsets.get(setting, setting) if subsets else setting
            pk, value, written, error, line, column, is_ablation, _, _, _, system, is_own, method, cited_key, _ = row
            naming = self.naming(system, is_own, method or 0, origin if is_own else cited_key, setting.is_ensemble)
            measure = measures[stated]
            yield Number(
                *(pk, paper, value, written, naming, setting, measure, table, measure.metric != stated.metric),
                *(is_ablation, line, column, error),
            )

    def _reading(self, metric: str, condition: str, unit: str) -> tuple[Measure, TableSetting]:
        metric, setting = table_setting(metric, condition)
        return Measure(self.usual.stated(metric), usual_unit(unit)), setting

    def _measure(self, stated: Measure, largest: float, may_assume: bool = False) -> Measure:
        metric, unit, _ = stated
        if not metric and may_assume and self.usual.fits(_Level(largest, unit), largest):
            metric = self.usual.name
        is_fraction = not unit and largest <= 1 and bool(self.usual.higher_is_better(metric))
        return Measure(metric, "" if unit in _OUT_OF_100 else unit, is_fraction)

    def _naming(self, system: str, is_own: bool, method: int, origin: str, is_ensemble: bool) -> Naming:
        row = self.facet_index.names["method"].rows.get(method)
        method_name = (row.name.rpartition(" (")[0] if row.plain_key else row.name) if row else ""
        label, key, kind, says_ensemble = system_name(system, method_name * is_own)
        keys = [row.plain_key or row.key, *row.alias_keys.split("|")] if row else []
        if is_the_method := bool(key) and slug_key(label) in keys:
            label, key = method_name, name_key(method_name)
        if not label:
            label, kind = method_name, NameKind.CITATION if origin and not is_own else NameKind.PLACEHOLDER
        said = words(label)
        is_in_title = kind == NameKind.NAME and len(said) > 1 and all(len(w) > 3 and w in origin for w in said)
        is_ensemble = is_ensemble or says_ensemble
        author = "" if is_own else name_key(self.authors.get(origin, ""))
        return Naming(label, key, kind, is_ensemble, is_own, origin, method, is_the_method, is_in_title, author)

    def _claim_scores(self) -> Iterator[tuple[GroupKey, EvidenceRow]]:
        benchmark, papers = self.usual.benchmark.pk, self.facet_index.papers
        mask = papers.everything if self.paper_ids is None else mask_of(self.paper_ids, papers.size)
        if not len(ids := result_ids(self.facet_index, benchmark, mask)):
            return
        elsewhere = self.facet_index.names["benchmark"].resolutions.get(benchmark, {})
        for like, entries in claim_numbers(self.facet_index, self.usual, ids).items():
            is_score = like.type == Result.Type.LEVEL and like.resolution not in elsewhere
            if is_score or like.apart == "unnamed":
                yield from ((like, entry) for entry in entries)

    def _of_claims(
        self, scores: list[tuple[GroupKey, EvidenceRow]], in_tables: dict[int, list[Number]]
    ) -> Iterator[Number]:
        if not scores:
            return
        fields = ("pk", "value", "high", "written", "unit", "bound", "type", "direction", "system", "offset")
        stored = Result.objects.filter(pk__in=among(entry.pk for _, entry in scores))
        rows = stored.values_list(*fields, "claim__quote", "claim__source", "claim__text__kind", named=True)
        results = {row.pk: row for row in rows}
        methods = introduced_methods({entry.paper for _, entry in scores})
        largest: dict[tuple[str, str], float] = defaultdict(float)
        for like, entry in scores:
            largest[entry.claim, like.metric] = max(largest[entry.claim, like.metric], abs(entry.value))
        for like, entry in sorted(scores, key=lambda score: score[1].pk):
            if result := results.get(entry.pk):
                measure = self._measure(Measure(like.metric, like.unit), largest[entry.claim, like.metric])
                number = self._of_claim(entry, result, measure, methods[entry.paper])
                if same := _repeated(number, result, in_tables.get(entry.paper, []), self.usual.metrics):
                    yield _as_in_the_table(number, same)
                elif measure.metric:
                    yield number

    def _of_claim(self, entry: EvidenceRow, result: Any, measure: Measure, methods: list[str]) -> Number:
        system, is_assumed = system_of(result, result.claim__quote, methods)
        own = next((name for name in methods if name_key(system).startswith(name_key(name))), "")
        is_own = is_assumed or bool(own)
        method = self.facet_index.names["method"].named(own or system)
        setting = table_setting("", entry.setting)[1]
        origin = self.origins.get(entry.paper, "") * is_own
        name = "" if system == THE_PAPERS_OWN else system
        naming = self.naming(name, is_own, method.pk if method else 0, origin, setting.is_ensemble)
        figure = f"{dict(Result.Bound.choices).get(result.bound, '')} {amounts.figure(result)}".strip()
        place = result.claim__source or (
            "model-written summary" if result.claim__text__kind == "summary" else "abstract"
        )
        source = SourceClaim(entry, figure, place, is_assumed)
        written = amounts.digits(result.value, result.written)
        return Number(
            entry.pk, entry.paper, entry.value, written, naming, setting, measure, source, entry.metric_is_assumed
        )


def _with_ablations(numbers: list[Number], tables: set[SourceTable]) -> list[Number]:
    """One paper's, with those of these tables as ablations. The full model is none on a split that only they have."""

    def place(number: Number) -> tuple[str, bool, Measure]:
        return number.setting.split, number.naming.is_ensemble, number.measure

    own = [each for each in numbers if each.naming.is_own and not each.is_ablation]
    given = {each.setting.split for each in own if each.source not in tables}
    full = [each for each in own if each.naming.is_the_method and each.setting.split and not each.setting.parts]
    values = Counter(where for where, _ in {(place(each), each.value) for each in full})
    kept = {each.pk for each in full if values[place(each)] == 1 and given.isdisjoint(["", each.setting.split])}
    return [n._replace(is_ablation=True) if n.source in tables and n.pk not in kept else n for n in numbers]


def _repeated(number: Number, result: Any, in_tables: list[Number], metrics: Metrics) -> Number | None:
    """The cell that a claim has its number from."""
    decimals, measure, split = decimals_of(number.written), number.measure, number.setting.split
    is_open = number.metric_is_assumed or not measure.metric

    def is_same(cell: Number) -> bool:
        shift = 2 * (cell.measure.is_fraction - measure.is_fraction)
        return (
            agree(number.value / 10.0**shift, decimals + shift, cell.value, decimals_of(cell.written))
            and (is_open or same_metric(metrics, cell.measure.metric, measure.metric) is not False)
            and (cell.setting.split == split or not (split and cell.setting.split))
            # Other systems have such numbers by chance.
            and (cell.naming.is_own or cell.naming.key == number.naming.key or (decimals > 0 and not result.system))
        )

    def doubt(cell: Number) -> tuple[Any, ...]:
        is_named = cell.naming.key == number.naming.key
        return (
            not cell.naming.is_own,
            cell.is_ablation,
            cell.value != number.value,
            not is_named,
            "test" not in cell.setting.split,
        )

    return None if result.high is not None else min(filter(is_same, in_tables), key=doubt, default=None)


def _as_in_the_table(number: Number, cell: Number) -> Number:
    """A further source of the cell's row. It shows its own figure."""
    assert isinstance(number.source, SourceClaim)
    measure = cell.measure if cell.measure.metric else number.measure
    source = number.source._replace(system_is_assumed=False)
    same = cell._replace(pk=number.pk, source=source, is_ablation=False, error="")
    return same if measure == cell.measure else number._replace(naming=cell.naming, setting=cell.setting, source=source)

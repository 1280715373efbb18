"""A reviewer corrects, confirms or rejects a table. Each function also words the summary of its action.

What a person sets is listed in `edited_fields`, of each number and of the table, which extraction then leaves alone.
"""

from collections.abc import Collection, Sequence
from typing import Any

from catalog.extraction.tables.numbers import CellNumber
from catalog.models import Benchmark, PaperTable, Status, TableResult
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.papers.tables import KINDS_WITH_RESULTS, live_results
from catalog.queries.review.printed_table import PrintedTable
from catalog.queries.review.table_regions import Region, counting, setting_parts, shared_readings
from catalog.services.claims.claim_benchmarks import forget_untied
from catalog.services.claims.decisions import decide
from catalog.services.history import Changes
from catalog.services.tables.names import follow_corrections
from catalog.services.tables.unread_numbers import as_printed, unread_numbers
from catalog.services.taxonomy import tagging
from catalog.text.names import name_key
from catalog.text.plurals import counted

ROLES = {
    "own": {"is_own": True, "is_ablation": False},
    "baseline": {"is_own": False, "is_ablation": False},
    "ablation": {"is_own": True, "is_ablation": True},
}


def correct(changes: Changes, table: PaperTable, region: Region, readings: dict[str, str]) -> None:
    """`readings` are any of table_regions.READINGS. A setting replaces only what the numbers share of theirs."""
    results = region.among(results_of(table))
    if not (results and readings):
        return
    values: dict[str, Any] = {name: readings[name] for name in ("system", "metric") if name in readings}
    if "role" in readings:
        values |= ROLES[readings["role"]]
    former = {result.benchmark_id for result in results}
    if "benchmark" in readings:
        values["benchmark"] = _link_benchmark(changes, table, readings["benchmark"])
        forget_untied(changes, table.paper_id, results)
    shared_setting = shared_readings(counting(results) or results)["condition"]
    for result in results:
        if "condition" in readings:
            values["condition"] = _with_setting(result.condition, shared_setting, readings["condition"])
        _edit(changes, result, **values)
    if "benchmark" in readings:
        _unlink_unused(changes, table, former)
    said = (f"{'setting' if name == 'condition' else name} to {_quoted(value)}" for name, value in readings.items())
    _finish(changes, table, f"set the {', '.join(said)} for {PrintedTable(table).name_of(region)}")


def correct_number(changes: Changes, table: PaperTable, region: Region, number: CellNumber) -> None:
    """`region` is a cell. If no number was read in it, this becomes its first."""
    values = {name: getattr(number, name) for name in ("value", "written", "error", "unit")}
    stored = results_of(table)
    if result := next(iter(region.among(stored)), None):
        before = f" from {result.written}"
        _edit(changes, result, **values)
    else:
        before = ""
        _add(changes, unread_numbers(PrintedTable(table), stored, region, number), *values)
    _finish(changes, table, f"corrected a number{before} to {number.written}")


def strike(changes: Changes, table: PaperTable, region: Region) -> None:
    """They stay, as rejected, so that extraction does not bring them back."""
    if results := counting(region.among(results_of(table))):
        for result in results:
            _edit(changes, result, is_rejected=True)
        _finish(changes, table, f"marked {PrintedTable(table).name_of(region)} as not results")


def count_as_results(changes: Changes, table: PaperTable, region: Region) -> None:
    """Numbers that were struck or never read, but for those whose whole row or column is left out as well."""
    printed, stored = PrintedTable(table), results_of(table)
    rows, columns = ({getattr(result, axis) for result in counting(stored)} for axis in ("row", "column"))

    def is_wanted(result: TableResult) -> bool:
        return not rows or bool((region.rows or result.row in rows) and (region.columns or result.column in columns))

    struck = [result for result in region.among(stored) if result.is_rejected and is_wanted(result)]
    for result in struck:
        _edit(changes, result, is_rejected=False)
    _add(changes, added := list(filter(is_wanted, unread_numbers(printed, stored, region))))
    if struck or added:
        _finish(changes, table, f"took {printed.name_of(region)} as results")


def set_kind(changes: Changes, table: PaperTable, kind: str) -> None:
    """A table without results gets those that its cells give, and then waits to be checked."""
    if kind == table.kind:
        return
    _edit(changes, table, kind=kind)
    _finish(changes, table, f"changed its kind to “{table.get_kind_display().lower()}”")
    if kind in KINDS_WITH_RESULTS and not table.results.exists():
        _add(changes, added := unread_numbers(PrintedTable(table), [], Region()))
        decide(changes, [table], Status.SUGGESTED)
        _finish(changes, table, f"read its {counted(len(added), 'number')}")


def set_direction(changes: Changes, table: PaperTable, systems_are_columns: bool) -> None:
    """What was taken from the wrong side is read anew from the labels. What all numbers share stays."""
    if systems_are_columns == table.systems_are_columns:
        return
    _edit(changes, table, systems_are_columns=systems_are_columns)
    results = results_of(table)
    shared = shared_readings(results)
    kept = {name for name in ("benchmark", "metric") if shared.get(name)}
    for result, values in zip(results, as_printed(PrintedTable(table), results), strict=True):
        values |= {"cited_key": "", "condition": shared["condition"], "is_ablation": False}
        _edit(changes, result, **{name: value for name, value in values.items() if name not in kept})
    _finish(changes, table, f"took its {'columns' if systems_are_columns else 'rows'} as the systems")


def decide_table(changes: Changes, table: PaperTable, status: str) -> None:
    """Confirming it confirms that the paper uses its benchmarks."""
    verb = "Reopened" if status == Status.SUGGESTED else Status(status).label
    changes.summary = f"{verb} {table}"
    if decide(changes, [table], status):
        _update_links(changes, table)


def results_of(table: PaperTable) -> list[TableResult]:
    return list(table.results.select_related("benchmark"))


def _edit(changes: Changes, row: PaperTable | TableResult, **values: Any) -> None:
    changes.update(row, **values, edited_fields=sorted({*row.edited_fields, *values}))


def _add(changes: Changes, results: Sequence[TableResult], *typed: str) -> None:
    for result in results:
        result.edited_fields = sorted(["is_rejected", "is_own", *typed])  # a person said that it is a result, and whose
    changes.create_each(results)


def _finish(changes: Changes, table: PaperTable, deed: str) -> None:
    """One form can do several things, which its summary lists."""
    changes.mark_edited(table, "results")
    _update_links(changes, table)
    changes.summary = f"{changes.summary}; {deed}" if changes.summary else f"In {table}, {deed}"


def _link_benchmark(changes: Changes, table: PaperTable, name: str) -> Benchmark | None:
    if not name:
        return None
    links = table.paper.benchmark_links.exclude(status=Status.REJECTED).select_related("benchmark")
    # A plain name means the namesake that the paper uses.
    used = next((link.benchmark for link in links if name_key(link.benchmark.name) == name_key(name)), None)
    benchmark = used or tagging.name_called(changes, Benchmark, name)
    mention = benchmark.name if name == benchmark.label else name
    tagging.add_link(changes, [table.paper_id], benchmark, mention=mention, document=table.document)
    return benchmark


def _unlink_unused(changes: Changes, table: PaperTable, benchmark_ids: Collection[int | None]) -> None:
    """A benchmark that the paper had only from its tables goes with its last number, as when a typo is corrected."""
    links = table.paper.benchmark_links.filter(benchmark__in=benchmark_ids, status=Status.CONFIRMED, edited_fields=[])
    unused = (
        links.exclude(document="")
        .exclude(benchmark__table_results__table__paper=table.paper_id)
        .exclude(benchmark__claims__paper=table.paper_id)
    )
    changes.delete(list(unused))


def _update_links(changes: Changes, table: PaperTable) -> None:
    """The paper's benchmarks follow its tables, but for those that a person has decided on."""
    follow_corrections(changes, table)
    if table.status == Status.CONFIRMED:
        named = live_results().filter(table=table).values("benchmark")
        waiting = table.paper.benchmark_links.filter(benchmark__in=named, status=Status.SUGGESTED)
        decide(changes, waiting, Status.CONFIRMED)


def _with_setting(condition: str, old: str, new: str) -> str:
    others = [part for part in setting_parts(condition) if part not in setting_parts(old)]
    return ", ".join(dict.fromkeys([*others, *setting_parts(new)]))[:MAX_NAME_LENGTH]


def _quoted(value: str) -> str:
    return f"“{value}”" if value else "none"

"""Results, not yet stored, for numbers that the reader left alone and a reviewer wants."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from catalog.extraction.tables.numbers import CellNumber
from catalog.models import Benchmark, TableResult
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.review.printed_table import PrintedTable, bare_label
from catalog.queries.review.table_regions import Region, counting, shared_readings

_OF_A_SYSTEM = ("system", "is_own", "is_ablation", "cited_key")
_SAYS_OWN = re.compile(r"\bours?\b", re.IGNORECASE)


def unread_numbers(
    printed: PrintedTable, stored: Sequence[TableResult], region: Region, typed: CellNumber | None = None
) -> list[TableResult]:
    """Each is read like its neighbours in its row and column, or else by the labels. `typed` stands for a cell's."""
    numbers = {region.cell: [typed._replace(part=region.part or 0)]} if typed and region.cell else printed.numbers
    taken = {(result.row, result.column, result.part) for result in stored}
    results = [
        TableResult(table=printed.table, row=row, column=column, **number._asdict())
        for (row, column), found in numbers.items()
        for number in found
        if region.holds(row, column, number.part) and (row, column, number.part) not in taken
    ]
    system_axis, other_axis = ("column", "row") if printed.table.systems_are_columns else ("row", "column")
    neighbours = counting(stored)
    by_system = {getattr(result, system_axis): result for result in neighbours}
    by_measure: dict[tuple[int, int], list[TableResult]] = {}
    for result in neighbours:
        by_measure.setdefault((getattr(result, other_axis), result.part), []).append(result)
    settings = {place: shared_readings(line)["condition"] for place, line in by_measure.items()}
    of_all = shared_readings(neighbours)
    for result, values in zip(results, as_printed(printed, results), strict=True):
        if beside := by_system.get(getattr(result, system_axis)):
            values |= {name: getattr(beside, name) for name in _OF_A_SYSTEM}
        if line := by_measure.get(place := (getattr(result, other_axis), result.part)):
            nearest = min(line, key=lambda other: abs(other.row - result.row) + abs(other.column - result.column))
            values |= {"benchmark": nearest.benchmark, "metric": nearest.metric, "condition": settings[place]}
        elif neighbours:
            values["benchmark"] = values["benchmark"] or (neighbours[0].benchmark if "benchmark" in of_all else None)
            values["metric"] = values["metric"] or of_all.get("metric", "")
            values["condition"] = of_all["condition"]
        for name, value in values.items():
            setattr(result, name, value)
    return results


def as_printed(printed: PrintedTable, results: Sequence[TableResult]) -> list[dict[str, Any]]:
    """For each, what its labels say. One that is not the name of a benchmark in the catalog is taken for the metric."""
    benchmark_named = cache(Benchmark.named)
    readings = []
    for result in results:
        across, down = [printed.row_label(result.row)], printed.column_labels(result.column)
        systems, measures = (down, across) if printed.table.systems_are_columns else (across, down)
        system = bare_label(" ".join(systems))
        readings.append(
            {
                "system": system[:MAX_NAME_LENGTH],
                "is_own": bool(_SAYS_OWN.search(" ".join(systems))),
                "benchmark": next(filter(None, map(benchmark_named, measures)), None),
                "metric": next((text for text in measures[::-1] if not benchmark_named(text)), "")[:MAX_NAME_LENGTH],
            }
        )
    return readings

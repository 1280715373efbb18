"""The evaluation tables of Papers with Code. Each row becomes a claim that names its table as source."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from catalog.formats import appearances
from catalog.formats.curation import BenchmarkEntry, ClaimEntry, Curation, ResultEntry
from catalog.formats.json_dialects.parts import Dialect, Json, keys, part, parts, text
from catalog.formats.record import AppearanceEntry, Item, Notice, Record
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers

SOURCE = "Papers with Code: "  # how the source of each of their claims begins
_MAX_NAME_LENGTH = 200
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,15})?|\.\d{1,15}"
_FIGURE = re.compile(
    rf"(?P<value>{_NUMBER}) ?(?P<unit>%|[a-zA-Z]{{1,8}})? ?(?:\(?(?:±|\+/?-) ?[\d.]+ ?(?P<late>%)?\)?)?\*?"
)
_SIZE_OF_MODEL = re.compile(r"\bparam(?:eter)?s\b", re.IGNORECASE)
_USED_OF_A_TABLE = keys("dataset subdataset subdatasets sota")
_USED_OF_A_ROW = keys("model_name metrics paper_title paper_url paper_date code_links uses_additional_data")


@dataclass(frozen=True, slots=True)
class _Row:
    source: str
    benchmark: str
    values: Json


class EvaluationTables(Dialect):
    """One object a task, with its subtasks."""

    used_keys = keys("task subtasks datasets source_link")
    rows_without_paper = 0

    def recognises(self, value: Json) -> bool:
        return "task" in value and isinstance(value.get("datasets"), list)

    def read(self, value: Json, place: str) -> Iterator[Item]:
        by_paper = defaultdict(list)
        for row in _rows(value):
            by_paper[text(row.values.get("paper_url")) or _line(row.values.get("paper_title"))].append(row)
        self.rows_without_paper += len(by_paper.pop("", []))
        for rows in by_paper.values():
            yield _record(rows, place)

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        for task in _tasks(value):
            unused.add_filled(task, self.used_keys)
            for dataset in parts(task.get("datasets")):
                for table in (dataset, *parts(dataset.get("subdatasets"))):
                    unused.add_filled(table, _USED_OF_A_TABLE, "datasets.")
                    for row in parts(part(table.get("sota")).get("rows")):
                        unused.add_filled(row, _USED_OF_A_ROW, "rows.")

    def finish(self) -> Iterator[Item]:
        if self.rows_without_paper:
            yield Notice("", f"rows that name no paper were left out: {self.rows_without_paper:,}")


def _tasks(top_task: Json) -> list[Json]:
    tasks = [top_task]
    for task in tasks:
        tasks += parts(task.get("subtasks"))
    return tasks


def _rows(top_task: Json) -> Iterator[_Row]:
    for task in _tasks(top_task):
        board = _line(part(task.get("source_link")).get("title"))
        source = f"{SOURCE}{_line(task.get('task'))}" + (f" (from {board})" if board else "")
        for dataset in parts(task.get("datasets")):
            name = _line(dataset.get("dataset"))
            for table in (dataset, *parts(dataset.get("subdatasets"))):
                split = "" if table is dataset else _line(table.get("subdataset") or table.get("dataset"))
                benchmark = split if split.startswith(name) else f"{name} {split}".strip()
                for values in parts(part(table.get("sota")).get("rows")):
                    yield _Row(source[:_MAX_NAME_LENGTH], benchmark[:_MAX_NAME_LENGTH], values)


def _record(rows: list[_Row], place: str) -> Record:
    first = rows[0].values
    claims = {claim.quote: claim for claim in map(_claim, rows) if claim}
    benchmarks = dict.fromkeys(row.benchmark for row in rows if row.benchmark)
    return Record(
        place,
        title=text(first.get("paper_title")),
        listings=[
            AppearanceEntry(
                year=appearances.year_in(first.get("paper_date")) or _year_on_arxiv(text(first.get("paper_url")))
            )
        ],
        links=[text(first.get("paper_url"))],
        code_links=[text(link.get("url")) for row in rows for link in parts(row.values.get("code_links"))],
        curation=Curation(
            claims=list(claims.values()),
            benchmarks=[BenchmarkEntry(name=name, origin="imported") for name in benchmarks],
        ),
    )


def _year_on_arxiv(link: str) -> int | None:
    """An id begins with the year and month of submission, which is the date that other tables give."""
    year = dict(identifiers.in_link(link)).get("arxiv", "")[:2]
    return 2000 + int(year) if year.isdecimal() else None


def _claim(row: _Row) -> ClaimEntry | None:
    metrics = part(row.values.get("metrics")).items()
    figures = {_line(metric): _line(str(figure)) for metric, figure in metrics if figure not in (None, "", "-")}
    if not figures:
        return None
    system = _line(row.values.get("model_name"))
    benchmarks = [row.benchmark] if row.benchmark else []
    condition = "with extra training data" if row.values.get("uses_additional_data") else None
    results = [
        ResultEntry(
            value=float(found["value"].replace(",", "")),
            unit=found["unit"] or found["late"],
            metric=metric,
            benchmarks=benchmarks,
            system=system or None,
            condition=condition,
            written=written,
        )
        for metric, written in figures.items()
        if not _SIZE_OF_MODEL.search(metric) and (found := _FIGURE.fullmatch(written))
    ]
    subject = " on ".join(filter(None, (system, row.benchmark)))
    quote = f"{subject}: " + "; ".join(f"{metric} {written}" for metric, written in figures.items())
    return ClaimEntry(
        kind="finding", origin="imported", quote=quote, source=row.source, benchmarks=benchmarks, results=results
    )


def _line(value: Any) -> str:
    return " ".join(text(value).split())[:_MAX_NAME_LENGTH]

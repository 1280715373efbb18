"""The rows of a manuscript's tables that are credited to other papers."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.extraction.tables.findings import FoundTable, FoundTableResult
from catalog.extraction.tables.numbers import numbers_in
from catalog.pdf.layout import Layout, Table
from catalog.queries.audit.checking.credits import Credit, Credits
from catalog.queries.audit.checking.figures import Figure
from catalog.queries.audit.checking.labels import Labels

_LONGEST_LABELS = 400


@dataclass(frozen=True, slots=True, eq=False)
class Credited(Figure):
    result: FoundTableResult
    credit: Credit


@dataclass(eq=False)
class Row:
    """The numbers of one system. It is a column where the systems are those."""

    numbers: list[Credited] = field(default_factory=list)


def credited_rows(layout: Layout, tables: list[FoundTable], credits: Credits, labels: Labels) -> dict[int, list[Row]]:
    """By the index of their table."""
    for at, found in enumerate(tables):
        credits.learn(at, found.results)
    return {
        at: rows
        for at, found in enumerate(tables)
        if (rows := _rows(at, layout.tables[at], found.results, found.systems_are_columns, credits, labels))
    }


def _rows(
    at: int, table: Table, results: tuple[FoundTableResult, ...], are_columns: bool, credits: Credits, labels: Labels
) -> list[Row]:
    cells = {(cell.row, cell.column): cell for cell in table.cells}
    words = dict(_words_of_lines(table, results, are_columns))
    rows: dict[tuple[int, str], Row] = defaultdict(Row)
    known: dict[tuple[object, ...], Credit | None] = {}
    for result in results:
        line, across = (result.column, result.row) if are_columns else (result.row, result.column)
        cell = cells[result.row, result.column]
        remark = cell.text.replace(result.written, "") + cell.marks
        if (key := (line, result.system, result.reference, remark)) not in known:
            known[key] = credits.of(at, result, words[line, result.system], remark)
        if credit := known[key]:
            system = labels.system(credits.label_of(result), result.condition, False)
            subject = labels.subject(result.benchmark, result.metric, result.condition)
            place = (at, line, (across, result.part))
            number = Credited(result.value, result.written, result.unit, system, subject, *place, result, credit)
            rows[line, result.system].numbers.append(number)
    return list(rows.values())


def _words_of_lines(
    table: Table, results: tuple[FoundTableResult, ...], are_columns: bool
) -> Iterator[tuple[tuple[int, str], str]]:
    """For each system in each line: its labels with their marks, and the heading that it stands under."""
    starts: dict[int, dict[str, int]] = defaultdict(dict)
    for result in results:
        line, across = (result.column, result.row) if are_columns else (result.row, result.column)
        starts[line].setdefault(result.system, across)
    scored = {(result.row, result.column) for result in results}
    in_line, filled = defaultdict(list), defaultdict(list)
    for cell in table.cells:
        filled[cell.row].append(cell)
        is_label = (cell.row, cell.column) not in scored and not numbers_in(cell.text)
        if is_label and are_columns and cell.row < max(table.header_rows, 1):
            for column in range(cell.column, cell.column + min(cell.column_span, len(starts) + 1)):
                in_line[column].append((cell.row, cell))
        elif is_label and not are_columns:
            in_line[cell.row].append((cell.column, cell))
    heading, headings = "", {}
    for row, cells in sorted(filled.items()):
        if len(cells) == 1 and row >= table.header_rows and row not in starts:
            heading = cells[0].text
        elif row in table.rules_above and len(filled.get(row - 1, ())) != 1:
            heading = ""
        headings[row] = "" if are_columns or "[" in heading or "et al" in heading else heading
    for line, systems in starts.items():
        for system, start in systems.items():
            # Two tables may stand side by side, each with labels of its own.
            first = max((each for each in systems.values() if each < start), default=-1)
            last = start if any(each > start for each in systems.values()) else len(table.cells)
            own = [f"{cell.text}{cell.marks}" for at, cell in in_line[line] if first < at <= last]
            yield (line, system), " | ".join([*own, headings.get(line, "")])[:_LONGEST_LABELS]

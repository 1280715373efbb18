"""A table on its own page, where each row and column is labelled with what its numbers were read as."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby

from django.contrib.humanize.templatetags.humanize import ordinal

from catalog.models import TableResult
from catalog.pdf.layout import TableCell
from catalog.queries.review.printed_table import PrintedTable, bare_label
from catalog.queries.review.table_regions import Region, counting, setting_parts, shared_readings
from catalog.text.names import name_key
from catalog.web.rendering.table_cells import Place, ShownNumber, TableHtml
from catalog.web.tables.position import TablePosition

_OF_A_MEASURE = ("benchmark", "metric")
_NOT_RESULTS = "<i>not results</i>"
_OTHER_ROLE = {"own": "baseline", "baseline": "own", "ablation": "baseline"}


class LabelledTableHtml(TableHtml):
    """For a reviewer, the labels and the headers lead to the form that corrects them."""

    def __init__(self, place: TablePosition, annotated: Collection[Place]) -> None:
        super().__init__(place.table, map(ShownNumber.of, place.results), annotated)
        self.place = place
        self.printed: PrintedTable = place.printed
        self.of_all = shared_readings(counting(place.results))
        self.by_row: dict[int, list[TableResult]] = defaultdict(list)
        self.by_column: dict[int, list[TableResult]] = defaultdict(list)
        for result in place.results:
            self.by_row[result.row].append(result)
            self.by_column[result.column].append(result)
        lines = self.by_row if self.table.systems_are_columns else self.by_column
        self.of_measures = {at: shared_readings(counting(results)) for at, results in lines.items()}
        self.rows_with_numbers = self.printed.rows_with_numbers | self.by_row.keys()
        self.columns_with_numbers = self.printed.columns_with_numbers | self.by_column.keys()

    def before_row(self, row: int) -> str:
        if not self.has_results:
            return ""
        if row not in self.rows_with_numbers:
            label = ""
        elif self.table.systems_are_columns:
            label = self._measure_label(Region.of_rows(row), self.by_row[row])
        else:
            shown = self.printed.row_label(row) if self.printed.cells else self.by_row[row][0].system
            label = self._system_label(Region.of_rows(row), self.by_row[row], shown)
        return f'<td class="reading-of-row">{label}</td>'

    def below_header(self) -> str:
        if not self.has_results:
            return ""
        lines = [self._benchmarks_of_columns(), "".join(f"<td>{self._column_label(at)}</td>" for at in self.columns)]
        first, *others = filter(None, lines)
        title = f'<th class="reading-of-row" rowspan="{len(others) + 1}">Read as</th>'
        return "".join(f'<tr class="readings">{line}</tr>' for line in (title + first, *others))

    def _benchmarks_of_columns(self) -> str:
        """Neighbours that share one have one label, which keeps a wide table narrow."""
        if self.table.systems_are_columns or "benchmark" in self.of_all:
            return ""
        cells = []
        for name, run in groupby(self.columns, lambda column: self.of_measures.get(column, {}).get("benchmark")):
            columns = list(run)
            region = Region(columns=range(columns[0], columns[-1] + 1))
            label = "" if name is None else self._link(region, _named("benchmark", name))
            cells.append(f'<td colspan="{len(columns)}">{label}</td>')
        return "".join(cells)

    def _column_label(self, column: int) -> str:
        if column not in self.columns_with_numbers:
            return ""
        region, results = Region.of_columns(column), self.by_column[column]
        if self.table.systems_are_columns:
            return self._system_label(region, results, " ".join(self.printed.column_labels(column)[-1:]))
        return self._measure_label(region, results, said=self.of_measures.get(column, {}).keys() & {"benchmark"})

    def link_to_number(self, cell: TableCell, content: str) -> str:
        return f'<a href="{escape(self.place.at_cell(cell.row, cell.column))}" data-moves>{content}</a>'

    def link_from_label(self, cell: TableCell, content: str) -> str:
        region = self.printed.region_named_by(cell)
        if not region.columns and cell.column in self.columns_with_numbers and cell.column_span == 1:
            return self.link_to_number(cell, content)  # where a number may have been misread as words
        lines = self.rows_with_numbers if region.rows else self.columns_with_numbers
        has_numbers = any(line in (region.rows or region.columns or ()) for line in lines)
        return self._link(region, content) if has_numbers and self.has_results else f"<span>{content}</span>"

    def is_selected(self, cell: TableCell) -> bool:
        region = self.place.selection
        return bool(region and region != Region() and region.holds(cell.row, cell.column))

    def _measure_label(self, region: Region, results: Sequence[TableResult], said: Collection[str] = ()) -> str:
        """For a column of one benchmark and metric, without what stands above it. Cells can have several numbers."""
        by_part: dict[int, list[TableResult]] = defaultdict(list)
        for result in counting(results):
            by_part[result.part].append(result)
        labels = []
        for part in sorted(by_part):
            shared = shared_readings(by_part[part])
            names = [name for name in _OF_A_MEASURE if name in shared and name not in (*self.of_all, *said)]
            label = "".join(_named(name, shared[name]) for name in names) + _setting(shared, [self.of_all])
            if len(by_part) > 1:
                label = f"<i>{ordinal(part + 1)}</i> {label}"
            labels.append(self._link(replace(region, part=part if len(by_part) > 1 else None), label))
        return "".join(labels) or self._link(region, _NOT_RESULTS)

    def _system_label(self, region: Region, results: Sequence[TableResult], printed: str) -> str:
        """Its name only where that is not the printed one, and of the rest what the labels across it do not say."""
        if not (results := counting(results)):
            return self._link(region, _NOT_RESULTS)
        shared = shared_readings(results)
        system = shared.get("system", printed)
        is_as_printed = system and name_key(system) in (name_key(printed), name_key(bare_label(printed)))
        across = [self.of_measures[each.row if self.table.systems_are_columns else each.column] for each in results]
        names = [name for name in _OF_A_MEASURE if name in shared and any(name not in line for line in across)]
        label = ("" if is_as_printed else _named("system", system)) + "".join(_named(n, shared[n]) for n in names)
        return self._role(region, shared.get("role", "")) + self._link(region, label + _setting(shared, across))

    def _role(self, region: Region, role: str) -> str:
        if not role or not self.place.may_correct:
            return _span(f"role {role}", role or "mixed")
        other = _OTHER_ROLE[role]
        return (
            f'<button class="role {role}" form="marks" name="_{other}" value="{region.key}" '
            f'title="Mark as {other}">{role}</button>'
        )

    def _link(self, region: Region, content: str) -> str:
        if not (content and self.place.may_correct):
            return f"<span>{content}</span>"
        return f'<a href="{escape(self.place.editing(region))}" data-moves>{content}</a>'


def _named(field: str, value: str) -> str:
    return _span(field, value) if value else _span("missing", f"no {field}")


def _setting(shared: dict[str, str], said: Iterable[dict[str, str]]) -> str:
    known = {part for readings in said for part in setting_parts(readings["condition"])}
    parts = [part for part in setting_parts(shared["condition"]) if part not in known]
    return _span("setting", ", ".join(parts)) if parts else ""


def _span(classes: str, text: str) -> str:
    return f'<span class="{classes}">{escape(text)}</span> '

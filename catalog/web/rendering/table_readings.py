"""A table on its own page, where each row and column is labelled with what its numbers were read as."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from html import escape

from catalog.models import TableResult
from catalog.pdf.layout import TableCell
from catalog.queries.review.printed_table import PrintedTable, without_citation
from catalog.queries.review.table_regions import Region, counting, setting_parts, shared_readings
from catalog.text.names import name_key
from catalog.web.rendering.table_cells import Place, ShownNumber, TableHtml
from catalog.web.tables.position import TablePosition

_OTHER_ROLE = {"own": "baseline", "baseline": "own", "ablation": "baseline"}


class LabelledTableHtml(TableHtml):
    """For a reviewer, the labels and the headers lead to the form that corrects them."""

    def __init__(self, place: TablePosition, annotated: Collection[Place]) -> None:
        shown = (ShownNumber._make(getattr(each, name) for name in ShownNumber._fields) for each in place.results)
        super().__init__(place.table, shown, annotated)
        self.place = place
        self.printed: PrintedTable = place.printed
        self.of_all = shared_readings(counting(place.results))
        self.by_row: dict[int, list[TableResult]] = defaultdict(list)
        self.by_column: dict[int, list[TableResult]] = defaultdict(list)
        for result in place.results:
            self.by_row[result.row].append(result)
            self.by_column[result.column].append(result)
        self.rows_with_numbers = self.printed.rows_with_numbers | self.by_row.keys()
        self.columns_with_numbers = self.printed.columns_with_numbers | self.by_column.keys()

    def before_row(self, row: int) -> str:
        if not self.has_results:
            return ""
        if row not in self.rows_with_numbers:
            return '<td class="reading-of-row"></td>'
        names_system = not self.table.systems_are_columns
        label = self._label(Region.of_rows(row), self.by_row[row], names_system, self.printed.row_label(row))
        return f'<td class="reading-of-row">{label}</td>'

    def below_header(self) -> str:
        if not self.has_results:
            return ""
        labels = (
            self._label(
                Region.of_columns(column),
                self.by_column[column],
                self.table.systems_are_columns,
                " ".join(self.printed.column_labels(column)[-1:]),
            )
            if column in self.columns_with_numbers
            else ""
            for column in self.columns
        )
        cells = "".join(f"<td>{label}</td>" for label in labels)
        return f'<tr class="readings"><th class="reading-of-row">Read as</th>{cells}</tr>'

    def link_to_number(self, cell: TableCell, content: str) -> str:
        return f'<a href="{escape(self.place.at_cell(cell.row, cell.column))}" data-moves>{content}</a>'

    def link_from_label(self, cell: TableCell, content: str) -> str:
        region = self.printed.region_named_by(cell)
        if region.rows and cell.column in self.columns_with_numbers and cell.column_span == 1:
            return self.link_to_number(cell, content)  # where a number may have been misread as words
        lines = self.rows_with_numbers if region.rows else self.columns_with_numbers
        has_numbers = any(line in (region.rows or region.columns or ()) for line in lines)
        return self._link(region, content) if has_numbers and self.has_results else content

    def is_selected(self, cell: TableCell) -> bool:
        region = self.place.selection
        return bool(region and region != Region() and region.holds(cell.row, cell.column))

    def _label(self, region: Region, results: Sequence[TableResult], names_system: bool, printed: str) -> str:
        if not (results := counting(results)):
            return self._link(region, "<i>not results</i>")
        if names_system:
            shared = shared_readings(results)
            return self._role(region, shared.get("role", "")) + self._link(region, self._of_system(shared, printed))
        by_part: dict[int, list[TableResult]] = defaultdict(list)
        for result in results:
            by_part[result.part].append(result)
        return "".join(
            self._link(
                Region(region.rows, region.columns, part if len(by_part) > 1 else None),
                "".join(self._of_measure(shared_readings(by_part[part]))) or "<i>as above</i>",
            )
            for part in sorted(by_part)
        )

    def _of_system(self, shared: dict[str, str], printed: str) -> str:
        """Its name shows only where it is not the printed one."""
        system = shared.get("system")
        is_as_printed = system is None or name_key(system) in (name_key(printed), name_key(without_citation(printed)))
        name = _span("missing", "no system") if system == "" else "" if is_as_printed else _span("system", system)
        return name + "".join(self._of_measure(shared, says_missing=False))

    def _of_measure(self, shared: dict[str, str], says_missing: bool = True) -> Iterator[str]:
        """Without what holds for the whole table, which stands above it."""
        for name in ("benchmark", "metric"):
            if name in shared and name not in self.of_all and (shared[name] or says_missing):
                yield _span(name, shared[name]) if shared[name] else _span("missing", f"no {name}")
        of_all = setting_parts(self.of_all["condition"])
        if setting := [part for part in setting_parts(shared["condition"]) if part not in of_all]:
            yield _span("setting", ", ".join(setting))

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


def _span(classes: str, text: str | None) -> str:
    return f'<span class="{classes}">{escape(text or "")}</span> '

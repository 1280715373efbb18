"""What a table's page has in hand. The address says it: `cell` is marked, `edit` is being corrected, and `view` is
"page" or "table" for how much the picture shows.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from django.http import HttpRequest
from django.utils.functional import cached_property

from catalog.models import PaperTable, Role, TableResult, has_role
from catalog.pdf.layout import TableCell
from catalog.queries.papers.tables import KINDS_WITH_RESULTS
from catalog.queries.review.printed_table import PrintedTable
from catalog.queries.review.table_regions import Region
from catalog.services.tables.correcting import results_of
from catalog.text.names import digest
from catalog.web.addresses import with_query

_CELL = re.compile(r"([0-9]{1,6})-([0-9]{1,6})")


class TablePosition:
    def __init__(self, request: HttpRequest, table: PaperTable) -> None:
        self.request = request
        self.table = table
        self.address = table.get_absolute_url()
        self.may_correct = has_role(request.user, Role.REVIEWER)
        self.has_results = table.kind in KINDS_WITH_RESULTS
        found = _CELL.fullmatch(request.GET.get("cell", ""))
        self.cell = (int(found[1]), int(found[2])) if found else None
        self.edited = Region.with_key(request.GET.get("edit", "")) if self.may_correct else None
        self.selection = self.edited or (Region.of_cell(*self.cell) if self.cell else None)
        self.shows_page = request.GET.get("view", "page" if self.cell else "table") == "page"

    @cached_property
    def printed(self) -> PrintedTable:
        return PrintedTable(self.table)

    @cached_property
    def results(self) -> list[TableResult]:
        return results_of(self.table)

    @cached_property
    def stamp(self) -> str:
        """Changes when the table or any of its numbers does."""
        return digest(repr([self.table.version, [(each.pk, each.version) for each in self.results]]).encode())[:12]

    @property
    def marked_cell(self) -> TableCell | None:
        return self.printed.by_place.get(self.cell) if self.cell else None

    def nearby_regions(self) -> Iterator[tuple[str, Region]]:
        """What one may want to correct in place of `edited`, each with a label."""
        if not (edited := self.edited):
            return
        if edited.cell:
            parts = [result for result in self.results if (result.row, result.column) == edited.cell]
            if len(parts) > 1:
                yield from ((f"its {each.written}", Region.of_cell(*edited.cell, each.part)) for each in parts)
            yield "its row", Region(rows=edited.rows)
            yield "its column", replace(edited, rows=None)
            yield "from here down", replace(edited, rows=self.printed.part_from(edited.cell[0]))
        elif edited.columns:
            if (beside := edited.columns.stop) in self.printed.columns_with_numbers:
                yield "the next column too", replace(edited, columns=range(edited.columns[0], beside + 1))
            upper = self.printed.part_from(0)
            if not edited.rows and any(row not in upper for row in self.printed.rows_with_numbers):
                yield "only down to the next headers", replace(edited, rows=upper)
        elif edited.rows:
            if len(group := self.printed.group_of(edited.rows[0])) > len(edited.rows):
                yield "its whole group of rows", replace(edited, rows=group)
            if (below := edited.rows.stop) in self.printed.rows_with_numbers:
                yield "the next row too", replace(edited, rows=range(edited.rows[0], below + 1))

    @property
    def here(self) -> str:
        """Without the form."""
        return self._with(self.cell, self.shows_page)

    @property
    def other_view(self) -> str:
        return self._with(self.cell, not self.shows_page) + "#cell" * (not self.shows_page)

    def at_cell(self, row: int, column: int) -> str:
        return self._with((row, column), self.shows_page) + "#cell" * self.shows_page

    def editing(self, region: Region) -> str:
        return self._with(region.cell, self.shows_page, region.key)

    def _with(self, cell: tuple[int, int] | None, shows_page: bool, edit: str = "") -> str:
        view = "" if shows_page == bool(cell) else "page" if shows_page else "table"
        pairs = [("cell", f"{cell[0]}-{cell[1]}" if cell else ""), ("view", view), ("edit", edit)]
        return with_query(self.address, [pair for pair in pairs if pair[1]])

"""The header of a table: finding it, and the columns that it gives for each field."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from catalog.formats.tables.columns import DETAIL_FIELDS, IGNORED, ColumnMap, detail_of, field_of, guess_of, rank_of
from catalog.formats.tables.known_exports import OWN, export_with
from catalog.text.names import name_key

_NAMING_A_PAPER = frozenset({"title", "abstract", "doi", "arxiv", "openreview", "url"})
_OF_PUBLISHERS = frozenset({"itemtype", "eid", "documentidentifier", "sourcetitle", "publicationtitle", "ut"})


class Header:
    def __init__(self, cells: Sequence[str], mapping: ColumnMap) -> None:
        self.cells = [cell.strip() for cell in cells]
        self.keys = list(map(name_key, self.cells))
        self.export = export_with(self.keys)
        self.is_own = self.export is OWN  # whose details exported.py reads
        self.columns: dict[str, list[int]] = defaultdict(list)
        self.guesses: dict[str, str] = {}
        for index, cell in sorted(enumerate(self.cells), key=lambda column: rank_of(column[1], mapping)):
            if field := field_of(cell, mapping):
                self.columns[field].append(index)
        numbered = {int(key) - 1: field for key, field in mapping.items() if key.isdecimal()}
        numbered = {index: field for index, field in numbered.items() if 0 <= index < len(cells)}
        self._add_columns_of_export(self._taken() | numbered.keys())
        self.score = len(self.columns)
        for index, field in numbered.items():
            self.columns[field].insert(0, index)
        if self.score:
            self._add_details_and_guesses()
        self.mapped = {index for index, key in enumerate(self.keys) if key in mapping} | numbered.keys()
        self.ignored = set(self.columns.pop(IGNORED, ()))
        self.is_usable = not _NAMING_A_PAPER.isdisjoint(self.columns)
        self.is_of_publisher = not _OF_PUBLISHERS.isdisjoint(self.keys)
        has_details = self.export or not self.columns.keys().isdisjoint(DETAIL_FIELDS)
        self.has_details = bool(has_details) and not self.is_own

    def _taken(self) -> set[int]:
        return set(chain.from_iterable(self.columns.values()))

    def _add_columns_of_export(self, taken: set[int]) -> None:
        for key, field in self.export.fields.items() if self.export else ():
            if key in self.keys and (index := self.keys.index(key)) not in taken:
                self.columns[field].append(index)

    def _add_details_and_guesses(self) -> None:
        taken = self._taken()
        others = [index for index in range(len(self.cells)) if index not in taken]
        details = {index: found for index in others if (found := detail_of(self.keys[index]))}
        for index in [] if self.is_own else sorted(details, key=details.__getitem__):
            self.columns[details[index][1]].append(index)
        for index in others:
            if (field := guess_of(self.cells[index])) and field not in self.columns:
                self.columns[field], self.guesses[self.cells[index]] = [index], field


def best_header(rows: Sequence[Sequence[str]], mapping: ColumnMap) -> tuple[int, Header] | None:
    headers = [(index, header) for index, cells in enumerate(rows) if (header := Header(cells, mapping)).is_usable]
    return max(headers, key=lambda found: found[1].score, default=None)

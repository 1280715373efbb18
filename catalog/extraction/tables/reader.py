"""A layout's tables in; their kinds and results out."""

from collections.abc import Sequence

from catalog.extraction.naming.known import KnownNames, key_of
from catalog.extraction.tables.findings import FoundTable, FoundTableResult, TableFindings
from catalog.extraction.tables.numbers import numbers_in
from catalog.extraction.vocabulary import Vocabulary
from catalog.pdf.layout import Layout, Table
from catalog.text.names import name_key


class TableReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.known = KnownNames(vocabulary.benchmarks)
        self.metrics = {name_key(name) for metric in vocabulary.metrics for name in (metric.name, *metric.aliases)}

    def read(self, layout: Layout, own_methods: Sequence[str] = (), benchmarks: Sequence[str] = ()) -> TableFindings:
        """The two lists are names that the catalog already has for the paper."""
        return TableFindings(tuple(self._table(table, own_methods) for table in layout.tables), tuple(own_methods))

    def _table(self, table: Table, own_methods: Sequence[str]) -> FoundTable:
        systems = {cell.row: cell.text for cell in table.cells if cell.column == 0}
        headers = [cell for cell in table.cells if cell.row < table.header_rows]
        results = []
        for cell in table.cells:
            if cell.row < table.header_rows or not cell.column:
                continue
            above = [each.text for each in headers if each.column <= cell.column < each.column + each.column_span]
            spellings = (self.known.get(key_of(word)) for word in (*above, *table.caption.replace(".", " ").split()))
            benchmark = next(
                (each.benchmark.name for each in spellings if each and each.written[1:] != each.written[1:].lower()), ""
            )
            metric = next((text for text in above if name_key(text) in self.metrics), "")
            system = systems.get(cell.row, "")
            is_own = "ours" in system.lower() or any(name in system for name in own_methods)
            condition = ", ".join(text for text in above if text not in (metric, benchmark))
            results += [
                FoundTableResult(
                    cell.row,
                    cell.column,
                    n.value,
                    n.written,
                    n.part,
                    n.error,
                    n.unit,
                    system,
                    is_own,
                    benchmark,
                    metric,
                    condition,
                )
                for n in numbers_in(cell.text)
            ]
        return FoundTable("results", tuple(results)) if results else FoundTable()

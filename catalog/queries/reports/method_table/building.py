"""From a table's address to its content, for the page and for every format."""

from dataclasses import dataclass
from itertools import chain

from catalog.formats.writing.method_table.content import Header, MethodTable
from catalog.index.journal import read_snapshot
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.reports.method_table.columns import ColumnFinder, TableColumn
from catalog.queries.reports.method_table.filterset import (
    MAX_COLUMNS,
    MAX_PAPERS,
    MAX_ROWS,
    METHOD,
    ColumnKey,
    TableFilter,
)
from catalog.queries.reports.method_table.first_columns import first_columns
from catalog.queries.reports.method_table.rows import rows_of
from catalog.queries.reports.method_table.sources import Sources, load

_ALL_SHOWN_UP_TO = 15  # papers. A longer list begins without its empty rows


@dataclass(frozen=True, slots=True)
class BuiltTable:
    table: MethodTable
    sources: Sources
    columns: list[TableColumn]
    offered: list[TableColumn]  # the others that would fill a row
    keeps_empty: bool

    @property
    def has_tables(self) -> bool:
        return any(fact.entry.cell_url for column in (*self.columns, *self.offered) for fact in column.facts)

    @property
    def refusal(self) -> str:
        if len(self.columns) > MAX_COLUMNS:
            return f"A table has at most {MAX_COLUMNS} columns, and this has {len(self.columns)}. Take some out."
        if (count := len(self.table.rows)) > MAX_ROWS:
            advice = "leave out the empty rows" if self.keeps_empty else "take out columns"
            return f"A table has at most {MAX_ROWS} rows, and this has {count:,}. Narrow the list, or {advice}."
        return ""


def build(filterset: TableFilter) -> BuiltTable:
    """Raises InvalidFilter for too many papers, before it reads any."""
    if (count := len(filterset.ordered)) > MAX_PAPERS:
        raise InvalidFilter(
            f"A table is made from at most {MAX_PAPERS} papers, and this list has {count:,}. "
            "Narrow it first, such as by a benchmark, a topic or a tag."
        )
    chosen, subjects = filterset.chosen, filterset.subjects
    systems = chosen.get("systems")
    with read_snapshot():
        sources = load(filterset.paper_ids)
        finder = ColumnFinder(sources, filterset.selection, systems != "own", systems == "tables")
        available = finder.available([*chosen.get("column", ()), *subjects])
    is_short = "paper" in chosen or count <= _ALL_SHOWN_UP_TO
    keeps_empty = chosen["rows"] == "all" if "rows" in chosen else is_short
    if "column" in chosen:
        found = (_named(key, available, filterset) for key in chosen["column"] if key.kind != METHOD)
        columns = list({column.key: column for column in found}.values())
    else:
        columns = first_columns(sources, available, subjects, keeps_empty)
    rows = rows_of(sources, columns, keeps_empty)
    if not rows and "rows" not in chosen:
        rows, keeps_empty = rows_of(sources, columns, keeps_empty=True), True
    if not {"paper", "sort"} & chosen.keys():
        ranks = _ranks(columns)
        rows.sort(key=lambda row: (row.is_reported, ranks.get((row.paper, row.is_reported), len(ranks))))
    offered = [each for each in available if each.facts and each not in columns]
    left_out = {result.pk for column in columns for result in column.left_out}
    table = MethodTable([each.header for each in columns], rows, len(left_out))
    return BuiltTable(table, sources, columns, offered, keeps_empty)


def _named(key: ColumnKey, available: list[TableColumn], filterset: TableFilter) -> TableColumn:
    """A saved column follows its metric into another unit, and stays, empty, when its numbers have gone."""

    def without_unit(key: ColumnKey) -> tuple[object, ...]:
        parts = key.group.split("_")
        return key.kind, key.slug, parts[:2], parts[3:]

    exact = (each for each in available if key in (each.key, each.key._replace(group="")))
    fitting = chain(exact, (each for each in available if without_unit(each.key) == without_unit(key)))
    name = filterset.facet_index.names["benchmark"].named(key.slug)
    return next(fitting, TableColumn(key, Header(str(name or key.slug), "none found")))


def _ranks(columns: list[TableColumn]) -> dict[tuple[int, bool], int]:
    """Of each paper's own and reported rows: by the first column that they fill, and there the best first."""
    ranks: dict[tuple[int, bool], int] = {}
    for column in columns:
        sign = {True: -1, False: 1, None: 0}[column.higher_is_better]
        for fact in sorted(column.facts, key=lambda fact: sign * fact.score.value if fact.score else 0):
            ranks.setdefault((fact.paper, fact.is_reported), len(ranks))
    return ranks

"""From a table's address to its content, for the page and for every format."""

from collections.abc import Sequence
from dataclasses import dataclass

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
from catalog.queries.reports.method_table.rows import rows_of
from catalog.queries.reports.method_table.sources import Sources, load

_FIRST_COLUMNS = {"benchmark": 4, "baseline": 2, "ours": 2}  # at most
_ALL_SHOWN_UP_TO = 15  # papers. A longer list begins without its empty rows


@dataclass(frozen=True, slots=True)
class BuiltTable:
    table: MethodTable
    sources: Sources
    columns: list[TableColumn]
    offered: list[TableColumn]  # the others that would fill a row
    keeps_empty: bool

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
    with read_snapshot():
        sources = load(filterset.paper_ids)
        finder = ColumnFinder(sources, filterset.selection, shows_others=chosen.get("systems") != "own")
        available = finder.available([*chosen.get("column", ()), *subjects])
    is_short = "paper" in chosen or count <= _ALL_SHOWN_UP_TO
    keeps_empty = chosen["rows"] == "all" if "rows" in chosen else is_short
    if "column" in chosen:
        found = (_named(key, available, filterset) for key in chosen["column"] if key.kind != METHOD)
        columns = list({column.key: column for column in found}.values())
    else:
        columns = _first_columns(sources, available, subjects)
    rows = rows_of(sources, columns, keeps_empty)
    if not rows and "rows" not in chosen:
        rows, keeps_empty = rows_of(sources, columns, keeps_empty=True), True
    if not {"paper", "sort"} & chosen.keys():
        ranks = _ranks(columns)
        rows.sort(key=lambda row: (row.is_reported, ranks.get((row.paper, row.is_reported), len(ranks))))
    offered = [each for each in available if each.facts and each not in columns]
    return BuiltTable(MethodTable([each.header for each in columns], rows), sources, columns, offered, keeps_empty)


def _named(key: ColumnKey, available: list[TableColumn], filterset: TableFilter) -> TableColumn:
    """A saved column stays, empty, when its numbers have gone."""
    fitting = (each for each in available if key in (each.key, each.key._replace(group="")))
    name = filterset.facet_index.names["benchmark"].named(key.slug)
    return next(fitting, TableColumn(key, Header(str(name or key.slug), "none found")))


def _first_columns(sources: Sources, available: list[TableColumn], subjects: Sequence[ColumnKey]) -> list[TableColumn]:
    """What the list is about, and then what several papers share, as far as the rows allow."""

    def is_subject(column: TableColumn) -> bool:
        return column.key._replace(group="") in subjects

    filled = [each for each in available if each.facts and each.key.kind in _FIRST_COLUMNS]
    shared = [each for each in filled if each.paper_count > 1]
    about = [each for each in filled if is_subject(each)]
    about = [each for each in about if each in shared] or about[:1]
    wishes = [*about, *(each for each in shared if not is_subject(each) and (not about or not each.is_change))]
    if not any(each.key.kind == "benchmark" for each in wishes):
        wishes += [each for each in filled if each.key.kind == "benchmark"]
    columns: list[TableColumn] = []
    for wish in wishes:
        has_room = sum(each.key.kind == wish.key.kind for each in columns) < _FIRST_COLUMNS[wish.key.kind]
        if has_room and len(rows_of(sources, [*columns, wish], keeps_empty=False)) <= MAX_ROWS:
            columns.append(wish)
    # A venue or year that all have in common tells nothing.
    listings = [each for each in available if each.key.kind not in _FIRST_COLUMNS]
    varied = [each for each in listings if len({fact.entry for fact in each.facts}) > 1]
    names = list(dict.fromkeys(each.header.name for each in columns))
    columns.sort(key=lambda each: (list(_FIRST_COLUMNS).index(each.key.kind), names.index(each.header.name)))
    return [*columns, *varied] or listings


def _ranks(columns: list[TableColumn]) -> dict[tuple[int, bool], int]:
    """Of each paper's own and reported rows: by the first column that they fill, and there the best first."""
    ranks: dict[tuple[int, bool], int] = {}
    for column in columns:
        sign = {True: -1, False: 1, None: 0}[column.higher_is_better]
        for fact in sorted(column.facts, key=lambda fact: sign * fact.score.value if fact.score else 0):
            ranks.setdefault((fact.paper, fact.is_reported), len(ranks))
    return ranks

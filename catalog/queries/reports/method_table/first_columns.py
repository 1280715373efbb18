"""The columns of a table for which nobody has chosen any yet."""

from collections.abc import Sequence

from catalog.queries.reports.method_table.columns import TableColumn
from catalog.queries.reports.method_table.filterset import MAX_ROWS, ColumnKey
from catalog.queries.reports.method_table.rows import rows_of
from catalog.queries.reports.method_table.sources import Sources

_MOST = {"benchmark": 4, "baseline": 2, "ours": 2}  # by kind, in the table's order


def first_columns(
    sources: Sources, available: list[TableColumn], subjects: Sequence[ColumnKey], keeps_empty: bool
) -> list[TableColumn]:
    """What the list is about, and then what several papers share, as far as the rows allow."""
    filled = [each for each in available if each.facts and each.key.kind in _MOST]
    about = [each for each in filled if each.key._replace(group="") in subjects]
    fullest = {each.key.slug: each for each in reversed(about) if not each.is_vague}.values()
    shared = {each.key.slug for each in about if _is_shared(each)}
    about = [each for each in about if (_is_shared(each) if each.key.slug in shared else each in fullest)] or about[:1]
    columns: list[TableColumn] = []
    for wish in sorted(filled, key=lambda each: (each not in about, not _is_shared(each))):
        has_room = sum(each.key.kind == wish.key.kind for each in columns) < _MOST[wish.key.kind]
        is_wanted = has_room and (wish in about or _adds_to(columns, wish, bool(about), keeps_empty))
        if is_wanted and len(rows_of(sources, [*columns, wish], keeps_empty=False)) <= MAX_ROWS:
            columns.append(wish)
    names = [each.header.name for each in columns]
    columns.sort(key=lambda each: (list(_MOST).index(each.key.kind), names.index(each.header.name)))
    # A venue or year that all have in common tells nothing.
    listings = [each for each in available if each.key.kind not in _MOST]
    return [*columns, *(each for each in listings if len({fact.entry for fact in each.facts}) > 1)] or listings


def _is_shared(column: TableColumn) -> bool:
    return len(column.papers) > 1 and not column.is_vague


def _adds_to(columns: list[TableColumn], wish: TableColumn, has_subject: bool, keeps_empty: bool) -> bool:
    if not columns or wish.key.kind == "ours":
        return True
    present = {paper for each in columns if each.key.kind != "ours" for paper in each.papers}
    if not _is_shared(wish):  # better than an empty row
        return keeps_empty and wish.filled > 1 and not wish.papers <= present
    # In a long list, it should not bring a tail of rows that have nothing else.
    is_score = wish.higher_is_better is not None and not has_subject
    return keeps_empty or is_score or len(wish.papers & present) >= max(2, len(wish.papers) / 2)

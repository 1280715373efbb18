"""A Markdown table, with pandoc's citations and the claims of each row in a comment."""

from collections.abc import Iterator

from catalog.formats.writing.markdown import citation, escaped
from catalog.formats.writing.method_table.content import NOTHING, CitationKeys, Entry, MethodRow, MethodTable


def write(table: MethodTable, keys: CitationKeys) -> Iterator[str]:
    yield f"**{escaped(table.caption)}**\n\n"
    yield _line(["Method", *(escaped(str(header)) for header in table.headers)])
    yield _line([":---", *(":---" if header.is_text else ":---:" for header in table.headers)])
    for row in table.rows:
        cells = [_name(row, keys), *("; ".join(map(_entry, cell)) or NOTHING for cell in row.cells)]
        cells[-1] += row.sources and f" <!-- {row.sources} -->"
        yield _line(cells)
    if table.legend:
        yield f"\n{escaped(' '.join(table.legend))}\n"


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _name(row: MethodRow, keys: CitationKeys) -> str:
    name = f"{escaped(row.name)}{', as reported in' * row.is_reported} {citation(keys[row.paper])}"
    return f"{name} ({escaped(row.setting)})" if row.setting else name


def _entry(entry: Entry) -> str:
    text = f"**{escaped(entry.printed)}**" if entry.is_best else escaped(entry.printed)
    return text + entry.marks + (f" ({escaped(entry.note)})" if entry.note else "")

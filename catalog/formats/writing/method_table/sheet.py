"""For CSV and XLSX. A column that claims fill is followed by one with its marks in words, and its sources."""

from collections.abc import Callable

from catalog.formats.writing.method_table.content import CitationKeys, Entry, MethodRow, MethodTable
from catalog.formats.writing.tables import Figure, Sheet, Value


def sheet(table: MethodTable, keys: CitationKeys, address_of_claim: Callable[[str], str]) -> Sheet:
    def source(entry: Entry) -> str:
        marks = {"best": entry.is_best, "unchecked": entry.is_unchecked}
        marks |= {"metric assumed": entry.metric_is_assumed, "system assumed": entry.system_is_assumed}
        address = entry.cell_url or address_of_claim(entry.claim_id)
        words = [*(word for word, applies in marks.items() if applies), entry.note, address]
        return "; ".join(filter(None, words))

    def values(row: MethodRow) -> list[Value]:
        found: list[Value] = [row.name, row.setting, keys[row.paper], "another’s" if row.is_reported else "own"]
        for header, cell in zip(table.headers, row.cells, strict=True):
            text = "\n".join(entry.text for entry in cell)
            found.append(Figure(text, any(entry.is_best for entry in cell)) if text else None)
            if not header.is_text:
                found.append("\n".join(map(source, cell)))
        return found

    names = ["Method", "Setting", "Citation key", "Whose system"]
    for header in table.headers:
        names += [str(header)] if header.is_text else [str(header), f"{header}: source"]
    return Sheet("Table", names, map(values, table.rows))

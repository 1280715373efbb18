"""XLSX. The libraries give nothing before the last row, so they cannot stream."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from string import ascii_uppercase
from xml.sax.saxutils import quoteattr

from catalog.batching import batches
from catalog.formats.writing.tables import Sheet, Value

MAX_ROWS = 1_048_575  # below the header; more go on to a further sheet
MAX_CELL_LENGTH = 32_767

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Plain, bold, and text that stays text when someone edits the cell.
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    '</fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3"><xf xfId="0"/>'
    '<xf xfId="0" fontId="1" applyFont="1" quotePrefix="1"/><xf xfId="0" quotePrefix="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDTHS = (9, 60)


class _Outlet(io.RawIOBase):
    """A file that cannot seek, so that the archive is written front to back."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: object) -> int:
        assert isinstance(piece, bytes)
        self.pieces.append(piece)
        return len(piece)

    def drained(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def write(sheet: Sheet) -> Iterator[bytes]:
    outlet, rows = _Outlet(), iter(sheet.rows)
    names: list[str] = []
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        while (first := list(islice(rows, min(100, MAX_ROWS)))) or not names:
            names.append(f"{sheet.name} {len(names) + 1}" if names else sheet.name)
            with archive.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as part:
                for piece in _worksheet(sheet.headers, first, islice(rows, MAX_ROWS - len(first))):
                    part.write(piece.encode())
                    yield outlet.drained()
        for name, content in _other_parts(names).items():
            archive.writestr(name, _DECLARATION + content)
    yield outlet.drained()


def _worksheet(headers: Sequence[str], first: list[Sequence[Value]], rest: Iterator[Sequence[Value]]) -> Iterator[str]:
    """The first rows decide how wide the columns are."""
    letters = list(map(_letters, range(len(headers))))
    lengths = (max(len(str(cell or "")) for cell in column) + 4 for column in zip(headers, *first, strict=True))
    widths = "".join(
        f'<col min="{at}" max="{at}" width="{min(max(length, _WIDTHS[0]), _WIDTHS[1])}" customWidth="1"/>'
        for at, length in enumerate(lengths, 1)
    )
    yield (
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{widths}</cols><sheetData>"
    )
    last = 1
    for batch in batches(enumerate(chain([headers], first, rest), 1), 200):
        yield "".join(_row(number, row, letters) for number, row in batch)
        last = batch[-1][0]
    yield f'</sheetData><autoFilter ref="A1:{letters[-1]}{last}"/></worksheet>'


def _row(number: int, row: Sequence[Value], letters: list[str]) -> str:
    cells = []
    for letter, value in zip(letters, row, strict=True):
        if isinstance(value, str) and value:
            style = ' s="1"' if number == 1 else ' s="2"' if value[0] in "=+-@" else ""
            cells.append(f'<c r="{letter}{number}"{style} t="inlineStr"><is><t>{_text(value)}</t></is></c>')
        elif value not in (None, ""):
            cells.append(f'<c r="{letter}{number}"><v>{value!r}</v></c>')
    return f'<row r="{number}">{"".join(cells)}</row>'


def _text(value: str) -> str:
    if len(value) > MAX_CELL_LENGTH // 2 and len(units := value.encode("utf-16-le")) > 2 * MAX_CELL_LENGTH:
        value = units[: 2 * MAX_CELL_LENGTH - 2].decode("utf-16-le", "ignore") + "…"
    if not value.isprintable():
        value = _NOT_IN_XML.sub("", value)
    return value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _other_parts(names: list[str]) -> dict[str, str]:
    sheets = [(f"worksheets/sheet{number}.xml", "worksheet") for number in range(1, len(names) + 1)]
    parts = [*sheets, ("styles.xml", "styles")]
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for path, kind in (("workbook.xml", "sheet.main"), *parts)
    )
    listed = "".join(f'<sheet name={quoteattr(name)} sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(names, 1))
    return {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relations([("xl/workbook.xml", "officeDocument")]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "xl/styles.xml": _STYLES,
    }


def _relations(parts: list[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{listed}</Relationships>'

"""XLSX, which XlsxWriter builds in temporary files, so that memory stays constant."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from catalog.formats.writing.tables import Figure, Sheet, Value
from catalog.text.storable import storable

MAX_ROWS = 1_048_575  # below the header; more go on to a further sheet
MAX_CELL_LENGTH = 32_767

_ZIP_START = b"PK\x03\x04\x14\x00"  # the signature and version that every workbook begins with
_CHUNK_SIZE = 65_536
_NOT_IN_XML = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NUMBER = re.compile(
    r"(?P<sign>[+−]?)(?P<digits>(?:0|[1-9]\d{0,8})(?:\.(?P<decimals>\d{1,6}))?)(?P<unit>[%×]?)", re.ASCII
)
_WIDTHS = (9, 60)


def write(sheet: Sheet) -> Iterator[bytes]:
    yield _ZIP_START  # lets a browser show the download while the rest is built
    with TemporaryDirectory(prefix="claimbook-xlsx-") as folder:
        path = Path(folder, "book.xlsx")
        _build(path, sheet)
        with path.open("rb") as file:
            file.seek(len(_ZIP_START))
            while chunk := file.read(_CHUNK_SIZE):
                yield chunk


def _build(path: Path, sheet: Sheet) -> None:
    book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "nan_inf_to_errors": True})
    # The prefix keeps text text when someone edits the cell.
    bold, quoted = book.add_format({"bold": True, "quote_prefix": True}), book.add_format({"quote_prefix": True})
    rows, count = iter(sheet.rows), 0
    with ExitStack() as open_files:
        while (first := list(islice(rows, min(100, MAX_ROWS)))) or not count:
            count += 1
            page = book.add_worksheet(f"{sheet.name} {count}" if count > 1 else sheet.name)
            open_files.enter_context(page.row_data_fh)  # which the library closes only if all goes well
            _write_header(page, sheet.headers, first, bold)
            last = 0
            for last, row in enumerate(chain(first, islice(rows, MAX_ROWS - len(first))), 1):
                _write_row(book, page, last, row, quoted)
            page.autofilter(0, 0, last, len(sheet.headers) - 1)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, by which a full disk is known


def _write_header(page: Worksheet, headers: Sequence[str], first: list[Sequence[Value]], bold: Format) -> None:
    """The first rows decide how wide the columns are."""
    page.freeze_panes(1, 0)
    for at, column in enumerate(zip(headers, *first, strict=True)):
        length = max(len(str(cell or "")) for cell in column) + 4
        page.set_column(at, at, min(max(length, _WIDTHS[0]), _WIDTHS[1]))
        page.write_string(0, at, _text(headers[at]), bold)


def _write_row(book: Workbook, page: Worksheet, number: int, row: Sequence[Value], quoted: Format) -> None:
    """Not with the library's `write_row`, which takes some text for a formula or a link."""
    for at, value in enumerate(row):
        if isinstance(value, str):
            if value:
                page.write_string(number, at, _text(value), quoted if value[0] in "=+-@" else None)
        elif isinstance(value, Figure):
            _write_figure(book, page, number, at, value)
        elif value is not None:
            page.write_number(number, at, value)


def _write_figure(book: Workbook, page: Worksheet, row: int, column: int, figure: Figure) -> None:
    style = {"bold": figure.is_bold, "text_wrap": "\n" in figure.text}
    if not (found := _NUMBER.fullmatch(figure.text)):
        page.write_string(row, column, _text(figure.text), book.add_format(style | {"quote_prefix": True}))
        return
    shown = (
        "+" * (found["sign"] == "+") + "0" + re.sub(r"\d", "0", f".{found['decimals']}" if found["decimals"] else "")
    )
    shown += found["unit"] and f'"{found["unit"]}"'
    value = float(found["digits"]) * (-1 if found["sign"] == "−" else 1)
    page.write_number(row, column, value, book.add_format(style | {"num_format": shown}))


def _text(value: str) -> str:
    if not value.isprintable():  # the library would write these as _x000D_, which only some programs read back
        value = _NOT_IN_XML.sub("", storable(value, surrogate="")).replace("\r\n", "\n").replace("\r", "\n")
    if len(value) > MAX_CELL_LENGTH // 2 and len(units := value.encode("utf-16-le")) > 2 * MAX_CELL_LENGTH:
        value = units[: 2 * MAX_CELL_LENGTH - 2].decode("utf-16-le", "ignore") + "…"
    return value

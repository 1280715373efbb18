"""XLSX workbooks. Every visible sheet that has a header is read."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO, Any

from catalog.formats.record import BadFile, Item, Notice, Omission
from catalog.formats.source import Source, check_unpacked_size
from catalog.formats.tables.columns import ColumnMap
from catalog.formats.tables.rows import InputRow, NoHeader, read_rows

MAX_SHARED_TEXT_SIZE = 250_000_000  # the one part that is held in memory
_MAX_COLUMNS = 500


class Workbooks:
    def __init__(self, mapping: ColumnMap) -> None:
        self.mapping = mapping

    def recognises(self, source: Source) -> bool:
        if not source.first_bytes.startswith(b"PK\x03\x04"):
            return False
        with source.binary() as content, _faults_as_bad_file():
            return any(name.startswith("xl/") for name in zipfile.ZipFile(content).namelist())

    def read(self, source: Source) -> Iterator[Item]:
        passed_over: list[tuple[str, NoHeader]] = []
        has_papers = False
        with source.binary() as content, closing(_opened(content)) as workbook:
            for sheet in workbook.worksheets:
                if sheet.sheet_state != "visible":
                    yield Notice(f"sheet {sheet.title}", "it is hidden, and was not read")
                    continue
                try:
                    for item in read_rows(_rows(sheet), self.mapping):
                        has_papers = has_papers or not isinstance(item, Omission)
                        yield item
                except NoHeader as error:
                    passed_over.append((sheet.title, error))
        if passed_over and not has_papers:
            raise passed_over[0][1]
        for title, cause in passed_over:
            yield Notice(f"sheet {title}", f"not read: {cause}", f"not read: {cause.in_admin}")


def _opened(content: IO[bytes]) -> Any:
    import openpyxl  # slow to load, and seldom needed

    with _faults_as_bad_file():
        members = zipfile.ZipFile(content).infolist()
        check_unpacked_size(sum(m.compress_size for m in members), sum(m.file_size for m in members))
        if any(m.file_size > MAX_SHARED_TEXT_SIZE for m in members if "worksheets/" not in m.filename):
            raise BadFile(f"its text takes more than {MAX_SHARED_TEXT_SIZE // 10**6} MB, the limit; save it as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            return openpyxl.load_workbook(content, read_only=True, data_only=True, keep_links=False)


def _rows(sheet: Any) -> Iterator[InputRow]:
    sheet.reset_dimensions()  # what a sheet says of its own size is often wrong
    with _faults_as_bad_file():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if number > 1_048_576:
                raise BadFile("a sheet has more rows than a spreadsheet can hold")
            yield InputRow(f"sheet {sheet.title}, row {number}", [_text(value) for value in values[:_MAX_COLUMNS]])


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # Escapes that openpyxl leaves: of a carriage return, and of text that looks like an escape.
    return "" if value is None else str(value).replace("_x000D_", "").replace("_x005F_x", "_x")


@contextmanager
def _faults_as_bad_file() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Exception as error:  # a damaged workbook makes the library raise anything from KeyError to zlib.error
        raise BadFile(f"the workbook or archive is damaged or cut off ({type(error).__name__})") from error

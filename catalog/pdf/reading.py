"""A whole PDF, read in this process. PDFium is not thread-safe and can crash, so the product calls this in a child."""

import io
import math
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pypdfium2
import pypdfium2.raw as pdfium

from catalog.pdf.header import find_header
from catalog.pdf.layout import BadPdf, Header, Layout, PageText
from catalog.pdf.limits import MAX_PAGES
from catalog.pdf.pages import Page
from catalog.pdf.references import find_references
from catalog.pdf.running_text import running_text
from catalog.pdf.tables import find_tables

T = TypeVar("T")

_PIXELS_A_POINT = 2
_MAX_PIXELS = 4_000_000
_MAX_SIDE = 8000
_TAIL_SIZE = 1_000_000
_OPENING_FAULTS = {
    pdfium.FPDF_ERR_PASSWORD: "it is encrypted, and needs a password; save a copy without one",
    pdfium.FPDF_ERR_SECURITY: "it is encrypted in a way that only its own viewer opens",
    pdfium.FPDF_ERR_SUCCESS: "it has no pages",
}


def open_document(path: Path | bytes) -> pypdfium2.PdfDocument:
    if _is_cut_off(path):  # PDFium would make do with the pages that are left
        raise BadPdf("it is cut off, as by an unfinished download")
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        raise BadPdf(_OPENING_FAULTS.get(error.err_code, "it is damaged, and cannot be opened as a PDF")) from error
    if (pages := len(document)) > MAX_PAGES:
        document.close()
        raise BadPdf(f"it has {pages:,} pages, and the limit is {MAX_PAGES}")
    return document


def read_layout(document: pypdfium2.PdfDocument) -> Layout:
    pages, texts = [], []
    open_pages: deque[Page] = deque()
    for number in range(1, len(document) + 1):
        pages.append(page := Page(document, number, open_pages))
        texts.append(PageText(number, page.width, page.height, running_text(page)))
    faults: list[str] = []

    def found(part: str, find: Callable[[list[Page]], T]) -> T | None:
        """A layout that one finder has not foreseen does not cost what the others find."""
        try:
            return find(pages)
        except MemoryError:
            raise
        except Exception as error:
            faults.append(f"its {part} could not be read ({type(error).__name__}: {str(error)[:80]!a})")
            return None

    header = found("title and authors", find_header) or Header()
    tables = tuple(found("tables", find_tables) or ())
    references = tuple(found("references", find_references) or ())
    return Layout(tuple(texts), header, tables, references, faults=tuple(faults))


def render_page(document: pypdfium2.PdfDocument, number: int) -> bytes:
    """As a PNG."""
    page = document[number - 1]
    width, height = page.get_size()
    scale = min(_PIXELS_A_POINT, math.sqrt(_MAX_PIXELS / max(width * height, 1)), _MAX_SIDE / max(width, height, 1))
    file = io.BytesIO()
    page.render(scale=scale, rev_byteorder=True).to_pil().save(file, "PNG", compress_level=1)
    return file.getvalue()


def _is_cut_off(path: Path | bytes) -> bool:
    """A whole file ends by saying where its index begins. What a download has appended to that does no harm."""
    with io.BytesIO(path) if isinstance(path, bytes) else path.open("rb") as file:
        file.seek(max(file.seek(0, io.SEEK_END) - _TAIL_SIZE, 0))
        _, mark, rest = file.read().rpartition(b"startxref")
    return not mark or b"endobj" in rest

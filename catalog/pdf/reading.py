"""A whole PDF, read in this process. PDFium is not thread-safe and can crash, so the product calls this in a child."""

import pypdfium2

from catalog.pdf.header import find_header
from catalog.pdf.layout import Layout, PageText
from catalog.pdf.pages import Page
from catalog.pdf.references import find_references
from catalog.pdf.running_text import running_text
from catalog.pdf.tables import find_tables


def read_layout(document: pypdfium2.PdfDocument) -> Layout:
    pages = [Page(document, number) for number in range(1, len(document) + 1)]
    texts = tuple(PageText(page.number, page.width, page.height, running_text(page)) for page in pages)
    return Layout(texts, find_header(pages), tuple(find_tables(pages)), tuple(find_references(pages)))

"""A page's text as paragraphs."""

from catalog.pdf.pages import Page
from catalog.pdf.spelling import mended


def running_text(page: Page) -> str:
    return mended(page.text)

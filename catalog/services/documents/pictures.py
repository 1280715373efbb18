"""A page of a stored PDF, for showing it. Both functions raise BadPdf."""

from pathlib import Path

import msgspec

from catalog.pdf.children import Children
from catalog.pdf.pages import Word
from catalog.services.documents import files
from catalog.services.documents.cache import PAGES

_RENDERERS = Children(2)  # of their own, so that a page never waits for an import


def page_picture(sha256: str, page: int) -> Path:
    """A PNG of the whole page as it is shown."""
    key = _key(sha256, page, "png")
    return PAGES.get(key) or PAGES.put(key, [_RENDERERS.ask("picture", files.local_path(sha256), page)])


def page_words(sha256: str, page: int) -> list[Word]:
    return msgspec.msgpack.decode(_RENDERERS.ask("words", files.local_path(sha256), page), type=list[Word])


def _key(sha256: str, page: int, suffix: str) -> str:
    return f"{Path(files.name_of(sha256)).stem}-{page:d}.{suffix}"

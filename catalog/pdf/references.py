"""The entries of a paper's bibliography."""

import re
from collections.abc import Sequence

from catalog.pdf.layout import ReferenceEntry
from catalog.pdf.pages import Page
from catalog.pdf.spelling import mended
from catalog.text import identifiers


def find_references(pages: Sequence[Page]) -> list[ReferenceEntry]:
    section = "\n".join(mended(page.text) for page in pages).partition("\nReferences\n")[2]
    parts = re.split(r"(?m)^\[(\d+)\] ", section)[1:]
    return [_entry(label, " ".join(text.split())) for label, text in zip(parts[::2], parts[1::2], strict=True)]


def _entry(label: str, text: str) -> ReferenceEntry:
    authors, title, *_ = [*re.split(r"(?<=\w\w)\. ", text), ""]
    families = tuple(name.split()[-1] for name in re.split(r",| and ", authors) if name.strip())
    years = re.findall(r"\b(?:19|20)\d\d[a-z]?\b", text) or [""]
    return ReferenceEntry(text, label, title, families, years[-1], dict(identifiers.arxiv_in(text)).get("arxiv", ""))

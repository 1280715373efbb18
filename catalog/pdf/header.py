"""What the first page says of the paper."""

import re
from collections.abc import Sequence

from catalog.pdf.layout import Header
from catalog.pdf.pages import Page
from catalog.pdf.spelling import joined, mended

_STAMP = re.compile(r"arXiv:(\d{4}\.\d{4,5})v(\d{1,3}) +\[")
_ABSTRACT = re.compile(r"^Abstract\b\W*(.{1,4000}?)^(?:1\.? )?Introduction", re.MULTILINE | re.DOTALL | re.IGNORECASE)


def find_header(pages: Sequence[Page]) -> Header:
    words = [word for word in pages[0].words if not word.angle and word.top < pages[0].height / 3] if pages else []
    if not words:
        return Header()
    size, text = max(word.size for word in words), mended(pages[0].text)
    stamp, abstract = _STAMP.search(text), _ABSTRACT.search(text)
    title = joined(word for word in words if word.size > size - 0.5)
    below = [word for word in words if word.top > max(each.baseline for each in words if each.size > size - 0.5)]
    authors = joined(word for word in below if word.baseline == below[0].baseline).split(", ") if below else []
    return Header(
        title=title,
        authors=tuple(authors),
        abstract=" ".join(abstract[1].split()) if abstract else "",
        arxiv=stamp[1] if stamp else "",
        arxiv_version=int(stamp[2]) if stamp else None,
    )

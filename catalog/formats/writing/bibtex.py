"""BibTeX, which BibLaTeX reads too."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from catalog.formats import stamp
from catalog.formats.record import Author, Record
from catalog.formats.writing import latex_text
from catalog.formats.writing.citation import Citation, citation_of, name_parts
from catalog.text.markup import plain_text

_TYPES = {"conference": ("inproceedings", "booktitle"), "journal": ("article", "journal")}
_SPLITS_A_NAME = re.compile(r",|;|\band\b|^others$", re.IGNORECASE)
_WORDS_OF_A_LABEL = 3
_ENDS_AN_ADDRESS = re.compile(r"[{}\\^]")


def write(records: Iterable[Record]) -> Iterator[str]:
    missing = dict(latex_text.STAND_INS)
    for citation in map(citation_of, records):
        kind, venue_field = _TYPES.get(citation.kind, ("misc", "howpublished"))
        body = ",\n".join(f"  {name} = {{{value}}}" for name, value in _fields(citation, venue_field).items() if value)
        for command in [command for command in missing if command in body]:
            yield f"@preamble{{{{{missing.pop(command)}}}}}\n\n"
        for key in citation.keys:  # BibTeX knows no aliases, so each is a whole entry
            yield f"@{kind}{{{key},\n{body}\n}}\n\n"


def _fields(citation: Citation, venue_field: str) -> dict[str, str]:
    record, title = citation.record, latex_text.of_markup(citation.record.title)
    return {
        "author": " and ".join(map(_name, record.authors)),
        "key": "" if record.authors else _label(citation),
        "title": title and _as_printed(title),
        venue_field: latex_text.escaped(citation.venue or citation.remark or "arXiv" * (citation.kind == "preprint")),
        "year": str(citation.year or ""),
        "doi": _ENDS_AN_ADDRESS.sub("", citation.doi),
        "eprint": citation.arxiv,
        "archiveprefix": citation.arxiv and "arXiv",
        "url": _ENDS_AN_ADDRESS.sub(lambda found: quote(found[0]), citation.url),
        "keywords": latex_text.escaped(citation.keywords),
        "abstract": latex_text.of_markup(record.abstract),
        stamp.FIELD: citation.stamp,
    }


def _label(citation: Citation) -> str:
    """What styles sort by, and natbib prints where an author would stand. The title's beginning is customary."""
    beginning = " ".join(plain_text(citation.record.title).partition(":")[0].split()[:_WORDS_OF_A_LABEL])
    return latex_text.escaped(re.sub(r"[()\[\]]", "", beginning) or citation.keys[0])  # brackets would end natbib's


def _as_printed(text: str) -> str:
    """Braces keep a style from changing the case, unless a command opens them."""
    return f"{{{{}}{text}}}" if text.startswith("\\") else f"{{{text}}}"


def _name(author: Author) -> str:
    parts = name_parts(author)
    family, given, suffix = (
        _as_printed(written) if _SPLITS_A_NAME.search(part) else written
        for part, written in zip(parts, map(latex_text.escaped, parts), strict=True)
    )
    if not given:
        return _as_printed(family) if " " in family else family
    return f"{family}, {suffix}, {given}" if suffix else f"{family}, {given}"

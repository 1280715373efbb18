"""BibTeX, which BibLaTeX reads too."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from catalog.formats import stamp, work_types
from catalog.formats.bibliographic import has_details
from catalog.formats.details import MONTHS, date_parts, iso_date
from catalog.formats.record import Author, Record
from catalog.formats.writing import latex_text
from catalog.formats.writing.citation import Citation, citation_of, name_parts
from catalog.text.markup import plain_text

_CONTAINER_FIELDS = {"article": "journal", "misc": "howpublished", "online": "titleaddon"}
_SCHOOL_FIELDS = {"phdthesis": "school", "mastersthesis": "school"}
_SCHOOL_FIELDS |= dict.fromkeys(("thesis", "techreport", "report"), "institution")
_IMPLIED_GENRES = {"phdthesis": work_types.PHD_THESIS, "mastersthesis": work_types.MASTERS_THESIS}
_BIBLATEX_GENRES = {work_types.PHD_THESIS: "phdthesis", work_types.MASTERS_THESIS: "mathesis"}
# A word that a style may want to capitalise. Without one, a title is in title case already.
_LOWER_CASE_WORD = re.compile(r"(?<![^\s-])(?!(?:with|from|into|over|than|that|without|through|about)\b)[a-z][a-z-]{3}")
_MAY_HOLD_LINKS = ("howpublished", "note")
_SPLITS_A_NAME = re.compile(r",|;|\band\b|^others$", re.IGNORECASE)
_WORDS_OF_A_LABEL = 3
_ENDS_AN_ADDRESS = re.compile(r"[{}\\^]")


def write(records: Iterable[Record]) -> Iterator[str]:
    missing = latex_text.STAND_INS | {"\\url{": r"\providecommand{\url}[1]{\texttt{\detokenize{#1}}}"}
    for citation in map(citation_of, records):
        kind = _entry_type(citation)
        body = ",\n".join(_line(name, value) for name, value in _fields(citation, kind).items() if value)
        for command in [command for command in missing if command in body]:
            yield f"@preamble{{{{{missing.pop(command)}}}}}\n\n"
        for key in citation.keys:  # BibTeX knows no aliases, so each is a whole entry
            yield f"@{kind}{{{key},\n{body}\n}}\n\n"


def _line(name: str, value: str) -> str:
    return f"  {name} = {value}" if name == "month" else f"  {name} = {{{value}}}"  # styles define the months


def _entry_type(citation: Citation) -> str:
    at = citation.details
    if citation.kind == "submission":
        return "misc"
    # A curator may have changed the type since, and an article on arXiv is a preprint.
    written_type = work_types.from_bibtex(at.bibtex_type)
    if written_type and (written_type == at.work_type or at.work_type == work_types.PREPRINT):
        return at.bibtex_type.lower()
    return work_types.usual_in_bibtex(at.work_type, at.genre)


def _fields(citation: Citation, kind: str) -> dict[str, str]:
    record, title = citation.record, latex_text.of_markup(citation.record.title)
    eprint = citation.arxiv if citation.url else ""  # without a link, its journal gives the id
    is_detailed = any(map(has_details, record.listings))
    return {
        "author": " and ".join([*map(_name, record.authors), *["others"] * citation.has_more_authors]),
        "key": "" if record.authors or citation.details.editors else _label(citation),
        "title": title and (_with_capitals_kept(title) if is_detailed else _as_printed(title)),
        **_details(citation, kind),
        "doi": _ENDS_AN_ADDRESS.sub("", citation.doi),
        "eprint": eprint,
        "archiveprefix": eprint and "arXiv",
        "url": _ENDS_AN_ADDRESS.sub(lambda found: quote(found[0]), citation.url),
        "urldate": iso_date(date_parts(citation.details.accessed)),
        "keywords": latex_text.escaped(citation.keywords),
        "abstract": latex_text.of_markup(record.abstract),
        stamp.FIELD: citation.stamp,
    }


def _details(citation: Citation, kind: str) -> dict[str, str]:
    at = citation.details
    is_bare_preprint = (
        citation.kind == "preprint" and kind == "misc" and not (at.publisher or at.howpublished or at.bibtex_type)
    )
    container = at.container or citation.remark or "arXiv" * is_bare_preprint
    genre = _BIBLATEX_GENRES.get(at.genre, at.genre) if kind == "thesis" else at.genre
    texts = {
        "howpublished": at.howpublished,
        "year": str(citation.year or ""),
        "volume": at.volume,
        "number": at.issue,
        "chapter": at.chapter,
        "version" if at.work_type in (work_types.SOFTWARE, work_types.DATASET) else "edition": at.edition,
        "series": at.series,
        "type": "" if genre == _IMPLIED_GENRES.get(kind) else genre,
        _SCHOOL_FIELDS.get(kind, "organization"): at.institution or at.publisher * (kind in _SCHOOL_FIELDS),
        "publisher": at.publisher if at.institution or kind not in _SCHOOL_FIELDS else "",
        "address": at.address,
        "isbn": at.isbn,
        "issn": at.issn,
        "note": at.note,
    }
    container_field = _CONTAINER_FIELDS.get(kind, "booktitle")
    fields = {container_field: container} | {name: text for name, text in texts.items() if text}
    fields = {
        name: (_with_links if name in _MAY_HOLD_LINKS else latex_text.escaped)(text) for name, text in fields.items()
    }
    return fields | {
        "editor": " and ".join(map(_name, at.editors)),
        "pages": re.sub(r"(?:-|\{\})+", "--", latex_text.escaped(at.pages)),
        "month": MONTHS[at.month - 1] if at.month else "",
        "date": iso_date([at.year, at.month, at.day]) if at.month and at.day else "",  # BibTeX has no field for a day
    }


def _with_links(text: str) -> str:
    pieces = re.split(r"(https?://[\w./:?=&+~-]*[\w/])", text, flags=re.ASCII)
    return "".join(f"\\url{{{piece}}}" if at % 2 else latex_text.escaped(piece) for at, piece in enumerate(pieces))


def _with_capitals_kept(title: str) -> str:
    """No style may lower a capital, but one that sets titles in title case may raise the other words."""
    if "$" in title or not _LOWER_CASE_WORD.search(title):
        return _as_printed(title)
    words = re.findall(r"[^ -]+|[ -]+", title)
    if any(word.count("{") != word.count("}") for word in words):
        return _as_printed(title)
    return "".join(word if word == word.lower() else _as_printed(word) for word in words)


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

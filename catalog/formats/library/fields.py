"""The notes, tags and files that reference managers write into BibTeX, RIS and CSV."""

import re
from collections.abc import Sequence

from catalog.formats.bibtex_syntax import BibtexEntry
from catalog.formats.latex import from_latex, plain_from_latex
from catalog.formats.library.notes import HTML, notes_of
from catalog.formats.record import Record
from catalog.formats.tables.cells import Cells
from catalog.formats.tagged.fields import Fields, lines_of

_BIBTEX_NOTES = ("annote", "annotation", "comment")
_BIBTEX_TAGS = ("groups", "mendeley-groups", "mendeley-tags")
BIBTEX_FIELDS = frozenset({"file", *_BIBTEX_NOTES, *_BIBTEX_TAGS})

_WEB_ADDRESS = re.compile(r"\s*(?!file:)[a-z][a-z-]{2,20}://", re.IGNORECASE)
_FILE_TYPE = re.compile(r"[\w +.-]{0,40}|[a-z]+/[\w.+-]+")
_EXTENSION = re.compile(r"\.\w{2,5}$")
_ACCENT = re.compile(r"\{\\[^{}]{1,3}(?:\{[^{}]{1,3}\})?\}")
_BETWEEN_PATHS = re.compile(r"; ?(?=[/\\;]|[A-Za-z]:|files/|$)|(?<=\.pdf);")  # a name may hold a semicolon too
_ZOTERO_RIS = re.compile(r"^(?:L[124]  - files/\d+/|N1  - <(?:p|div|h\d)\b)", re.MULTILINE)
_TITLE_FIRST = re.compile(r"^TY  - \w+\nTI  - ", re.MULTILINE)
_USUAL_IN_ZOTERO = re.compile(r"^(?:DP  - |(?:DA|Y2)  - \d{4}/\d*/\d*/)", re.MULTILINE)
_DATABASE_REMARK = re.compile(
    r"(?:References|Funding (?:details|text)[ \d]*|Correspondence Address|CODEN|Conference code|Chemicals/CAS"
    r"|Tradenames|Manufacturers|Accession Number|Times Cited|PMID|PMCID|doi|RAYYAN-[A-Z-]+) ?:|[\W\dX]*$",
    re.IGNORECASE,
)


def add_from_bibtex(record: Record, entry: BibtexEntry) -> None:
    fields = entry.fields
    if BIBTEX_FIELDS.isdisjoint(fields):
        return
    for name in _BIBTEX_NOTES:
        # Zotero repeats the field for each note, in no fixed order. So only a single one is known by its entry.
        values = _filled([fields.get(name, ""), *(value for other, value in entry.repeated if other == name)])
        for written in values:
            # JabRef's comments are Markdown, not TeX.
            text = written if name == "comment" else _paragraphs_from_latex(written)
            record.notes += notes_of(text, f"{entry.key} {name}" if len(values) == 1 else "")
    for name in _BIBTEX_TAGS:
        record.tags += _filled(plain_from_latex(fields.get(name, "")).split(","))
    paths = map(_path_in_bibtex, _split(fields.get("file", ""), ";"))
    record.attachments += [path for path in paths if path]


def add_from_zotero_csv(record: Record, cells: Cells) -> None:
    for written in re.split(r"(?<=>); (?=<|Comment: )", cells.by_header("notes")):
        record.notes += notes_of(written)
    record.tags += _filled(cells.by_header("manualtags").split(";"))
    record.attachments += _filled(_BETWEEN_PATHS.split(cells.by_header("fileattachments")))


def is_zotero_ris(head: str) -> bool:
    """Zotero does not sign the file, so this goes by its order of tags and its spelling of dates, files and notes."""
    return bool(_ZOTERO_RIS.search(head) or (_TITLE_FIRST.search(head) and _USUAL_IN_ZOTERO.search(head)))


def add_from_ris(record: Record, fields: Fields, is_zotero: bool) -> None:
    """Databases fill N1 and KW too, with what is nobody's note or tag. Their records have an accession number."""
    for tag in ("L1", "L2", "L4"):
        if paths := [path for path in lines_of(fields.peek(tag)) if _EXTENSION.search(path) and not _is_link(path)]:
            record.attachments += paths
            fields.use(tag)
    if is_zotero or not (fields.peek("AN") or fields.peek("DB")):
        for written in fields.peek("N1"):
            if HTML.match(written) or not _DATABASE_REMARK.match(written):
                record.notes += notes_of(written)
    if record.notes:
        fields.use("N1")
    if is_zotero or record.attachments:
        record.tags += lines_of(fields.peek("KW"))


def _is_link(path: str) -> bool:
    return bool(_WEB_ADDRESS.match(path)) and not path.startswith("internal-pdf://")  # which is EndNote's own folder


def _filled(texts: Sequence[str]) -> list[str]:
    return list(filter(None, map(str.strip, texts)))


def _paragraphs_from_latex(written: str) -> str:
    return "\n\n".join(_filled([from_latex(part) for part in re.split(r"\n[ \t]*\n|\\par\b", written)]))


def _split(text: str, separator: str) -> list[str]:
    return re.split(rf"(?<!\\){separator}", text)


def _path_in_bibtex(written: str) -> str:
    """From a bare path, or from "description:path:type" as Zotero, JabRef and Mendeley write it. Empty for a link."""
    written = " ".join(written.replace("$\\backslash$", "\\").split("\n")).strip()
    parts = _split(written, ":")
    if len(parts) >= 3 and parts[-2].lower() in ("http", "https") and len(parts) > 4:
        parts = parts[:-2]  # JabRef adds where the file came from
    elif len(parts) >= 4 and _WEB_ADDRESS.match(parts[-1].replace("\\:", ":")):
        parts = parts[:-1]
    if len(parts) >= 3 and _FILE_TYPE.fullmatch(parts[-1]) and not parts[-1].lower().endswith(".pdf"):
        # A colon that is not escaped is the description's, unless it is that of a drive or an address.
        has_prefix = len(parts) > 3 and re.fullmatch(r"[A-Za-z]|https?|file", parts[-3])
        written = ":".join(parts[-3 if has_prefix else -2 : -1])
    elif len(parts) == 2 and not parts[0]:
        written = parts[1]
    path = _ACCENT.sub(lambda accent: plain_from_latex(accent[0]) or accent[0], written)
    path = re.sub(r"\\([:;\\&%#$_])", r"\1", path).strip()
    return "" if _is_link(path) else path

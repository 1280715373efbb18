"""BibTeX and BibLaTeX."""

import re
from collections.abc import Iterator
from contextlib import suppress

from catalog.formats import appearances, bibtex_details, stamp
from catalog.formats.bibtex_details import verbatim
from catalog.formats.bibtex_names import names_in
from catalog.formats.bibtex_syntax import BLOCK_START, BibtexEntry, chunks, entries
from catalog.formats.latex import from_latex, plain_from_latex
from catalog.formats.library.fields import BIBTEX_FIELDS, add_from_bibtex
from catalog.formats.record import BadFile, Item, Notice, Record, attempt
from catalog.formats.source import Source
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers

_NO_PAPERS = frozenset({"proceedings", "mvproceedings", "xdata", "set", "control", "ieeetranbstctl"})
_CROSSREF = re.compile(r"\b(?:crossref|xdata)\s*=\s*[{\"]?([^\s{}\",]+)", re.IGNORECASE)
_VENUE_FIELDS = ("journaltitle", "journal", "booktitle", "eventtitle")
_WORTH_A_NOTICE = ("title", "author", "abstract", "year", "date", *_VENUE_FIELDS)
_USED = frozenset(
    {
        *_WORTH_A_NOTICE,
        *bibtex_details.FIELDS,
        *BIBTEX_FIELDS,
        stamp.FIELD,
        "subtitle",
        "crossref",
        "xdata",
        "keywords",
        "key",
    }
    | {"doi", "eprint", "eprinttype", "archiveprefix", "openreview", "pmid", "pdf", "ee", "link", "software", "code"}
)


def recognises(source: Source) -> bool:
    return any(map(BLOCK_START.match, source.head.split("\n")))


def read(source: Source) -> Iterator[Item]:
    macros: dict[str, str] = {}
    parents, only_volume = _parents(source, macros)
    missing: set[str] = set()
    unused = UnusedFields()
    for line, chunk in chunks(source):
        for entry in entries(line, chunk, macros):
            if not isinstance(entry, BibtexEntry):
                yield entry
            elif entry.kind not in _NO_PAPERS:
                unused.add(name for name in entry.fields if name not in _USED)
                _inherit(entry, parents, only_volume)
                yield attempt(entry.place, _record, entry)
                for name, macro in entry.undefined.items():
                    if name in _WORTH_A_NOTICE and macro not in missing:
                        missing.add(macro)
                        yield Notice(entry.place, f"no @string defines {macro}, so the {name} is left empty")
    yield from unused.notices()


def keyed_records(source: Source) -> Iterator[tuple[BibtexEntry, Record]]:
    """Of the entries that can be read, whatever their kind."""
    macros: dict[str, str] = {}
    parents, _ = _parents(source, macros)
    for line, chunk in chunks(source):
        for entry in entries(line, chunk, macros):
            if isinstance(entry, BibtexEntry):
                _inherit(entry, parents, None)
                if isinstance(record := attempt(entry.place, _record, entry), Record):
                    yield entry, record


def _parents(source: Source, macros: dict[str, str]) -> tuple[dict[str, BibtexEntry], BibtexEntry | None]:
    """A first pass, for macros and for what entries refer to, which may stand anywhere in the file."""
    parents: dict[str, BibtexEntry] = {}
    wanted: set[str] = set()
    with suppress(BadFile):  # the second pass reports it
        for line, chunk in chunks(source):
            wanted.update(key.lower() for key in _CROSSREF.findall(chunk))
            start = BLOCK_START.match(chunk)
            if start and (
                start[1].lower() in {"string", "book", "collection", *_NO_PAPERS} or start[2].lower() in wanted
            ):
                parents |= {
                    entry.key: entry for entry in entries(line, chunk, macros) if isinstance(entry, BibtexEntry)
                }
    # PMLR's files hold one volume and its papers, with nothing that ties them together.
    volumes = [entry for entry in parents.values() if entry.kind == "proceedings"]
    return parents, volumes[0] if len(volumes) == 1 and not wanted else None


def _inherit(entry: BibtexEntry, parents: dict[str, BibtexEntry], only_volume: BibtexEntry | None) -> None:
    fields = entry.fields
    parent = parents.get(fields.get("crossref", fields.get("xdata", "")).lower())
    if entry.kind == "inproceedings" and fields.keys().isdisjoint(("year", "date", "booktitle")):
        parent = parent or only_volume
    if parent:
        inherited = parent.fields
        if fields.keys().isdisjoint(("year", "date")):
            fields |= {name: inherited[name] for name in ("year", "date") if name in inherited}
        if fields.keys().isdisjoint(_VENUE_FIELDS):
            fields["booktitle"] = next(filter(None, map(inherited.get, (*_VENUE_FIELDS, "title"))), "")
        bibtex_details.inherit(entry, parent)


def _record(entry: BibtexEntry) -> Record:
    fields = entry.fields
    title = ": ".join(from_latex(fields[name]) for name in ("title", "subtitle") if name in fields)
    venue = plain_from_latex(next(filter(None, map(fields.get, _VENUE_FIELDS)), ""))
    preprints, is_ours = _preprints(fields, venue), stamp.FIELD in fields
    year = appearances.year_in(fields.get("date")) or appearances.year(from_latex(fields.get("year", "")))
    addresses = " ".join(fields.get(name, "") for name in ("url", "howpublished", "pdf", "ee", "link"))
    listing = appearances.listing(venue or (appearances.PREPRINT_SERVER if preprints and not is_ours else ""), year)
    record = Record(
        title=title,
        abstract=from_latex(fields.get("abstract", "")),
        authors=names_in(fields.get("author", "")),
        listings=[bibtex_details.detailed(listing, entry, venue, names_in(fields.get("editor", "")))],
        identifiers=[
            ("doi", verbatim(fields.get("doi", ""))),
            *preprints,
            ("openreview", fields.get("openreview", "")),
            ("pubmed", fields.get("pmid", "")),
        ],
        links=_addresses(addresses),
        code_links=_addresses(fields.get("software", fields.get("code", ""))),
        keywords=re.split(";" if is_ours else "[;,]", plain_from_latex(fields.get("keywords", ""))),
        citation_key="" if is_ours else entry.written_key,
    )
    add_from_bibtex(record, entry)
    return stamp.stamped(record, fields[stamp.FIELD]) if is_ours else record


def _preprints(fields: dict[str, str], venue: str) -> list[identifiers.Identifier]:
    archive = fields.get("eprinttype", fields.get("archiveprefix", "arxiv")).strip("{}").lower()
    if archive == "arxiv" and (value := identifiers.normalise("arxiv", fields.get("eprint", ""))):
        return [("arxiv", value)]
    return identifiers.arxiv_in(f"{venue} {fields.get('volume', '')} {fields.get('number', '')}") or (
        # A note may cite another paper, so only one that says nothing else counts.
        identifiers.arxiv_in(note) if len(note := from_latex(fields.get("note", ""))) < 45 else []
    )


def _addresses(value: str) -> list[str]:
    return re.findall(r"https?://\S+", verbatim(value.replace("\\url", " ")))

"""Which files of a folder or zip are to be imported, and which are only attached to the items of an export."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from catalog.formats import reading
from catalog.formats.library import archives, better_bibtex, zotero_rdf
from catalog.formats.library.folders import folder_of, same_file_key
from catalog.formats.pdf_files import is_pdf
from catalog.formats.record import BadFile, LooseFiles, Record
from catalog.formats.source import Source

_NAMES_FILES = re.compile(r"[\s,]file\s{0,20}=|\nL[124]  - (?!http)|File Attachments", re.IGNORECASE)
_MAY_BE_AN_EXPORT = re.compile(r"\.(?:rdf|xml|json|bib|bibtex|biblatex|ris|txt|csv)(?:\.gz)?$", re.IGNORECASE)
# Zotero gives each attachment a folder, where a snapshot has its pictures and scripts.
_OWN_FOLDER = re.compile(r"(.*[/\\](?:files[/\\]\d+|storage[/\\][A-Za-z0-9]{8}))[/\\]")


def unpacked(source: Source) -> list[Source]:
    """The files of a zip that holds a library. Any other file stands for itself."""
    try:
        members = archives.members(source)
    except BadFile as error:
        return [Source.unreadable(source.name, str(error))]
    return without_attachments(members) if any(map(_is_export, members)) else [source]


def without_attachments(sources: Sequence[Source]) -> list[Source]:
    """PDFs stay, because an import reads them last, and knows by then whose they are."""
    others = [source for source in sources if not source.name.lower().endswith(".pdf")]
    if len(sources) < 2 or (len(others) < 2 and all(map(is_pdf, set(sources).difference(others)))):
        return list(sources)
    exports = list(filter(_is_export, others))
    attached = {same_file_key(name) for export in exports for name in _attached_to(export)}
    if not attached:
        return list(sources)
    folders = {found[1] for name in attached if (found := _OWN_FOLDER.match(name))}

    def is_attached(source: Source) -> bool:
        key = same_file_key(source.name)
        own_folder = _OWN_FOLDER.match(key)
        if key in attached:
            # One that is named as a PDF stays, so that an upload keeps it and the import can say what is wrong.
            return source not in exports and not (key.lower().endswith(".pdf") or is_pdf(source))
        return bool(own_folder and own_folder[1] in folders) and not _is_pdf_within(source)

    return [source for source in sources if not is_attached(source)]


def _is_pdf_within(source: Source) -> bool:
    """Not one that a link leads to."""
    return is_pdf(source) and not (source.path and folder_of(source).find(source.path.name).is_outside)


def _is_export(source: Source) -> bool:
    """Cheap beside reading it, which a file that names no attachment is spared."""
    if not _MAY_BE_AN_EXPORT.search(source.name):
        return False
    with suppress(BadFile):
        if source.first_bytes.lstrip()[:1] in (b"{", b"[") and b'"collections"' not in source.first_bytes:
            return b'"itemType"' in source.first_bytes and better_bibtex.recognises(source)
        if zotero_rdf.recognises(source) or better_bibtex.recognises(source):
            return True
        with source.text() as text:
            before = ""
            for chunk in iter(partial(text.read, 1 << 20), ""):
                if _NAMES_FILES.search(before + chunk):
                    return True
                before = chunk[-50:]
    return False


def _attached_to(export: Source) -> Iterator[str]:
    folder = folder_of(export)
    for item in reading.read(export):
        paths = item.attachments if isinstance(item, Record) else item.paths if isinstance(item, LooseFiles) else ()
        yield from filter(None, (folder.find(path).name for path in paths))

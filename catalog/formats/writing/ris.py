"""RIS, for EndNote, Zotero and screening tools."""

from collections.abc import Iterable, Iterator

from catalog.formats import stamp
from catalog.formats.record import Record
from catalog.formats.writing.citation import citation_of, name_parts
from catalog.text.markup import plain_text

_TYPES = {"conference": "CONF", "journal": "JOUR", "submission": "UNPB"}


def write(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        citation = citation_of(record)
        lines = [
            ("TY", _TYPES.get(citation.kind, "GEN")),
            ("ID", citation.keys[0]),
            ("TI", plain_text(record.title)),
            *(("AU", name_parts(author).inverted) for author in record.authors),
            ("PY", str(citation.year or "")),
            ("T2", citation.venue),
            ("PB", "arXiv" * (citation.kind == "preprint")),
            ("N1", citation.remark),
            ("DO", citation.doi),
            ("UR", citation.url.replace(";", "%3B")),
            *(("KW", keyword) for keyword in record.keywords),
            ("AB", record.abstract),
            ("U1", f"{stamp.FIELD} {citation.stamp}"),
        ]
        yield "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in lines if value) + "ER  - \r\n\r\n"

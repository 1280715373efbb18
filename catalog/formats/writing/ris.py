"""RIS, for EndNote, Zotero and screening tools."""

from collections.abc import Iterable, Iterator

from catalog.formats import stamp, work_types
from catalog.formats.details import iso_date
from catalog.formats.record import Record
from catalog.formats.writing.citation import citation_of, name_parts
from catalog.text.markup import plain_text


def write(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        citation = citation_of(record)
        at = citation.details
        work_type = work_types.WORK_TYPES.get(at.work_type, work_types.WORK_TYPES[work_types.OTHER])
        first_page, _, last_page = at.pages.partition("-") if at.pages.count("-") == 1 else (at.pages, "", "")
        is_by_school = at.work_type in (work_types.THESIS, work_types.REPORT)
        publisher = (is_by_school and at.institution) or at.publisher or at.institution
        lines = [
            ("TY", work_type.ris),
            ("ID", citation.keys[0]),
            ("TI", plain_text(record.title)),
            *(("AU", name_parts(author).inverted) for author in record.authors),
            ("AU", "et al." * citation.has_more_authors),
            *(("A3" if at.work_type == work_types.BOOK else "A2", name_parts(each).inverted) for each in at.editors),
            ("PY", str(citation.year or "")),
            ("DA", iso_date([at.year, at.month, at.day]).replace("-", "/") if at.month else ""),
            ("T2", at.container),
            ("T3", at.series),
            ("VL", at.volume),
            ("IS", at.issue),
            ("SP", first_page),
            ("EP", last_page),
            ("SE", at.chapter),
            ("ET", at.edition),
            ("M3", at.genre),
            ("PB", publisher or "arXiv" * (citation.kind == "preprint" and not at.container)),
            ("CY", at.address),
            ("SN", at.isbn),
            ("SN", at.issn),
            ("N1", citation.remark or at.note or at.howpublished),
            ("Y2", at.accessed.replace("-", "/")),
            ("DO", citation.doi),
            ("UR", citation.url.replace(";", "%3B")),
            *(("KW", keyword) for keyword in record.keywords),
            ("AB", record.abstract),
            ("U1", f"{stamp.FIELD} {citation.stamp}"),
        ]
        yield "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in lines if value) + "ER  - \r\n\r\n"

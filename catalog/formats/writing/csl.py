"""CSL-JSON, for pandoc and Zotero."""

import json
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from catalog.formats import stamp, work_types
from catalog.formats.details import date_parts
from catalog.formats.record import Author, Record
from catalog.formats.writing.citation import Citation, citation_of, name_parts
from catalog.text.markup import plain_text


def write(records: Iterable[Record]) -> Iterator[str]:
    yield "["
    separator = "\n"
    for citation in map(citation_of, records):
        item = _item(citation)
        for key in citation.keys:  # CSL knows no aliases, so each is a whole item
            yield separator + json.dumps({"id": key, "citation-key": key, **item}, ensure_ascii=False)
            separator = ",\n"
    yield "\n]\n"


def _item(citation: Citation) -> dict[str, Any]:
    record, at = citation.record, citation.details
    is_preprint = citation.kind == "preprint" and at.work_type == work_types.PREPRINT and not at.container
    is_in_issue = at.work_type.startswith("article-") or at.work_type == work_types.CONFERENCE_PAPER
    is_by_school = at.work_type in (work_types.THESIS, work_types.REPORT)
    issued = list(takewhile(bool, (citation.year, at.month, at.day)))
    item = {
        "type": work_types.from_csl(at.work_type) or work_types.PREPRINT,
        "title": plain_text(record.title),
        "author": [
            *map(_name, record.authors),
            *[{"literal": "others"}] * citation.has_more_authors,
        ],
        "editor": list(map(_name, at.editors)),
        "issued": issued and {"date-parts": [issued]},
        "container-title": at.container,
        "collection-title": at.series,
        "volume": at.volume,
        "issue": is_in_issue and at.issue,
        "page": at.pages,
        "chapter-number": at.chapter,
        "version" if at.work_type in (work_types.SOFTWARE, work_types.DATASET) else "edition": at.edition,
        "publisher": (is_by_school and at.institution) or at.publisher or at.institution or "arXiv" * is_preprint,
        "publisher-place": at.address,
        "number": (not is_in_issue and at.issue) or (is_preprint and citation.arxiv and f"arXiv:{citation.arxiv}"),
        "genre": citation.remark or at.genre,
        "medium": at.howpublished,
        "ISBN": at.isbn,
        "ISSN": at.issn,
        "note": at.note,
        "accessed": (accessed := date_parts(at.accessed)) and {"date-parts": [accessed]},
        "DOI": citation.doi,
        "URL": citation.url,
        "keyword": citation.keywords,
        "abstract": record.abstract,
        "custom": {stamp.FIELD: citation.stamp},
    }
    return {name: value for name, value in item.items() if value}


def _name(author: Author) -> dict[str, str]:
    parts = name_parts(author)
    return {name: part for name, part in parts._asdict().items() if part} if parts.given else {"literal": parts.family}

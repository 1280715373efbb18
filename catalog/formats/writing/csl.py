"""CSL-JSON, for pandoc and Zotero."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from catalog.formats import stamp
from catalog.formats.record import Author, Record
from catalog.formats.writing.citation import Citation, citation_of, name_parts
from catalog.text.markup import plain_text

_TYPES = {"conference": "paper-conference", "journal": "article-journal", "submission": "manuscript"}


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
    record, is_preprint = citation.record, citation.kind == "preprint"
    item = {
        "type": _TYPES.get(citation.kind, "article"),
        "title": plain_text(record.title),
        "author": list(map(_name, record.authors)),
        "issued": citation.year and {"date-parts": [[citation.year]]},
        "container-title": citation.venue,
        "publisher": is_preprint and "arXiv",
        "number": is_preprint and citation.arxiv and f"arXiv:{citation.arxiv}",
        "genre": citation.remark,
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

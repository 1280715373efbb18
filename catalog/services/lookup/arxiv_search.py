"""One page of the papers that match a query and were submitted between two moments."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from xml.etree.ElementTree import Element, tostring

from catalog.formats import xml_stream
from catalog.formats.record import BadFile, Refusal
from catalog.formats.source import Source
from catalog.formats.xml_stream import text
from catalog.services.lookup import requests
from catalog.services.lookup.requests import LookupFailed
from catalog.text import identifiers


class QueryRefused(LookupFailed):
    """Asking again will not help."""


@dataclass(frozen=True, slots=True)
class Entry:
    arxiv_id: str
    submitted_at: datetime  # its first version
    updated_at: datetime
    xml: str


@dataclass(frozen=True, slots=True)
class Page:
    total: int  # on all pages
    size: int  # with the entries that cannot be read
    entries: list[Entry]


def page_of(query: str, first: datetime, last: datetime, start: int, size: int) -> Page | None:
    """The newest first. None for an answer that is blank or cut off, as arXiv's are at times. Raises LookupFailed.

    `submittedDate` is the only filter by date that the manual has, and counts minutes in UTC.
    """
    dates = " TO ".join(f"{moment.astimezone(UTC):%Y%m%d%H%M}" for moment in (first, last))
    asked = {"search_query": f"({query}) AND submittedDate:[{dates}]", "start": start, "max_results": size}
    status, content = requests.answer(
        requests.ARXIV, "", asked | {"sortBy": "submittedDate", "sortOrder": "descending"}
    )
    source = Source.of_bytes("arXiv", content)
    try:
        is_feed = xml_stream.root_name(source) == "feed"
        found = list(xml_stream.elements(source, "entry|totalResults")) if is_feed else []
    except BadFile:
        if status == 200:
            return None
        is_feed, found = False, []
    elements = [each.element for each in found if not isinstance(each, Refusal)]
    if errors := [text(each, "summary")[:300] for each in elements if "/api/errors" in text(each, "id")]:
        kind = QueryRefused if status == 400 else LookupFailed
        raise kind(f"arXiv answered with an error: {errors[0].rstrip('.')}.")
    if status == 400:
        raise QueryRefused("arXiv refuses this query (HTTP 400).")
    if status != 200 or (content.strip() and not is_feed):
        raise LookupFailed(f"What came back from arXiv's address is not its API's answer (HTTP {status}).")
    totals = [text(each) for each in elements if each.tag == "totalResults"]
    if not (totals and re.fullmatch(r"[0-9]{1,9}", totals[0])):
        return None
    entries = (_entry(each, last) for each in elements if each.tag == "entry")
    return Page(int(totals[0]), len(found) - len(totals), list(filter(None, entries)))


def feed_of(entries: list[Entry]) -> bytes:
    """A file to import."""
    lines = ['<feed xmlns:arxiv="http://arxiv.org/schemas/atom">', *(entry.xml for entry in entries), "</feed>"]
    return "\n".join(lines).encode("utf-8-sig")


def _entry(element: Element, if_undated: datetime) -> Entry | None:
    if not (arxiv_id := identifiers.normalise("arxiv", text(element, "id"))):
        return None
    submitted_at = _moment(text(element, "published")) or if_undated
    updated_at = _moment(text(element, "updated")) or submitted_at
    return Entry(arxiv_id, submitted_at, updated_at, tostring(element, encoding="unicode"))


def _moment(written: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(written)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return None

"""The replies of DBLP's search for publications."""

import html
import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

from catalog.formats import appearances, authors, work_types
from catalog.formats.dblp_xml import notices_of_volumes
from catalog.formats.json_dialects.parts import Dialect, Json, part, parts, prose, text, texts
from catalog.formats.record import Author, Item, Record, attempt
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers

_TYPES = {
    "Journal Articles": work_types.JOURNAL_ARTICLE,
    "Conference and Workshop Papers": work_types.CONFERENCE_PAPER,
    "Parts in Books or Collections": work_types.CHAPTER,
    "Books and Theses": work_types.BOOK,
    "Reference Works": "entry-encyclopedia",
    "Data and Artifacts": work_types.DATASET,
}
_USED_KEYS = frozenset(
    {"title", "authors", "venue", "year", "type", "volume", "number", "pages", "publisher", "school", "doi", "ee"}
)


class Dblp(Dialect):
    volumes = 0

    def recognises(self, value: Json) -> bool:
        is_hit = "title" in part(value.get("info")) and not value.keys().isdisjoint(("@id", "@score"))
        return (
            is_hit or "@total" in part(part(value.get("result")).get("hits")) or bool(_hits(value)) or _is_info(value)
        )

    def read(self, value: Json, place: str) -> Iterator[Item]:
        for number, info in enumerate(_infos(value), 1):
            if _is_volume(info):
                self.volumes += 1
            else:
                yield attempt(f"hit {number}" if "result" in value else place, self.record, info)

    def finish(self) -> Iterator[Item]:
        return notices_of_volumes(self.volumes)

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        for info in filterfalse(_is_volume, _infos(value)):
            unused.add(key for key, item in info.items() if item and key not in _USED_KEYS)

    def record(self, value: Json) -> Record:
        venues = [html.unescape(venue) for venue in texts(_listed(value.get("venue")))]
        listing = appearances.listing(text(venues), appearances.year(value.get("year")))
        names = list(map(_author, _listed(part(value.get("authors")).get("author"))))
        kind, volume = text(value.get("type")), text(value.get("volume"))
        is_preprint = listing.venue == appearances.PREPRINT_SERVER
        if not is_preprint:
            is_thesis = text(value.get("key")).startswith("phd/")
            listing = appearances.detailed(
                listing,
                work_type=work_types.THESIS if is_thesis else _TYPES.get(kind, ""),
                series=text(venues[1:]),
                volume=volume,
                issue=text(value.get("number")),
                pages=text(value.get("pages")),
                publisher=html.unescape(text(value.get("publisher"))),
                institution=html.unescape(text(value.get("school"))),
            )
        return Record(
            title=html.unescape(prose(value, "title")).strip().removesuffix("."),
            authors=names,
            listings=[listing],
            identifiers=[("doi", text(value.get("doi"))), *identifiers.arxiv_in(f"CoRR {volume}" * is_preprint)],
            links=[html.unescape(link) for link in texts(_listed(value.get("ee")))],
        )


def _is_info(value: Json) -> bool:
    """A hit's content, which scripts save by itself."""
    return "title" in value and "key" in value and ("author" in part(value.get("authors")) or _is_volume(value))


def _is_volume(info: Json) -> bool:
    return info.get("type") == "Editorship"


def _infos(value: Json) -> list[Json]:
    return [part(hit.get("info")) or hit for hit in (_hits(value) if "result" in value else [value])]


def _hits(value: Json) -> list[Json]:
    return parts(_listed(part(part(value.get("result")).get("hits")).get("hit")))


def _listed(value: Any) -> list[Any]:
    """DBLP leaves out the list around one value."""
    return value if isinstance(value, list) else [value] if value else []


def _author(value: Any) -> Author:
    name = html.unescape(text(part(value).get("text") or value))
    return authors.author(re.sub(r"\s\d{4}$", "", name), given_first=True)  # the number tells namesakes apart

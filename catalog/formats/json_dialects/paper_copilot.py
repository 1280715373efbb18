"""Paper Copilot's lists. Only a file's name, such as iclr2024.json, gives the venue and year."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath

from msgspec.structs import replace

from catalog.formats import appearances, authors
from catalog.formats.json_dialects.parts import Dialect, Json, keys, prose, text, texts
from catalog.formats.record import AppearanceEntry, Item, Notice, Record

_FILE_NAME = re.compile(r"(\d?[a-z]{2,12})[ _-]?((?:19|20)\d\d)(?!\d)", re.IGNORECASE)
_OWN_KEYS = frozenset({"track", "status", "site", "github", "project"})
# Where a venue has no orals and posters, the status names the track that took the paper.
_ACCEPTING_TRACK = re.compile(r"long|short|main|technical|findings|industry|demo|journal|award|top|notable", re.I)


class PaperCopilot(Dialect):
    used_keys = keys(
        "title abstract author status venue year rating recommendation doi arxiv site pdf project openreview github "
        "keywords"
    )
    lacks_edition = False

    def recognises(self, value: Json) -> bool:
        return "title" in value and "authors" not in value and len(_OWN_KEYS & value.keys()) > 1

    def record(self, value: Json) -> Record:
        return Record(
            title=prose(value, "title"),
            abstract=prose(value, "abstract"),
            authors=authors.authors(_once(text(value.get("author"))), given_first=True),
            listings=[self._listing(value)],
            identifiers=[(scheme, text(value[scheme])) for scheme in ("doi", "arxiv") if value.get(scheme)],
            links=[text(value[key]) for key in ("site", "pdf", "project", "openreview") if value.get(key)],
            code_links=texts(value.get("github")),
            keywords=texts(value.get("keywords")),
        )

    def finish(self) -> Iterator[Item]:
        if self.lacks_edition:
            lack = "its name gives no venue and year, as iclr2024.json would"
            yield Notice("", f"{lack}; --venue and --year give them", f"{lack}; type them under “Venue” and “Year”")

    def _listing(self, value: Json) -> AppearanceEntry:
        status = text(value.get("status"))
        if not appearances.decision(status) and _ACCEPTING_TRACK.search(status):
            status = "accepted"
        venue, year = self._edition
        found = appearances.listing(
            text(value.get("venue")) or venue, appearances.year(value.get("year")) or year, status
        )
        self.lacks_edition |= not found.venue
        rating = text(value.get("rating") or value.get("recommendation"))
        return replace(found, review_scores=appearances.scores(rating)) if rating else found

    @cached_property
    def _edition(self) -> tuple[str, int | None]:
        found = _FILE_NAME.match(PurePath(self.source.name).name)
        return (found[1].upper(), int(found[2])) if found else ("", None)


def _once(printed: str) -> str:
    """ICRA's and IROS's lists run through their authors twice."""
    names = [name.strip() for name in printed.split(";")]
    half = names[: len(names) // 2]
    return ";".join(half) if half * 2 == names else printed

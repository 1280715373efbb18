"""What conference sites serve: MiniConf's papers.json, and the programme in orals-posters.json."""

import re

from catalog.formats import appearances
from catalog.formats.json_dialects.openreview import edition
from catalog.formats.json_dialects.parts import Dialect, Json, keys, part, people, prose, text, texts
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import AppearanceEntry, Record
from catalog.formats.unused import UnusedFields
from catalog.text.markup import is_web_address

_USED_OF_CONTENT = keys("title abstract authors share_url pdf_url url keywords year proceedings")


class MiniConf(Dialect):
    used_keys = keys("content")

    def recognises(self, value: Json) -> bool:
        return "title" in part(value.get("content"))

    def record(self, value: Json) -> Record:
        content = value["content"]
        proceedings = text(content.get("proceedings")).strip()  # their name, or the paper's page in them
        name, link = ("", proceedings) if is_web_address(proceedings) else (proceedings, "")
        return Record(
            title=prose(content, "title"),
            abstract=prose(content, "abstract"),
            authors=people(content.get("authors"), "name", given_first=True),
            listings=[appearances.listing(name, appearances.year_in(content.get("year")))],
            links=[*(text(content.get(key)) for key in ("share_url", "pdf_url", "url")), link],
            keywords=texts(content.get("keywords"), ";|"),
        )

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        unused.add_filled(value["content"], _USED_OF_CONTENT, "content.")
        super().name_unused(value, unused)


class Programme(Dialect):
    """One object an event, so an oral stands there again as a poster."""

    used_keys = keys(
        "name abstract authors keywords decision eventtype sourceurl virtualsite_url starttime paper_url paper_pdf_url"
    )

    def recognises(self, value: Json) -> bool:
        return "name" in value and not value.keys().isdisjoint(("eventtype", "event_type", "virtualsite_url"))

    def record(self, value: Json) -> Record:
        found = edition(text(value.get("sourceurl")).partition("group?id=")[2])
        in_address = re.search(r"/virtual/((?:19|20)\d\d)/", text(value.get("virtualsite_url")))
        year = int(in_address[1]) if in_address else found.year or appearances.year_in(value.get("starttime"))
        decision = appearances.decision(f"{text(value.get('decision'))} {text(value.get('eventtype'))}")
        links = [text(value.get(key)) for key in ("paper_url", "paper_pdf_url")]
        record = Record(
            title=prose(value, "name"),
            abstract=prose(value, "abstract"),
            authors=people(value.get("authors"), "fullname", "name", given_first=True),
            listings=[AppearanceEntry(found.venue, year, decision)],
            links=[link for link in links if not re.search(r"id=\d{4}-Oral", link)],  # made up by the site
            keywords=texts(value.get("keywords")),
        )
        return cleaned(record)

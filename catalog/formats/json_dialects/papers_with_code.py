"""The dumps of Papers with Code, except for its evaluation tables."""

import re
from collections.abc import Iterator

from catalog.formats import appearances
from catalog.formats.json_dialects.parts import Dialect, Json, keys, people, prose, text
from catalog.formats.record import Item, Notice, Record


class PapersWithAbstracts(Dialect):
    """Their tasks and methods are left out: the dump's are full of spam."""

    used_keys = keys(
        "title abstract authors proceeding date arxiv_id openreview_id paper_url url_abs url_pdf conference_url_abs"
    )

    def recognises(self, value: Json) -> bool:
        return "url_abs" in value and "title" in value

    def record(self, value: Json) -> Record:
        # Its month.
        proceedings = appearances.listing(re.sub(r"(?<=\d{4}) \d{1,2}$", "", text(value.get("proceeding"))))
        year = proceedings.year or appearances.year_in(value.get("date"))
        venue = proceedings.venue or (appearances.PREPRINT_SERVER if value.get("arxiv_id") else "")
        return Record(
            title=prose(value, "title"),
            abstract=prose(value, "abstract"),
            authors=people(value.get("authors"), "name", given_first=True),
            listings=[appearances.listing(venue, year)],
            identifiers=[(scheme, text(value.get(f"{scheme}_id"))) for scheme in ("arxiv", "openreview")],
            links=[text(value.get(key)) for key in ("paper_url", "url_abs", "url_pdf", "conference_url_abs")],
        )


class CodeLinks(Dialect):
    """One object a repository."""

    used_keys = keys("paper_title paper_arxiv_id paper_url paper_url_abs paper_url_pdf repo_url")

    def recognises(self, value: Json) -> bool:
        return "repo_url" in value and "paper_title" in value

    def record(self, value: Json) -> Record:
        return Record(
            title=prose(value, "paper_title"),
            identifiers=[("arxiv", text(value.get("paper_arxiv_id")))],
            links=[text(value.get(key)) for key in ("paper_url", "paper_url_abs", "paper_url_pdf")],
            code_links=[text(value.get("repo_url"))],
        )


class NameLists(Dialect):
    """datasets.json and methods.json, which point to papers but describe none."""

    count = 0

    def recognises(self, value: Json) -> bool:
        return {"name", "full_name", "paper"} <= value.keys()

    def read(self, value: Json, place: str) -> Iterator[Item]:
        self.count += 1
        return iter(())

    def finish(self) -> Iterator[Item]:
        if self.count:
            yield Notice("", f"it lists data sets or methods ({self.count:,}), which are no papers and were left out")

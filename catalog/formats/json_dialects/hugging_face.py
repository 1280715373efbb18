"""Hugging Face's papers: the daily list, the results of a search, and a single paper."""

from catalog.formats import appearances
from catalog.formats.json_dialects.parts import Dialect, Json, part, people, prose, text, texts
from catalog.formats.record import Record
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers

_OWN_KEYS = frozenset({"publishedAt", "upvotes", "ai_summary", "published_at"})
_USED_KEYS = frozenset(
    {
        "paper",
        "id",
        "title",
        "summary",
        "abstract",
        "authors",
        "publishedAt",
        "published_at",
        "projectPage",
        "githubRepo",
    }
)


class HuggingFace(Dialect):
    def recognises(self, value: Json) -> bool:
        paper = part(value.get("paper")) or value
        is_of_site = not _OWN_KEYS.isdisjoint(paper.keys() | value.keys())
        return is_of_site and "title" in paper and bool(identifiers.normalise("arxiv", text(paper.get("id"))))

    def name_unused(self, value: Json, unused: UnusedFields) -> None:
        unused.add(key for key, item in (value | part(value.get("paper"))).items() if item and key not in _USED_KEYS)

    def record(self, value: Json) -> Record:
        # An entry of the daily list repeats a part of its paper, and has the day on which it was listed.
        paper = value | part(value.get("paper"))
        year = appearances.year_in(paper.get("publishedAt") or paper.get("published_at"))
        return Record(
            title=prose(paper, "title"),
            abstract=" ".join((prose(paper, "summary") or prose(paper, "abstract")).split()),  # wrapped, as on arXiv
            authors=people(paper.get("authors"), "name", given_first=True),
            listings=[appearances.listing(appearances.PREPRINT_SERVER, year)],
            identifiers=[("arxiv", text(paper.get("id")))],
            links=texts([paper.get("projectPage")]),
            code_links=texts([paper.get("githubRepo")]),
        )

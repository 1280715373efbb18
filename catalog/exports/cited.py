"""The paper of a row in a table."""

from collections.abc import Iterable
from typing import NamedTuple

from catalog.formats.writing.tables import Cell, Cite, Marked, Value
from catalog.index.ids import among
from catalog.models import Paper
from catalog.queries.papers.citation_keys import keys_of
from catalog.services.papers.citing import give_keys

HEADERS = ("paper_id", "citation_key", "paper", "venue", "year")


class CitedPaper(NamedTuple):
    key: str
    public_id: str
    title: str
    plain_title: str
    is_untitled: bool
    venue: str | None
    year: int | None

    @property
    def label(self) -> str:
        return f"{self.plain_title} (provisional title)" if self.is_untitled else self.plain_title

    @property
    def appearance(self) -> str:
        return " ".join(str(part) for part in (self.venue, self.year) if part)

    @property
    def values(self) -> list[Value]:
        """Under HEADERS."""
        return [self.public_id, self.key, self.label, self.venue, self.year]

    @property
    def cell(self) -> Cell:
        return [self.label if self.is_untitled else Marked(self.title), Cite(self.key)]


def cited_papers(paper_ids: Iterable[int]) -> dict[int, CitedPaper]:
    """By id. Each has its citation key from here on."""
    ids = sorted(set(paper_ids))
    give_keys(ids)
    fields = ("pk", "public_id", "title", "plain_title", "title_is_provisional", "venue__name", "year")
    papers = {pk: values for pk, *values in Paper.objects.filter(pk__in=among(ids)).values_list(*fields)}
    keys = keys_of({pk: str(values[0]) for pk, values in papers.items()})
    return {pk: CitedPaper._make([keys[pk][0], *values]) for pk, values in papers.items() if pk in keys}

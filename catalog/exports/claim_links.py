"""The links between claims, one a row with both its claims."""

from collections.abc import Iterator
from typing import NamedTuple

from catalog.batching import batches
from catalog.exports import cited, wording
from catalog.formats.curation import ClaimEntry
from catalog.formats.writing.tables import Cell, Heading, LineBreak, PrintedRow, PrintedTable, Sheet, Value
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim, ClaimLink
from catalog.queries.filtering.export_filters import LinkFilter
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.papers.prefetching import in_order

_BATCH_SIZE = 500
_OF_AN_END = ("claim_id", "claim", "status", "source", *cited.HEADERS)
_HEADERS = (
    *("link_id", "relation", "reason", "author", "created_at"),
    *(f"{end}_{name}" for end in ("first", "second") for name in _OF_AN_END),
)

ChosenLinks = dict[int, list[int]]  # by the id of each link, those of its papers


class _End(NamedTuple):
    claim: ClaimEntry
    paper: cited.CitedPaper

    @property
    def values(self) -> list[Value]:
        return [self.claim.id, self.claim.quote, self.claim.status, wording.source(self.claim), *self.paper.values]

    @property
    def cell(self) -> Cell:
        return [*self.paper.cell, LineBreak(), wording.words(self.claim), *wording.caveats(self.claim)]


def chosen(filterset: LinkFilter) -> ChosenLinks:
    links, papers = ClaimLink.objects.all(), set(filterset.paper_ids)
    if relation := filterset.chosen.get("relation"):
        links = links.filter(relation=relation)
    rows = links.values_list("pk", "first__paper", "second__paper")
    return {pk: ends for pk, *ends in rows if not papers.isdisjoint(ends)}


def papers_of(links: ChosenLinks) -> list[int]:
    return sorted(set[int]().union(*links.values()))


def sheet(links: ChosenLinks) -> Sheet:
    rows = (
        [
            *(link.pk, link.relation, link.reason, link.author.username, wording.moment(link.created_at)),
            *first.values,
            *second.values,
        ]
        for link, first, second in _links(links)
    )
    return Sheet("Links", _HEADERS, rows)


def tables(links: ChosenLinks) -> list[PrintedTable]:
    headings = [Heading(["Claim"], 4), Heading(["Relation"], 2), Heading(["Other claim"], 4), Heading(["Reason"], 3)]
    rows = (
        PrintedRow(
            [first.cell, [link.relation], second.cell, [f"{link.reason} ({link.author.username})"]],
            [str(first.claim.id), str(second.claim.id)],
        )
        for link, first, second in _links(links)
    )
    return [PrintedTable("Claims that support or contradict each other.", headings, rows)]


def _links(ids: ChosenLinks) -> Iterator[tuple[ClaimLink, _End, _End]]:
    for batch in batches(ids, _BATCH_SIZE):
        with read_snapshot():
            links = in_order(ClaimLink.objects.select_related("author"), batch)
            claims = Claim.objects.filter(pk__in=among(pk for link in links for pk in (link.first_id, link.second_id)))
            found = claim_entries(claims, with_evidence=False)
        papers = cited.cited_papers(each.paper for each in found.values())
        ends = {pk: _End(each.entry, papers[each.paper]) for pk, each in found.items() if each.paper in papers}
        for link in links:
            if link.first_id in ends and link.second_id in ends:
                yield link, ends[link.first_id], ends[link.second_id]

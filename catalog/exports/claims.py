"""A list of claims, one a row."""

from collections.abc import Iterator

from catalog.batching import batches
from catalog.exports import cited, wording
from catalog.exports.wording import listed
from catalog.formats.curation import ClaimEntry
from catalog.formats.writing.tables import Heading, PrintedRow, PrintedTable, Sheet, Value
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim
from catalog.queries.filtering.filtersets import ClaimFilter
from catalog.queries.papers.claim_entries import claim_entries

_BATCH_SIZE = 3000
_HEADERS = (
    *("claim_id", "claim", "kind", "status", "decided_by", "results", "benchmarks", "compared_with", "source"),
    *cited.HEADERS,
)


def sheet(filterset: ClaimFilter) -> Sheet:
    return Sheet("Claims", _HEADERS, (_values(claim, paper) for claim, paper in _claims(filterset)))


def tables(filterset: ClaimFilter) -> list[PrintedTable]:
    headings = [Heading(["Paper"], 3), Heading(["Numbers"], 2), Heading(["Claim"], 5)]
    return [
        PrintedTable("What the papers claim.", headings, (_row(claim, paper) for claim, paper in _claims(filterset)))
    ]


def _claims(filterset: ClaimFilter) -> Iterator[tuple[ClaimEntry, cited.CitedPaper]]:
    for batch in batches(filterset.ordered, _BATCH_SIZE):
        with read_snapshot():
            found = claim_entries(Claim.objects.filter(pk__in=among(batch)).order_by())
        papers = cited.cited_papers(each.paper for each in found.values())
        for each in filter(None, map(found.get, batch)):
            if each.paper in papers:
                yield each.entry, papers[each.paper]


def _values(claim: ClaimEntry, paper: cited.CitedPaper) -> list[Value]:
    return [
        *(claim.id, claim.quote, claim.kind, claim.status, claim.decided_by),
        wording.results_in_words(claim),
        listed(claim.benchmarks),
        listed(map(wording.comparison_in_words, claim.compared_with)),
        wording.source(claim),
        *paper.values,
    ]


def _row(claim: ClaimEntry, paper: cited.CitedPaper) -> PrintedRow:
    numbers = wording.results_in_words(claim)
    return PrintedRow([paper.cell, [numbers], [wording.words(claim), *wording.caveats(claim)]], [str(claim.id)])

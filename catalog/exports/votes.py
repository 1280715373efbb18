"""The votes of surveys: in a sheet one a row, and in print one paper a row. No vote that is still blind is read."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Prefetch

from catalog.batching import batches
from catalog.exports import cited, wording
from catalog.formats.writing.tables import Heading, PrintedRow, PrintedTable, Sheet, Value
from catalog.index.journal import read_snapshot
from catalog.models import Candidate, Vote
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.papers.prefetching import in_order
from catalog.queries.review.screening import candidates_in_sight

_BATCH_SIZE = 500
_HEADERS = (
    *("survey", "reviewer", "vote", "reason", "blind_vote", "outcome", "outcome_reason", "settled_by"),
    *cited.HEADERS,
)

ChosenCandidates = dict[int, int]  # by the id of each, that of its paper


def chosen(filterset: PaperFilter) -> ChosenCandidates:
    """`survey` chooses the surveys, and not only their papers, which may be in others too."""
    papers, candidates = set(filterset.paper_ids), candidates_in_sight().order_by("survey", "paper", "pk")
    named = {option.slug for option in filterset.chosen.get("survey", ())}
    rows = list(candidates.values_list("pk", "paper", "survey__slug", "outcome"))
    wanted = {
        (paper, survey)
        for _, paper, survey, outcome in rows
        if paper in papers and (not named or named & {survey, f"{survey}:{outcome}"})
    }
    return {pk: paper for pk, paper, survey, _ in rows if (paper, survey) in wanted}


def papers_of(candidates: ChosenCandidates) -> list[int]:
    return sorted(set(candidates.values()))


def sheet(candidates: ChosenCandidates) -> Sheet:
    rows = (_values(vote, each, paper) for each, paper in _candidates(candidates) for vote in each.votes.all())
    return Sheet("Votes", _HEADERS, rows)


def tables(candidates: ChosenCandidates) -> Iterator[PrintedTable]:
    headings = [Heading(["Paper"], 5), Heading(["Votes"], 4), Heading(["Outcome"], 3)]
    for survey, rows in groupby(_candidates(candidates), lambda row: row[0].survey):
        yield PrintedTable(f"The votes in “{survey}”.", headings, [_row(*row) for row in rows])


def _candidates(ids: ChosenCandidates) -> Iterator[tuple[Candidate, cited.CitedPaper]]:
    """A vote may be taken back during a download, so each batch asks again what is in sight."""
    with_votes = Prefetch("votes", Vote.objects.select_related("reviewer"))
    in_sight = candidates_in_sight().select_related("survey", "settled_by").prefetch_related(with_votes)
    for batch in batches(ids, _BATCH_SIZE):
        with read_snapshot():
            candidates = in_order(in_sight, batch)
        papers = cited.cited_papers(each.paper_id for each in candidates)
        yield from ((each, papers[each.paper_id]) for each in candidates if each.paper_id in papers)


def _values(vote: Vote, candidate: Candidate, paper: cited.CitedPaper) -> list[Value]:
    return [
        *(candidate.survey.name, vote.reviewer.username, vote.decision, vote.reason),
        *(vote.blind_decision or vote.decision, candidate.outcome, candidate.reason),
        candidate.settled_by.username if candidate.settled_by else None,
        *paper.values,
    ]


def _row(candidate: Candidate, paper: cited.CitedPaper) -> PrintedRow:
    votes = (
        _with(
            f"{vote.reviewer.username}: {vote.decision}",
            vote.reason,
            vote.blind_decision and f"at first {vote.blind_decision}",
        )
        for vote in candidate.votes.all()
    )
    settled = f"settled by {candidate.settled_by.username}" if candidate.settled_by else ""
    return PrintedRow([paper.cell, [wording.listed(votes)], [_with(candidate.outcome, candidate.reason, settled)]])


def _with(words: str, *remarks: str) -> str:
    told = ", ".join(filter(None, remarks))
    return f"{words} ({told})" if told else words

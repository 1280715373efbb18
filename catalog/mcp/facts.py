"""Papers, claims, notes and cells as an answer shows them: each with its source, its link and whether it is checked."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import Q
from django.urls import reverse

from catalog.exports import wording
from catalog.index.facet_index import current_facet_index
from catalog.index.ids import among
from catalog.mcp.answers import Answer, if_true, link, shortened
from catalog.models import LIVE, Annotation, Claim, ClaimLink, Decision, Paper, PaperTable, Status
from catalog.models.tables import cell_url
from catalog.queries.papers import prefetching
from catalog.queries.papers.claim_entries import claim_entries
from catalog.queries.review.printed_table import PrintedTable

NOTE_LENGTH = 600
_LABEL_LENGTH = 120
_MOST_LINKS = 5  # of one claim


def papers(ids: Iterable[int]) -> dict[int, Answer]:
    """By id, in the order given."""
    found = prefetching.in_order(Paper.objects.select_related("venue"), list(dict.fromkeys(ids)))
    failures = _failures("paper", [paper.pk for paper in found])
    return {
        paper.pk: {
            "id": paper.public_id,
            "title": paper.plain_title,
            "title_is_provisional": if_true(paper.title_is_provisional),
            "by": _first_author(paper),
            "venue": paper.venue and paper.venue.name,
            "year": paper.year,
            "decision": paper.decision if paper.decision in (Decision.REJECTED, Decision.WITHDRAWN) else None,
            "failed_to_reproduce": failures.get(paper.pk),
            "url": link(paper.get_absolute_url()),
        }
        for paper in found
    }


def _first_author(paper: Paper) -> str:
    has_others = len(paper.authors) > 1 or paper.has_more_authors
    return paper.authors[0]["name"] + " et al." * has_others if paper.authors else ""


def _failures(field: str, ids: Sequence[int]) -> Counter[int]:
    """How many of the team's notes say "failed to reproduce", by paper or claim."""
    failed = Annotation.seen_by(None).filter(kind=Annotation.Kind.NOT_REPRODUCED, **{f"{field}__in": among(ids)})
    return Counter(failed.values_list(field, flat=True))


class Sources:
    """Gives the facts of one answer, and keeps track of their papers, which the answer then lists once."""

    def __init__(self) -> None:
        self._papers: dict[int, Answer] = {}
        self._tables: dict[int, PrintedTable | None] = {}

    def paper_id(self, pk: int) -> str | None:
        if pk not in self._papers:
            self._papers |= papers([pk])
        return self._papers.get(pk, {}).get("id")

    @property
    def papers(self) -> list[Answer]:
        return list(self._papers.values())

    def claims(self, ids: Sequence[int], with_paper: bool = True) -> dict[int, Answer]:
        """By id, in the order given."""
        stored, methods = claim_entries(Claim.objects.filter(pk__in=among(ids))), current_facet_index().names["method"]
        failures, links = _failures("claim", ids), _links(ids)
        if with_paper:
            self._papers |= papers(stored[pk].paper for pk in ids if pk in stored)
        shown = {}
        for pk in filter(stored.__contains__, ids):
            claim, paper, earlier_text, _ = stored[pk]
            shown[pk] = {
                "id": claim.id,
                "paper": self.paper_id(paper) if with_paper else None,
                "kind": claim.kind,
                "quote": wording.words(claim),
                "source": wording.source(claim) + " (an earlier version)" * bool(earlier_text),
                "results": [wording.result_in_words(result, claim=claim) for result in claim.results],
                "compared_with": [
                    {"method": str(methods.named(each.slug or "") or each.method), "outcome": each.outcome}
                    for each in claim.compared_with
                ],
                "checked": claim.status == Status.CONFIRMED,
                "rejected": if_true(claim.status == Status.REJECTED),
                "failed_to_reproduce": failures.get(pk),
                "links": links.get(pk, [])[:_MOST_LINKS],
                "more_links": len(links.get(pk, [])[_MOST_LINKS:]) or None,
                "url": link(reverse("claim", args=[claim.id])),
            }
        return shown

    def cell(self, table: int, row: int, column: int) -> Answer:
        """Its row and column go by their printed labels, or else by their places, from 1."""
        if table not in self._tables:
            stored = PaperTable.objects.filter(pk=table).first()
            self._tables[table] = PrintedTable(stored) if stored else None
        if not (printed := self._tables[table]):
            return {}
        return {
            "row": shortened(" / ".join(printed.labels_beside(row)), _LABEL_LENGTH) or row + 1,
            "column": shortened(" / ".join(printed.labels_above(row, column)), _LABEL_LENGTH) or column + 1,
            "url": link(cell_url(printed.table.public_id, row, column)),
        }

    def notes(self, ids: Sequence[int], with_paper: bool = True, length: int = NOTE_LENGTH) -> list[Answer]:
        seen = Annotation.seen_by(None).select_related("author", "claim", "table", "paper").defer("table__cells")
        return [
            {
                "id": note.pk,
                "paper": self.paper_id(note.paper_id) if with_paper else None,
                "author": note.author.username,
                "date": note.created_at.date().isoformat(),
                "kind": note.kind,
                "body": shortened(note.body, length),
                "is_shortened": if_true(len(note.body) > length),
                "rating": note.rating,
                "claim": note.claim and note.claim.public_id,
                "quote": shortened(note.quote, length),
                "place": note.place_name,
                "reply_to": note.reply_to_id,
                "resolved": if_true(note.resolved_by_id),
                "url": link(note.get_absolute_url()),
            }
            for note in prefetching.in_order(seen, ids)
        ]


def _links(claim_ids: Sequence[int]) -> dict[int, list[Answer]]:
    """The claims that a member has linked with each of these, those that contradict first."""
    stored = ClaimLink.objects.filter(Q(first__in=among(claim_ids)) | Q(second__in=among(claim_ids)))
    links: dict[int, list[Answer]] = {}
    for each in stored.select_related("first__paper", "second__paper", "author").order_by("relation", "pk"):
        for own, other in ((each.first, each.second), (each.second, each.first)):
            if other.status in LIVE:
                links.setdefault(own.pk, []).append(
                    {
                        "relation": each.relation,
                        "says": each.author.username,
                        "reason": shortened(each.reason, NOTE_LENGTH),
                        "paper": other.paper.public_id,
                        "title": other.paper.plain_title,
                        "quote": other.marked_quote,
                        "checked": other.status == Status.CONFIRMED,
                        "url": link(other.get_absolute_url()),
                    }
                )
    return links

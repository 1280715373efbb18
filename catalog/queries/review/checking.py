"""The queue of suggestions that wait for a person."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from catalog.index.facet_specs import FACETS
from catalog.index.ids import Array
from catalog.models import Claim, Paper, PaperBenchmark, PaperMethod, PaperTopic, Status
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.queries.filtering.selection import ClaimSelection, Ordered
from catalog.queries.papers import prefetching

KINDS: dict[str, Any] = {"claim": Claim, "benchmark": PaperBenchmark, "method": PaperMethod, "topic": PaperTopic}


@dataclass(frozen=True, slots=True)
class QueueItem:
    kind: str
    row: Any

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.row.pk}"

    @property
    def stamp(self) -> str:
        """Changes when the row does."""
        return f"{self.key}-{self.row.version}"

    @property
    def waits(self) -> bool:
        return self.row.status == Status.SUGGESTED


class ReviewQueue:
    """The papers of a list of papers or claims that have something to check, in the list's order."""

    def __init__(self, filterset: CatalogFilter) -> None:
        self.filterset = filterset
        selection = filterset.selection
        if isinstance(selection, ClaimSelection):
            suggested = selection.table.having("status", [FACETS["status"].choices.index(Status.SUGGESTED)])
            self._rows = np.flatnonzero(selection.mask & suggested)
        else:
            self._rows = np.flatnonzero(selection.mask & selection.table.having("undecided", [1]))
        self._parent = selection.table.parent

    def __len__(self) -> int:
        return len(np.unique(self._parent[self._rows]))

    def first(self) -> int | None:
        return next((int(self._parent[pk]) for pk in self._ordered(self._rows)[:1]), None)

    def after(self, paper: Paper) -> int | None:
        """The paper keeps its place though it has left the queue. After the last come those that were skipped."""
        own = np.flatnonzero(self._parent == paper.pk)
        is_waiting = self._parent[self._rows] == paper.pk
        rows = np.union1d(self._rows, own[:0] if is_waiting.any() else own)
        papers = list(dict.fromkeys(self._parent[self._ordered(rows)[:]].tolist()))
        at = papers.index(paper.pk) if paper.pk in papers else -1
        return next((pk for pk in (*papers[at + 1 :], *papers) if pk != paper.pk), None)

    def _ordered(self, rows: Array) -> Sequence[int]:
        return Ordered(rows, self.filterset.ordered.keys) if len(rows) else []


def items_of(paper: Paper, in_hand: str = "") -> list[QueueItem]:
    """Decided ones too, in an order that no decision changes.

    A benchmark that only tables name is checked with them, and is here only while its key is `in_hand`.
    """
    items = [
        QueueItem("claim", claim) for claim in prefetching.with_evidence(paper.claims.select_related("decided_by"))
    ]
    for kind, model in list(KINDS.items())[1:]:
        links = model.objects.filter(paper=paper).select_related(kind, "decided_by").order_by("pk")
        items += [QueueItem(kind, link) for link in links]
    return [item for item in items if item.row.extractor != TABLE_EXTRACTOR or item.key == in_hand]

"""The catalog as arrays, at one moment. Each process keeps its own, and brings it up to date on every request."""

import threading
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.index import journal
from catalog.index.facet_specs import INDEXED_NAMES
from catalog.index.ids import Array, mask_of
from catalog.index.journal import PAPER, TABLES, TEAM, VOCABULARY
from catalog.index.loading import Loader
from catalog.index.metrics import Metrics
from catalog.index.name_table import Names
from catalog.index.table import Table
from catalog.models import Paper


@dataclass(frozen=True)
class FacetIndex:
    position: journal.Position | None = None
    papers: Table = field(default_factory=Table)
    claims: Table = field(default_factory=Table)
    results: Table = field(default_factory=Table)
    names: dict[str, Names] = field(default_factory=dict)
    metrics: Metrics = field(default_factory=Metrics)
    # For catalog.queries.filtering.team_index, by the id of a viewer. It is emptied when anything of the team's is
    # written.
    by_viewer: dict[int | None, Any] = field(default_factory=dict)

    @cached_property
    def awaiting_extraction(self) -> int:
        return int(np.count_nonzero(self.papers.columns["awaits_extraction"]))

    @cached_property
    def title_ranks(self) -> Array:
        """By the id of a paper."""
        ids = np.fromiter(Paper.objects.order_by("title_key", "pk").values_list("pk", flat=True), np.int64)
        ids = ids[ids < self.papers.size]
        ranks = np.zeros(self.papers.size, np.int64)
        ranks[ids] = np.arange(len(ids))
        return ranks


_latest: FacetIndex | None = None
_updating = threading.Lock()


def current_facet_index() -> FacetIndex:
    """They show every write that was committed before the call."""
    global _latest
    if (facet_index := _latest) and facet_index.position == journal.head():
        return facet_index
    with _updating, journal.read_snapshot():
        position = journal.head()
        if _latest is None or _latest.position != position:
            _latest = _updated(_latest, position)
        return _latest


def known_metrics() -> Metrics:
    """For pages that need no index: that of the last one, without bringing it up to date."""
    return _latest.metrics if _latest else Metrics()


def _updated(old: FacetIndex | None, position: journal.Position) -> FacetIndex:
    touched = journal.touched_since(old.position if old else None)
    if old is None or touched is None or VOCABULARY in touched:  # which says what each metric is called
        old = FacetIndex(names={kind: Names().reloading(model, None) for kind, model in INDEXED_NAMES.items()})
        return _reloading(old, position, old.names, None)
    if touched.keys() == {TEAM}:
        return replace(old, position=position, by_viewer={})
    names = {
        kind: old.names[kind].reloading(model, touched[kind]) if kind in touched else old.names[kind]
        for kind, model in INDEXED_NAMES.items()
    }
    paper_ids = {*touched.get(PAPER, ()), *touched.get(TABLES, ())}
    for topic in touched.get("topic", ()):  # one that has moved takes its papers to other areas
        if old.names["topic"].lineage(topic) != names["topic"].lineage(topic):
            paper_ids.update(old.papers.relations["topic"].owners_of(topic).tolist())
    before, now = old.names["benchmark"].resolutions, names["benchmark"].resolutions
    for stem in before.keys() | now.keys():
        if before.get(stem) != now.get(stem):  # a resolution that comes or goes changes where the stem's numbers count
            claims = old.claims.relations["benchmark"].owners_of(stem)
            paper_ids.update(old.claims.parent[claims].tolist())
    facet_index = _reloading(old, position, names, sorted(paper_ids))
    return (
        facet_index
        if TEAM in touched or facet_index.papers.size != old.papers.size
        else replace(facet_index, by_viewer=old.by_viewer)
    )


def _reloading(
    old: FacetIndex, position: journal.Position, names: dict[str, Names], paper_ids: list[int] | None
) -> FacetIndex:
    if paper_ids is None:
        paper_ids = list(Paper.objects.order_by("pk").values_list("pk", flat=True))
    loader = Loader(names["topic"], old.metrics, names["benchmark"].resolutions)
    loader.load(paper_ids)
    papers = mask_of(paper_ids, old.papers.size) & old.papers.everything
    claims = papers.take(old.claims.parent)
    results = claims.take(old.results.parent)
    return FacetIndex(
        position,
        old.papers.replacing(np.flatnonzero(papers), loader.papers),
        old.claims.replacing(np.flatnonzero(claims), loader.claims),
        old.results.replacing(np.flatnonzero(results), loader.results),
        names | {"metric": old.metrics.names()},
        old.metrics,
    )

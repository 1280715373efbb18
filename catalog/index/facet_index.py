"""The catalog as arrays, at one moment. Each process keeps its own, and brings it up to date on every request."""

import itertools
import threading
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.index import array_file, facet_file, journal
from catalog.index.columns import ColumnQuery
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
        ids = np.array(_paper_ids("title_key", "pk"), np.int64)
        ids = ids[ids < self.papers.size]
        ranks = np.zeros(self.papers.size, np.int64)
        ranks[ids] = np.arange(len(ids))
        return ranks


_latest: FacetIndex | None = None
_updating = threading.Lock()
_moments = itertools.count(1)
_whole_until = 0  # `_latest` shows all that was committed before this moment


def current_facet_index() -> FacetIndex:
    """They show every write that was committed before the call."""
    global _latest, _whole_until
    called_at, head = next(_moments), journal.head()
    if (facet_index := _latest) and facet_index.position == head:
        return facet_index
    sees_commits = not journal.is_in_a_transaction()
    with _updating:
        # Those who have waited share one update. Else, during an import, each would find more to catch up with.
        if _latest and (_latest.position == head or (sees_commits and called_at < _whole_until)):
            return _latest
        begun_at = next(_moments)
        facet_index, is_read_whole = _current(_latest)
        _latest, _whole_until = facet_index, begun_at if sees_commits else 0
    if is_read_whole and sees_commits:
        facet_file.write(facet_index)
    return facet_index


def latest_papers() -> Table:
    """Those of the last index, without bringing it up to date."""
    return _latest.papers if _latest else Table()


def latest_facet_index() -> FacetIndex:
    """Without bringing it up to date."""
    return _latest or current_facet_index()


def known_metrics() -> Metrics:
    """For pages that need no index: that of the last one, without bringing it up to date."""
    return _latest.metrics if _latest else Metrics()


def store_facet_index() -> None:
    """Brings the file up to date if it is far behind. A process that has no index keeps none."""
    if journal.is_far_behind(facet_file.position()) and Paper.objects.all()[array_file.MIN_PAPERS - 1 :].exists():
        facet_file.write(current_facet_index() if _latest else _current(None)[0])


def stored_facet_index() -> FacetIndex | None:
    """That of the file, as it was written."""
    fields = facet_file.read()
    return FacetIndex(**fields) if fields else None


def read_whole() -> FacetIndex:
    with journal.read_snapshot():
        position = journal.head()
        names = {kind: Names().reloading(model, None) for kind, model in INDEXED_NAMES.items()}
        return _reloading(FacetIndex(), position, names, None)


def _current(old: FacetIndex | None) -> tuple[FacetIndex, bool]:
    """Also whether every paper had to be read."""
    with journal.read_snapshot():
        facet_index = caught_up(old) or caught_up(stored_facet_index())
        return facet_index or read_whole(), facet_index is None


def caught_up(old: FacetIndex | None) -> FacetIndex | None:
    """Within a snapshot. None if the journal does not tell how."""
    position = journal.head()
    if old is None or old.position == position:
        return old
    touched = journal.touched_since(old.position)
    if touched is None or VOCABULARY in touched:  # which says what each metric is called
        return None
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
        paper_ids = _paper_ids("pk")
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


def _paper_ids(*order: str) -> list[int]:
    return list(ColumnQuery(Paper.objects.order_by(*order).values_list("pk")).read()[0])

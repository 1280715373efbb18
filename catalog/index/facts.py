"""The catalog as arrays, at one moment. Each process keeps its own, and brings it up to date on every request."""

import threading
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.index import journal
from catalog.index.facet_specs import INDEXED_NAMES
from catalog.index.ids import Array, mask_of
from catalog.index.journal import PAPER, TEAM, VOCABULARY
from catalog.index.loading import Loader
from catalog.index.metrics import Metrics
from catalog.index.names import Names
from catalog.index.table import Table
from catalog.models import Paper


@dataclass(frozen=True)
class Facts:
    position: journal.Position | None = None
    papers: Table = field(default_factory=Table)
    claims: Table = field(default_factory=Table)
    results: Table = field(default_factory=Table)
    names: dict[str, Names] = field(default_factory=dict)
    metrics: Metrics = field(default_factory=Metrics)
    # For catalog.queries.team, by the id of a viewer. It is emptied when anything of the team's is written.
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


_latest: Facts | None = None
_updating = threading.Lock()


def current_facts() -> Facts:
    """They show every write that was committed before the call."""
    global _latest
    if (facts := _latest) and facts.position == journal.head():
        return facts
    with _updating, journal.one_moment():
        position = journal.head()
        if _latest is None or _latest.position != position:
            _latest = _updated(_latest, position)
        return _latest


def _updated(old: Facts | None, position: journal.Position) -> Facts:
    touched = journal.touched_since(old.position if old else None)
    if old is None or touched is None or VOCABULARY in touched:  # which says what each metric is called
        old = Facts(names={kind: Names().reloading(model, None) for kind, model in INDEXED_NAMES.items()})
        return _reloading(old, position, old.names, None)
    if touched.keys() == {TEAM}:
        return replace(old, position=position, by_viewer={})
    names = {
        kind: old.names[kind].reloading(model, touched[kind]) if kind in touched else old.names[kind]
        for kind, model in INDEXED_NAMES.items()
    }
    paper_ids = set(touched.get(PAPER, ()))
    for topic in touched.get("topic", ()):  # one that has moved takes its papers to other areas
        if old.names["topic"].lineage(topic) != names["topic"].lineage(topic):
            paper_ids.update(old.papers.relations["topic"].owners_of(topic).tolist())
    facts = _reloading(old, position, names, sorted(paper_ids))
    return facts if TEAM in touched or facts.papers.size != old.papers.size else replace(facts, by_viewer=old.by_viewer)


def _reloading(old: Facts, position: journal.Position, names: dict[str, Names], paper_ids: list[int] | None) -> Facts:
    if paper_ids is None:
        paper_ids = list(Paper.objects.order_by("pk").values_list("pk", flat=True))
    loader = Loader(names["topic"], old.metrics)
    loader.load(paper_ids)
    papers = mask_of(paper_ids, old.papers.size) & old.papers.everything
    claims = papers.take(old.claims.parent)
    results = claims.take(old.results.parent)
    return Facts(
        position,
        old.papers.replacing(np.flatnonzero(papers), loader.papers),
        old.claims.replacing(np.flatnonzero(claims), loader.claims),
        old.results.replacing(np.flatnonzero(results), loader.results),
        names | {"metric": old.metrics.names()},
        old.metrics,
    )

"""The news of a person's watches. Reading it changes nothing."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.contrib.auth.models import User
from django.db.models import QuerySet

from catalog.index.facet_index import FacetIndex, current_facet_index
from catalog.index.ids import Array
from catalog.index.vector_index import current_vector_index
from catalog.models import Benchmark, MergedPaper, Paper, SavedSearch, Watch
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.queries.news import seen
from catalog.queries.news.best_results import VALUE_BITS, BestResults, items_of_results
from catalog.queries.news.items import NewsItem, items_of
from catalog.queries.news.searches import matches_of, uses_vectors

_MOST_KEPT = 500


@dataclass(frozen=True)
class Unseen(Sequence[NewsItem]):
    """Items are read only as they are asked for."""

    noun: str = ""
    keys: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    read: Callable[[slice], list[NewsItem]] = lambda places: []
    problem: str = ""  # why its search cannot be run

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, places: Any) -> Any:
        return self.read(places) if isinstance(places, slice) else self.read(slice(places, places + 1 or None))[0]

    @property
    def packed(self) -> str:
        """For marking exactly these as seen, and nothing that comes meanwhile."""
        return seen.packed(self.keys)


# By watch: all that its news depends on, and the news.
_kept: OrderedDict[int, tuple[tuple[Any, ...], Unseen]] = OrderedDict()
_keeping = threading.Lock()


def watches_of(user: User) -> QuerySet[Watch]:
    return user.watches.select_related("search", "benchmark")


def news_for(user: User) -> list[tuple[Watch, Unseen]]:
    watches = list(watches_of(user))
    facet_index = current_facet_index() if watches else FacetIndex()
    return [(watch, unseen_of(watch, facet_index)) for watch in watches]


def unseen_of(watch: Watch, facet_index: FacetIndex) -> Unseen:
    address = watch.search.address if watch.search else ""
    vectors = current_vector_index() if uses_vectors(address) else None
    embedded = vectors and (vectors.encoder.key, vectors.stored.newest)  # which the journal does not show
    state = (facet_index.position, embedded, watch.owner_id, address, watch.benchmark_id, hash(watch.seen))
    kept = _kept.get(watch.pk)
    unseen = kept[1] if kept and kept[0] == state else _unseen(watch, facet_index)
    with _keeping:
        _kept[watch.pk] = state, unseen
        _kept.move_to_end(watch.pk)
        if len(_kept) > _MOST_KEPT:
            _kept.popitem(last=False)
    return unseen


def present_keys(subject: SavedSearch | Benchmark, user: User) -> Array:
    """What is no news to someone who begins to watch now. Raises InvalidFilter."""
    if isinstance(subject, Benchmark):
        return BestResults(subject, current_facet_index()).keys
    return matches_of(subject.address, user, current_facet_index()).listed


def _unseen(watch: Watch, facet_index: FacetIndex) -> Unseen:
    subject, known = watch.subject, seen.unpacked(watch.seen)
    if isinstance(subject, Benchmark):
        results = BestResults(subject, facet_index).new_ones(_with_merged_papers(known, VALUE_BITS))
        keys = np.array([each.key for each in results], np.int64)
        return Unseen("best result", keys, lambda places: items_of_results(subject, results[places]))
    try:
        model, _, newsworthy = matches_of(subject.address, watch.owner, facet_index)
    except InvalidFilter as error:
        return Unseen(problem=str(error))
    ids = newsworthy[~np.isin(newsworthy, _with_merged_papers(known) if model is Paper else known)][::-1]
    return Unseen(str(model._meta.verbose_name), ids, lambda places: items_of(model, ids[places].tolist()))


def _with_merged_papers(keys: Array, shift: int = 0) -> Array:
    """What was seen of a paper is seen of the one that it was merged into. A key's bits from `shift` on are its id."""
    pairs = MergedPaper.objects.order_by("former_pk").values_list("former_pk", "paper")
    former, kept = np.array(list(pairs), np.int64).reshape(-1, 2).T
    moved = keys[np.isin(keys >> shift, former)]
    at = np.searchsorted(former, moved >> shift)
    return np.concatenate([keys, moved + ((kept[at] - former[at]) << shift)])

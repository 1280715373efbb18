"""What a saved search finds today, for one person."""

from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Model
from django.http import QueryDict

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array
from catalog.models import Annotation, Paper
from catalog.queries.filtering.addresses import filterset_at, page_of
from catalog.queries.filtering.filtersets import NameFilter
from catalog.queries.searching.similar import similar_to

_SIMILAR_SHOWN = 25
_SIMILAR_KNOWN = 100  # those just below the page's end move up and down as the catalog grows


class Matches(NamedTuple):
    model: type[Model]
    listed: Array  # ids
    newsworthy: Array  # of those, in ascending order. A question lists the closest, however far off they are


def uses_vectors(address: str) -> bool:
    return "ask" in QueryDict(address.partition("?")[2]) or page_of(address)[0] == "similar"


def matches_of(address: str, viewer: User, facet_index: FacetIndex) -> Matches:
    """Raises InvalidFilter."""
    filterset = filterset_at(address, viewer, facet_index)
    selection, model = filterset.selection, filterset.queryset.model
    if page_of(address)[0] == "similar":
        ids = np.array([each.pk for each in similar_to(facet_index, selection.mask, _SIMILAR_KNOWN)], np.int64)
        return Matches(Paper, ids, np.sort(ids[:_SIMILAR_SHOWN]))
    ids = np.sort(filterset.ordered.ids)
    if model is Annotation:  # one's own are no news, which also keeps private ones out of the feed
        own = list(Annotation.objects.filter(author=viewer).values_list("pk", flat=True))
        return Matches(model, ids, ids[~np.isin(ids, own)])
    closeness = None if isinstance(filterset, NameFilter) else selection.closeness
    return Matches(model, ids, ids[closeness.is_very_close[ids]] if closeness else ids)

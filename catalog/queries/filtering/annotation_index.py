"""The annotations that one person may see, as arrays."""

from functools import reduce
from operator import or_

import numpy as np
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from catalog.index.ids import Mask, mask_of
from catalog.index.name_table import Name, Names
from catalog.index.relation import Relation
from catalog.index.table import Table
from catalog.models import Annotation, Viewer
from catalog.models.annotations import ONE_TO_FIVE
from catalog.queries.prepared import prepared
from catalog.text.names import fold, slug_key
from catalog.text.query import Term, parse

DIMENSIONS = ("annotation", "annotation_state", "annotated_by", "rating")
WORDS = "note"

_KINDS = [*Annotation.Kind.values, "any"]
_STATES = ["open", "resolved", "private", "team"]


def options_of(labels: dict[int, str]) -> Names:
    """A filter's values, where each is its own slug."""
    return Names({pk: Name(pk, label, label, slug_key(label), "") for pk, label in labels.items()})


def _listed(values: list[str]) -> Names:
    names = (Name(at, v.capitalize(), v.replace(" ", "-"), slug_key(v), "") for at, v in enumerate(values))
    return Names({name.pk: name for name in names})


_OPTIONS = {
    "annotation": _listed(_KINDS),
    "annotation_state": _listed(_STATES),
    "rating": options_of(dict(ONE_TO_FIVE)),
}


def _seen_by(viewer_id: int | None) -> QuerySet[Annotation]:
    return Annotation.seen_by(User(pk=viewer_id)).order_by()


@prepared
def _annotations(viewer_id: int | None) -> QuerySet:
    fields = ("pk", "paper", "kind", "author", "rating", "is_private", "resolved_by", "reply_to")
    return _seen_by(viewer_id).values_list(*fields)


@prepared
def _usernames() -> QuerySet:
    return User.objects.values_list("pk", "username")


class AnnotationIndex:
    def __init__(self, viewer: Viewer, paper_count: int) -> None:
        """Papers from `paper_count` on came after the arrays that these go with."""
        self._viewer_id = getattr(viewer, "pk", None)
        self._paper_count = paper_count

    @property
    def rows(self) -> QuerySet[Annotation]:
        return _seen_by(self._viewer_id)

    def options(self, dimension: str) -> Names:
        if dimension != "annotated_by":
            return _OPTIONS[dimension]
        return options_of(dict(_usernames()))

    @cached_property
    def table(self) -> Table:
        """An annotation's parent is its paper."""
        rows = [row for row in _annotations(viewer_id=self._viewer_id) if row[1] < self._paper_count]
        parent = np.zeros(max((row[0] for row in rows), default=0) + 1, np.int64)
        pairs: dict[str, list[tuple[int, int]]] = {dimension: [] for dimension in DIMENSIONS}
        for pk, paper, kind, author, rating, is_private, resolved_by, reply_to in rows:
            parent[pk] = paper
            states = [
                "private" if is_private else "team",
                *([] if reply_to else ["resolved" if resolved_by else "open"]),
            ]
            pairs["annotation"] += [(pk, _KINDS.index(kind)), (pk, len(_KINDS) - 1)]
            pairs["annotation_state"] += [(pk, _STATES.index(state)) for state in states]
            pairs["annotated_by"].append((pk, author))
            pairs["rating"] += [(pk, rating)] if rating else []
        return Table({"parent": parent}, {name: Relation.of_pairs(each) for name, each in pairs.items()})

    def saying(self, text: str) -> Mask:
        return mask_of(self.rows.filter(words_in_annotations(text)).values_list("pk", flat=True), self.table.size)


def words_in_annotations(text: str) -> Q:
    """In the syntax of any search. A term matches parts of words too, and `author:` is the annotation's."""

    def has(term: Term) -> Q:
        if term.field == "author":
            return Q(author__username__iexact=term.text)
        return Q(search_text__contains=fold(" ".join(term.text.rstrip("*").split())))

    query = parse(text)
    condition = Q(pk__isnull=not query.has_terms)
    for terms in query.required:
        condition &= reduce(or_, map(has, terms))
    for term in query.excluded:
        condition &= ~has(term)
    return condition

"""A paper's annotations with their replies, for any page that shows them."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest

from catalog.models import Annotation, Paper


class Thread(NamedTuple):
    note: Annotation
    replies: list[Annotation]


def notes_on(paper: Paper, request: HttpRequest) -> list[Annotation]:
    seen = Annotation.seen_by(request.user).filter(paper=paper)
    annotations = list(seen.select_related("author", "claim", "resolved_by", "table").defer("table__cells"))
    for annotation in annotations:
        annotation.paper = paper
    return annotations


def threads_of(annotations: list[Annotation], is_wanted: Callable[[Annotation], bool] = bool) -> list[Thread]:
    """A reply whose annotation is not among them stands by itself."""
    heads = {annotation.pk for annotation in annotations if not annotation.reply_to_id}
    return [
        Thread(
            annotation, [each for each in annotations if each.reply_to_id == annotation.pk and annotation.pk in heads]
        )
        for annotation in annotations
        if annotation.reply_to_id not in heads and is_wanted(annotation)
    ]

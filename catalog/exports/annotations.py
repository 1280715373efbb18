"""A list of annotations."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from catalog.batching import batches
from catalog.exports import cited, wording
from catalog.formats.writing.markdown import citation, escaped, quoted
from catalog.formats.writing.tables import Sheet, Value
from catalog.models import Annotation
from catalog.queries.filtering.filtersets import AnnotationFilter
from catalog.queries.papers import prefetching

_BATCH_SIZE = 500
_HEADERS = (
    *("annotation_id", "author", "created_at", "kind", "annotation", "phrase", "rating", "confidence", "resolved_by"),
    *("reply_to", "private", "claim_id", "claim", *cited.HEADERS),
)


class ChosenAnnotations(NamedTuple):
    notes: QuerySet[Annotation]
    ids: list[int]


def chosen(filterset: AnnotationFilter) -> ChosenAnnotations:
    """Files get passed on, so even the viewer's private annotations are in one only if the filter asks for them."""
    wants_private = any(state.slug == "private" for state in filterset.chosen.get("annotation_state", ()))
    annotations = Annotation.seen_by(filterset.viewer if wants_private else None)
    notes = annotations.select_related("author", "claim", "resolved_by", "table").defer("table__cells")
    return ChosenAnnotations(notes, filterset.ordered[:])


def sheet(rows: ChosenAnnotations) -> Sheet:
    """The columns of the place come last, once the catalog has an annotation in a PDF."""
    extra = ("place", "place_url") if rows.notes.exclude(table=None, place={}).exists() else ()
    values = (
        [*_values(annotation, paper), *(annotation.place_name or None, annotation.place_url or None)[: len(extra)]]
        for annotation, paper in _notes(rows)
    )
    return Sheet("Annotations", (*_HEADERS, *extra), values)


def document(rows: ChosenAnnotations) -> Iterator[str]:
    """Markdown, with a heading wherever the paper changes."""
    yield "# Annotations\n"
    last = None
    for annotation, paper in _notes(rows):
        if paper != last:
            yield f"\n## {escaped(paper.label)} {citation(paper.key)}\n"
        last = paper
        yield f"\n**{escaped(annotation.author.username)}**, {escaped(', '.join(_facts(annotation)))}\n"
        yield f"\nOn [{escaped(annotation.place_name)}]({annotation.place_url})\n" if annotation.place_url else ""
        for label, words in (
            ("the claim", annotation.claim and annotation.claim.marked_quote),
            ("the words", annotation.quote),
        ):
            yield f"\nOn {label} “{escaped(words)}”\n" if words else ""
        yield f"\n{quoted(annotation.body)}"


def _notes(rows: ChosenAnnotations) -> Iterator[tuple[Annotation, cited.CitedPaper]]:
    for batch in batches(rows.ids, _BATCH_SIZE):
        annotations = prefetching.in_order(rows.notes, batch)
        papers = cited.cited_papers(annotation.paper_id for annotation in annotations)
        yield from (
            (annotation, papers[annotation.paper_id]) for annotation in annotations if annotation.paper_id in papers
        )


def _facts(annotation: Annotation) -> Iterator[str]:
    facts = [
        f"{annotation.created_at:%Y-%m-%d}",
        f"reply to no. {annotation.reply_to_id}"
        if annotation.reply_to_id
        else f"{annotation.kind} no. {annotation.pk}",
        f"rating {annotation.rating}" if annotation.rating else "",
        f"confidence {annotation.confidence}" if annotation.confidence else "",
        f"resolved by {annotation.resolved_by}" if annotation.resolved_by else "",
        "private" * annotation.is_private,
    ]
    return filter(None, facts)


def _values(annotation: Annotation, paper: cited.CitedPaper) -> list[Value]:
    return [
        *(
            annotation.pk,
            annotation.author.username,
            wording.moment(annotation.created_at),
            annotation.kind,
            annotation.body,
            annotation.quote,
        ),
        *(
            annotation.rating,
            annotation.confidence,
            annotation.resolved_by.username if annotation.resolved_by else None,
            annotation.reply_to_id,
        ),
        "yes" if annotation.is_private else "no",
        *((annotation.claim.public_id, annotation.claim.marked_quote) if annotation.claim else (None, None)),
        *paper.values,
    ]

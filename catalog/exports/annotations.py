"""A list of annotations."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from catalog.batching import batches
from catalog.exports import cited
from catalog.formats.writing.markdown import escaped, quoted
from catalog.formats.writing.tables import Sheet, Value
from catalog.models import Annotation
from catalog.queries import loading
from catalog.queries.filtersets import AnnotationFilter

_BATCH_SIZE = 500
_HEADERS = (
    *("annotation_id", "author", "created_at", "kind", "annotation", "phrase", "rating", "confidence", "resolved_by"),
    *("reply_to", "private", "claim_id", "claim", *cited.HEADERS),
)


class Chosen(NamedTuple):
    notes: QuerySet[Annotation]
    ids: list[int]


def chosen(filterset: AnnotationFilter) -> Chosen:
    """Files get passed on, so even the viewer's own private notes are in one only when the filter asks for them."""
    wants_private = any(state.slug == "private" for state in filterset.chosen.get("annotation_state", ()))
    notes = Annotation.seen_by(filterset.viewer if wants_private else None)
    return Chosen(notes.select_related("author", "claim", "resolved_by"), filterset.ordered[:])


def sheet(rows: Chosen) -> Sheet:
    return Sheet("Annotations", _HEADERS, (_values(note, paper) for note, paper in _notes(rows)))


def document(rows: Chosen) -> Iterator[str]:
    """Markdown, with a heading wherever the paper changes."""
    yield "# Annotations\n"
    last = None
    for note, paper in _notes(rows):
        if paper != last:
            yield f"\n## {escaped(paper.label)} [@{paper.key}]\n"
        last = paper
        yield f"\n**{escaped(note.author.username)}**, {escaped(', '.join(_facts(note)))}\n"
        for label, words in (("the claim", note.claim and note.claim.marked_quote), ("the words", note.quote)):
            yield f"\nOn {label} “{escaped(words)}”\n" if words else ""
        yield f"\n{quoted(note.body)}"


def _notes(rows: Chosen) -> Iterator[tuple[Annotation, cited.CitedPaper]]:
    for batch in batches(rows.ids, _BATCH_SIZE):
        notes = loading.in_order(rows.notes, batch)
        papers = cited.cited_papers(note.paper_id for note in notes)
        yield from ((note, papers[note.paper_id]) for note in notes if note.paper_id in papers)


def _facts(note: Annotation) -> Iterator[str]:
    facts = [
        f"{note.created_at:%Y-%m-%d}",
        f"reply to no. {note.reply_to_id}" if note.reply_to_id else f"{note.kind} no. {note.pk}",
        f"rating {note.rating}" if note.rating else "",
        f"confidence {note.confidence}" if note.confidence else "",
        f"resolved by {note.resolved_by}" if note.resolved_by else "",
        "private" * note.is_private,
    ]
    return filter(None, facts)


def _values(note: Annotation, paper: cited.CitedPaper) -> list[Value]:
    return [
        *(note.pk, note.author.username, f"{note.created_at:%Y-%m-%dT%H:%M:%SZ}", note.kind, note.body, note.quote),
        *(note.rating, note.confidence, note.resolved_by.username if note.resolved_by else None, note.reply_to_id),
        "yes" if note.is_private else "no",
        *((note.claim.public_id, note.claim.marked_quote) if note.claim else (None, None)),
        *paper.values,
    ]

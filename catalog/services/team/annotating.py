"""What annotations need beyond plain editing: their authors, their place in the text, replies, and privacy."""

from typing import Any

from django.core.exceptions import PermissionDenied

from catalog.models import Annotation, Change, Viewer
from catalog.services.history import Changes
from catalog.text import anchors


def check_author(annotation: Annotation, user: Viewer) -> None:
    if annotation.author != user:
        raise PermissionDenied("Only its author can change an annotation.")


def surroundings(annotation: Annotation) -> dict[str, Any]:
    """Before it is saved, an annotation's own may say `near` which character its phrase was selected."""
    text = None if annotation.is_in_pdf else annotation.paper.text
    return anchors.surroundings_of(annotation.quote, text.plain, annotation.surroundings.get("near", 0)) if text else {}


def reply(changes: Changes, annotation: Annotation, body: str) -> Annotation:
    """Threads are flat: a reply to a reply answers the same annotation."""
    assert changes.actor
    annotation = annotation.reply_to or annotation
    return changes.create(
        Annotation(
            paper_id=annotation.paper_id,
            reply_to=annotation,
            author=changes.actor,
            body=body,
            is_private=annotation.is_private,
        )
    )


def set_resolved(changes: Changes, annotation: Annotation, is_resolved: bool) -> None:
    if is_resolved != bool(annotation.resolved_by_id):
        changes.update(annotation, resolved_by=changes.actor if is_resolved else None)


def release_replies(changes: Changes, annotation: Annotation) -> None:
    """The annotation is about to be deleted. Its first reply takes its place, since replies are work of their own."""
    replies = list(annotation.replies.all())
    for each in replies:
        place = {name: getattr(annotation, name) for name in ("claim_id", "quote", "surroundings", "table_id", "place")}
        changes.update(each, **{"reply_to": None, **place} if each is replies[0] else {"reply_to": replies[0]})


def replies_to_share(annotation: Annotation) -> str:
    """What sharing a private annotation would publish with it, in words. Empty if nothing."""
    count = annotation.replies.filter(is_private=True).count() if annotation.pk else 0
    return f"{count:,} private {'reply' if count == 1 else 'replies'}" if count else ""


def spread_privacy(changes: Changes, annotation: Annotation) -> None:
    """Replies follow their annotation, and an annotation that turns private takes their history along, also of
    deleted ones.
    """
    thread = [annotation, *annotation.replies.all()]
    for each in thread:
        changes.update(each, is_private=annotation.is_private)
    if annotation.is_private:
        recorded = Change.objects.filter(model="annotation")
        for each in thread:
            recorded.filter(row_ids=[each.pk]).update(private_to=each.author_id)
        former_heads = (change.before.get("reply_to_id") for change in recorded.filter(row_ids=[annotation.pk]))
        heads = [annotation.pk, *filter(None, former_heads)]  # a reply takes the place of a deleted annotation
        own_replies = recorded.filter(before__reply_to_id__in=heads, before__author_id=annotation.author_id)
        for deletion in own_replies.filter(action=Change.Action.DELETE):
            recorded.filter(row_ids=deletion.row_ids).update(private_to=annotation.author_id)

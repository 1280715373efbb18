"""What annotations need beyond plain editing: their authors, their place in the text, replies, and privacy."""

from typing import Any

from django.core.exceptions import PermissionDenied

from catalog.models import Annotation, Change, Viewer
from catalog.services.history import Changes
from catalog.text import anchors


def check_author(note: Annotation, user: Viewer) -> None:
    if note.author != user:
        raise PermissionDenied("Only its author can change an annotation.")


def surroundings(note: Annotation) -> dict[str, Any]:
    """Before it is saved, a note's own may say `near` which character its phrase was selected."""
    text = note.paper.text
    return anchors.surroundings_of(note.quote, text.plain, note.surroundings.get("near", 0)) if text else {}


def reply(changes: Changes, note: Annotation, body: str) -> Annotation:
    """Threads are flat: a reply to a reply answers the same note."""
    assert changes.actor
    note = note.reply_to or note
    return changes.create(
        Annotation(paper_id=note.paper_id, reply_to=note, author=changes.actor, body=body, is_private=note.is_private)
    )


def set_resolved(changes: Changes, note: Annotation, is_resolved: bool) -> None:
    if is_resolved != bool(note.resolved_by_id):
        changes.update(note, resolved_by=changes.actor if is_resolved else None)


def release_replies(changes: Changes, note: Annotation) -> None:
    """The note is about to be deleted. Its first reply takes its place, since replies are work of their own."""
    replies = list(note.replies.all())
    for each in replies:
        place = {name: getattr(note, name) for name in ("claim_id", "quote", "surroundings")}
        changes.update(each, **{"reply_to": None, **place} if each is replies[0] else {"reply_to": replies[0]})


def replies_to_share(note: Annotation) -> str:
    """What sharing a private note would publish with it, in words. Empty if nothing."""
    count = note.replies.filter(is_private=True).count() if note.pk else 0
    return f"{count:,} private {'reply' if count == 1 else 'replies'}" if count else ""


def spread_privacy(changes: Changes, note: Annotation) -> None:
    """Replies follow their note, and a note that turns private takes their history along, also of deleted ones."""
    thread = [note, *note.replies.all()]
    for each in thread:
        changes.update(each, is_private=note.is_private)
    if note.is_private:
        recorded = Change.objects.filter(model="annotation")
        for each in thread:
            recorded.filter(row_ids=[each.pk]).update(private_to=each.author_id)
        former_heads = (change.before.get("reply_to_id") for change in recorded.filter(row_ids=[note.pk]))
        heads = [note.pk, *filter(None, former_heads)]  # a reply takes the place of a deleted note
        own_replies = recorded.filter(before__reply_to_id__in=heads, before__author_id=note.author_id)
        for deletion in own_replies.filter(action=Change.Action.DELETE):
            recorded.filter(row_ids=deletion.row_ids).update(private_to=note.author_id)

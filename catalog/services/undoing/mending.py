"""Later work that an undo leaves in place must still fit what is around it."""

from typing import Any

from django.db.models import F, Q

from catalog.index.ids import among
from catalog.models import Annotation, ClaimLink
from catalog.services import editing
from catalog.services.history import Changes


def mend(changes: Changes, papers: set[int]) -> None:
    notes: Any = Annotation.objects.filter(paper__in=among(papers))
    # After a merge is undone, a note follows its claim, and a reply its note.
    for note in notes.filter(claim__isnull=False).exclude(paper=F("claim__paper")):
        changes.update(note, paper_id=note.claim.paper_id)
    for reply in notes.filter(reply_to__reply_to__isnull=False):  # a deleted note is back at the head of its thread
        changes.update(reply, reply_to=reply.reply_to.reply_to)
    for reply in notes.filter(reply_to__isnull=False).exclude(paper=F("reply_to__paper")):
        changes.update(reply, paper_id=reply.reply_to.paper_id)
    links = ClaimLink.objects.filter(Q(first__paper__in=among(papers)) | Q(second__paper__in=among(papers)))
    for link in links:
        editing.protect_linked_claims(changes, link)

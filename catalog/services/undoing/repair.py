"""Later work that an undo leaves in place must still fit what is around it."""

from typing import Any

from django.db.models import F, Q

from catalog.index.ids import among
from catalog.models import Annotation, ClaimLink
from catalog.services import editing
from catalog.services.history import Changes


def repair(changes: Changes, papers: set[int]) -> None:
    annotations: Any = Annotation.objects.filter(paper__in=among(papers))
    # After a merge is undone, an annotation follows its claim or table, and a reply its annotation.
    for annotation in annotations.filter(claim__isnull=False).exclude(paper=F("claim__paper")):
        changes.update(annotation, paper_id=annotation.claim.paper_id)
    for annotation in annotations.filter(table__isnull=False).exclude(paper=F("table__paper")):
        changes.update(annotation, paper_id=annotation.table.paper_id)
    # A deleted annotation is back at the head of its thread.
    for reply in annotations.filter(reply_to__reply_to__isnull=False):
        changes.update(reply, reply_to=reply.reply_to.reply_to)
    for reply in annotations.filter(reply_to__isnull=False).exclude(paper=F("reply_to__paper")):
        changes.update(reply, paper_id=reply.reply_to.paper_id)
    links = ClaimLink.objects.filter(Q(first__paper__in=among(papers)) | Q(second__paper__in=among(papers)))
    for link in links:
        editing.protect_linked_claims(changes, link)

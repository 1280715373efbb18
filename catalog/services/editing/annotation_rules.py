"""Editing an annotation, or a link between two claims."""

from collections.abc import Sequence

from catalog.models import Annotation, Claim, ClaimLink
from catalog.services.editing.rules import Rules, Values
from catalog.services.history import Changes
from catalog.services.team import annotating


class AnnotationRules(Rules[Annotation]):
    def before_add(self, row: Annotation) -> None:
        if self.changes.actor:
            row.author = self.changes.actor
        row.surroundings = annotating.surroundings(row)

    def consequences(self, row: Annotation, former: Annotation, edited: Values) -> Values:
        return {"surroundings": annotating.surroundings(row)} if "quote" in edited else {}

    def after_edit(self, row: Annotation, former: Annotation, edited: Values) -> None:
        if "is_private" in edited:
            annotating.spread_privacy(self.changes, row)

    def before_delete(self, rows: Sequence[Annotation]) -> Sequence[Annotation]:
        for row in rows:
            annotating.release_replies(self.changes, row)
        return rows


class ClaimLinkRules(Rules[ClaimLink]):
    def before_add(self, row: ClaimLink) -> None:
        if self.changes.actor:
            row.author = self.changes.actor

    def update_owner(self, row: ClaimLink) -> None:
        protect_linked_claims(self.changes, row)


def protect_linked_claims(changes: Changes, link: ClaimLink) -> None:
    """From being dropped as suggestions that nobody has touched."""
    for claim in Claim.objects.filter(pk__in=[link.first_id, link.second_id]):
        changes.mark_edited(claim, "links")

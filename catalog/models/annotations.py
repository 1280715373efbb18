from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from catalog.models.base import Row
from catalog.models.claims import Claim
from catalog.models.papers import Paper


class Annotation(Row):
    """A reviewer's note on a paper, on one of its claims or on a phrase."""

    class Kind(models.TextChoices):
        NOTE = "note"
        QUESTION = "question"
        STRENGTH = "strength"
        WEAKNESS = "weakness"
        REPRODUCED = "reproduced"
        NOT_REPRODUCED = "failed to reproduce", "Failed to reproduce"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="annotations")
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, blank=True, related_name="annotations")
    quote = models.TextField(blank=True, help_text="The phrase that the note is about, if any.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="annotations")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.NOTE)
    body = models.TextField(max_length=20_000, help_text="Markdown.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return Truncator(self.body).chars(90)

    def get_absolute_url(self) -> str:
        return f"{self.paper.get_absolute_url()}#note-{self.pk}"

    def clean(self) -> None:
        if self.claim and self.claim.paper_id != self.paper_id:
            raise ValidationError({"claim": "This claim belongs to another paper."})

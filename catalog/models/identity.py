"""Which papers are one: blocking keys that find them, pairs in doubt, and what remains of those that were merged."""

from django.db import models
from django.utils import timezone

from catalog.models.base import Row
from catalog.models.claims import Claim
from catalog.models.papers import Paper


class BlockingKey(models.Model):
    """The hash of a phrase or link of a paper; see catalog.text.blocking. One that outlives its paper does no harm."""

    key = models.IntegerField(db_index=True)
    paper_id = models.BigIntegerField()

    class Meta:
        db_table = "catalog_clue"

    def __str__(self) -> str:
        return str(self.key)


class DoubtfulPair(Row):
    class Reason(models.TextChoices):
        SAME_ABSTRACT = "same abstract", "The same abstract under two titles"
        SIMILAR_ABSTRACT = "similar abstract", "Similar abstracts"
        TITLE_ALONE = "title alone", "The same title, with no authors or abstract to confirm it"
        OTHER_AUTHORS = "other authors", "The same title, but other authors"
        OTHER_EDITION = "other edition", "The same title and authors, but listed as different items"
        SHARED_IDENTIFIER = "shared identifier", "A file gave both the same identifier, but they differ otherwise"
        TYPED_AGAIN = "typed again", "Added or edited by hand, where an import would have seen one paper"
        NAMED = "named", "A curator asked to compare them"

    first = models.ForeignKey(Paper, models.CASCADE, related_name="+", db_index=False)  # the older
    second = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=20, choices=Reason)
    are_different = models.BooleanField("kept apart", default=False)
    created_at = models.DateTimeField("found", default=timezone.now)

    class Meta:
        verbose_name = "possible duplicate"
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="doubtful_pair_once"),
            models.CheckConstraint(condition=models.Q(first__lt=models.F("second")), name="doubtful_pair_in_order"),
        ]

    def __str__(self) -> str:
        return self.get_reason_display()

    @property
    def history_paper_id(self) -> int | None:
        return self.first_id


class MergedPaper(Row):
    """What a paper was called before it was merged into another."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="merged")
    former_pk = models.BigIntegerField(unique=True)
    public_id = models.CharField(max_length=32, unique=True)
    title = models.TextField(blank=True)
    title_key = models.CharField(max_length=200, blank=True, db_index=True)
    authors = models.JSONField(default=list)
    joined_at = models.DateTimeField(default=timezone.now)  # its present paper. The first with a citation key leads

    class Meta:
        ordering = ["joined_at", "id"]

    def __str__(self) -> str:
        return self.title or self.public_id


class MergedClaim(Row):
    """The address of a claim that both of two merged papers had."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="merged")
    public_id = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return self.public_id

"""What reviewers say about papers and claims."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator

from catalog.models.accounts import Viewer
from catalog.models.base import Row
from catalog.models.claims import Claim
from catalog.models.papers import Paper
from catalog.models.tables import PaperTable, cell_url
from catalog.text import anchors
from catalog.text.names import fold
from catalog.text.quotes import Span

ONE_TO_FIVE = [(number, str(number)) for number in range(1, 6)]


class Annotation(Row):
    """A reviewer's annotation on a paper, a claim, a phrase, a table or a place in a PDF, or a reply to one."""

    class Kind(models.TextChoices):
        NOTE = "note"
        QUESTION = "question"
        STRENGTH = "strength"
        WEAKNESS = "weakness"
        REPRODUCED = "reproduced"
        NOT_REPRODUCED = "failed to reproduce", "Failed to reproduce"

    derived_fields = ("search_text",)

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="annotations")
    claim = models.ForeignKey(Claim, models.SET_NULL, null=True, blank=True, related_name="annotations")
    quote = models.TextField(blank=True, help_text="The phrase that the note is about, if any.")
    surroundings = models.JSONField(default=dict, editable=False)  # of the phrase; see catalog.text.anchors
    reply_to = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="replies")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="annotations")
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.NOTE)
    body = models.TextField(max_length=20_000, help_text="Markdown.")
    rating = models.PositiveSmallIntegerField(null=True, blank=True, choices=ONE_TO_FIVE)
    confidence = models.PositiveSmallIntegerField(null=True, blank=True, choices=ONE_TO_FIVE)
    is_private = models.BooleanField("private", default=False)
    resolved_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    search_text = models.TextField(editable=False, default="")
    table = models.ForeignKey(PaperTable, models.SET_NULL, null=True, editable=False, related_name="annotations")
    # Where in a PDF it is: "document", "page" and "boxes", and for a cell of the table its "row" and "column".
    place = models.JSONField(default=dict, editable=False)
    # Of a library's note: its "key" there, its last "text" there, and the "digests" of all its wordings there.
    imported_as = models.JSONField(default=dict, editable=False)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return Truncator(self.body).chars(90)

    def get_absolute_url(self) -> str:
        return f"{self.paper.get_absolute_url()}#note-{self.pk}"

    @classmethod
    def seen_by(cls, viewer: Viewer) -> "models.QuerySet[Annotation]":
        """Whatever shows, counts or searches annotations starts here. With no viewer, the team's."""
        own = Q(author=viewer.pk) if viewer and viewer.pk else Q()
        return cls.objects.filter(Q(is_private=False) | own)

    @property
    def private_to(self) -> int | None:
        return self.author_id if self.is_private else None

    def derive(self) -> None:
        self.search_text = fold(" ".join(f"{self.body} {self.quote}".split()))

    def span_in(self, text: str) -> Span | None:
        return anchors.follow(self.quote, self.surroundings, text) if self.quote and not self.is_in_pdf else None

    @property
    def is_detached(self) -> bool:
        if self.is_in_pdf or not self.quote:
            return False
        return not (self.paper.text and self.span_in(self.paper.text.plain))

    @property
    def is_in_pdf(self) -> bool:
        return bool(self.table_id or self.place)

    @property
    def cell(self) -> tuple[int, int] | None:
        """Its row and column in its table."""
        return (self.place["row"], self.place["column"]) if {"row", "column"} <= self.place.keys() else None

    @property
    def place_name(self) -> str:
        """Empty unless it is in a PDF. One whose table is gone keeps its place on the page."""
        if self.table:
            return f"a cell of {self.table}" if self.cell else str(self.table)
        return f"page {self.place['page']} of the PDF" if "page" in self.place else ""

    @property
    def place_url(self) -> str:
        if self.table:
            return cell_url(self.table.public_id, *self.cell) if self.cell else self.table.get_absolute_url()
        if self.place.get("document") and "page" in self.place:
            return f"{reverse('pdf-page', args=[self.place['document'], self.place['page']])}#place-{self.pk}"
        return ""

    def clean(self) -> None:
        if self.claim and self.claim.paper_id != self.paper_id:
            raise ValidationError({"claim": "This claim belongs to another paper."})
        if self.pk and self.is_private and self.replies.exclude(author=self.author_id).exists():
            raise ValidationError({"is_private": "Others have replied, so it stays with the team."})


class ClaimLink(Row):
    """A reviewer's judgement that two claims agree or disagree. It holds in both directions."""

    class Relation(models.TextChoices):
        SUPPORTS = "supports"
        CONTRADICTS = "contradicts"

    first = models.ForeignKey(Claim, models.CASCADE, related_name="+", editable=False)
    second = models.ForeignKey(Claim, models.CASCADE, related_name="+", editable=False)
    relation = models.CharField(max_length=12, choices=Relation)
    reason = models.TextField(max_length=5000)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, editable=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "link between claims"
        verbose_name_plural = "links between claims"
        ordering = ["-id"]
        constraints = [models.CheckConstraint(condition=~Q(first=F("second")), name="claim_link_joins_two")]

    def __str__(self) -> str:
        return f"{self.relation}: {Truncator(self.reason).chars(70)}"

    def get_absolute_url(self) -> str:
        return reverse("claim-link", args=[self.pk])

    def twin(self) -> "ClaimLink | None":
        """Another link between the same two claims."""
        ends = [self.first_id, self.second_id]
        return ClaimLink.objects.filter(first__in=ends, second__in=ends).exclude(pk=self.pk).first()

    def clean(self) -> None:
        if not self.pk and (other := self.twin()):
            message = (
                '{} has <a href="{}">linked these two already</a>, as “{}”. To disagree, annotate one of the claims.'
            )
            raise ValidationError(
                format_html(message, other.author, other.get_absolute_url(), other.get_relation_display())
            )

    @property
    def history_paper_id(self) -> int | None:
        return self.first.paper_id

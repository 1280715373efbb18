"""Screening: which papers a survey takes in, decided by two reviewers each, or by its only one."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from catalog.models.accounts import Role, has_role
from catalog.models.base import Row, Slugged
from catalog.models.papers import Paper
from catalog.models.taxonomy import MAX_NAME_LENGTH


class Survey(Slugged):
    criteria = models.TextField(max_length=20_000)
    reasons = models.JSONField(default=list)  # for which a paper can be excluded
    keywords = models.JSONField(default=list, blank=True)
    lead = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reviewers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="surveys")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return reverse("survey", args=[self.slug])

    @property
    def lacks_lead(self) -> bool:
        """Its lead was removed, or only reads now."""
        return not has_role(self.lead, Role.REVIEWER)


class Candidate(Row):
    """A paper in a survey. Its outcome says nothing until all its votes are cast."""

    class Outcome(models.TextChoices):
        INCLUDED = "included"
        EXCLUDED = "excluded"
        CONFLICT = "conflict"
        WAITING = "waiting"
        DUPLICATE = "duplicate"  # its paper was merged into another candidate's

    DECIDED = (Outcome.CONFLICT, Outcome.INCLUDED, Outcome.EXCLUDED)  # by all its reviewers

    survey = models.ForeignKey(Survey, models.CASCADE, related_name="candidates", db_index=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="candidacies")
    source = models.TextField()  # the address of the list that it came from
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.WAITING)
    reason = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    settled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    class Meta:
        verbose_name = "place in a survey"
        verbose_name_plural = "places in surveys"
        ordering = ["id"]
        indexes = [models.Index(fields=["survey", "outcome", "paper"], name="candidates_by_outcome")]
        constraints = [
            models.UniqueConstraint(
                fields=["survey", "paper"], condition=~Q(outcome="duplicate"), name="candidate_once"
            )
        ]

    def __str__(self) -> str:
        return str(self.survey)


class Vote(Row):
    """One of a candidate's two, or its only one. It is blank until its reviewer decides."""

    class Decision(models.TextChoices):
        INCLUDE = "include"
        EXCLUDE = "exclude"
        UNSURE = "unsure"

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="votes", db_index=False)
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="votes")
    decision = models.CharField(max_length=10, choices=Decision, blank=True)
    reason = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    decided_at = models.DateTimeField(null=True)
    # What it was while it was blind, if it was taken back once the other vote could be seen.
    blind_decision = models.CharField(max_length=10, choices=Decision, blank=True, default="")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["candidate", "reviewer"], name="vote_once")]

    def __str__(self) -> str:
        return str(self.candidate)

    @property
    def history_paper_id(self) -> int | None:
        return self.candidate.paper_id

    @property
    def private_to(self) -> int | None:
        """Or the history would tell the other reviewer. What follows a vote that was seen is for all to see."""
        return None if self.blind_decision else self.reviewer_id

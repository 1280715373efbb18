"""What the catalog fetches from arXiv by itself."""

from datetime import date, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from catalog.models.base import Row
from catalog.models.imports import Import
from catalog.models.jobs import BackgroundJob
from catalog.models.taxonomy import MAX_NAME_LENGTH

FIRST_DAYS = 7


def default_since() -> date:
    return timezone.now().date() - timedelta(days=FIRST_DAYS)


class ArxivSubscription(Row):
    """Stands for all papers that match its query and were first submitted on the day `since` or later."""

    query = models.TextField()  # in arXiv's syntax
    tag = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)  # a name, as a file would give it
    since = models.DateField(default=default_since)
    daily_limit = models.PositiveIntegerField(default=500, validators=[MinValueValidator(1), MaxValueValidator(10_000)])
    is_paused = models.BooleanField(default=False)

    # The state of its runs, which is not in the history.
    next_run_at = models.DateTimeField(default=timezone.now, editable=False)
    last_run_at = models.DateTimeField(null=True, editable=False)
    last_complete_run_at = models.DateTimeField(null=True, editable=False)
    last_found = models.PositiveIntegerField(default=0, editable=False)
    failure = models.TextField(blank=True, editable=False)
    job = models.ForeignKey(BackgroundJob, models.SET_NULL, null=True, editable=False, related_name="+")
    last_import = models.ForeignKey(Import, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        verbose_name = "arXiv subscription"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.query

    @property
    def is_running(self) -> bool:
        return bool(self.job and self.job.is_under_way)

    @property
    def failed_imports(self) -> "models.QuerySet[Import]":
        """But for those that a person has undone, and so does not want finished."""
        failed = Import.objects.filter(state=Import.State.FAILED, change_set__undone_by=None)
        return failed.filter(models.Exists(self.papers.filter(import_run=models.OuterRef("pk"))))

    @property
    def fault(self) -> str:
        """Of its last run, or of an import that a run has begun."""
        if cause := (self.job and self.job.failure) or self.failure:
            return cause
        failed = self.failed_imports.only("failure").first()
        return f"Its import failed: {failed.failure}" if failed else ""


class FetchedPaper(models.Model):
    """A subscription hands each paper to an import once, so what was undone or merged is not fetched again."""

    subscription = models.ForeignKey(ArxivSubscription, models.CASCADE, related_name="papers", db_index=False)
    arxiv_id = models.CharField(max_length=64)
    submitted_at = models.DateTimeField(null=True)  # null while arXiv no longer lists it for the query
    import_run = models.ForeignKey(Import, models.CASCADE, related_name="fetched_papers")  # discarded: fetch it again

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subscription", "arxiv_id"], name="fetched_once")]

    def __str__(self) -> str:
        return self.arxiv_id

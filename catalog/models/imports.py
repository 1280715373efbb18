"""Imports, the files that were uploaded for them, and what they leave behind for the next one."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from catalog.models.history import ChangeSet
from catalog.models.jobs import BaseJob
from catalog.models.papers import Paper


class Import(BaseJob):
    """One that a curator or an arXiv subscription began, or a run of the command that changed something."""

    class State(models.TextChoices):
        PREVIEWING = "previewing", "Preparing the preview"
        PREVIEWED = "previewed", "Waiting for confirmation"
        QUEUED = "queued", "Waiting for the worker"
        READING = "reading"
        EXTRACTING = "extracting"
        FINISHED = "finished"
        FAILED = "failed"

    UNDER_WAY = (State.PREVIEWING, State.QUEUED, State.READING, State.EXTRACTING)
    task_path = "catalog.services.importing.runner.import_task"

    summary = models.TextField("import")
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    change_set = models.OneToOneField(ChangeSet, models.PROTECT, null=True, related_name="import_run")
    state = models.CharField(max_length=12, choices=State, default=State.READING)
    sources = models.JSONField(default=list)
    options = models.JSONField(default=dict)
    wanted = models.JSONField(default=list)  # identifiers to look up: [scheme, value]
    authors_wanted = models.JSONField(default=list)  # ids of papers whose authors are to be looked up

    is_confirmed = models.BooleanField(default=True)

    # Those of the preview, until it is confirmed.
    created = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    doubtful = models.PositiveIntegerField(default=0)
    kept_out = models.PositiveIntegerField(default=0)  # deleted papers, whose records count as unchanged
    deletions = models.JSONField(default=list)  # the first of those
    refusals = models.JSONField(default=list)
    notices = models.JSONField(default=list)
    plan = models.JSONField(default=list)  # its first lines

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("admin:catalog_import_change", args=[self.pk])

    @property
    def is_of_a_subscription(self) -> bool:
        return not self.actor_id and self.fetched_papers.exists()

    @property
    def waiting_state(self) -> str:
        return self.State.QUEUED if self.is_confirmed else self.State.PREVIEWING

    @property
    def progress(self) -> str:
        """Its steps are the records read, and then the papers extracted."""
        done = f"{self.steps_done:,}" + (f" of {self.steps:,}" if self.steps else "")
        if self.state == self.State.EXTRACTING:
            return f"Claims, benchmarks and topics of {done} papers. The papers can be read already."
        return f"{done} records."

    @property
    def undone(self) -> ChangeSet.Extent | None:
        return self.change_set.undone if self.change_set else None

    @property
    def has_counts(self) -> bool:
        return self.state == self.State.PREVIEWED or (self.is_confirmed and self.state != self.State.QUEUED)

    @property
    def can_run_again(self) -> bool:
        """Unlike the command's, whose files are not here."""
        return bool(self.options or self.authors_wanted)


class Upload(models.Model):
    """In the database, so that a worker on any server can read it. Deleted when its import has finished."""

    import_run = models.ForeignKey(Import, models.CASCADE, related_name="uploads")
    name = models.TextField()
    content = models.BinaryField()
    failure = models.TextField(blank=True)  # why a lookup brought no content
    sha256 = models.CharField(max_length=64, blank=True)  # of a PDF, which is in the storage in place of `content`

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class ImportedRecord(models.Model):
    """The digest of a record that was read before, and which paper it became.

    Such a record is passed over, so two files that disagree about a paper do not take turns changing it.
    """

    digest = models.CharField(max_length=32, primary_key=True)
    # Null if an earlier release deleted the paper. Now a paper takes its records along into the history.
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="imported_records")
    # The import that read it, if that changed anything. Undoing the import forgets the record.
    change_set = models.ForeignKey(ChangeSet, models.PROTECT, null=True, related_name="+", db_index=False)

    def __str__(self) -> str:
        return self.digest


class DeletedPaperKey(models.Model):
    """By which an import finds a deleted paper in the history. That also tells whether it is still deleted."""

    key = models.TextField(db_index=True)  # a record's digest, a public id, an identifier, a title's key, a fingerprint
    paper_id = models.BigIntegerField(db_index=True)
    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="+", db_index=False)

    def __str__(self) -> str:
        return self.key


class RateLimit(models.Model):
    """When an outside service may next be asked. In the database, so that its rate limit holds for all workers."""

    service = models.CharField(max_length=20, primary_key=True)
    not_before = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "catalog_requestturn"

    def __str__(self) -> str:
        return self.service

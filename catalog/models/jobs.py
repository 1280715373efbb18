"""The state that people see of work that a task does. The task's own row belongs to its backend."""

from typing import Any, ClassVar, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from catalog.models.history import ChangeSet
from catalog.models.work import Process


class BaseJob(models.Model):
    """What services/background/ and the template part for progress need of a row."""

    State: ClassVar[Any]  # with QUEUED and FAILED among its choices
    UNDER_WAY: ClassVar[tuple[str, ...]]
    state: Any
    task_path: Any  # of a task that takes its context and this row's id

    task_id = models.CharField(max_length=64, blank=True)  # of the task that was last enqueued for it
    holder = models.TextField(blank=True)  # the name of the process that is at work on it
    attempts = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def under_way(cls) -> "models.QuerySet[Self]":
        return cls._default_manager.filter(state__in=cls.UNDER_WAY)

    @classmethod
    def waiting(cls) -> "models.QuerySet[Self]":
        return cls.under_way().filter(holder="")

    def while_held(self) -> "models.QuerySet[Self]":
        """This row, unless it has changed hands since it was read."""
        return type(self)._default_manager.filter(pk=self.pk, holder=self.holder)

    @property
    def is_under_way(self) -> bool:
        return self.state in self.UNDER_WAY

    @property
    def waiting_state(self) -> str:
        return str(self.State.QUEUED)

    @property
    def can_run_again(self) -> bool:
        return True

    @property
    def lacks_a_worker(self) -> bool:
        return self.can_run_again and not Process.has_a_worker()

    @property
    def progress(self) -> str:
        """In words."""
        return f"{self.steps_done:,} of {self.steps:,} done." if self.steps else "Preparing."


class BackgroundJob(BaseJob):
    """An action that is too large for a request: an undo, a bulk edit or an extraction."""

    class State(models.TextChoices):
        QUEUED = "queued", "Under way"  # also while a worker holds it
        FINISHED = "finished"
        FAILED = "failed"

    UNDER_WAY = (State.QUEUED,)

    summary = models.TextField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    entrance = models.CharField(max_length=10, choices=ChangeSet.Entrance)
    state = models.CharField(max_length=12, choices=State, default=State.QUEUED)
    change_set = models.ForeignKey(ChangeSet, models.SET_NULL, null=True, related_name="jobs")
    undoes = models.ForeignKey(ChangeSet, models.CASCADE, null=True, related_name="undo_jobs")
    task_path = models.TextField()
    result = models.JSONField(default=dict)  # so far, which a later attempt goes on from
    arguments = models.JSONField(default=dict)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("activity", args=[self.pk])

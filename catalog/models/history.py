"""Who changed what, and when."""

import json
from datetime import date
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from catalog.models.accounts import Viewer
from catalog.models.ownership import name_of_model

if TYPE_CHECKING:
    from catalog.models.jobs import BackgroundJob


class ExactEncoder(json.JSONEncoder):
    """Django's own rounds times, and an undo must bring back what was there."""

    def default(self, value: Any) -> Any:
        return value.isoformat() if isinstance(value, date) else super().default(value)


class ChangeSet(models.Model):
    """The changes of one action."""

    class Entrance(models.TextChoices):
        ADMIN = "admin"
        PAGE = "page"
        COMMAND = "command"
        API = "api", "API"
        ARXIV = "arxiv", "arXiv subscription"

    class Extent(models.TextChoices):
        """How far an undo got."""

        WHOLE = "whole", "Undone"
        PART = "part", "Undone in part"
        UNFINISHED = "unfinished", "Undo cut short"  # unless `undo_under_way`

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField("who", max_length=150, blank=True)  # outlives the account
    entrance = models.CharField(max_length=10, choices=Entrance)
    summary = models.TextField()
    created_at = models.DateTimeField("when", default=timezone.now)
    is_final = models.BooleanField(default=False)  # changes to accounts, and votes, cannot be undone from here
    undoes = models.ForeignKey("self", models.PROTECT, null=True, related_name="undone_by")
    extent = models.CharField(max_length=10, choices=Extent, default=Extent.WHOLE)  # of an undo
    finished_by = models.CharField(max_length=150, blank=True)  # who took up an undo that was cut short

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("action", args=[self.pk])

    @classmethod
    def seen_by(cls, viewer: Viewer) -> "models.QuerySet[ChangeSet]":
        """Not those that changed only other people's private notes or votes."""
        return cls.objects.filter(Exists(Change.seen_by(viewer).filter(change_set=OuterRef("pk"))))

    @property
    def undo(self) -> "ChangeSet | None":
        """The latest action that undid this one, and that was not wholly undone itself."""
        return self._undoing()[0]

    @property
    def undone(self) -> "ChangeSet.Extent | None":
        """How far this action is undone now."""
        return self._undoing()[1]

    @property
    def unfinished_undo(self) -> "ChangeSet | None":
        undo, extent = self._undoing()
        return undo if extent == self.Extent.UNFINISHED else None

    @property
    def job_under_way(self) -> "BackgroundJob | None":
        """The job that is still adding to this action."""
        return self.jobs.filter(state__in=self.jobs.model.UNDER_WAY).defer("arguments").first()

    @property
    def undo_under_way(self) -> "BackgroundJob | None":
        return self.undo_jobs.filter(state__in=self.undo_jobs.model.UNDER_WAY).first()

    @property
    def undone_label(self) -> str:
        if (undone := self.undone) == self.Extent.UNFINISHED and self.undo_under_way:
            return "Undo under way"
        return undone.label if undone else ""

    @property
    def takes_back(self) -> bool:
        """True of an undo, but not of a redo."""
        return self.undoes is not None and not self.undoes.takes_back

    def _undoing(self) -> "tuple[ChangeSet | None, ChangeSet.Extent | None]":
        redos = {each: each._undoing() for each in self.undone_by.all()}
        if not (undo := next((each for each, (_, extent) in redos.items() if extent != self.Extent.WHOLE), None)):
            return None, None
        is_partly_redone = any(redo and redo.pk > undo.pk for redo, _ in redos.values())
        return undo, self.Extent.PART if is_partly_redone else self.Extent(undo.extent)

    @property
    def who(self) -> str:
        return self.actor_name or (
            self.Entrance.ARXIV.label if self.entrance == self.Entrance.ARXIV else "Command line"
        )


class Change(models.Model):
    class Action(models.TextChoices):
        CREATE = "create", "Added"
        UPDATE = "update", "Changed"
        DELETE = "delete", "Deleted"

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="changes")
    action = models.CharField(max_length=10, choices=Action)
    model = models.CharField(max_length=40)
    # Not foreign keys: history outlives what it describes.
    row_ids = models.JSONField()  # several only for rows that were created in bulk
    paper_id = models.BigIntegerField(null=True, db_index=True)
    label = models.TextField(blank=True)
    before = models.JSONField(default=dict, encoder=ExactEncoder)
    after = models.JSONField(default=dict, encoder=ExactEncoder)
    private_to = models.BigIntegerField(null=True)  # the id of the only person who may see it

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["model", "action"], name="changes_by_kind")]

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.model} {self.label}"

    @classmethod
    def last_values(cls, model: type[models.Model], pk: int) -> dict[str, Any]:
        """Of a row that was deleted. Empty if the history does not have it."""
        deletion = cls.last_deletion(model, pk)
        return deletion.before if deletion else {}

    @classmethod
    def last_deletion(cls, model: type[models.Model], pk: int) -> "Change | None":
        return cls.objects.filter(model=name_of_model(model), action=cls.Action.DELETE, row_ids=[pk]).last()

    @classmethod
    def seen_by(cls, viewer: Viewer) -> "models.QuerySet[Change]":
        return cls.objects.filter(Q(private_to=None) | Q(private_to=viewer.pk if viewer else None))


class Removal(models.Model):
    """A name, identifier or appearance that a person deleted, and that no import or extraction may bring back."""

    model = models.CharField(max_length=40)
    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "key"], name="removal_once")]

    def __str__(self) -> str:
        return f"{self.model} {self.key}"

    @classmethod
    def keys_of(cls, model: type[models.Model]) -> set[str]:
        return set(cls.objects.filter(model=model._meta.model_name).values_list("key", flat=True))

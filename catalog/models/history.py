"""Who changed what, and when."""

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone


class ChangeSet(models.Model):
    """The changes of one action."""

    class Entrance(models.TextChoices):
        ADMIN = "admin"
        PAGE = "page"
        COMMAND = "command"

    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField("who", max_length=150, blank=True)  # outlives the account
    entrance = models.CharField(max_length=10, choices=Entrance)
    summary = models.TextField()
    created_at = models.DateTimeField("when", default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.summary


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
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_action_display()} {self.model} {self.label}"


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

"""What the processes of one installation tell each other. None of it is in a backup."""

from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

from catalog.models.history import ChangeSet

_SILENCE_OF_THE_DEAD = timedelta(seconds=30)


class Process(models.Model):
    """A server, worker or command that is running, or was until it was killed."""

    class Kind(models.TextChoices):
        SERVER = "server"
        WORKER = "worker"
        COMMAND = "command"

    name = models.TextField(primary_key=True)
    kind = models.CharField(max_length=10, choices=Kind)
    key_digest = models.CharField(max_length=8)  # shows whether two have the same secret key
    heard_at = models.DateTimeField()  # by the database's clock, since those of two machines differ

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"

    @classmethod
    def alive(cls) -> "models.QuerySet[Process]":
        return cls.objects.filter(heard_at__gte=Now() - _SILENCE_OF_THE_DEAD)

    @classmethod
    def has_a_worker(cls) -> bool:
        return cls.alive().filter(kind=cls.Kind.WORKER).exists()


class Share(models.Model):
    """One batch of a large extraction: whether a process has begun it, and whether it is stored."""

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="+")
    owner = models.TextField()  # the name of the process that waits for it
    paper_ids = models.JSONField()
    is_taken = models.BooleanField(default=False)
    changed = models.PositiveIntegerField(null=True)  # how many of its papers, once it is done

    def __str__(self) -> str:
        return f"{len(self.paper_ids)} papers for {self.owner}"

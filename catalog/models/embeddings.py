from django.db import models
from django.utils import timezone


class Embedding(models.Model):
    """The vectors of a title and abstract. It goes by their digest, so no edit, merge or undo needs to know of it."""

    model = models.CharField(max_length=16)  # a digest of its files
    text_digest = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    vector = models.BinaryField()
    phrases = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["model", "text_digest"], name="text_embedded_once")]

    def __str__(self) -> str:
        return f"{self.text_digest} by {self.model}"

from django.db import models
from django.utils import timezone


class Submission(models.Model):
    """A form that was applied, so that it is not applied again; see catalog.forms.once."""

    key = models.CharField(max_length=32, primary_key=True)
    location = models.TextField(blank=True)  # where its answer led. Empty until that is known
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key

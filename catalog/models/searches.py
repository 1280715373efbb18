from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from catalog.models.base import Row, new_public_id
from catalog.models.taxonomy import MAX_NAME_LENGTH


class SavedSearch(Row):
    """The address of a filtered page under a name, for the whole team."""

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    address = models.TextField(max_length=8000)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "saved searches"
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("saved-search", args=[self.public_id])

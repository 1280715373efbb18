"""What the catalog's models have in common."""

import secrets
from typing import ClassVar, Self

from django.conf import settings
from django.db import models

_ID_LETTERS = (b"23456789abcdefghjkmnpqrstuvwxyz" * 9)[:256]  # one for each byte, without look-alikes


def new_public_id() -> str:
    """Long enough that catalogs can exchange exports without their ids meeting by chance."""
    return secrets.token_bytes(12).translate(_ID_LETTERS).decode()


class Row(models.Model):
    """A row that is written through catalog.services, which records every change to it."""

    objects: ClassVar[models.Manager[Self]]
    # Computed from other fields by derive(), and so left out of the history.
    derived_fields: ClassVar[tuple[str, ...]] = ()

    version = models.PositiveIntegerField(default=1, editable=False)
    edited_fields = models.JSONField(
        default=list, editable=False, help_text="Set by a person, and so safe from imports and extraction."
    )

    class Meta:
        abstract = True

    def derive(self) -> None:
        """Bring `derived_fields` up to date."""

    @property
    def history_paper_id(self) -> int | None:
        """The paper in whose history a change to this row belongs."""
        return getattr(self, "paper_id", None)

    @property
    def removal_keys(self) -> list[str]:
        """What to remember of this row if a person deletes it; see Removal."""
        return []


class Status(models.TextChoices):
    SUGGESTED = "suggested"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"


class Origin(models.TextChoices):
    EXTRACTED = "extracted"
    IMPORTED = "imported"
    PERSON = "person", "Added by a person"


# What lists, counts and exports show. A rejected row stays only so that extraction does not bring it back.
LIVE = (Status.SUGGESTED, Status.CONFIRMED)


class Suggestion(Row):
    """Software suggests, people decide."""

    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PERSON, editable=False)
    confidence = models.FloatField(null=True, editable=False)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+", db_index=False
    )
    decided_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    @property
    def is_rejected(self) -> bool:
        return self.status == Status.REJECTED

    @property
    def is_undecided_extraction(self) -> bool:
        return self.origin == Origin.EXTRACTED and self.status == Status.SUGGESTED

    @property
    def is_untouched(self) -> bool:
        return self.is_undecided_extraction and not self.edited_fields

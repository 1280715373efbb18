"""What the catalog's models have in common."""

import secrets
from typing import ClassVar, NamedTuple, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from catalog.text import names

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
    def private_to(self) -> int | None:
        """The id of the only person who may see this row in the history."""
        return None

    @property
    def removal_keys(self) -> list[str]:
        """What to remember of this row if a person deletes it; see Removal."""
        return []


class Mergeable(Row):
    """Has a `public_id`, and under `merged` those of the rows that were merged into it."""

    class Meta:
        abstract = True

    @classmethod
    def with_public_id(cls, public_id: str) -> Self | None:
        for field in ("public_id", "merged__public_id") if public_id.isalnum() else ():
            if found := cls.objects.filter(**{field: public_id}).first():
                return found
        return None


class Slugged(Row):
    """Has a slug from its first name on, so that addresses and saved searches outlast a new one."""

    name = models.CharField(max_length=100)
    slug = models.TextField(unique=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def derive(self) -> None:
        self.slug = self.slug or names.slug(self.name)

    def clean(self) -> None:
        slug = names.slug(self.name)
        if self.name and not slug:
            raise ValidationError({"name": "A name needs at least one letter or digit."})
        for other in type(self).objects.exclude(pk=self.pk):
            if slug in (other.slug, names.slug(other.name)):
                raise ValidationError({"name": f"The {self._meta.verbose_name} “{other}” has or had this name."})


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


class Provenance(NamedTuple):
    """Which extractor read which document. A run replaces only the untouched suggestions that have its own."""

    extractor: str
    document: str = ""  # a digest of its content. Empty for the paper's own title and abstract


FROM_THE_ABSTRACT = Provenance("abstract")


class Suggestion(Row):
    """Software suggests, people decide."""

    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.PERSON, editable=False)
    extractor = models.CharField(max_length=30, blank=True, editable=False)  # empty unless one suggested it
    document = models.CharField(max_length=64, blank=True, editable=False)  # see Provenance
    confidence = models.FloatField(null=True, editable=False)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+", db_index=False
    )
    decided_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        abstract = True

    def derive(self) -> None:
        self.extractor = self.provenance.extractor

    @property
    def provenance(self) -> Provenance:
        """Files, and the history from before there could be several, name no extractor."""
        is_unnamed = self.origin == Origin.EXTRACTED and not self.extractor
        return Provenance(FROM_THE_ABSTRACT.extractor if is_unnamed else self.extractor, self.document)

    @property
    def is_rejected(self) -> bool:
        return self.status == Status.REJECTED

    @property
    def is_undecided_extraction(self) -> bool:
        return self.origin == Origin.EXTRACTED and self.status == Status.SUGGESTED

    @property
    def is_untouched(self) -> bool:
        return self.is_undecided_extraction and not self.edited_fields

    @property
    def weight(self) -> tuple[bool, ...]:
        """How much of a person's work it holds. Of two that a merge makes one, the weightier stays."""
        is_confirmed = self.status == Status.CONFIRMED
        return self.status != Status.SUGGESTED, is_confirmed, bool(self.edited_fields), not self.is_untouched

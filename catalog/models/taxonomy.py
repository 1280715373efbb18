"""The things that papers are filed under: venues, topics, tags, benchmarks and methods."""

from collections.abc import Iterable
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from catalog.models.base import Row
from catalog.text import names

MAX_NAME_LENGTH = 200


class Named(Row):
    """Spellings that differ only in case, accents, spacing or punctuation are one name."""

    derived_fields = ("slug", "key", "alias_keys")

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    aliases = models.JSONField(default=list, blank=True)
    slug = models.TextField(editable=False)
    key = models.TextField(unique=True, editable=False)
    alias_keys = models.TextField(editable=False, blank=True)  # "|one|two|", for a search that any database can do

    class Meta:
        abstract = True
        ordering = ["key"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.slug])

    def derive(self) -> None:
        self.slug = names.slug(self.name)
        self.key = names.slug_key(self.name)
        self.alias_keys = "".join(f"|{names.slug_key(alias)}" for alias in self.aliases) + ("|" if self.aliases else "")

    @property
    def keys(self) -> list[str]:
        return [self.key, *filter(None, self.alias_keys.split("|"))]

    @property
    def removal_keys(self) -> list[str]:
        return self.keys

    @classmethod
    def named(cls, spelling: str) -> Self | None:
        """The row with this name, slug or alias."""
        key = names.slug_key(spelling)
        if not key:
            return None
        return cls.objects.filter(key=key).first() or cls.objects.filter(alias_keys__contains=f"|{key}|").first()

    def clean(self) -> None:
        if self.name and not names.slug_key(self.name):
            raise ValidationError({"name": "A name needs at least one letter or digit."})
        self._refuse_taken("name", [self.name])
        self._refuse_taken("aliases", self.aliases or [])

    def _refuse_taken(self, field: str, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            other = self.named(spelling)
            if other and other.pk != self.pk:
                raise ValidationError({field: f"“{spelling}” already names the {self._meta.verbose_name} “{other}”."})


class Venue(Named):
    def get_absolute_url(self) -> str:
        return f"{reverse('papers')}?venue={self.slug}"


class Tag(Named):
    def get_absolute_url(self) -> str:
        return f"{reverse('papers')}?tag={self.slug}"


class Topic(Named):
    parent = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="children")

    @property
    def lineage(self) -> list["Topic"]:
        """From the top of the tree down to this topic."""
        return [*(self.parent.lineage if self.parent else []), self]

    def clean(self) -> None:
        super().clean()
        if self.pk and self.parent and self.pk in [topic.pk for topic in self.parent.lineage]:
            raise ValidationError({"parent": "A topic cannot stand under itself, or under a topic below it."})


class Benchmark(Named):
    family = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, db_index=True, help_text="The name that its versions share."
    )
    homepage = models.URLField(max_length=500, blank=True)
    usual_metric = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Assumed where a paper names none. If empty, that of seeds/."
    )


class Method(Named):
    pass

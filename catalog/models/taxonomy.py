"""The things that papers are filed under: venues, topics, tags, benchmarks and methods."""

from collections.abc import Iterable
from itertools import compress
from typing import Any, ClassVar, Self

from django.core.exceptions import ValidationError
from django.db import connection, models
from django.urls import reverse

from catalog.models.base import Row
from catalog.text import names

MAX_NAME_LENGTH = 200


class Named(Row):
    """Spellings that differ only in case, accents, spacing or punctuation are one name."""

    derived_fields: ClassVar[tuple[str, ...]] = ("slug", "key", "alias_keys")

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    aliases = models.JSONField(default=list, blank=True)
    slug = models.TextField(editable=False)
    key = models.TextField(unique=True, editable=False)
    alias_keys = models.TextField(editable=False, blank=True)  # "|one|two|", for a search that any database can do

    class Meta:
        abstract = True
        ordering = ["key"]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """What people read, and what finds this very row when they type it."""
        return self.name

    @property
    def other_names(self) -> list[str]:
        return self.aliases

    def get_absolute_url(self) -> str:
        return reverse(str(self._meta.model_name), args=[self.slug])

    def derive(self) -> None:
        self.slug = names.slug(self.label)
        self.key = names.slug_key(self.label)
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
        # As a subquery, or SQLite would read every row in the order of the keys, which takes several times as long.
        with_alias = cls.objects.filter(alias_keys__contains=f"|{key}|").values("pk")
        return cls.objects.filter(key=key).first() or cls.objects.filter(pk__in=with_alias).first()

    def relations_in_use(self) -> set[str]:
        """Those that lead to any row, such as "paper_links", by one plain query in place of one for each."""
        quote, tests = connection.ops.quote_name, {}
        relations: Any = self._meta.related_objects
        for relation in relations:
            field = relation.field
            table = field.m2m_db_table() if field.many_to_many else field.model._meta.db_table
            column = field.m2m_reverse_name() if field.many_to_many else field.column
            tests[relation.get_accessor_name()] = f"EXISTS (SELECT 1 FROM {quote(table)} WHERE {quote(column)} = %s)"
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(tests.values())}", [self.pk] * len(tests))
            return set(compress(tests, cursor.fetchone()))

    def clean(self) -> None:
        if self.name and not names.slug_key(self.name):
            raise ValidationError({"name": "A name needs at least one letter or digit."})
        self._refuse_taken("name", [self.label])
        self._refuse_taken("aliases", self._aliases_to_check())

    def _aliases_to_check(self) -> list[str]:
        return self.aliases or []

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


class Qualified(Named):
    """Unrelated things may share its name. One row has the plain name, and each of its namesakes a qualifier too."""

    derived_fields = (*Named.derived_fields, "plain_key")

    qualifier = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="What tells it from its namesakes, such as its long name."
    )
    plain_key = models.TextField(editable=False, blank=True, db_index=True)  # of the name, if there is a qualifier

    class Meta(Named.Meta):
        abstract = True

    @property
    def label(self) -> str:
        return names.qualified(self.name, self.qualifier)

    @property
    def name_key(self) -> str:
        """What it shares with its namesakes."""
        return self.plain_key or self.key

    @property
    def other_names(self) -> list[str]:
        """The aliases that say more than the label."""
        said = (self.name_key, names.slug_key(self.qualifier))
        return [alias for alias in self.aliases if names.slug_key(alias) not in said]

    @property
    def is_arranged_by_hand(self) -> bool:
        """A person split it off, or merged namesakes into it. Extraction leaves its papers there."""
        return "qualifier" in self.edited_fields

    def derive(self) -> None:
        super().derive()
        self.plain_key = names.slug_key(self.name) if self.qualifier else ""

    @classmethod
    def with_name_keys(cls, name_keys: Iterable[str]) -> list[Self]:
        keys = set(name_keys)
        rows = cls.objects.filter(models.Q(key__in=keys) | models.Q(plain_key__in=keys - {""}))
        return [row for row in rows if row.name_key in keys]  # asked of SQLite, that has it read every plain row

    @classmethod
    def namesakes_left_by(cls, deleted: Iterable[Self]) -> list[Self]:
        """Those that would be without their plain row."""
        keys = {row.key for row in deleted}
        return [row for row in cls.objects.exclude(plain_key="") if row.plain_key in keys and row.key not in keys]

    def is_unused(self) -> bool:
        return not self.relations_in_use()

    def _aliases_to_check(self) -> list[str]:
        """A namesake that was renamed or merged keeps the name that it shared, for the papers that it has."""
        stored = type(self).objects.filter(pk=self.pk).values_list("aliases", flat=True).first() or []
        return [alias for alias in self.aliases or [] if alias not in stored]


class Benchmark(Qualified):
    family = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, db_index=True, help_text="The name that its versions share."
    )
    homepage = models.URLField(max_length=500, blank=True)
    usual_metric = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Assumed where a paper names none. If empty, that of seeds/."
    )


class Method(Qualified):
    class Kind(models.TextChoices):
        METHOD = "method"
        MODEL = "model"

        @classmethod
        def of(cls, is_model: bool) -> "Method.Kind":
            return cls.MODEL if is_model else cls.METHOD

    kind = models.CharField(
        max_length=10, choices=Kind, default=Kind.METHOD, help_text="A model is a trained system or an architecture."
    )

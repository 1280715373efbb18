"""The team's own fields of a paper."""

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from catalog.models.base import Row, Slugged
from catalog.models.papers import Paper
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.text.amounts import amount

MAX_CELL_LENGTH = 2000
_YES_OR_NO = ["yes", "no"]


class Column(Slugged):
    class Kind(models.TextChoices):
        TEXT = "text"
        NUMBER = "number"
        CHOICE = "choice"
        YES_OR_NO = "yes/no", "Yes or no"

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TEXT)
    choices = models.JSONField(default=list, blank=True)
    hint = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Shown to whoever fills it in.")
    position = models.PositiveSmallIntegerField(default=0, help_text="Lower ones come first.")

    class Meta:
        ordering = ["position", "id"]

    def get_absolute_url(self) -> str:
        return reverse("grid")

    @property
    def options(self) -> list[str]:
        """Empty if anything can be typed."""
        return _YES_OR_NO if self.kind == self.Kind.YES_OR_NO else self.choices

    def clean(self) -> None:
        super().clean()
        if self.kind == self.Kind.CHOICE and not self.choices:
            raise ValidationError({"choices": "List the choices, one a line."})
        if self.kind != self.Kind.CHOICE and self.choices:
            raise ValidationError({"choices": "Leave this empty, or set the kind to “Choice”."})
        if self.pk and self.choices and (cell := self.cells.exclude(value__in=self.choices).first()):
            raise ValidationError({"choices": f"Papers still have “{cell.value}”. Change them in the grid first."})

    def cleaned(self, text: str) -> str:
        """As it is stored. Raises ValidationError."""
        text = " ".join(text.split())
        if len(text) > MAX_CELL_LENGTH or "\0" in text:
            raise ValidationError(f"Write at most {MAX_CELL_LENGTH:,} characters, and no null character.")
        if text and self.kind == self.Kind.NUMBER and amount(text) is None:
            raise ValidationError(f"“{text[:60]}” is not a number. Write it like 87.5, 1,200 or 7B.")
        if text and self.options and text not in self.options:
            raise ValidationError(f"“{text[:60]}” is none of {', '.join(self.options)}.")
        return text


class Cell(Row):
    """What a paper has in a column, as it was typed. An empty one has no row."""

    derived_fields = ("number",)

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="cells", db_index=False)
    column = models.ForeignKey(Column, models.CASCADE, related_name="cells")
    value = models.TextField()
    number = models.FloatField(null=True, editable=False)

    class Meta:
        verbose_name = "column"
        ordering = ["column__position", "column_id"]
        constraints = [models.UniqueConstraint(fields=["paper", "column"], name="cell_once")]

    def __str__(self) -> str:
        return str(self.column)

    def derive(self) -> None:
        self.number = amount(self.value)

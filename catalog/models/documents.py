"""A paper's PDFs, and the text and references that were read from them. The files are in storage, by their digest."""

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from catalog.models.base import Row
from catalog.models.papers import Paper
from catalog.text import identifiers, names


class Document(Row):
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="documents")
    sha256 = models.CharField(max_length=64, unique=True, editable=False)
    name = models.TextField(help_text="The file's name when it was added.")
    size = models.PositiveBigIntegerField(default=0, editable=False)  # in bytes
    pages = models.PositiveIntegerField(default=0, editable=False)
    arxiv_version = models.PositiveSmallIntegerField(null=True, editable=False)
    # The one whose tables, references and text count. The paper's others are earlier versions, or scans.
    is_current = models.BooleanField(default=True, editable=False)
    failure = models.TextField(blank=True, editable=False)  # why only a person can read it
    awaits_extraction = models.BooleanField(default=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    is_supplement = models.BooleanField(default=False, editable=False)
    # Which of its paper's title, authors, abstract and venue were only read off it. A record replaces those.
    filled_fields = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = "PDF"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class DocumentPage(models.Model):
    """It goes by the file's digest, so no merge, undo or deletion needs to know of it."""

    document = models.CharField(max_length=64)
    number = models.PositiveIntegerField()
    width = models.FloatField()  # in points
    height = models.FloatField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="document_page_once")]

    def __str__(self) -> str:
        return f"page {self.number}"


class Reference(Row):
    """An entry of a paper's bibliography. Queries tie it to a paper by title or identifier, whenever that arrives."""

    derived_fields = ("title_key",)

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="references")
    position = models.PositiveIntegerField()  # from 0
    text = models.TextField(blank=True)
    title = models.TextField(blank=True)
    first_author = models.CharField(max_length=200, blank=True)  # the family name
    year = models.PositiveSmallIntegerField(null=True)
    arxiv = models.CharField(max_length=identifiers.MAX_LENGTH, blank=True, db_index=True)
    doi = models.CharField(max_length=identifiers.MAX_LENGTH, blank=True, db_index=True)
    title_key = models.CharField(max_length=200, editable=False, db_index=True)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return Truncator(self.title or self.text).chars(90)

    def derive(self) -> None:
        self.title_key = names.title_key(self.title)

"""A paper, its texts, where it appeared and what identifies it."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.html import format_html

from catalog.formats.record import MAX_YEAR, MIN_YEAR
from catalog.models.base import Mergeable, Row, new_public_id
from catalog.models.taxonomy import Tag, Venue
from catalog.text import identifiers, markup, names


class Decision(models.TextChoices):
    ORAL = "oral"
    SPOTLIGHT = "spotlight"
    POSTER = "poster"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


class Paper(Mergeable):
    derived_fields = ("plain_title", "title_key")

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    title = models.TextField(blank=True, help_text="May hold Markdown and TeX. Leave it empty for a provisional title.")
    title_is_provisional = models.BooleanField(default=False, editable=False)
    authors = models.JSONField(default=list, blank=True)  # [{"name": ..., "family": ...}], as printed
    has_more_authors = models.BooleanField("and others", default=False, help_text="The list of authors is cut short.")
    # Which of its CitationKeys it goes by. Empty for the first that it got.
    chosen_citation_key = models.CharField(max_length=200, blank=True, default="", editable=False)
    links = models.JSONField(default=list, blank=True)
    code_links = models.JSONField(default=list, blank=True)
    keywords = models.JSONField(default=list, blank=True)
    text = models.OneToOneField("TextVersion", models.SET_NULL, null=True, editable=False, related_name="current_of")
    # By which files know a paper that a person has retitled. Empty if it had no title before, else null.
    former_title_key = models.CharField(max_length=200, null=True, editable=False, db_index=True)  # noqa: DJ001
    awaits_extraction = models.BooleanField(default=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    # Copied from the leading appearance, so that lists need no join to sort and count.
    venue = models.ForeignKey(Venue, models.PROTECT, null=True, editable=False, related_name="papers")
    year = models.PositiveSmallIntegerField(null=True, editable=False, db_index=True)
    decision = models.CharField(max_length=10, choices=Decision, blank=True, editable=False)

    plain_title = models.TextField("title", editable=False)
    title_key = models.CharField(max_length=200, editable=False, db_index=True)

    class Meta:
        # For the admin's counts and `added_since`, which would otherwise read every paper whole.
        indexes = [
            models.Index(fields=["decision", "title_is_provisional", "awaits_extraction"], name="paper_flags"),
            models.Index(fields=["created_at"], name="paper_added"),
        ]

    def __str__(self) -> str:
        return self.plain_title

    def get_absolute_url(self) -> str:
        return reverse("paper", args=[self.public_id])

    def derive(self, plain_title: str = "") -> None:
        self.plain_title = self.title if self.title_is_provisional else plain_title or markup.plain_text(self.title)
        self.title_key = names.title_key(self.plain_title)

    @property
    def history_paper_id(self) -> int | None:
        return self.pk

    @property
    def abstract(self) -> str:
        return self.text.source if self.text and not self.text.is_summary else ""

    @property
    def own_title(self) -> str:
        return "" if self.title_is_provisional else self.plain_title


class TextVersion(Row):
    """Never changed once stored, because spans point into it."""

    class Kind(models.TextChoices):
        ABSTRACT = "abstract"
        SUMMARY = "summary", "Model-written summary"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="texts")
    kind = models.CharField(max_length=10, choices=Kind)
    source = models.TextField()
    plain = models.TextField()
    # For a summary, that of the abstract which it stands in for.
    fingerprint = models.CharField(max_length=32, blank=True, db_index=True)
    # The wording at another venue, which is kept but never was the paper's own text.
    is_variant = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["kind"], condition=models.Q(kind="summary"), name="summaries")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_summary(self) -> bool:
        return self.kind == self.Kind.SUMMARY

    @cached_property
    def styled(self) -> markup.StyledText:
        return markup.parse_as(self.source, self.plain)


class Appearance(Row):
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="appearances")
    venue = models.ForeignKey(Venue, models.PROTECT, null=True, blank=True, related_name="appearances")
    year = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(MIN_YEAR), MaxValueValidator(MAX_YEAR)]
    )
    decision = models.CharField(max_length=10, choices=Decision, blank=True)
    review_scores = models.JSONField(default=list, blank=True)
    mean_score = models.FloatField(null=True, blank=True, help_text="Where each reviewer's score is not known.")

    # For citations.
    work_type = models.CharField("type", max_length=200, blank=True)  # as CSL names it
    container = models.CharField(
        max_length=1000, blank=True, help_text="The full name of the journal, proceedings or book that it is in."
    )
    volume = models.CharField(max_length=200, blank=True)
    issue = models.CharField(max_length=200, blank=True, help_text="Or the number of a report.")
    pages = models.CharField(max_length=200, blank=True)
    month = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(12)]
    )
    publisher = models.CharField(max_length=1000, blank=True)
    institution = models.CharField(
        max_length=1000, blank=True, help_text="The school of a thesis, or the institution of a report."
    )
    address = models.CharField(max_length=1000, blank=True)
    editors = models.JSONField(default=list, blank=True)  # as a paper's authors
    series = models.CharField(max_length=1000, blank=True)
    edition = models.CharField(max_length=200, blank=True)
    genre = models.CharField(max_length=200, blank=True, help_text="The kind of thesis or report: “PhD thesis”.")
    isbn = models.CharField("ISBN", max_length=200, blank=True)
    issn = models.CharField("ISSN", max_length=200, blank=True)
    note = models.CharField(max_length=1000, blank=True, help_text="Printed in the citation.")
    day = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(31)]
    )
    chapter = models.CharField(max_length=200, blank=True)
    howpublished = models.CharField("how published", max_length=1000, blank=True)
    link = models.CharField(max_length=1000, blank=True, help_text="Cited in place of the paper's best link.")
    accessed = models.CharField(max_length=200, blank=True, help_text="When the link was read: 2026-03-09.")
    bibtex_type = models.CharField(
        "BibTeX type", max_length=200, blank=True, help_text="If not the usual one for its type: “inbook”, “online”."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.venue, self.year, self.decision) if part) or self.work_type

    @property
    def removal_keys(self) -> list[str]:
        return [f"{self.paper_id} {self.venue_id} {self.year}"]

    def clean(self) -> None:
        if not (self.venue_id or self.year or self.decision or self.work_type):
            raise ValidationError("Give a venue, a year or a decision.")


class Identifier(Row):
    class Scheme(models.TextChoices):
        OPENREVIEW = "openreview", "OpenReview"
        DOI = "doi", "DOI"
        ARXIV = "arxiv", "arXiv"
        ACL = "acl", "ACL Anthology"
        PUBMED = "pubmed", "PubMed"
        OPENALEX = "openalex", "OpenAlex"
        SEMANTIC_SCHOLAR = "semantic_scholar", "Semantic Scholar"
        PAPERS_WITH_CODE = "papers_with_code", "Papers with Code"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="identifiers")
    scheme = models.CharField(max_length=20, choices=Scheme)
    value = models.CharField(max_length=identifiers.MAX_LENGTH, help_text="The identifier, or a link that holds it.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["value", "scheme"],
                name="identifier_names_one_paper",
                violation_error_message="A paper already has this identifier.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_scheme_display()} {self.value}"

    @property
    def removal_keys(self) -> list[str]:
        return [f"{self.paper_id} {self.scheme} {self.value}"]

    @property
    def url(self) -> str:
        return identifiers.url(self.scheme, self.value)

    def clean(self) -> None:
        if self.scheme and self.value:
            value = identifiers.normalise(self.scheme, self.value)
            if not value:
                raise ValidationError({"value": f"This is no {self.get_scheme_display()} identifier."})
            self.value = value
            if other := Identifier.objects.filter(scheme=self.scheme, value=value).exclude(pk=self.pk).first():
                link = format_html('<a href="{}" target="_blank">{}</a>', other.paper.get_absolute_url(), other.paper)
                raise ValidationError({"value": format_html("A paper already has this identifier: {}", link)})


class PaperTag(Row):
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="tag_links", db_index=False)
    tag = models.ForeignKey(Tag, models.CASCADE, related_name="paper_links")

    class Meta:
        verbose_name = "tag of a paper"
        verbose_name_plural = "tags of papers"
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["paper", "tag"], name="paper_tag_once")]

    def __str__(self) -> str:
        return str(self.tag)

"""What a paper claims, with the numbers and comparisons that go with it."""

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from catalog.models.base import Mergeable, Row, Suggestion, new_public_id
from catalog.models.papers import Paper, TextVersion
from catalog.models.taxonomy import MAX_NAME_LENGTH, Benchmark, Method
from catalog.text import amounts
from catalog.text.names import name_key, words
from catalog.text.quotes import is_same_passage, locate


class Claim(Suggestion, Mergeable):
    class Kind(models.TextChoices):
        CONTRIBUTION = "contribution"
        FINDING = "finding"
        THEORY = "theory"

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="claims", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.FINDING)
    quote = models.TextField(help_text="Words of the abstract, or of the page or table named as the source.")
    # Put together from its numbers, and so not the paper's words.
    quote_is_generated = models.BooleanField(default=False, editable=False)
    text = models.ForeignKey(TextVersion, models.CASCADE, null=True, editable=False, related_name="claims")
    start = models.PositiveIntegerField(null=True, editable=False)
    end = models.PositiveIntegerField(null=True, editable=False)
    source = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="For a claim from outside the abstract: “Table 2”, “p. 7”."
    )
    benchmarks = models.ManyToManyField(Benchmark, blank=True, related_name="claims")

    class Meta:
        ordering = [F("start").asc(nulls_last=True), "id"]
        # Wide enough that counting and sorting claims need not read their quotes.
        indexes = [models.Index(fields=["paper", "start", "status", "kind", "confidence"], name="claims_by_paper")]
        constraints = [
            models.CheckConstraint(
                name="claim_shows_its_source",
                condition=Q(text__isnull=False, start__isnull=False, end__isnull=False, end__gt=F("start"))
                | ~Q(source=""),
            )
        ]

    def __str__(self) -> str:
        return Truncator(self.marked_quote).chars(90)

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.public_id])

    def clean(self) -> None:
        if not (getattr(self, "paper", None) and self.quote):
            return
        stored = Claim.objects.filter(pk=self.pk).values_list("quote", "source").first()
        if stored and self.quote_is_generated and self.quote != stored[0]:
            self.quote_is_generated = False
        if not self.anchor() and not self.source:
            if self.quote_is_generated:
                raise ValidationError({"source": "Say where the number stands."})
            raise ValidationError(
                {"quote": "These words are not in the abstract. Copy them exactly, or name a page or table as source."}
            )
        if (self.quote, self.source) != stored and (twin := self.twin()):
            raise ValidationError({"quote": twin.repeat_message})

    @property
    def repeat_message(self) -> str:
        """For someone who is about to add it a second time."""
        advice = "It was rejected, and can be reopened" if self.is_rejected else "Edit that one instead"
        link = format_html('<a href="{}" target="_blank">this claim</a>', self.get_absolute_url())
        return format_html("The paper has {} already. {}.", link, advice)

    def twin(self) -> "Claim | None":
        others = Claim.objects.filter(paper=self.paper_id).exclude(pk=self.pk).order_by("status")
        return next(filter(self.repeats, others), None)

    def repeats(self, other: "Claim") -> bool:
        """With nearly the same words of the abstract, or the same words of the same source."""
        if self.text_id and self.text_id == other.text_id:
            return is_same_passage((self.start or 0, self.end or 0), (other.start or 0, other.end or 0))
        is_same_source = name_key(self.source) == name_key(other.source)
        return is_same_source and words(self.quote) == words(other.quote) and not self.quote_is_generated

    def anchor(self) -> bool:
        """Point the span at the quote, in the text that it stands in or else in the paper's current one.

        Words of a page or table are not the abstract's, even if that happens to have them too.
        """
        if self.text and self.text.plain[self.start : self.end] == self.quote:
            return True
        is_from_elsewhere = self.quote_is_generated or (self.source and not self.text)
        for text in () if is_from_elsewhere else (self.text, self.paper.text):
            if text and (span := locate(self.quote, text.plain, near=self.start or 0)):
                self.text, (self.start, self.end) = text, span
                self.quote = text.plain[self.start : self.end]
                return True
        self.text = self.start = self.end = None
        return False

    @property
    def marked_quote(self) -> str:
        """For where it stands without its labels."""
        return f"Not a quote: {self.quote}" if self.quote_is_generated else self.quote

    @property
    def is_disposable(self) -> bool:
        """Nobody has touched or annotated it."""
        return self.is_untouched and not self.annotations.all()

    @property
    def is_from_summary(self) -> bool:
        return bool(self.text and self.text.is_summary)

    @property
    def is_from_earlier_text(self) -> bool:
        return self.text_id is not None and self.text_id != self.paper.text_id


class ClaimPart(Row):
    claim: "models.ForeignKey[Claim, Claim]"
    claim_id: int

    class Meta:
        abstract = True

    @property
    def history_paper_id(self) -> int | None:
        return self.claim.paper_id


class Comparison(ClaimPart):
    class Outcome(models.TextChoices):
        BETTER = "better", "Better than"
        ON_PAR = "on par", "On par with"
        WORSE = "worse", "Worse than"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="comparisons", db_index=False)
    method = models.ForeignKey(Method, models.CASCADE, related_name="comparisons")
    outcome = models.CharField(max_length=10, choices=Outcome)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["claim", "method"], name="comparison_once")]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()} {self.method}"


class Result(ClaimPart):
    """One number of a claim."""

    class Type(models.TextChoices):
        LEVEL = "level"
        CHANGE = "change"

    class Bound(models.TextChoices):
        UP_TO = "up to", "up to"
        AT_LEAST = "at least", "at least"
        UNDER = "under", "under"
        ABOUT = "about", "about"
        AVERAGE = "average", "on average"

    class Direction(models.TextChoices):
        UP = "up"
        DOWN = "down"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="results")
    value = models.FloatField()
    high = models.FloatField(null=True, blank=True, help_text="The top of a range.")
    unit = models.CharField(max_length=30, blank=True, help_text="%, points, x for a factor, or as written.")
    type = models.CharField(
        max_length=10, choices=Type, default=Type.LEVEL, help_text="A score reached, or a difference from another."
    )
    direction = models.CharField(
        max_length=4, choices=Direction, blank=True, help_text="Whether a change is a rise or a fall, good or bad."
    )
    bound = models.CharField(max_length=10, choices=Bound, blank=True)
    metric = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    benchmarks = models.ManyToManyField(Benchmark, blank=True, related_name="results")
    baselines = models.ManyToManyField(Method, blank=True, related_name="results")
    system = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Whose number it is. Empty for the paper's own method."
    )
    condition = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Such as “7B”.")
    # The number as it stands in the quote, and where. Counted from the quote's start, so that it moves with the claim.
    written = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, editable=False)
    offset = models.PositiveIntegerField(null=True, editable=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_bound_display()} {self.figure}".strip()

    @property
    def figure(self) -> str:
        return amounts.figure(self)

    @property
    def measure(self) -> str:
        return amounts.measure(self)

    @property
    def metric_beside_figure(self) -> str:
        return amounts.metric_beside_figure(self)

    @property
    def known_direction(self) -> str:
        return amounts.direction(self)

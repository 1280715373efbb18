"""A paper's topics, benchmarks and introduced methods."""

from typing import ClassVar

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.html import format_html

from catalog.models.base import Suggestion
from catalog.models.papers import Paper
from catalog.models.taxonomy import MAX_NAME_LENGTH, Benchmark, Method, Named, Topic


class PaperLink(Suggestion):
    target_field: ClassVar[str]
    paper: "models.ForeignKey[Paper, Paper]"
    paper_id: int

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.target)

    def clean(self) -> None:
        """Also where the form does not show the paper, and so Django would not check the constraint."""
        same = {"paper": self.paper_id, self.target_field: self.target_id}
        if self.pk and type(self).objects.filter(**same).exclude(pk=self.pk).exists():
            query = {"at": self.paper.public_id, "item": f"{self.target_field}-{self.pk}", "edit": "item"}
            message = (
                'That already exists for this paper. To put it in place of this one, <a href="{}">use the queue</a>.'
            )
            raise ValidationError({self.target_field: format_html(message, reverse("check-papers", query=query))})

    @property
    def target(self) -> Named:
        return getattr(self, self.target_field)

    @property
    def target_id(self) -> int:
        return getattr(self, f"{self.target_field}_id")


class PaperTopic(PaperLink):
    target_field = "topic"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="topic_links", db_index=False)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="paper_links", db_index=False)

    class Meta:
        verbose_name = "topic of a paper"
        verbose_name_plural = "topics of papers"
        ordering = [models.F("confidence").desc(nulls_first=True), "id"]
        constraints = [models.UniqueConstraint(fields=["paper", "topic"], name="paper_topic_once")]
        indexes = [models.Index(fields=["topic", "status"], name="papers_by_topic")]


class PaperBenchmark(PaperLink):
    class Role(models.TextChoices):
        USED = "used"
        INTRODUCED = "introduced"

    target_field = "benchmark"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="benchmark_links", db_index=False)
    benchmark = models.ForeignKey(Benchmark, models.CASCADE, related_name="paper_links", db_index=False)
    role = models.CharField(max_length=10, choices=Role, default=Role.USED)
    mention = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="As the paper spells it.")
    # While it is rejected, the claims and results that were on it, such as "result 12". They return with it.
    untied = models.JSONField(default=list, editable=False)

    class Meta:
        verbose_name = "benchmark of a paper"
        verbose_name_plural = "benchmarks of papers"
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["paper", "benchmark"], name="paper_benchmark_once")]
        indexes = [
            models.Index(fields=["benchmark", "status"], name="papers_by_benchmark"),
            models.Index(fields=["role", "benchmark"], name="introducers_by_benchmark"),
        ]


class PaperMethod(PaperLink):
    target_field = "method"

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="method_links", db_index=False)
    method = models.ForeignKey(Method, models.CASCADE, related_name="paper_links", db_index=False)

    class Meta:
        verbose_name = "method that a paper introduces"
        verbose_name_plural = "methods that papers introduce"
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["paper", "method"], name="paper_method_once")]
        indexes = [models.Index(fields=["method", "status"], name="papers_by_method")]

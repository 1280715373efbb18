"""What each person keeps up with."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from catalog.models.base import Row
from catalog.models.searches import SavedSearch
from catalog.models.taxonomy import Benchmark


class Watch(Row):
    """Of a saved search or a benchmark.

    It keeps which matches its owner has seen, not up to when: a paper can begin to match long after it was added.
    """

    derived_fields = ("seen",)  # and so kept out of the history

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="watches")
    search = models.ForeignKey(SavedSearch, models.CASCADE, null=True, related_name="watches")
    benchmark = models.ForeignKey(Benchmark, models.CASCADE, null=True, related_name="watches")
    seen = models.TextField(blank=True, editable=False)  # packed by catalog.queries.news.seen
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    seen_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name_plural = "watches"
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "search"], name="search_watched_once"),
            models.UniqueConstraint(fields=["owner", "benchmark"], name="benchmark_watched_once"),
            models.CheckConstraint(
                condition=Q(search__isnull=True, benchmark__isnull=False)
                | Q(search__isnull=False, benchmark__isnull=True),
                name="watch_has_one_subject",
            ),
        ]

    def __str__(self) -> str:
        return str(self.subject)

    def get_absolute_url(self) -> str:
        return reverse("watch", args=[self.pk])

    @property
    def subject(self) -> SavedSearch | Benchmark:
        subject = self.search or self.benchmark
        assert subject
        return subject

    @property
    def private_to(self) -> int | None:
        return self.owner_id


class FeedKey(Row):
    """Opens its owner's Atom feed, and nothing else."""

    derived_fields = ("digest",)  # and so kept out of the history

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="feed_key")
    digest = models.CharField(max_length=32, unique=True, editable=False)  # of the secret, which is not stored
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "feed address"
        verbose_name_plural = "feed addresses"

    def __str__(self) -> str:
        return str(self.owner)

    @property
    def private_to(self) -> int | None:
        return self.owner_id

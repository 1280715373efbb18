"""Benchmarks that are versions, subsets or resolutions of each other."""

import re

from django.db.models import Exists, OuterRef, Q

from catalog.models import LIVE, Benchmark, PaperBenchmark
from catalog.text.names import slug_key

_SUFFIX = re.compile(
    r"(?:[ -](?:v?\d+(?:\.\d+)?k?|verified|lite|live|pro|hard|diamond|mini|plus|redux|long)|[ -]?\d+ ?[x×] ?\d+|\+)+$",
    re.IGNORECASE,
)


def other_versions(benchmark: Benchmark) -> list[Benchmark]:
    """Those of its family, and those whose name differs only by an ending such as "-256" or "Verified"."""
    stem = _stem(benchmark.name)
    of_family = Q(family=benchmark.family) & ~Q(family="")
    candidates = Benchmark.objects.filter(of_family | Q(key__startswith=stem)).exclude(name=benchmark.name)
    # Extraction leaves an empty row behind when a spelling becomes an alias.
    candidates = candidates.filter(Exists(PaperBenchmark.objects.filter(benchmark=OuterRef("pk"), status__in=LIVE)))
    return [
        each
        for each in candidates
        if each.family == benchmark.family != ""
        or (_stem(each.name) == stem and not (each.qualifier or benchmark.qualifier))
    ]


def _stem(name: str) -> str:
    return slug_key(_SUFFIX.sub("", name)) or slug_key(name)

"""Benchmarks that are versions, subsets or resolutions of each other."""

import re

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Left, Length
from django.db.models.lookups import Exact

from catalog.index.ids import among
from catalog.models import LIVE, Benchmark, PaperBenchmark
from catalog.queries.prepared import exactly, prepared
from catalog.queries.whole_rows import whole_rows
from catalog.text.names import slug_key

_SUFFIX = re.compile(
    r"(?:[ -](?:v?\d+(?:\.\d+)?k?|verified|lite|live|pro|hard|diamond|mini|plus|redux|long)|[ -]?\d+ ?[x×] ?\d+|\+)+$",
    re.IGNORECASE,
)


def other_versions(benchmark: Benchmark) -> list[Benchmark]:
    """Those of its family, and those whose name differs only by an ending such as "-256" or "Verified"."""
    stem = _stem(benchmark.name)
    ids = [pk for (pk,) in _in_use(exactly(stem), exactly(benchmark.family))]
    candidates = (each for each in whole_rows(Benchmark, "pk", among(ids)) if each.name != benchmark.name)
    return [
        each
        for each in candidates
        if each.family == benchmark.family != ""
        or (_stem(each.name) == stem and not (each.qualifier or benchmark.qualifier))
    ]


def _stem(name: str) -> str:
    return slug_key(_SUFFIX.sub("", name)) or slug_key(name)


@prepared
def _in_use(stem: RawSQL, family: RawSQL) -> QuerySet:
    """Extraction leaves an empty row behind when a spelling becomes an alias."""
    alike = Benchmark.objects.filter((Q(family=family) & ~Q(family="")) | Q(Exact(Left("key", Length(stem)), stem)))
    is_used = Exists(PaperBenchmark.objects.filter(benchmark=OuterRef("pk"), status__in=LIVE))
    return alike.filter(is_used).order_by().values_list("pk")

"""The numbers of claims on one benchmark, each with what it can be compared by."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np

from catalog.index.facet_index import FacetIndex
from catalog.index.ids import Array, Mask, among
from catalog.index.metrics import Said
from catalog.models import LIVE, Result, Status
from catalog.queries.reports.usual_metrics import UsualMetric
from catalog.text import amounts
from catalog.text.names import slug
from catalog.text.result_settings import resolution_of, setting_of

_UNITS = {"fps": "FPS", "percent": "%", "point": "points", "pp": "points", "×": "x", "db": "dB", "ms": "ms"}
_UNITS |= {"s": "seconds", "second": "seconds", "minute": "minutes", "hour": "hours"}
_OVER_SEVERAL = re.compile(r"\b(across|over|on)\b.* (benchmarks|datasets)$")
# Gains, rises of unknown worth, changes without a direction, such falls, and losses.
_STANDING = {"better": 0, "up": 1, "": 2, "down": 3, "worse": 4}


class EvidenceRow(NamedTuple):
    pk: int  # of the result
    value: float
    paper: int
    year: int
    claim: str  # its public id
    is_checked: bool
    setting: str = ""  # in one spelling
    metric: str = ""  # its own words for it without the setting, or the benchmark's usual one
    metric_is_assumed: bool = False
    direction: str = ""
    verdict: str = ""  # "better" or "worse"
    former_group: str = ""  # the key that its group had before like numbers were brought together

    @property
    def standing(self) -> int:
        return _STANDING[self.verdict or self.direction]


class GroupKey(NamedTuple):
    """What the numbers of a group share."""

    metric: str = ""
    type: str = ""
    unit: str = ""
    is_fraction: bool = False  # where others give the same metric out of a hundred, also without a unit
    apart: str = ""  # why they compare with nothing: a key of _APART
    resolution: int = 0  # in pixels, if it is not that of the benchmark's name


def result_ids(facet_index: FacetIndex, benchmark: int, papers: Mask) -> Array:
    ids = facet_index.results.relations["benchmark"].owners_of(benchmark)
    return ids[papers[facet_index.claims.parent[facet_index.results.parent[ids]]]]


def claim_numbers(facet_index: FacetIndex, usual: UsualMetric, ids: Array) -> dict[GroupKey, list[EvidenceRow]]:
    """Of the results with these ids."""
    benchmark_counts = np.bincount(facet_index.results.relations["benchmark"].owners)
    benchmark_counts[facet_index.results.relations["by resolution"].owners] -= 1
    results = Result.objects.filter(pk__in=among(ids), claim__status__in=LIVE).values_list(
        *("pk", "value", "type", "unit", "metric", "written", "offset", "direction", "condition", "bound"),
        *("claim__public_id", "claim__status", "claim__quote", "claim__origin", "claim__edited_fields"),
        named=True,
    )
    largest: dict[tuple[str, str], float] = defaultdict(float)  # level, by claim and metric
    for row in results:
        if row.type == Result.Type.LEVEL:
            largest[row.claim__public_id, row.metric] = max(largest[row.claim__public_id, row.metric], row.value)
    grouped = defaultdict(list)
    for row in results:
        is_pooled = benchmark_counts[row.pk] > 1 or (row.bound == "average" and _OVER_SEVERAL.search(row.condition))
        like, entry = _read(facet_index, usual, row, bool(is_pooled), largest[row.claim__public_id, row.metric])
        grouped[like].append(entry)
    return grouped


def usual_unit(unit: str) -> str:
    return _UNITS.get(unit.lower(), unit)


def _read(
    facet_index: FacetIndex, usual: UsualMetric, result: Any, is_pooled: bool, largest: float
) -> tuple[GroupKey, EvidenceRow]:
    words, setting, _ = setting_of(result.metric, result.condition)
    resolution = resolution_of(result, result.claim__quote, usual.benchmark.name)
    metric, unit = usual.stated(words), usual_unit(result.unit)
    apart = "pooled" if is_pooled else "share" if _is_share(result) else ""
    is_assumed = not (metric or apart) and usual.fits(result._replace(unit=unit), largest)
    if is_assumed:
        metric = words = usual.name
    if apart or (not metric and result.type == Result.Type.LEVEL):
        like = GroupKey(apart=apart or "unnamed")
    elif result.type == Result.Type.CHANGE:
        like = GroupKey(metric, result.type, unit)
    else:
        like = GroupKey(metric, result.type, unit, resolution=resolution)

    said = Said(result.claim__quote, result.claim__status, result.claim__origin, result.claim__edited_fields)
    own_name = facet_index.metrics.name(result.metric)
    paper = int(facet_index.claims.parent[facet_index.results.parent[result.pk]])
    return like, EvidenceRow(
        *(result.pk, result.value, paper, int(facet_index.papers.columns["year"][paper]), result.claim__public_id),
        is_checked=result.claim__status == Status.CONFIRMED,
        setting=", ".join(filter(None, [f"{resolution} px" * bool(resolution), setting])),
        metric=words,
        metric_is_assumed=is_assumed,
        direction=amounts.direction(result),
        verdict=facet_index.metrics.verdict(result, metric or words, said),
        former_group=group_key(GroupKey(own_name, result.type, unit, apart="" if own_name else "unnamed")),
    )


def group_key(like: GroupKey) -> str:
    extras = [*["fraction"] * like.is_fraction, *[f"{like.resolution}px"] * bool(like.resolution)]
    return like.apart or "_".join([slug(like.metric), like.type, like.unit, *extras])


def _is_share(result: Any) -> bool:
    following = result.claim__quote[result.offset + len(result.written) :] if result.offset is not None else ""
    is_of_its_metric = result.metric and following[4:].lower().startswith(result.metric.lower())
    return result.type == Result.Type.LEVEL and following.startswith(" of ") and not is_of_its_metric

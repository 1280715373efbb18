"""A number on ImageNet at 256 px is also one on ImageNet-256, where the catalog has that."""

from collections.abc import Mapping

import numpy as np

from catalog.index.ids import Array, among
from catalog.models import PaperBenchmark, Result, Status
from catalog.text.result_settings import resolution_of

Resolutions = Mapping[int, Mapping[int, int]]  # benchmarks' ids, by that of their stem and by pixels


def at_resolutions(measured: Array, resolutions: Resolutions) -> Array:
    """Of pairs of a result and its benchmark, in two rows, the further pairs that follow."""
    results, counts = np.unique(measured[0], return_counts=True)
    on_a_stem = measured[:, np.isin(measured[1], list(resolutions)) & np.isin(measured[0], results[counts == 1])]
    found = []
    if stems := dict(on_a_stem.T.tolist()):
        versions = {pk for stem in set(stems.values()) for pk in resolutions[stem].values()}
        links = PaperBenchmark.objects.filter(benchmark__in=versions, status=Status.REJECTED)
        rejected = set(links.values_list("paper", "benchmark"))
        for row in Result.objects.filter(pk__in=among(stems)).values_list(
            *("pk", "type", "metric", "condition", "offset", "claim__quote", "claim__paper", "benchmarks__name"),
            named=True,
        ):
            pixels = resolution_of(row, row.claim__quote, row.benchmarks__name or "")
            if (version := resolutions[stems[row.pk]].get(pixels)) and (row.claim__paper, version) not in rejected:
                found.append((row.pk, version))
    return np.array(found, np.int64).reshape(-1, 2).T

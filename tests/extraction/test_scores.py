"""Holds the scores reached, from import to export. A failure names the measure and never the misses."""

import pytest

from catalog.extraction.training.labelled import read_labels
from perf.extraction_quality import Scorers
from tests.papers import exported, import_records

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

FLOORS = {
    "held-out": {
        "claim sentences": 0.92,
        "claim sentences with kind": 0.87,
        "benchmarks": 0.88,
        "introduced names": 0.88,
        "numbers": 0.94,
        "number-benchmark links": 0.73,
        "number-baseline links": 0.70,
        "metrics": 0.85,
        "ranges, bounds and owners": 0.80,
        "whole results": 0.76,
        "directions": 0.90,
        "comparisons": 0.70,
    },
    "starter": {
        "claim sentences": 0.90,
        "benchmarks": 0.95,
        "introduced names": 0.95,
        "numbers": 0.95,
        "whole results": 0.90,
    },
}
LINK_PRECISION = 0.85


@pytest.mark.parametrize("part", FLOORS)
def test_scores_hold(shared, part):
    labels = read_labels(shared, part)
    import_records(*({"abstract": one["abstract"], "identifiers": {"openreview": one["id"]}} for one in labels))
    scores = Scorers(shared).score(labels, exported()).scores()
    assert {name: scores[name][2] for name, floor in FLOORS[part].items() if scores[name][2] < floor} == {}
    assert scores["number-benchmark links"][0] >= LINK_PRECISION
    assert scores["number-baseline links"][0] >= LINK_PRECISION

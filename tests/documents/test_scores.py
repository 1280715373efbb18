"""Holds the scores reached on a few real PDFs, from import to export."""

import pytest

from catalog.services.importing import import_sources
from catalog.services.importing.files import find_sources
from perf.pdf_quality import labels_of, paper_scorer, path_of
from tests.papers import exported

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]

# One of each publisher's.
FILES = ("1608.07905v2", "2024.naacl-long.10", "pmlr262-azimi24a", "cvpr2023-Liang_Adaptive_Plasticity_Improv")
FLOOR = 0.9
LOWER_FLOORS = {"cells: whole": 0.85, "leaderboard: with data set and metric": 0.5}


def test_scores_hold(shared):
    labels = [label for label in labels_of(shared, "development") if path_of(shared, label).stem in FILES]
    import_sources(find_sources([path_of(shared, label) for label in labels]))
    scores = paper_scorer(shared).score(labels, exported()).scores()
    assert (len(labels), len(scores)) == (len(FILES), 17)
    assert {name: share for name, (share, _) in scores.items() if share < LOWER_FLOORS.get(name, FLOOR)} == {}

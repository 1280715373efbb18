"""Which of a table's labels name its systems: a column, a row of the header, or none."""

from collections.abc import Mapping

from catalog.extraction.tables import words
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.labels import Meaning
from catalog.extraction.tables.numbers import numbers_in
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.structure import Axis

Meanings = Mapping[Axis, Mapping[str, Meaning]]
_USUAL_PLACE = {"column": 0.6, "header": 0.0, "heading": -0.3}
_LEAST = -0.1


def system_axis(meanings: Meanings, titles: Mapping[Axis, str], own: OwnMethods, citations: Citations) -> Axis | None:
    most = max((len(labels) for axis, labels in meanings.items() if axis.kind == "column"), default=1)
    scores = {}
    for axis, labels in meanings.items():
        signs = [_sign(label, meaning, own, citations) for label, meaning in labels.items()]
        score = _USUAL_PLACE[axis.kind] + sum(signs) / len(signs) + _of_title(titles.get(axis, ""))
        score += 0.8 * (max(signs) == 1) - 0.6 * (len(labels) == 1) - 0.01 * axis.at
        if axis.kind == "column":
            score += 0.4 * (len(labels) / most - 1)
        if max(signs) >= 0 and (axis.kind == "column" or max(signs) > 0 or min(signs) == 0):
            scores[axis] = score
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > _LEAST else None


def _sign(label: str, meaning: Meaning, own: OwnMethods, citations: Citations) -> float:
    """1 for the paper's own system, and below 0 for what is no system."""
    if label in words.TICKS or label in words.CROSSES or numbers_in(label):
        return -1.5
    name, is_cited, _ = citations.split(label)
    if not meaning.rest and meaning.benchmark and meaning.is_listed:
        return -1.5
    if words.OURS.search(label) or own.are_in(name):
        return 1
    if not meaning.rest and not is_cited:
        return -0.2 if meaning.is_average else -1.2
    if is_cited:
        return 0.6
    is_known = own.listed.covers(name) or own.listed.is_model(name) or words.BASELINE.search(name)
    return 0.4 if is_known or words.CONTINUATION.match(name) else 0


def _of_title(title: str) -> float:
    if words.METHOD_TITLE.search(title):
        return 1.0
    if words.DATA_TITLE.fullmatch(title) or words.METRIC_TITLE.fullmatch(title) or words.SUBJECT_TITLE.fullmatch(title):
        return -1.0
    if words.MODEL_TITLE.search(title):
        return 0.3 if words.BASE_MODEL_TITLE.search(title) else 0.7
    return -0.4 if words.SOURCE_TITLE.search(title) or words.BASE_MODEL_TITLE.search(title) else 0

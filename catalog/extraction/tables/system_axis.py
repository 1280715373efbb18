"""Which of a table's labels name its systems: a column, a row of the header, or none."""

from catalog.extraction.tables import label_words, system_words
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.labels import LabelReader, Meaning
from catalog.extraction.tables.numbers import numbers_in
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.structure import Axis, Structure

_USUAL_PLACE = {"column": 0.6, "header": 0.0, "heading": -0.8}
_OWN, _CITED, _KNOWN = 1.0, 0.6, 0.4
_LEAST = -0.15


def system_axis(structure: Structure, labels: LabelReader, own: OwnMethods, citations: Citations) -> Axis | None:
    signs = {
        axis: [_sign(label, meaning, own, citations) for label, meaning in labels.among(texts, place=axis.kind).items()]
        for axis, texts in structure.axes.items()
    }
    most = {
        kind: max((len(each) for axis, each in signs.items() if axis.kind == kind), default=1) for kind in _USUAL_PLACE
    }
    # Under a header of data sets, the corner's "Dataset" is the header's title.
    header_is_subject = any(
        2 * sum(sign < -1 for sign in each) > len(each) for axis, each in signs.items() if axis.kind == "header"
    )
    scores = {}
    for axis, each in signs.items():
        if max(each) < 0 or (axis.kind != "column" and max(each) == 0 and min(each) < -1):
            continue
        of_title = _of_title(structure.titles.get(axis, ""))
        if of_title > 0 and max(each) == 0 and not header_is_subject:
            of_title *= 0.3
        elif of_title < 0 and header_is_subject and max(each) > 0:
            of_title = 0
        scores[axis] = (
            _USUAL_PLACE[axis.kind] + sum(each) / len(each) + of_title + (max(each) == _OWN) + 0.2 * (_CITED in each)
        )
        scores[axis] += 0.8 * (len(each) / most[axis.kind] - 1)
        scores[axis] -= 0.6 * (len(each) == 1) + 0.01 * axis.at
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > _LEAST else None


def _sign(label: str, meaning: Meaning, own: OwnMethods, citations: Citations) -> float:
    """Above 0 for a system, and below for what is none."""
    if (
        label in label_words.TICKS
        or label in label_words.CROSSES
        or label_words.ONLY_A_VALUE.fullmatch(label)
        or numbers_in(label)
    ):
        return -1.5
    if label_words.LANGUAGES.search(label) and not own.is_known(label) and not own.are_in(label):
        return -1.5
    name, is_cited, _ = citations.split(label)
    if label_words.is_sentence(name):
        return -1.5
    if not meaning.rest and meaning.benchmark and meaning.is_listed and not own.is_known(name):
        return -1.5
    if system_words.SEVERAL_SYSTEMS.search(name):
        return -0.5
    if system_words.OURS.search(label) or own.are_in(name):
        return _OWN
    if is_cited and not meaning.benchmark:
        return _CITED
    if own.is_known(name):
        return _KNOWN
    if not meaning.rest or (meaning.metric and len(meaning.rest) < 12 and "(" in label):
        return -0.2 if meaning.is_average else -1.2
    return (
        _KNOWN
        if system_words.BASELINE.search(name) or system_words.CONTINUATION.match(name) or own.is_others(name)
        else 0
    )


def _of_title(title: str) -> float:
    if label_words.METHOD_TITLE.search(title):
        return 1.0
    if (
        label_words.DATA_TITLE.fullmatch(title)
        or label_words.METRIC_TITLE.fullmatch(title)
        or label_words.SUBJECT_TITLE.fullmatch(title)
    ):
        return -1.0
    if label_words.MODEL_TITLE.search(title):
        return 0.3 if label_words.BASE_MODEL_TITLE.search(title) else 0.6
    return -0.4 if label_words.SOURCE_TITLE.search(title) or label_words.BASE_MODEL_TITLE.search(title) else 0

"""Reads the labels of a number into one spelling, and says how alike those of two numbers are."""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from catalog.extraction.tables.system_words import REMOVAL
from catalog.index.facet_index import FacetIndex
from catalog.models import Benchmark
from catalog.queries.audit.checking.figures import Subject, System
from catalog.queries.reports.usual_metrics import UsualMetric, same_metric
from catalog.text.names import fold, slug_key, words
from catalog.text.system_names import NameKind, are_alike, system_name
from catalog.text.table_settings import table_setting

_SPLITS = ("test", "dev", "train", "test-dev", "test-std")
_NAME_WORD = re.compile(r"[^\W\d_]+|\d+|\+\+")
_FILLERS = frozenset(["model", "models", "the", "our", "ours", "with", "w", "and", "set", "of", "on", "score", "only"])
_MOST_WORDS = 20  # of a label, that are compared
_VOWEL = re.compile("[aeiou]")
_SINGLE = re.compile(r"\bsingle\b", re.IGNORECASE)
_ERROR = re.compile(r"\berr(?:or)?s?\b(?: rate)?", re.IGNORECASE)
_OF_A_METRIC = re.compile(r"\b(?:percentage|percent|classification)\b|\(?%\)?", re.IGNORECASE)
_FIRST_VERSION = re.compile(r"v?1[01k]?|(?:19|20)\d\d")  # or a year: what a name without either may mean
# Keys that papers use for one and the same data.
_SAME_DATA = (
    {"ontonotes", "ontonotes5", "ontonotes50", "conll2012"},
    {"wsj", "penntreebank"},
    {"imagenet", "imagenet1k", "ilsvrc", "ilsvrc2012"},
)
_SIZE_AT_END = re.compile(r"(?<=[A-Z])(?=(?:BASE|LARGE|SMALL|base|large|small)\b)|(?<=[a-z])(?=(?:BASE|LARGE)\b)")


class Fit(IntEnum):
    OTHER = 0
    UNKNOWN = 1
    LIKE = 2  # one says more than the other, or is assumed
    SAME = 3


class Kinship(IntEnum):
    """Of a source's system to the manuscript's."""

    NONE = 0
    RELATED = 1  # another of the cited paper's own, or of a similar name
    COVERED = 2  # "BERT" may mean "BERT-large", and "Seo et al." any of their systems
    SAME = 3


class Likeness(NamedTuple):
    benchmark: Fit
    metric: Fit
    split: Fit
    details: Fit
    is_complement: bool  # one is an error rate, and the other an accuracy

    @property
    def conflicts(self) -> bool:
        return Fit.OTHER in (self.benchmark, self.metric, self.split)

    @property
    def known(self) -> int:
        """How many of benchmark and metric are known to fit."""
        return (self.benchmark >= Fit.LIKE) + (self.metric >= Fit.LIKE)


class Labels:
    """For one audit. Few labels differ, so each is read and compared once."""

    def __init__(self, facet_index: FacetIndex) -> None:
        self._names, self._metrics = facet_index.names["benchmark"], facet_index.metrics
        self.subject, self.system = cache(self._subject), cache(_system)
        self.likeness, self.kinship = cache(self._likeness), cache(_kinship)
        self._usual, self._metric_fit = cache(self._usual_metric), cache(self._compare_metrics)

    def _subject(self, benchmark: str, metric: str, condition: str) -> Subject:
        if benchmark:  # a column "MultiNLI-m" is the matched part
            condition = condition.replace(f"{benchmark}-", "")
        metric, setting = table_setting(_OF_A_METRIC.sub("", metric).strip(), condition)
        # A leaderboard has these in the benchmark's name: "SQuAD1.1 dev", "WMT2014 English-German".
        in_name = table_setting("", benchmark.replace(" (", ", ").replace(")", ""))[1]
        usual = self._usual(" ".join(in_name.parts) if in_name.split and in_name.parts else benchmark)
        said = {each for split in (setting.split, in_name.split) for each in split.split(", ") if each}
        return Subject(
            usual.benchmark.key,
            slug_key(usual.benchmark.family),
            usual.stated(metric) if metric else "",
            usual.name,
            next((each for each in _SPLITS if each in said), ""),
            frozenset(said.difference(_SPLITS)),
            _words(" ".join(setting.parts)),
            _wording(" ".join([benchmark, *setting.parts])),
            usual.higher_is_better(metric or usual.name) is False,
        )

    def _usual_metric(self, name: str) -> UsualMetric:
        row = self._names.named(name) if name else None
        benchmark = Benchmark.objects.filter(pk=row.pk).first() if row else None
        return UsualMetric.of(benchmark or Benchmark(name=name, key=slug_key(name)), self._metrics)

    def _likeness(self, one: Subject, other: Subject, in_names: frozenset[str] = frozenset()) -> Likeness:
        """Words that are `in_names` of the systems are no details: one paper's size is a column in another."""
        metric, is_complement = self._metric_fit(one.metric, other.metric)
        for plain, full in ((one, other), (other, one)):
            # A column "MUC" gives the F1 of a table that has P, R and F1 under that word.
            if full.metric == "F1" and plain.metric and (said := _words(plain.metric)) <= full.details:
                metric, in_names = Fit.LIKE, in_names | said
        if metric == Fit.UNKNOWN:
            usual = one.usual_metric or other.usual_metric
            metric = Fit.LIKE if usual and usual == (one.metric or other.metric or usual) else Fit.UNKNOWN
        split = _set_fit(*(frozenset(filter(None, [each.split])) for each in (one, other)))
        if {one.split, other.split} == {"", "test"}:
            split = Fit.LIKE
        benchmark, details = _compare_wording(one, other, in_names)
        return Likeness(benchmark, metric, min(split, _set_fit(one.data, other.data)), details, is_complement)

    def _compare_metrics(self, one: str, other: str) -> tuple[Fit, bool]:
        if not (one and other):
            return Fit.UNKNOWN, False
        is_complement = bool(_ERROR.search(one)) != bool(_ERROR.search(other)) and "acc" in f"{one} {other}".lower()
        if is_complement:
            one, other = (self._metrics.name(_ERROR.sub("accuracy", each)) for each in (one, other))
        if slug_key(one) == slug_key(other):
            return Fit.SAME, is_complement
        if {one, other} == {"average precision", "mAP"}:  # as detection has it
            return Fit.LIKE, False
        if not same_metric(self._metrics, one, other):
            return Fit.OTHER, False
        # "Accuracy" is top-1 accuracy, but need not be top-5, and "F1" need not be macro F1.
        is_plain = set(words(one)) ^ set(words(other)) <= {"top", "1", "4", "f1", "f", "rate", "score", "test"}
        return Fit.LIKE if is_plain else Fit.UNKNOWN, is_complement


def _system(text: str, condition: str, is_own: bool, own_method: str = "", is_ablation: bool = False) -> System:
    name = system_name(text, own_method * is_own)
    is_ensemble = name.is_ensemble or table_setting("", condition)[1].is_ensemble
    says_single = bool(_SINGLE.search(f"{text} {condition}"))
    is_ablation = is_ablation or bool(REMOVAL.search(text))
    return System(name, _words(name.label), is_own, is_ensemble or (False if says_single else None), is_ablation)


def _words(text: str) -> frozenset[str]:
    return frozenset(_wording(text))


def _wording(text: str) -> tuple[str, ...]:
    return tuple(word for word in _NAME_WORD.findall(fold(_SIZE_AT_END.sub(" ", text))) if word not in _FILLERS)


def _compare_wording(one: Subject, other: Subject, in_names: frozenset[str]) -> tuple[Fit, Fit]:
    """Of benchmark and details together, as one paper's benchmark is a mere heading in another."""
    benchmark = _benchmark_fit(one, other)
    extra, missing = (_unmatched(a.wording, b.wording) - in_names for a, b in ((one, other), (other, one)))
    named = [(each, rest) for each, rest in ((one, extra), (other, missing)) if each.benchmark and each.wording]
    if benchmark >= Fit.LIKE:
        extra, missing = extra & one.details, missing & other.details
    elif len(named) == 1:
        [(each, rest)] = named
        benchmark = benchmark if each.wording[0] in rest | in_names else Fit.LIKE
    elif named and (any if benchmark == Fit.OTHER else all)(rest <= each.details for each, rest in named):
        benchmark = Fit.LIKE
    if not missing:
        return benchmark, Fit.UNKNOWN if extra & one.details else Fit.SAME
    return benchmark, Fit.OTHER if extra else Fit.LIKE


def _unmatched(said: tuple[str, ...], others: tuple[str, ...]) -> set[str]:
    """The words that the others lack, also cut short ("Yah.", "Amz.") or as initials ("NE" for "named entity")."""
    said, others = said[:_MOST_WORDS], others[:_MOST_WORDS]
    found = {a for a in said for b in others if a == b or (min(len(a), len(b)) > 2 and _is_cut_short(a, b))}
    found.update(_by_initials(others).keys())
    found.update(word for initials, run in _by_initials(said).items() if initials in others for word in run)
    return set(said) - found


def _is_cut_short(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short.isalpha() and any(each.startswith(short) for each in (long, long[0] + _VOWEL.sub("", long[1:])))


def _by_initials(said: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    runs = (said[at : at + length] for length in (2, 3, 4) for at in range(len(said) - length + 1))
    return {"".join(word[0] for word in run): run for run in runs if all(map(str.isalpha, run))}


def _kinship(system: System, source: System, is_its_paper: bool, introduced: frozenset[str]) -> Kinship:
    """`is_its_paper` if the system is credited to the source's paper itself, which `introduced` some names."""
    name, other = system.name, source.name
    is_own = is_its_paper and source.is_own
    if name.kind == NameKind.CITATION:
        if name.key == other.key:  # in their own paper, that is an earlier one of theirs
            return Kinship.RELATED if is_its_paper and not is_own else Kinship.SAME
        return Kinship.COVERED if is_own else Kinship.NONE
    if name.key and (name.key == other.key or (system.words and system.words == source.words)):
        return Kinship.SAME
    if is_own and (not name.key or name.key in introduced) and not source.is_ablation:
        return Kinship.COVERED
    if is_own and name.kind == NameKind.NAME and other.kind == NameKind.PLACEHOLDER and not source.is_ablation:
        return Kinship.COVERED  # others must make up a name for "Our model"
    if system.words and system.words < source.words and name.kind != NameKind.PLACEHOLDER:
        return Kinship.RELATED if source.is_ablation else Kinship.COVERED
    is_similar = (source.words and source.words < system.words) or are_alike(name.label, other.label)
    return Kinship.RELATED if is_own or is_similar else Kinship.NONE


def _set_fit(one: frozenset[str], other: frozenset[str]) -> Fit:
    if one == other:
        return Fit.SAME
    return Fit.UNKNOWN if one <= other or other <= one else Fit.OTHER


def _benchmark_fit(one: Subject, other: Subject) -> Fit:
    short, long = sorted((one.benchmark, other.benchmark), key=len)
    if not short:
        return Fit.UNKNOWN
    if short == long:
        return Fit.SAME
    if any({slug_key(short), slug_key(long)} <= keys for keys in _SAME_DATA):
        return Fit.LIKE
    if long.startswith(short) and not short[-1].isdigit():
        return Fit.LIKE if _FIRST_VERSION.fullmatch(long[len(short) :]) else Fit.UNKNOWN
    return Fit.UNKNOWN if short in (one.family, other.family) and one.family == other.family else Fit.OTHER

"""Rebuilding the weights of the result reader."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Sentence
from catalog.extraction.kinds import SentenceClassifier
from catalog.extraction.naming import NameFinder
from catalog.extraction.results.baseline_options import BaselineOptions
from catalog.extraction.results.benchmark_options import BenchmarkOptions
from catalog.extraction.results.comparison_options import Candidate, find_candidates
from catalog.extraction.results.figures import divide
from catalog.extraction.results.metric_options import MetricOptions
from catalog.extraction.results.model import BIAS, Decision, ResultModel
from catalog.extraction.results.owners import UNNAMED, name_owner
from catalog.extraction.results.statements import Statement, find_statements
from catalog.extraction.results.tagged_tokens import Tokenizer
from catalog.extraction.training.labelled import read_labels
from catalog.extraction.training.results_examples import ResultsExample, corpus_examples, example_of
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.names import name_key, words
from catalog.text.sentences import sentence_spans

Case = tuple[Decision, list[str], bool]
Analysis = tuple[list[Sentence], list[FoundBenchmark], list[FoundMethod]]

_SPARSE = "sparse batch: "
_MIN_CASES = 2
_INVERSE_PENALTY = 0.3


def train(shared: Path) -> None:
    """Run after the sentence classifier and the name finder are trained: their output is this model's input."""
    vocabulary = load_vocabulary()
    classifier, finder = SentenceClassifier(), NameFinder(vocabulary)
    tokenizer = Tokenizer(vocabulary.metrics, vocabulary.methods)
    cases: list[Case] = []
    for example in [*map(example_of, read_labels(shared, "development", "starter")), *corpus_examples(shared)]:
        sentences = classifier.classify(example.text, sentence_spans(example.text))
        cases += cases_of(example, tokenizer, (sentences, *finder.find(example.text, sentences)))
    fit(cases).save()


def cases_of(example: ResultsExample, tokenizer: Tokenizer, analysis: Analysis) -> Iterator[Case]:
    """The early batches link fewer baselines than the shared labels do, and the last one fewer benchmarks.

    A second copy of their features takes that up, and is not shipped.
    """
    sparse = "baseline" if example.comparisons is None else "benchmark" if example.batch == "comparing" else None
    for decision, features, answer in _cases(example, tokenizer, analysis):
        yield decision, features + [_SPARSE + feature for feature in ("", *features) if decision == sparse], answer


def _cases(example: ResultsExample, tokenizer: Tokenizer, analysis: Analysis) -> Iterator[Case]:
    statements = list(find_statements(tokenizer, example.text, *analysis))
    labels = _labels_by_offset(example, statements)
    mentions = {benchmark.name: (benchmark.name, benchmark.mention, *benchmark.aliases) for benchmark in analysis[1]}
    for statement in statements:
        for figure in statement.figures:
            yield "result", statement.number_features(figure), figure.quantity.start in labels
        figures = [figure for figure in statement.figures if figure.quantity.start in labels]
        for figure in figures:
            figure.is_change = labels[figure.quantity.start]["type"] == "change"
            if labels[figure.quantity.start]["system"]:
                figure.system = name_owner(statement.passage, figure, statement.cues) or UNNAMED
        divide(statement.passage, figures)
        linked = [name for figure in figures for name in labels[figure.quantity.start]["baselines"]]
        names = find_candidates(statement)
        yield from _comparison_cases(example, statement, names, linked)
        rivals = [name for name in names if _is_rival(example, statement, name, linked)]
        benchmarks, baselines = BenchmarkOptions(statement, figures), BaselineOptions(statement, figures, rivals)
        metrics = MetricOptions(statement, figures)
        for figure in figures:
            label = labels[figure.quantity.start]
            yield "change", statement.change_features(figure), figure.is_change
            yield "foreign", statement.owner_features(figure), bool(label["system"])
            for option in benchmarks.of(figure):
                is_linked = _any_same(mentions[option.name], label["benchmarks"])
                figure.benchmarks += (option.name,) * is_linked
                yield "benchmark", option.features, is_linked
            for option in baselines.of(figure) if not label["system"] else ():
                is_linked = _any_same(_spellings(example, option.name), label["baselines"])
                figure.baselines += (option.name,) * is_linked
                yield "baseline", option.features, is_linked
            for option in metrics.of(figure):
                yield "metric", option.features, _share_half(option.name, label["metric"] or "")


def _comparison_cases(
    example: ResultsExample, statement: Statement, names: Sequence[Candidate], linked: Sequence[str]
) -> Iterator[Case]:
    if example.comparisons is None:
        return
    for name in names:
        comparison, is_rival = _comparison_with(example, name.name), _is_rival(example, statement, name, linked)
        if comparison and not is_rival and "offset" not in comparison:
            continue  # the label does not say which sentence compares
        yield "rival", name.features, is_rival
        yield "compared", name.features, is_rival and comparison is not None
        if comparison and is_rival:
            yield "on par", name.outcome_features, comparison["outcome"] == "on par"


def _is_rival(example: ResultsExample, statement: Statement, name: Candidate, linked: Sequence[str]) -> bool:
    """Whether this sentence compares with the name, with a number or without."""
    if _any_same(_spellings(example, name.name), linked):
        return True
    if example.comparisons is None:
        return name.is_listed and name.outcome is not None
    comparison = _comparison_with(example, name.name)
    return comparison is not None and (name.is_listed or comparison.get("offset") == statement.sentence.start)


def _comparison_with(example: ResultsExample, name: str) -> dict[str, Any] | None:
    return next((each for each in example.comparisons or () if _any_same([name], each["method"])), None)


def _spellings(example: ResultsExample, name: str) -> list[str]:
    comparison = _comparison_with(example, name)
    return comparison["method"] if comparison else [name]


def _labels_by_offset(example: ResultsExample, statements: Sequence[Statement]) -> dict[int, dict[str, Any]]:
    """Each label goes to the nearest number of its value, so labels outlive small changes to the plain text."""
    quantities = [figure.quantity for statement in statements for figure in statement.figures]
    labels: dict[int, dict[str, Any]] = {}
    for label in example.results:
        same = [
            (quantity.unit != label["unit"], abs(quantity.start - label["offset"]), quantity.start)
            for quantity in quantities
            if quantity.value == label["value"] and quantity.start not in labels
        ]
        if same:
            labels[min(same)[2]] = label
    return labels


def _any_same(names: Iterable[str], others: Iterable[str]) -> bool:
    return not set(map(name_key, names)).isdisjoint(map(name_key, others))


def _share_half(phrase: str, other: str) -> bool:
    ours, theirs = ({word.rstrip("s") for word in words(text)} for text in (phrase, other))
    return bool(ours) and 4 * len(ours & theirs) >= len(ours) + len(theirs)


def fit(cases: Iterable[Case]) -> ResultModel:
    by_decision: dict[Decision, list[Case]] = defaultdict(list)
    for case in cases:
        by_decision[case[0]].append(case)
    return ResultModel({decision: _fit_decision(its_cases) for decision, its_cases in by_decision.items()})


def _fit_decision(cases: Sequence[Case]) -> dict[str, float]:
    counts = Counter(feature for _, features, _ in cases for feature in set(features))
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform([{f: 1 for f in features if counts[f] >= _MIN_CASES} for _, features, _ in cases])
    regression = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000).fit(rows, [answer for _, _, answer in cases])
    weights = zip(vectorizer.feature_names_, regression.coef_[0].round(2).tolist(), strict=True)
    return {
        BIAS: round(float(regression.intercept_[0]), 2),
        **{feature: weight for feature, weight in weights if weight and not feature.startswith(_SPARSE)},
    }

"""Score the extractor on labelled abstracts, with bootstrap intervals.

python -m perf.extraction_quality [--part held-out] [--comparing] [--shared ../shared] [--misses]
"""

import argparse
import importlib.util
import random
import sys
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import median
from types import ModuleType
from typing import Any

from catalog.extraction.extractor import Extractor
from catalog.extraction.findings import Findings
from catalog.extraction.training.labelled import PARTS, Label, read_labels
from catalog.extraction.training.results_examples import COMPARING_BATCHES, ResultsExample, all_corpus_examples
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.markup import StyledText, parse

RESAMPLES = 1000


def load_scorer(shared: Path, name: str = "score_extraction") -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, shared / "tools" / f"{name}.py")
    assert spec
    assert spec.loader
    scorer = sys.modules[name] = importlib.util.module_from_spec(spec)  # one scorer imports the other
    spec.loader.exec_module(scorer)
    return scorer


class Scorers:
    """Both of the shared scorers, with one tally."""

    def __init__(self, shared: Path) -> None:
        self.extraction = load_scorer(shared)
        self.comparisons = load_scorer(shared, "score_comparisons")

    def score(self, labels: list[Label], papers: list[dict[str, Any]]) -> Any:
        tally = self.comparisons.score(labels, labels, papers)
        by_id = {paper["identifiers"]["openreview"]: paper for paper in papers}
        for label in labels:
            paper = by_id[label["id"]]
            if "sentences" in label:
                self.extraction.score_paper(tally, label, paper)
            else:
                results = [result for claim in paper["claims"] for result in claim["results"]]
                self.extraction.score_results(tally, label, results, self.extraction.benchmark_resolver(label, paper))
        return tally


def as_label(example: ResultsExample) -> Label:
    """It has no sentences or names, so only its results and comparisons are scored."""
    benchmarks = {name for result in example.results for name in result["benchmarks"]}
    return {
        "id": example.id,
        "benchmarks": [{"name": name, "aliases": []} for name in benchmarks],
        "results": example.results,
        "directions": [result["direction"] for result in example.results],
        "comparisons": example.comparisons or [],
    }


def as_exported(extractor: Extractor, label: Label) -> dict[str, Any]:
    """The scored fields of the JSON Lines export, for an abstract that was imported without its title."""
    abstract = parse(label["abstract"])
    return as_paper(label["id"], abstract.plain, extractor.extract(abstract))


def as_paper(paper_id: str, text: str, findings: Findings) -> dict[str, Any]:
    claims = [
        {**fields, "quote": text[fields["start"] : fields["end"]], "compared_with": fields["comparisons"]}
        for fields in map(asdict, findings.claims)
    ]
    return {
        "identifiers": {"openreview": paper_id},
        "introduces": [method.name for method in findings.methods],
        "benchmarks": [asdict(benchmark) for benchmark in findings.benchmarks],
        "claims": claims,
    }


def extract_examples(extractor: Extractor, examples: list[ResultsExample]) -> list[dict[str, Any]]:
    found = extractor.extract_all([StyledText(example.text) for example in examples], [""] * len(examples))
    return [as_paper(example.id, example.text, findings) for example, findings in zip(examples, found, strict=True)]


def f1_interval(counts_by_paper: list[Counter[str]]) -> tuple[float, float]:
    """The middle 95% of F1 over resamples of the papers."""
    rng = random.Random(0)
    scores = []
    for _ in range(RESAMPLES):
        sample = rng.choices(counts_by_paper, k=len(counts_by_paper))
        hits = 2 * sum(counts["hit"] for counts in sample)
        scores.append(hits / max(hits + sum(counts["extra"] + counts["missing"] for counts in sample), 1))
    scores.sort()
    return scores[RESAMPLES // 40], scores[-RESAMPLES // 40]


def print_ranking(scorer: ModuleType, labels: list[Label], papers: list[dict[str, Any]]) -> None:
    """If confidence ranks well, the mistakes are in the less confident half."""
    for field, measure in (("claims", "claim sentences with kind"), ("benchmarks", "benchmarks")):
        middle = median(found["confidence"] for paper in papers for found in paper[field])
        halves = (
            [p | {field: [found for found in p[field] if (found["confidence"] > middle) == upper]} for p in papers]
            for upper in (True, False)
        )
        more, less = (scorer.score(labels, half).scores()[measure][0] for half in halves)
        print(f"precision of {measure}: {more:.2f} in the more confident half, {less:.2f} in the other")


def print_scores(
    scorers: Scorers, part: str, labels: list[Label], papers: list[dict[str, Any]], with_misses: bool = False
) -> None:
    tally = scorers.score(labels, papers)
    by_paper = [scorers.score([label], [paper]).counts for label, paper in zip(labels, papers, strict=True)]
    for miss in tally.misses if with_misses else ():
        print(*miss, sep="\t")
    print(f"{len(labels)} abstracts ({part})")
    print(f"{'measure':28}precision  recall      F1  95% interval  labelled")
    for measure, (precision, recall, f1, labelled) in tally.scores().items():
        low, high = f1_interval([counts[measure] for counts in by_paper])
        print(f"{measure:28}{precision:9.3f}{recall:8.3f}{f1:8.3f}{low:9.2f}-{high:.2f}{labelled:10}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--part", choices=PARTS, default="development")
    parser.add_argument("--comparing", action="store_true", help="the larger set, whose abstracts mostly compare")
    parser.add_argument("--misses", action="store_true", help="list every disagreement")
    options = parser.parse_args()
    if options.misses and options.part == "held-out":
        parser.error("the held-out part is a measure only while nobody reads its misses")
    if options.comparing and options.part == "starter":
        parser.error("the larger set has no starter papers")

    scorers, extractor = Scorers(options.shared), Extractor(load_vocabulary())
    if not options.comparing:
        labels = read_labels(options.shared, options.part)
        papers = [as_exported(extractor, label) for label in labels]
        print_scores(scorers, options.part, labels, papers, options.misses)
        print_ranking(scorers.extraction, labels, papers)
        return
    examples = [
        example
        for example in all_corpus_examples(options.shared)
        if example.batch in COMPARING_BATCHES and example.is_held_out == (options.part == "held-out")
    ]
    labels, papers = list(map(as_label, examples)), extract_examples(extractor, examples)
    print_scores(scorers, options.part, labels, papers, options.misses)


if __name__ == "__main__":
    main()

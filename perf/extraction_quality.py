"""Score the extractor on labelled abstracts, with bootstrap intervals.

python -m perf.extraction_quality [--part held-out] [--shared ../shared] [--misses]
"""

import argparse
import importlib.util
import random
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import median
from types import ModuleType
from typing import Any

from catalog.extraction.extractor import Extractor
from catalog.extraction.training.labelled import PARTS, Label, read_labels
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.markup import parse

RESAMPLES = 1000


def load_scorer(shared: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location("score_extraction", shared / "tools" / "score_extraction.py")
    assert spec
    assert spec.loader
    scorer = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    return scorer


def as_exported(extractor: Extractor, label: Label) -> dict[str, Any]:
    """The scored fields of the JSON Lines export, for an abstract that was imported without its title."""
    abstract = parse(label["abstract"])
    findings = extractor.extract(abstract)
    return {
        "identifiers": {"openreview": label["id"]},
        "introduces": [method.name for method in findings.methods],
        "benchmarks": [asdict(benchmark) for benchmark in findings.benchmarks],
        "claims": [{**asdict(claim), "quote": abstract.plain[claim.start : claim.end]} for claim in findings.claims],
    }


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--part", choices=PARTS, default="development")
    parser.add_argument("--misses", action="store_true", help="list every disagreement")
    options = parser.parse_args()
    if options.misses and options.part == "held-out":
        parser.error("the held-out part is a measure only while nobody reads its misses")

    scorer = load_scorer(options.shared)
    extractor = Extractor(load_vocabulary())
    labels = read_labels(options.shared, options.part)
    papers = [as_exported(extractor, label) for label in labels]
    tally = scorer.score(labels, papers)
    by_paper = [scorer.score([label], [paper]).counts for label, paper in zip(labels, papers, strict=True)]
    if options.misses:
        for miss in tally.misses:
            print(*miss, sep="\t")
    print(f"{len(labels)} abstracts ({options.part})")
    print(f"{'measure':28}precision  recall      F1  95% interval  labelled")
    for measure, (precision, recall, f1, labelled) in tally.scores().items():
        low, high = f1_interval([counts[measure] for counts in by_paper])
        print(f"{measure:28}{precision:9.3f}{recall:8.3f}{f1:8.3f}{low:9.2f}-{high:.2f}{labelled:10}")
    print_ranking(scorer, labels, papers)


if __name__ == "__main__":
    main()

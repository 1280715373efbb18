"""Time extraction on real abstracts beside a peer, and on texts that are built to be slow.

python -m perf.extraction_speed [--shared ../shared]

The peer is scikit-learn's TF-IDF over words and word pairs: the first step of the plainest text classifier.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from catalog.extraction.extractor import Extractor
from catalog.extraction.parallel import ExtractionInput, extract_batches
from catalog.extraction.training.topics_corpus import recent_papers
from catalog.extraction.vocabulary import load_vocabulary
from catalog.processes import usable_cores
from catalog.text.markup import parse
from perf.awkward_texts import AWKWARD, repeated

BATCH = 50
SHORT, LONG = 10_000, 80_000


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def print_throughput(shared: Path) -> None:
    # Imported here, or every worker would load it as it starts.
    from sklearn.feature_extraction.text import TfidfVectorizer

    papers = recent_papers(shared, "training", "tuning", "test")
    jobs = [ExtractionInput(number, number, paper.title, paper.text, paper.text) for number, paper in enumerate(papers)]
    batches = [jobs[start : start + BATCH] for start in range(0, len(jobs), BATCH)]
    peer = seconds(lambda: TfidfVectorizer(ngram_range=(1, 2)).fit_transform(job.plain for job in jobs))
    print(f"{len(jobs)} abstracts, start-up included")
    print(f"  TF-IDF, 1 core       {len(jobs) / peer:6.0f} a second")
    for workers in sorted({1, usable_cores()}):
        taken = seconds(partial(list, extract_batches(load_vocabulary(), batches, workers)))
        print(f"  extraction, {workers} cores  {len(jobs) / taken:6.0f} a second, {taken / peer:.1f} times as long")


def print_growth() -> None:
    extractor = Extractor(load_vocabulary())

    def extract(text: str) -> None:
        extractor.extract(parse(text))

    print(f"{LONG:,} characters of one piece, against {SHORT:,} ({LONG // SHORT} times as long if linear)")
    for piece in AWKWARD:
        short, long = (seconds(partial(extract, repeated(piece, length))) for length in (SHORT, LONG))
        print(f"  {piece[:30]!r:34}{long:6.2f} s, {long / short:4.1f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    print_throughput(parser.parse_args().shared)
    print_growth()


if __name__ == "__main__":
    main()

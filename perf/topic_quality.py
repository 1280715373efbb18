"""Measure topic suggestions against authors' keywords and against model-judged samples.

python -m perf.topic_quality [--split tuning] [--shared ../shared] [--sample 100]
"""

import argparse
import csv
import random
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from catalog.extraction.topics import TopicSuggester
from catalog.extraction.training import topics_corpus
from catalog.extraction.training.topics_corpus import CorpusPaper, older_papers, recent_papers
from catalog.extraction.vocabulary import KnownTopic, load_vocabulary
from catalog.text.names import name_key

VERDICTS_FILE = Path(topics_corpus.__file__).parent / "labels" / "topics.tsv"
OLDER_ONE_IN = 10
RESAMPLES = 1000

Assignments = dict[CorpusPaper, list[str]]


def assign(suggester: TopicSuggester, papers: Sequence[CorpusPaper], titled: bool) -> Assignments:
    return {p: [topic.name for topic in suggester.suggest(p.title if titled else "", p.text)] for p in papers}


def tally(topics: Sequence[KnownTopic], assignments: Assignments) -> list[Counter[str]]:
    """Counts for each paper. A keyword names a topic if it is its name or an alias, in the singular or plural."""
    by_key = {_singular(name): topic.name for topic in topics for name in (topic.name, *topic.aliases)}
    parents = {topic.name: topic.parent for topic in topics}
    counts = []
    for paper, given in assignments.items():
        named = {by_key[key] for key in map(_singular, paper.keywords) if key in by_key}
        with_areas = {*given, *(parents[topic] for topic in given)}
        counts.append(
            Counter(
                papers=1,
                covered=int(bool(given)),
                given=len(given),
                named=len(named),
                strict=len(named.intersection(given)),
                with_areas=len(named & with_areas),
            )
        )
    return counts


def ratio(counts: Sequence[Counter[str]], part: str, whole: str) -> float:
    return sum(count[part] for count in counts) / max(sum(count[whole] for count in counts), 1)


def _singular(name: str) -> str:
    return name_key(name).removesuffix("s")


def _print_ratio(measure: str, counts: Sequence[Counter[str]], part: str, whole: str) -> None:
    rng = random.Random(0)
    resampled = sorted(ratio(rng.choices(counts, k=len(counts)), part, whole) for _ in range(RESAMPLES))
    low, high = resampled[RESAMPLES // 40], resampled[-RESAMPLES // 40]
    print(f"  {measure:34}{ratio(counts, part, whole):6.3f}  (95%: {low:.3f}-{high:.3f})")


def _print_coverage(counts: Sequence[Counter[str]]) -> None:
    _print_ratio("topics a paper", counts, "given", "papers")
    _print_ratio("papers with a topic", counts, "covered", "papers")


def _print_precision(sample: str, assignments: Assignments) -> None:
    """Verdicts on assignments that are no longer made are left out; when many are, judge a new sample."""
    made = {(paper.id, topic) for paper, given in assignments.items() for topic in given}
    with VERDICTS_FILE.open(encoding="utf-8", newline="") as lines:
        judged = [row for row in csv.DictReader(lines, delimiter="\t") if row["sample"] == sample]
    counts = [Counter(judged=1, right=int(r["verdict"] == "right")) for r in judged if (r["id"], r["topic"]) in made]
    if judged:
        _print_ratio(f"precision, {len(counts)} of {len(judged)} judged", counts, "right", "judged")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--split", choices=("test", "tuning", "training"), default="test")
    parser.add_argument("--sample", type=int, metavar="N", help="print N random assignments to judge, and stop")
    options = parser.parse_args()

    topics = load_vocabulary().topics
    suggester = TopicSuggester(topics)
    recent = recent_papers(options.shared, options.split)
    if options.sample:
        pairs = [(paper, topic) for paper, given in assign(suggester, recent, titled=True).items() for topic in given]
        for paper, topic in random.Random(0).sample(pairs, min(options.sample, len(pairs))):
            print(paper.id, topic, paper.title, paper.text, sep="\t")
        return

    for titled in (True, False):
        started = time.process_time()
        assignments = assign(suggester, recent, titled)
        milliseconds = 1000 * (time.process_time() - started) / len(recent)
        print(f"{len(recent)} ICLR 2026 papers, {'with' if titled else 'without'} titles, {milliseconds:.2f} ms each")
        counts = tally(topics, assignments)
        _print_coverage(counts)
        _print_ratio("topics that keywords name, a paper", counts, "named", "papers")
        _print_ratio("of those, given", counts, "strict", "named")
        _print_ratio("given, or the area of one given", counts, "with_areas", "named")
        _print_precision(f"{options.split}, {'titled' if titled else 'untitled'}", assignments)

    older = assign(suggester, older_papers(options.shared, options.split, one_in=OLDER_ONE_IN), titled=True)
    print(f"{len(older)} older papers, with titles")
    _print_coverage(tally(topics, older))
    _print_precision(f"{options.split}, older", older)


if __name__ == "__main__":
    main()

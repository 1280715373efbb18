"""Import labelled PDFs into a new catalog, and score its export, with bootstrap intervals.

python -m perf.pdf_quality [--part held-out] [--shared ../shared] [--misses] [--export FILE]
"""

import argparse
import json
import random
import tempfile
from collections import defaultdict
from pathlib import Path
from types import ModuleType
from typing import Any

from perf.extraction_quality import RESAMPLES, load_scorer
from perf.import_speed import timed
from perf.large_catalog import MANAGE

Label = dict[str, Any]
PARTS = ("development", "held-out")


def labels_of(shared: Path, part: str) -> list[Label]:
    """Of the files that have the same kinds of label, every third by its digest is held out."""
    alike = defaultdict(list)
    for label in sorted(_read(shared / "papers" / "labels.jsonl"), key=lambda label: label["sha256"]):
        alike[tuple(bool(label.get(kind)) for kind in ("title", "leaderboard", "cells"))].append(label)
    is_wanted = part == "held-out"
    return [label for labels in alike.values() for at, label in enumerate(labels) if (at % 3 == 2) == is_wanted]


def path_of(shared: Path, label: Label) -> Path:
    return shared / "papers" / "pdf" / Path(label["file"]).name


def paper_scorer(shared: Path) -> ModuleType:
    load_scorer(shared)
    return load_scorer(shared, "score_papers")


def _read(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _imported(paths: list[Path]) -> list[Any]:
    with tempfile.TemporaryDirectory() as name:
        data = Path(name)
        timed([*MANAGE, "migrate"], data)
        timed([*MANAGE, "import_seeds", *paths], data)
        timed([*MANAGE, "export_catalog", "--format", "jsonl", "--output", data / "export.jsonl"], data)
        return _read(data / "export.jsonl")


def _interval(cases_by_file: list[list[bool]]) -> tuple[float, float]:
    """The middle 95% over resamples of the files."""
    rng = random.Random(0)
    samples = (rng.choices(cases_by_file, k=len(cases_by_file)) for _ in range(RESAMPLES))
    shares = sorted(sum(map(sum, sample)) / sum(map(len, sample)) for sample in samples)
    return shares[RESAMPLES // 40], shares[-RESAMPLES // 40]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--part", choices=PARTS, default="development")
    parser.add_argument("--misses", action="store_true", help="list every disagreement")
    parser.add_argument("--export", type=Path, help="score this export, in place of importing the files")
    options = parser.parse_args()
    if options.misses and options.part == "held-out":
        parser.error("the held-out part is a measure only while nobody reads its misses")

    labels, scorer = labels_of(options.shared, options.part), paper_scorer(options.shared)
    papers = _read(options.export) if options.export else _imported([path_of(options.shared, each) for each in labels])
    shares, by_file = scorer.score(labels, papers), [scorer.score([label], papers).cases for label in labels]
    for miss in shares.misses if options.misses else ():
        print(*miss, sep="\t")
    print(f"{len(labels)} PDFs ({options.part})\n{'measure':42} share  95% interval  cases")
    for measure, (share, cases) in shares.scores().items():
        low, high = _interval([each[measure] for each in by_file if measure in each])
        print(f"{measure:42}{share:6.3f}{low:9.2f}-{high:.2f}{cases:7}")


if __name__ == "__main__":
    main()

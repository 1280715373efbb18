"""The labelled numbers that the result reader learns from."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.extraction.training.corpus import older_records, recent_records
from catalog.extraction.training.labelled import Label, is_held_out
from catalog.text.markup import plain_text

LABELS = Path(__file__).with_name("labels") / "results.tsv"
COMPARISONS = LABELS.with_name("results_comparisons.tsv")
# The batches that have directions and comparisons. Rules were written from the second, so none of it is held out.
COMPARING_BATCHES = ("comparing", "relabelled")


@dataclass(frozen=True, slots=True)
class ResultsExample:
    id: str
    batch: str
    text: str
    results: list[dict[str, Any]]  # with the fields of claims.jsonl, and `offset`: roughly where the number stands
    comparisons: list[dict[str, Any]] | None = None  # None where neither they nor directions are labelled

    @property
    def is_held_out(self) -> bool:
        return self.batch == "comparing" and is_held_out(self.id)


def example_of(label: Label) -> ResultsExample:
    abstract, results = label["abstract"], []
    for result, direction in zip(label["results"], label["directions"], strict=True):
        sentence = label["sentences"][result["sentence"]]
        middle = len(plain_text(abstract[: sentence["start"]])) + len(plain_text(abstract[: sentence["end"]]))
        results.append({**result, "offset": middle // 2, "direction": direction})
    batch = "starter" if label["seed"] else "development"
    return ResultsExample(label["id"], batch, plain_text(abstract), results, label["comparisons"])


def corpus_examples(shared: Path) -> Iterator[ResultsExample]:
    """Those that may be learnt from."""
    return (example for example in all_corpus_examples(shared) if not example.is_held_out)


def all_corpus_examples(shared: Path) -> Iterator[ResultsExample]:
    """A row of the labels is one result of an abstract; a row without a value says that it has none.

    An id is OpenReview's for ICLR 2026, and otherwise a Paper Copilot file and a record's place in it: colm2024:17.
    """
    abstracts = {paper_id: row["abstract"] for paper_id, row in recent_records(shared).items()}
    rows_of, comparisons_of = defaultdict(list), defaultdict(list)
    for row in _rows(LABELS):
        rows_of[row["id"], row["batch"]].append(row)
    for row in _rows(COMPARISONS):
        comparison = {"offset": int(row["offset"]), "method": row["method"].split("|"), "outcome": row["outcome"]}
        comparisons_of[row["id"]].append(comparison)
    for edition in {paper.partition(":")[0] for paper, _ in rows_of if ":" in paper}:
        records = older_records(shared, edition)
        abstracts |= {f"{edition}:{place}": record.get("abstract", "") for place, record in enumerate(records)}
    for (paper, batch), rows in rows_of.items():
        results = [_result(row) for row in rows if row["value"]]
        comparisons = comparisons_of[paper] if batch in COMPARING_BATCHES else None
        yield ResultsExample(paper, batch, plain_text(abstracts[paper]), results, comparisons)


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def _result(row: dict[str, str]) -> dict[str, Any]:
    return {
        "offset": int(row["offset"]),
        "value": float(row["value"]),
        "high": float(row["high"]) if row["high"] else None,
        "unit": row["unit"],
        "type": row["type"],
        **{field: row[field] or None for field in ("bound", "metric", "system", "direction")},
        **{field: row[field].split("|") if row[field] else [] for field in ("benchmarks", "baselines")},
    }

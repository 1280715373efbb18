"""The labelled numbers that the result reader learns from."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.extraction.training.corpus import older_records, recent_records
from catalog.extraction.training.labelled import Label
from catalog.text.markup import plain_text

LABELS = Path(__file__).with_name("labels") / "results.tsv"


@dataclass(frozen=True, slots=True)
class ResultsExample:
    id: str
    batch: str
    text: str
    results: list[dict[str, Any]]  # with the fields of claims.jsonl, and `offset`: roughly where the number stands


def example_of(label: Label) -> ResultsExample:
    abstract, results = label["abstract"], []
    for result in label["results"]:
        sentence = label["sentences"][result["sentence"]]
        middle = len(plain_text(abstract[: sentence["start"]])) + len(plain_text(abstract[: sentence["end"]]))
        results.append({**result, "offset": middle // 2})
    return ResultsExample(label["id"], "starter" if label["seed"] else "development", plain_text(abstract), results)


def corpus_examples(shared: Path) -> Iterator[ResultsExample]:
    """A row of the labels is one result of an abstract; a row without a value says that it has none.

    An id is OpenReview's for ICLR 2026, and otherwise a Paper Copilot file and a record's place in it: colm2024:17.
    """
    abstracts = {paper_id: row["abstract"] for paper_id, row in recent_records(shared).items()}
    rows_of = defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
            rows_of[row["id"], row["batch"]].append(row)
    for edition in {paper.partition(":")[0] for paper, _ in rows_of if ":" in paper}:
        records = older_records(shared, edition)
        abstracts |= {f"{edition}:{place}": record.get("abstract", "") for place, record in enumerate(records)}
    for (paper, batch), rows in rows_of.items():
        yield ResultsExample(paper, batch, plain_text(abstracts[paper]), [_result(row) for row in rows if row["value"]])


def _result(row: dict[str, str]) -> dict[str, Any]:
    return {
        "offset": int(row["offset"]),
        "value": float(row["value"]),
        "high": float(row["high"]) if row["high"] else None,
        "unit": row["unit"],
        "type": row["type"],
        **{field: row[field] or None for field in ("bound", "metric", "system")},
        **{field: row[field].split("|") if row[field] else [] for field in ("benchmarks", "baselines")},
    }

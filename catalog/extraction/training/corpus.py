"""The unlabelled papers: ICLR 2026, and Paper Copilot's files of older conferences."""

import csv
import gzip
import json
from pathlib import Path
from typing import Any

from catalog.extraction.training.labelled import PARTS, read_labels

CorpusRecord = dict[str, Any]


def recent_records(shared: Path) -> dict[str, CorpusRecord]:
    """ICLR 2026 by OpenReview id, without the abstracts that extraction is measured on."""
    reserved = {label["id"] for label in read_labels(shared, *PARTS)}
    with gzip.open(shared / "corpus" / "iclr2026.csv.gz", "rt", encoding="utf-8-sig", newline="") as lines:
        rows = {row["openreview_url"].rpartition("=")[2]: row for row in csv.DictReader(lines)}
    return {paper_id: row for paper_id, row in rows.items() if paper_id not in reserved}


def older_editions(shared: Path) -> list[str]:
    """Such as "colm2024"."""
    return [path.name.partition(".")[0] for path in sorted((shared / "corpus" / "papercopilot").glob("*.json.gz"))]


def older_records(shared: Path, edition: str) -> list[CorpusRecord]:
    """Labels name these by their place, because their own ids repeat."""
    return json.loads(gzip.decompress((shared / "corpus" / "papercopilot" / f"{edition}.json.gz").read_bytes()))

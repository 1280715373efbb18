"""The model-labelled abstracts, and the part of them that is held out."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal

Label = dict[str, Any]
Part = Literal["development", "held-out", "starter"]
PARTS: tuple[Part, ...] = ("development", "held-out", "starter")


def part_of(label: Label) -> Part:
    """A third of the abstracts, chosen by id, is held out: no model is trained on it."""
    if label["seed"]:
        return "starter"
    return "held-out" if is_held_out(label["id"]) else "development"


def is_held_out(paper_id: str) -> bool:
    return hashlib.sha256(paper_id.encode()).digest()[0] % 3 == 0


def read_labels(shared: Path, *parts: Part) -> list[Label]:
    """Those of claims.jsonl, each with its `directions` and `comparisons`."""
    extras = {extra["id"]: extra for extra in _lines(shared / "labelled" / "comparisons.jsonl")}
    labels = _lines(shared / "labelled" / "claims.jsonl")
    return [label | extras[label["id"]] for label in labels if part_of(label) in parts]


def _lines(path: Path) -> list[Label]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]

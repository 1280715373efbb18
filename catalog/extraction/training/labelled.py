"""The model-labelled abstracts, and the part of them that is held out."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal

Label = dict[str, Any]
Part = Literal["development", "held-out", "starter"]
PARTS: tuple[Part, ...] = ("development", "held-out", "starter")


def part_of(label: Label) -> Part:
    """A third of the abstracts, chosen by id, is held out: nothing is trained or tuned on it."""
    if label["seed"]:
        return "starter"
    return "held-out" if hashlib.sha256(label["id"].encode()).digest()[0] % 3 == 0 else "development"


def read_labels(shared: Path, *parts: Part) -> list[Label]:
    with (shared / "labelled" / "claims.jsonl").open(encoding="utf-8") as lines:
        labels = [json.loads(line) for line in lines if line.strip()]
    return [label for label in labels if part_of(label) in parts]

"""The labelled sentences that the sentence classifier learns from."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds.model import KINDS
from catalog.extraction.training.corpus import older_records, recent_records
from catalog.extraction.training.labelled import Label
from catalog.text.markup import plain_text

LABELS = Path(__file__).with_name("labels")
_KIND_OF_LETTER: dict[str, SentenceKind | None] = {kind[0].upper(): kind for kind in KINDS} | {"?": None}


@dataclass(frozen=True, slots=True)
class KindsExample:
    sentences: Sequence[str]
    kinds: Sequence[SentenceKind | None]  # None for a sentence without a label


def example_of(label: Label) -> KindsExample:
    sentences = label["sentences"]
    return KindsExample(
        [plain_text(label["abstract"][sentence["start"] : sentence["end"]]) for sentence in sentences],
        [sentence["kind"] for sentence in sentences],
    )


def corpus_examples(shared: Path, labels: Path) -> Iterator[KindsExample]:
    """A row of `labels` gives each sentence as its offset in the abstract, markup included, and its kind's initial.

    The labels are model-labelled. A question mark stands for a sentence that has none.
    """
    with labels.open(encoding="utf-8", newline="") as lines:
        for source, rows in groupby(csv.DictReader(lines, delimiter="\t"), key=lambda row: row["source"]):
            abstracts = read_abstracts(shared, source)
            for row in rows:
                abstract, marks = abstracts[row["record"]], row["sentences"].split()
                edges = [*(int(mark[:-1]) for mark in marks), len(abstract)]
                yield KindsExample(
                    [plain_text(abstract[start:end]) for start, end in pairwise(edges)],
                    [_KIND_OF_LETTER[mark[-1]] for mark in marks],
                )


def written_examples(path: Path) -> Iterator[KindsExample]:
    """Texts are separated by blank lines, and each line is a kind's initial and a sentence."""
    for text in path.read_text(encoding="utf-8").split("\n\n"):
        if lines := [line for line in text.splitlines() if not line.startswith("#")]:
            yield KindsExample([line[2:] for line in lines], [_KIND_OF_LETTER[line[0]] for line in lines])


def read_abstracts(shared: Path, source: str) -> dict[str, str]:
    """By OpenReview id for ICLR 2026, else by place in the Paper Copilot file, whose own ids repeat."""
    if source == "iclr2026":
        return {paper_id: row["abstract"] for paper_id, row in recent_records(shared).items()}
    return {str(place): record.get("abstract") or "" for place, record in enumerate(older_records(shared, source))}

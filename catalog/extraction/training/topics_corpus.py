"""The papers that topics are learned from and measured on."""

import csv
import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from catalog.extraction.training.corpus import older_editions, older_records, recent_records
from catalog.text.markup import plain_text

Split = Literal["training", "tuning", "test"]
Verdicts = dict[str, dict[str, bool]]  # by paper id and topic, whether the topic fits
VERDICTS_FILE = Path(__file__).parent / "labels" / "topics_training.tsv"
_SPLITS: tuple[Split, ...] = ("test", "tuning", "training", "training")
_MIN_ABSTRACT = 300  # characters


@dataclass(frozen=True, slots=True)
class CorpusPaper:
    id: str
    title: str
    text: str
    keywords: tuple[str, ...]


def split_of(paper_id: str) -> Split:
    """Nothing is trained or tuned on the test quarter. The shipped weights are fitted to the other three."""
    return _SPLITS[_digest(paper_id)[0] % len(_SPLITS)]


def recent_papers(shared: Path, *splits: Split) -> list[CorpusPaper]:
    return [_paper(key, row) for key, row in recent_records(shared).items() if split_of(key) in splits]


def older_papers(shared: Path, *splits: Split, one_in: int) -> list[CorpusPaper]:
    """A fixed sample of the Paper Copilot files. Few have keywords, and for training all of those are taken."""
    papers = {}
    for edition in older_editions(shared):
        for place, record in enumerate(older_records(shared, edition)):
            title = record.get("title") or ""
            if len(record.get("abstract") or "") < _MIN_ABSTRACT or split_of(title) not in splits:
                continue
            if edition.startswith("ijcai"):  # its keywords are the conference's own categories
                record["keywords"] = ""
            sampled = int.from_bytes(_digest(title)[1:5]) % one_in == 0
            if sampled or (record.get("keywords") and "training" in splits):
                papers[title] = _paper(f"{edition}/{place}", record)
    return list(papers.values())


def read_verdicts(path: Path = VERDICTS_FILE) -> Verdicts:
    """Model-labelled. A topic is right if someone who browses it would want to find the paper there."""
    with path.open(encoding="utf-8", newline="") as lines:
        return {
            row["id"]: {t: column == "right" for column in ("right", "wrong") for t in row[column].split("|") if t}
            for row in csv.DictReader(lines, delimiter="\t", restval="")
        }


def _paper(paper_id: str, record: dict[str, str]) -> CorpusPaper:
    keywords = (keyword.strip() for keyword in re.split("[,;]", record.get("keywords") or ""))
    return CorpusPaper(
        paper_id, plain_text(record["title"]), plain_text(record["abstract"]), tuple(filter(None, keywords))
    )


def _digest(text: str) -> bytes:
    return hashlib.sha256(f"topics{text}".encode()).digest()

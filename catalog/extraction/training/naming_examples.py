"""The abstracts that naming learns from, each with the names that it should give."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from catalog.extraction.training.corpus import older_editions, older_records, recent_records
from catalog.extraction.training.labelled import Label, read_labels
from catalog.text.markup import plain_text
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

LABELS_FILE = Path(__file__).with_name("labels") / "naming.tsv"
TEST_BATCH = "test"  # labelled before any output was seen; neither trained on nor counted
RECENT_YEAR = 2026
OLDEST_YEAR = 2017  # earlier papers name few of today's methods and benchmarks

_OPENING_CLAUSE = re.compile(r"^[^,]{0,80}, (?=we )")
_WE_DO = re.compile(r"\b[Ww]e ((?:first |further |also |then )?[a-z]+)")

Names = tuple[tuple[str, ...], ...]  # each name with its aliases


@dataclass(frozen=True, slots=True)
class NamingExample:
    id: str
    title: str
    text: str
    batch: str = ""  # empty if it has no labels
    methods: Names = ()
    introduced: Names = ()
    used: Names = ()
    year: int = RECENT_YEAR


def shared_examples(shared: Path) -> list[NamingExample]:
    return [_from_label(label) for label in read_labels(shared, "development", "starter")]


def recent_examples(shared: Path) -> list[NamingExample]:
    """ICLR 2026 without the shared labelled abstracts. Those in `labels/naming.tsv` are model-labelled.

    Its batches are a random sample, the abstracts that an early model was least sure of, and a random test sample.
    In a cell, `|` separates names and `=` the spellings of one.
    """
    with LABELS_FILE.open(encoding="utf-8") as lines:
        labels = {row["id"]: row for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")}
    examples = []
    for paper_id, row in recent_records(shared).items():
        label = labels.get(paper_id, {})
        methods, introduced, used = (_names(label.get(name, "")) for name in ("methods", "introduced", "used"))
        title, text = plain_text(row["title"]), plain_text(row["abstract"])
        examples.append(NamingExample(paper_id, title, text, label.get("batch", ""), methods, introduced, used))
    return examples


def older_examples(shared: Path) -> Iterator[NamingExample]:
    for edition in older_editions(shared):
        if (year := int(edition[-4:])) >= OLDEST_YEAR:
            for number, record in enumerate(older_records(shared, edition)):
                if record.get("abstract"):
                    title, text = plain_text(record.get("title", "")), plain_text(record["abstract"])
                    yield NamingExample(f"{edition}.json.gz {number}", title, text, year=year)


def as_summary(example: NamingExample) -> NamingExample:
    """The sentences that bring in its names, in the third person, as a reader's note on the paper would have them."""
    sentences = [example.text[start:end] for start, end in sentence_spans(example.text)]
    keys = [name_key(group[0]) for group in (*example.methods, *example.introduced, *example.used)]
    kept = {next((n for n, sentence in enumerate(sentences) if key in name_key(sentence)), 0) for key in keys}
    kept.add(next((n for n, sentence in enumerate(sentences) if _WE_DO.search(sentence)), 0))
    text = " ".join(_in_third_person(sentences[n]) for n in sorted(kept))
    return replace(example, text=text, batch=f"summary of {example.batch}")


def _in_third_person(sentence: str) -> str:
    sentence = _WE_DO.sub(r"the paper \1s", _OPENING_CLAUSE.sub("", sentence))
    sentence = re.sub(r"\b[Oo]ur\b", "the", sentence)
    return "T" + sentence[1:] if sentence.startswith("the ") else sentence


def _from_label(label: Label) -> NamingExample:
    def benchmarks(role: str) -> Names:
        return tuple((found["name"], *found["aliases"]) for found in label["benchmarks"] if found["role"] == role)

    title, text = plain_text(label["title"]), plain_text(label["abstract"])
    methods = tuple(map(tuple, label["introduces"]))
    batch = "starter" if label["seed"] else "development"
    return NamingExample(label["id"], title, text, batch, methods, benchmarks("introduced"), benchmarks("used"))


def _names(cell: str) -> Names:
    return tuple(tuple(group.split("=")) for group in cell.split("|") if group)

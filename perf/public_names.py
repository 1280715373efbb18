"""Score benchmark names on public sets that people labelled, beside a plain look-up in the vocabulary.

python -m perf.public_names [--shared ../shared]

SciER (Zhang et al., EMNLP 2024) and TDMSci (Hou et al., EACL 2021) label single sentences of full papers, so the
finder sees less than an abstract would give it. TDMSci publishes no development split, and its training split stands
in. The finder is trained on neither.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from catalog.extraction.findings import Sentence
from catalog.extraction.naming import NameFinder
from catalog.extraction.naming.known import KnownNames
from catalog.extraction.vocabulary import load_vocabulary
from catalog.text.names import name_key
from perf.extraction_quality import f1_interval

Labelled = tuple[str, list[str]]  # a sentence, and the data sets that it names

MAX_WORDS = 4  # in a name that is looked up
_SPACED_PUNCTUATION = re.compile(r" - | [,.;:)]|\( ")
_SPACED_DIGITS = re.compile(r"(?<=\d) (?=\d|[kKM]\b)")
_GENERIC_WORDS = re.compile(r"^the | (?:data ?sets?|corpus|corpora|benchmarks?|data)$", re.IGNORECASE)


def read_scier(path: Path) -> Iterator[Labelled]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            yield record["sentence"], [name for name, kind in record["ner"] if kind == "Dataset"]


def read_tdmsci(path: Path) -> Iterator[Labelled]:
    for block in gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.strip().splitlines()]
        names: list[str] = []
        for word, _, tag in rows:
            if tag == "I-DATASET" and names:
                names[-1] += f" {word}"
            elif tag.endswith("DATASET"):
                names.append(word)
        yield " ".join(row[0] for row in rows), names


def closed_up(tokenised: str) -> str:
    """Both sets come as tokens, and SciER has even "CIFAR - 1 0" for "CIFAR-10"."""
    return _SPACED_PUNCTUATION.sub(lambda match: match[0].strip(), _SPACED_DIGITS.sub("", tokenised))


def found_by_finder(finder: NameFinder, text: str) -> list[str]:
    benchmarks, _ = finder.find(text, [Sentence(0, len(text), "other", 0.0)])
    return [benchmark.mention for benchmark in benchmarks]


def found_by_look_up(known: KnownNames, text: str) -> list[str]:
    words = text.split()
    phrases = (" ".join(words[i : i + n]) for i in range(len(words)) for n in range(1, MAX_WORDS + 1))
    return [phrase for phrase in phrases if (spelling := known.get(name_key(phrase))) and not spelling.doubts]


def compare(found: list[str], labelled: list[str]) -> Counter[str]:
    """The labels often take in a head noun, as in "TED corpus", which is no part of a name here."""
    ours, theirs = ({name_key(_GENERIC_WORDS.sub("", name)) for name in names} for names in (found, labelled))
    return Counter(hit=len(ours & theirs), extra=len(ours - theirs), missing=len(theirs - ours))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    public = parser.parse_args().shared / "labelled" / "public"
    finder = NameFinder(load_vocabulary())
    ways: dict[str, Callable[[str], list[str]]] = {
        "finder": partial(found_by_finder, finder),
        "look-up": partial(found_by_look_up, finder.known),
    }
    sets = {
        "SciER dev": list(read_scier(public / "scier" / "dev.jsonl.gz")),
        "TDMSci train": list(read_tdmsci(public / "tdmsci" / "train.conll.gz")),
    }
    print(f"{'data set names':28}precision  recall      F1  95% interval  labelled")
    for title, sentences in sets.items():
        for way, find in ways.items():
            counts = [compare(find(closed_up(text)), names) for text, names in sentences]
            total = sum(counts, Counter[str]())
            found, wanted = total["hit"] + total["extra"], total["hit"] + total["missing"]
            scores = total["hit"] / max(found, 1), total["hit"] / wanted, 2 * total["hit"] / (found + wanted)
            low, high = f1_interval(counts)
            row = "".join(f"{score:8.3f}" for score in scores)
            print(f"{f'{title}, {way}':29}{row}{low:9.2f}-{high:.2f}{wanted:10}")


if __name__ == "__main__":
    main()

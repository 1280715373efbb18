"""Score sentence kinds on the development split of CSAbstruct, which people labelled.

python -m perf.public_sentences [--shared ../shared]

CSAbstruct (Cohan et al., EMNLP 2019) gives the role of each sentence of an abstract. The sentence classifier learns
from its training split.
"""

import argparse
import gzip
import json
from collections import Counter
from collections.abc import Iterator, Set
from itertools import accumulate
from pathlib import Path
from statistics import mean
from typing import Any

from catalog.extraction.findings import SentenceKind
from catalog.extraction.kinds import SentenceClassifier
from perf.extraction_quality import f1_interval

Record = dict[str, Any]
Row = tuple[str, list[Counter[str]]]  # a measure, and its counts for each text

# CSAbstruct's test split is its most agreed abstracts, about a tenth of all; these stand in for it.
MOST_AGREED_SHARE = 0.1
CLEAR_AGREEMENT = 0.8
ROLES: dict[SentenceKind, str] = {
    "finding": "result",
    "contribution": "objective",
    "method": "method",
    "background": "background",
}


def read_records(path: Path) -> list[Record]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def compare(found: Set[object], wanted: Set[object]) -> Counter[str]:
    return Counter(hit=len(found & wanted), extra=len(found - wanted), missing=len(wanted - found))


def kinds_of(classifier: SentenceClassifier, sentences: list[str]) -> list[SentenceKind]:
    starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
    spans = [(start, start + len(sentence)) for start, sentence in zip(starts, sentences, strict=False)]
    return [sentence.kind for sentence in classifier.classify(" ".join(sentences), spans)]


def role_rows(abstracts: list[Record], classifier: SentenceClassifier) -> Iterator[Row]:
    abstracts = sorted(abstracts, key=lambda abstract: -mean(abstract["confs"]))
    kinds = [kinds_of(classifier, abstract["sentences"]) for abstract in abstracts]

    def counts(kind: SentenceKind, least_agreement: float = 0) -> list[Counter[str]]:
        by_abstract = []
        for abstract, found in zip(abstracts, kinds, strict=True):
            places = [place for place, agreement in enumerate(abstract["confs"]) if agreement >= least_agreement]
            ours = {place for place in places if found[place] == kind}
            by_abstract.append(compare(ours, {place for place in places if abstract["labels"][place] == ROLES[kind]}))
        return by_abstract

    for kind, role in ROLES.items():
        yield f"{kind} as {role}", counts(kind)
    yield "finding as result, most agreed abstracts", counts("finding")[: round(MOST_AGREED_SHARE * len(abstracts))]
    yield f"finding as result, agreement {CLEAR_AGREEMENT} or more", counts("finding", CLEAR_AGREEMENT)


def print_table(heading: str, rows: list[Row]) -> None:
    print(f"{heading:44}precision  recall      F1  95% interval  labelled")
    for measure, counts in rows:
        total = sum(counts, Counter[str]())
        found, wanted = total["hit"] + total["extra"], total["hit"] + total["missing"]
        precision, recall = total["hit"] / max(found, 1), total["hit"] / max(wanted, 1)
        f1 = 2 * total["hit"] / max(found + wanted, 1)
        low, high = f1_interval(counts)
        print(f"{measure:44}{precision:9.3f}{recall:8.3f}{f1:8.3f}{low:9.2f}-{high:.2f}{wanted:10}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    public = parser.parse_args().shared / "labelled" / "public"
    abstracts = read_records(public / "csabstruct" / "dev.jsonl.gz")
    print_table(f"CSAbstruct dev, {len(abstracts)} abstracts", list(role_rows(abstracts, SentenceClassifier())))


if __name__ == "__main__":
    main()

"""Rebuilding the weights of the sentence classifier."""

from pathlib import Path

from catalog.extraction.training.kinds_examples import LABELS, corpus_examples, example_of
from catalog.extraction.training.kinds_fitting import fit
from catalog.extraction.training.labelled import read_labels


def train(shared: Path) -> None:
    examples = [example_of(label) for label in read_labels(shared, "development")]
    fit([*examples, *corpus_examples(shared, LABELS / "kinds.tsv")]).save()

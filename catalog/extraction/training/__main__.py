"""Rebuilds the shipped weights from the labels and the corpus. Needs the `train` extra."""

import argparse
import importlib
import sys
from pathlib import Path

# In this order, because the result reader learns from the sentence kinds and the names that the first two find.
PARTS = ("kinds", "naming", "results", "topics")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m catalog.extraction.training", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="rebuild this part alone; may be repeated")
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="holds corpus/ and labelled/")
    options = parser.parse_args()
    for needed in ("corpus", "labelled"):
        if not (options.shared / needed).is_dir():
            parser.error(f"{options.shared / needed} is not a folder")
    for part in PARTS:
        if part in (options.only or PARTS):
            print(f"Training {part}", file=sys.stderr)
            importlib.import_module(f"catalog.extraction.training.{part}").train(options.shared)


if __name__ == "__main__":
    main()

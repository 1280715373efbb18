"""The imports of the load test: one new conference after another, made of real titles' words and real sentences."""

import json
import random
import signal
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from django.apps import apps

from perf.large_catalog import MANAGE

PAPERS_AN_IMPORT = 10_000
_IMPORTS = 6  # more than two minutes' worth


@dataclass
class Imported:
    stored: int = 0
    extracted: int = 0
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Meanwhile {self.stored:,} papers were imported, and {self.extracted:,} of them extracted."


@contextmanager
def importing(folder: Path, log: IO[str]) -> Iterator[Imported]:
    """From the first import's first batch on. The last is interrupted."""
    papers = apps.get_model("catalog", "paper").objects
    new = papers.filter(pk__gt=papers.latest("pk").pk)
    files, imported, is_over = _write_conferences(folder), Imported(), threading.Event()

    def import_each() -> None:
        for path in files:
            with subprocess.Popen([*MANAGE, "import_seeds", "-v0", path], stdout=log, stderr=log) as command:
                while command.poll() is None:
                    if is_over.wait(0.1):
                        return command.send_signal(signal.SIGINT)
            if command.returncode:
                imported.faults.append(f"an import ended with status {command.returncode}")
        imported.faults.append("the imports ended before the load did")

    (thread := threading.Thread(target=import_each)).start()
    try:
        while thread.is_alive() and not new.exists():
            time.sleep(0.1)
        yield imported
        imported.stored, imported.extracted = new.count(), new.filter(awaits_extraction=False).count()
    finally:
        is_over.set()
        thread.join()


def _write_conferences(folder: Path) -> list[Path]:
    papers = apps.get_model("catalog", "paper").objects.exclude(text=None).order_by("pk")
    real = list(papers.values_list("plain_title", "text__plain")[:30_000])
    words = [word for title, _ in real for word in title.split()]
    sentences = [sentence.rstrip(".") for _, text in real for sentence in text.split(". ")]
    rng = random.Random(papers.count())  # so that a second run on one catalog brings other papers
    paths = [folder / f"conference{number}.jsonl" for number in range(_IMPORTS)]
    for path in paths:
        records = (
            {"title": " ".join(rng.sample(words, 9)), "abstract": ". ".join(rng.sample(sentences, 7)) + "."}
            | {"venue": "Load", "year": 2026}
            for _ in range(PAPERS_AN_IMPORT)
        )
        path.write_text("\n".join(map(json.dumps, records)))
    return paths

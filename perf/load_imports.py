"""The load test's background work: one new conference after another, made of real titles' words and real sentences."""

import json
import random
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from django.apps import apps

from catalog.processes import in_a_thread
from perf.large_catalog import MANAGE

PAPERS_AN_IMPORT = 10_000
_VENUE = "Load"
_LEAST_SECONDS_OF_AN_IMPORT = 10
_SECONDS_BETWEEN_LOOKS = 0.25


@dataclass
class Imported:
    stored: int = 0
    extracted: int = 0
    seconds_storing: float = 0  # with each command's start and end
    seconds_extracting: float = 0
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        """The pace goes by each stage's own, since a run may end in the middle of either."""
        told = f"Meanwhile {self.stored:,} papers were imported in {self.seconds_storing:.1f} s"
        told += f", and {self.extracted:,} extracted in {self.seconds_extracting:.1f} s."
        if not (self.stored and self.extracted):
            return told
        seconds_a_paper = self.seconds_storing / self.stored + self.seconds_extracting / self.extracted
        return f"{told} The import's pace is {1 / seconds_a_paper:.0f} papers a second, extraction included."


@contextmanager
def importing(folder: Path, log: IO[str], seconds: int) -> Iterator[Imported]:
    """From the first import's first batch on. The last is interrupted."""
    papers = apps.get_model("catalog", "paper").objects
    new = papers.filter(pk__gt=papers.latest("pk").pk, venue__name=_VENUE)
    imports = apps.get_model("catalog", "import").objects
    extracting = imports.filter(state="extracting", summary__startswith="conference")
    extracting = extracting.exclude(pk__in=list(extracting.values_list("pk", flat=True)))  # an earlier run's
    files = _write_conferences(folder, seconds // _LEAST_SECONDS_OF_AN_IMPORT + 1)
    imported, is_over = Imported(), threading.Event()

    def keep_time(has_ended: threading.Event) -> None:
        last = time.monotonic()
        while not has_ended.wait(_SECONDS_BETWEEN_LOOKS):
            passed, last = time.monotonic() - last, time.monotonic()
            if extracting.exists():
                imported.seconds_extracting += passed
            else:
                imported.seconds_storing += passed

    def import_each() -> None:
        for path in files:
            with subprocess.Popen([*MANAGE, "import_seeds", "-v0", path], stdout=log, stderr=log) as command:
                while command.poll() is None:
                    if is_over.wait(0.1):
                        return command.terminate()
            if command.returncode:
                imported.faults.append(f"an import ended with status {command.returncode}")
        imported.faults.append("the imports ended before the load did")

    (thread := threading.Thread(target=import_each)).start()
    try:
        while thread.is_alive() and not new.exists():
            time.sleep(0.1)
        stored_before = new.count()
        with in_a_thread(keep_time):
            yield imported
        imported.stored, imported.extracted = new.count() - stored_before, new.filter(awaits_extraction=False).count()
    finally:
        is_over.set()
        thread.join()


@contextmanager
def alongside(arguments: list[object], model: str, log: IO[str], remarks: list[str]) -> Iterator[None]:
    """Runs a command that adds rows of the model, from its first on, and remarks how many it added."""
    rows = apps.get_model("catalog", model).objects
    before = rows.count()
    with subprocess.Popen([*MANAGE, *map(str, arguments), "-v0"], stdout=log, stderr=log) as command:
        try:
            while command.poll() is None and rows.count() == before:
                time.sleep(0.5)
            before = rows.count()
            yield
            end = "was still at work" if command.poll() is None else f"ended early, with status {command.returncode}"
            remarks.append(f"`{arguments[0]}` added {rows.count() - before:,} {model}s, and {end}.")
        finally:
            command.terminate()


def _write_conferences(folder: Path, count: int) -> list[Path]:
    papers = apps.get_model("catalog", "paper").objects.exclude(text=None).order_by("pk")
    real = list(papers.values_list("plain_title", "text__plain")[:30_000])
    words = [word for title, _ in real for word in title.split()]
    sentences = [sentence.rstrip(".") for _, text in real for sentence in text.split(". ")]
    rng = random.Random(papers.count())  # so that a second run on one catalog brings other papers
    paths = [folder / f"conference{number}.jsonl" for number in range(count)]
    for path in paths:
        records = (
            {"title": " ".join(rng.sample(words, 9)), "abstract": ". ".join(rng.sample(sentences, 7)) + "."}
            | {"venue": _VENUE, "year": 2026}
            for _ in range(PAPERS_AN_IMPORT)
        )
        path.write_text("\n".join(map(json.dumps, records)))
    return paths

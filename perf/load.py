"""Twenty readers and five editors on the whole corpus, while imports run. Fails on any error or lost write.

python -m perf.load [--data FOLDER] [--pause SECONDS] [--servers N] [--seconds N] [--pdfs FOLDER] [--embed]

What they write stays in the catalog, so give it a copy of a data folder, or a database of its own.
"""

import argparse
import os
import random
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from django.db import connection

from perf.large_catalog import MANAGE, add_arguments, fetch, large_catalog, serving
from perf.load_imports import alongside, importing
from perf.load_people import Answer, Editor, Person, Reader, Subjects

READERS, EDITORS = 20, 5
TARGET = 500  # ms, for the 95th percentile
_LONGEST_RUN = 600


def keep_busy(person: Person, until: float, pause: float) -> None:
    while time.monotonic() < until:
        time.sleep(min(person.rng.uniform(0, 2 * pause), max(until - time.monotonic(), 0)))
        if time.monotonic() < until:
            person.act()


def read_alone(reader: Reader) -> None:
    from catalog.models import Process  # these need Django to be set up
    from catalog.services.heartbeat import heartbeat

    with heartbeat(Process.Kind.COMMAND):  # for which the worker stops embedding
        for _ in range(200):
            reader.act()


def report(answers: list[Answer], seconds: float, alone: float) -> None:
    by_kind = defaultdict(list)
    for answer in answers:
        for kind in (answer.kind, "all writes" if answer.is_write else "all reads", "all"):
            by_kind[kind].append(answer.milliseconds)
    print(f"{'':18}{'requests':>9}{'median':>8}{'95th':>8}{'longest':>9}")
    for kind, times in sorted(by_kind.items(), key=lambda each: (each[0].startswith("all"), each[0] == "all", each[0])):
        print(f"{kind:18}{len(times):9}{np.median(times):8.0f}{np.percentile(times, 95):8.0f}{max(times):9.0f}")
    slow = np.percentile(by_kind["all"], 95)
    verdict = "met" if slow < TARGET else "missed"
    print(f"{len(answers) / seconds:.1f} requests a second. The aim of {TARGET} ms is {verdict}.")
    print(f"The 95th percentile is {slow / alone:.1f} times that of one reader alone, {alone:.0f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    parser.add_argument("--pause", type=float, default=2, help="between one person's actions, on average")
    parser.add_argument("--servers", type=int, default=1, choices=range(1, 9))
    parser.add_argument("--seconds", type=lambda text: min(int(text), _LONGEST_RUN), default=120)
    parser.add_argument("--pdfs", type=Path, metavar="FOLDER", help="also import these PDFs meanwhile")
    parser.add_argument("--embed", action="store_true", help="also run `embed` meanwhile; without it there is no model")
    arguments = parser.parse_args()
    if not arguments.embed:
        os.environ["CLAIMBOOK_EMBEDDING_MODEL"] = "off"
    with large_catalog(arguments) as papers, ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        log = stack.enter_context((scratch / "log").open("a+"))
        commands = [[*MANAGE, "serve", *["--no-worker"] * bool(number)] for number in range(arguments.servers)]
        servers = [stack.enter_context(serving(command, log=log)) for command in commands]
        subjects = Subjects.chosen(random.Random(1))
        readers = [Reader(f"reader{number}", servers, subjects) for number in range(READERS + 1)]
        editors = [Editor(f"editor{number}", servers, subjects) for number in range(EDITORS)]
        loner = readers.pop()
        for server in servers:
            fetch(f"{server}/claims/?q=ready")
        read_alone(loner)

        remarks: list[str] = []
        with ExitStack() as background:
            if arguments.embed:
                background.enter_context(alongside(["embed"], "embedding", log, remarks))
            if arguments.pdfs:
                background.enter_context(alongside(["import_seeds", arguments.pdfs], "document", log, remarks))
            imported = background.enter_context(importing(scratch, log, arguments.seconds))
            started = time.monotonic()
            until = started + arguments.seconds
            threads = [threading.Thread(target=keep_busy, args=(p, until, arguments.pause)) for p in readers + editors]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
            seconds = time.monotonic() - started

        answers = [answer for person in readers + editors for answer in person.answers]
        print(f"{papers:,} papers on {connection.vendor}, {len(servers)} server(s), pauses of {arguments.pause:g} s")
        report(answers, seconds, float(np.percentile([answer.milliseconds for answer in loner.answers], 95)))
        print(imported, *remarks, sep="\n")
        log.seek(0)
        faults = Counter(f"{answer.kind}: {answer.fault}" for answer in answers if answer.fault)
        faults.update(line.strip() for line in log if " ERROR " in line or "locked" in line or "busy" in line)
        faults.update(imported.faults)
        acknowledged = [write for editor in editors for write in editor.acknowledged]
        faults.update(f"lost or doubled: {rows.model.__name__}" for rows in acknowledged if rows.count() != 1)
        print(f"{len(acknowledged)} acknowledged writes were looked for. Faults: {dict(faults) or 'none'}")
        sys.exit(bool(faults))


if __name__ == "__main__":
    main()

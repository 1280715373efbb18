"""Time the import of a large corpus beside a peer, with its memory, its growth and what editors feel meanwhile.

python -m perf.import_speed [--shared ../shared] [--no-extraction]

The peer is `sqlite-utils insert` of the same records into one flat table, and `enable-fts` on title, abstract and
authors. It runs before and after, since a machine's speed drifts, and the ratios are to the mean. Needs Linux.
"""

import argparse
import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from perf.large_catalog import MANAGE

# Through the admin's own write path, ten times a second, until its input is closed.
EDITOR = """
import json, select, sys, time
from django.db import OperationalError
from catalog.models import Tag
from catalog.services.history import change_set
waits, failures = [], 0
while not select.select([sys.stdin], [], [], 0.1)[0]:
    started = time.perf_counter()
    try:
        with change_set("Added a tag") as changes:
            changes.create(Tag(name=f"tag {len(waits)}"))
    except OperationalError:
        failures += 1
    waits.append(time.perf_counter() - started)
print(json.dumps([waits, failures]))
"""


@dataclass(frozen=True, slots=True)
class Run:
    seconds: float
    megabytes: float  # the peak of its largest process
    printed: str


def timed(command: Sequence[object], data: Path | None = None) -> Run:
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(
        list(map(str, command)), env=_environment(data), stdout=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None:
            peak = max(peak, _peak_kilobytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.2)
        printed = process.communicate()[0].strip()
    if process.returncode:
        sys.exit(f"Failed: {command[:4]}")
    return Run(time.perf_counter() - started, peak / 1000, printed)


def _environment(data: Path | None) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {"CLAIMBOOK_DATA_DIR": str(data)}


def _peak_kilobytes(pid: int) -> int:
    try:
        own = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (OSError, IndexError):  # it has just ended
        return 0
    return max([own, *(_peak_kilobytes(int(child)) for child in children)])


def peer_seconds(lines: Path) -> float:
    database, program = lines.with_suffix(".db"), [sys.executable, "-m", "sqlite_utils"]
    database.unlink(missing_ok=True)
    insert = timed([*program, "insert", database, "papers", lines, "--nl", "--alter", "--silent"])
    return insert.seconds + timed([*program, "enable-fts", database, "papers", "title", "abstract", "author"]).seconds


def empty_catalog(scratch: Path) -> Path:
    data = scratch / "data"
    shutil.rmtree(data, ignore_errors=True)
    timed([*MANAGE, "migrate", "-v0"], data)
    return data


def imported(path: Path, data: Path, *options: str) -> Run:
    return timed([*MANAGE, "import_seeds", path, "-v0", *options], data)


def write_copies(corpus: Path, scratch: Path) -> int:
    """The records as JSON Lines for the peer, and every tenth of them in files of the same names."""
    count = 0
    (scratch / "tenth").mkdir()
    with (scratch / "all.jsonl").open("w") as lines:
        for path in sorted(corpus.iterdir()):
            records = json.loads(gzip.decompress(path.read_bytes()))
            lines.writelines(json.dumps(record) + "\n" for record in records)
            tenth = json.dumps(records[-count % 10 :: 10]).encode()
            (scratch / "tenth" / path.name).write_bytes(gzip.compress(tenth))
            count += len(records)
    return count


def print_editing(corpus: Path, data: Path) -> None:
    command = [*MANAGE, "shell", "-v0", "-c", EDITOR]
    with subprocess.Popen(command, env=_environment(data), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as editor:
        imported(corpus, data, "--no-extract")
        waits, failures = json.loads(editor.communicate()[0])
    median, longest = statistics.median(waits), max(waits)
    print(f"edits during an import: {len(waits)}, {failures} failed, median {median:.2f} s, longest {longest:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--no-extraction", action="store_true", help="leave out the longest run")
    arguments = parser.parse_args()
    corpus = arguments.shared / "corpus" / "papercopilot"
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        count = write_copies(corpus, scratch)
        peers = [peer_seconds(scratch / "all.jsonl")]
        tenth = imported(scratch / "tenth", empty_catalog(scratch), "--no-extract")
        data = empty_catalog(scratch)
        whole = imported(corpus, data, "--no-extract")
        runs = [("--no-extract", whole, 3), ("unchanged, again", imported(corpus, data, "--no-extract"), 1.5)]
        if not arguments.no_extraction:
            runs.append(("with extraction", imported(corpus, empty_catalog(scratch)), 15))
        peers.append(peer_seconds(scratch / "all.jsonl"))

        print(f"{count:,} records on {os.cpu_count()} cores; the peer took {peers[0]:.1f} s and {peers[1]:.1f} s")
        for name, run, target in runs:
            ratio = f"{run.seconds / statistics.mean(peers):4.1f} times (at most {target})"
            print(f"  {name:18}{run.seconds:6.1f} s, {ratio}, {run.megabytes:.0f} MB: {run.printed}")
        print(f"ten times the records take {whole.seconds / tenth.seconds:.1f} times as long (at most 12)")
        print_editing(corpus, empty_catalog(scratch))


if __name__ == "__main__":
    main()

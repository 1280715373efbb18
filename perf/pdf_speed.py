"""Time the whole import of a folder of PDFs beside two peers, with the memory of its largest process.

python -m perf.pdf_speed [FOLDER] [--files N] [--sample N]

The import is `import_seeds` into an empty catalog, from its start to its exit. The peers get the same cores:
`pdftotext`, before and after since a machine's speed drifts, and pdfplumber's `extract_tables` on every page. With
`--sample`, pdfplumber reads that many files, evenly spread, and its time is scaled by the pages. Needs Linux.
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pdfplumber
import pypdfium2

from catalog.processes import usable_cores
from perf.import_speed import empty_catalog, timed
from perf.large_catalog import MANAGE


class Time(NamedTuple):
    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU)"

    def ratio_to(self, other: "Time") -> str:
        return f"{self.wall / other.wall:.1f} times ({self.cpu / other.cpu:.1f} by CPU)"


def time_of(work: Callable[[], object]) -> Time:
    """Of the child processes that it starts and waits for."""
    started, cpu = time.perf_counter(), _cpu_of_children()
    work()
    return Time(time.perf_counter() - started, _cpu_of_children() - cpu)


def pdftotext(files: Sequence[Path]) -> None:
    def convert(path: Path) -> None:
        subprocess.run(["pdftotext", "-q", path, "-"], stdout=subprocess.DEVNULL, check=True)

    with ThreadPoolExecutor(usable_cores()) as pool:
        list(pool.map(convert, files))


def pdfplumber_tables(files: Sequence[Path]) -> None:
    with ProcessPoolExecutor(usable_cores()) as pool:
        list(pool.map(_extract_tables, files))


def pages_of(files: Sequence[Path]) -> int:
    total = 0
    for path in files:
        with closing(pypdfium2.PdfDocument(path)) as document:
            total += len(document)
    return total


def _extract_tables(path: Path) -> None:
    with pdfplumber.open(path) as document:
        for page in document.pages:
            page.extract_tables()
            page.close()


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _spread(files: list[Path], count: int | None) -> list[Path]:
    count = min(count or len(files), len(files))
    return [files[at * len(files) // count] for at in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("../shared/papers/pdf"))
    parser.add_argument("--files", type=int, help="take only so many of the folder's")
    parser.add_argument("--sample", type=int, help="give pdfplumber only so many")
    options = parser.parse_args()
    if not (files := _spread(sorted(options.folder.glob("*.pdf")), options.files)):
        parser.error(f"{options.folder} holds no PDFs")
    sample, pages = _spread(files, options.sample), pages_of(files)
    print(f"{len(files)} files, {pages:,} pages, {usable_cores()} cores", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        data, runs = empty_catalog(Path(scratch)), []
        before = time_of(lambda: pdftotext(files))
        ours = time_of(lambda: runs.append(timed([*MANAGE, "import_seeds", "-v0", *files], data)))
        after = time_of(lambda: pdftotext(files))
    text = Time(*map(statistics.mean, zip(before, after, strict=True)))
    print(f"import: {ours}; {runs[0].printed.strip()}")
    print(f"its largest process: {runs[0].megabytes:.0f} MB (target: under 500)")
    print(f"pdftotext: {before} before, {after} after")
    print(f"  the import takes {ours.ratio_to(text)} as long (target: at most 6)", flush=True)

    scale = pages / pages_of(sample)
    tables = Time(*(seconds * scale for seconds in time_of(lambda: pdfplumber_tables(sample))))
    print(f"pdfplumber: {tables}" + (f", scaled from {len(sample)} files" if sample != files else ""))
    print(f"  the import is {tables.ratio_to(ours)} as fast (target: at least 5)")


if __name__ == "__main__":
    main()

r"""Changes the figures that the manuscripts in perf/manuscripts copy from the shared PDFs. See perf.audit_quality.

They are written as authors write, without a look at the catalog, and each such figure is in \copied{}.
"""

import random
import re
from collections.abc import Iterable
from pathlib import Path

from catalog.formats.manuscript.content import Manuscript
from catalog.formats.manuscript.reading import read_uploads
from perf.audit_changes import SHARE_CHANGED, Audit, Cell, Tally, changed

FOLDER = Path(__file__).with_name("manuscripts")
_COPIED = re.compile(r"\\copied\{([\d.]+)\}")


def in_written(part: str, chance: random.Random, shows_misses: bool) -> None:
    """Each figure is changed once, with about 15% of the others."""
    total = Tally(shows_misses)
    for path in sorted((FOLDER / part).glob("*.tex")):
        tally, tex = Tally(shows_misses), path.read_text(encoding="utf-8")
        figures = dict(zip(_cells(tex), _COPIED.findall(tex), strict=True))
        before = Audit(_read(tex, figures.values()))
        for cell, written in figures.items():
            tally.add_copied(before.findings.get(cell), f"{path.stem}, {written}")
        rounds, order = round(1 / SHARE_CHANGED), chance.sample(list(figures), len(figures))
        for at in range(min(rounds, len(order))):
            new = {cell: changed(figures[cell], chance) for cell in order[at::rounds]}
            after = Audit(_read(tex, (figures | new).values()), cited=before.cited).findings
            for cell in dict.fromkeys([*figures, *after]):
                tally.add(before.findings.get(cell), after.get(cell), figures.get(cell, "not copied"), cell in new)
        tally.report(f"  {path.stem}")
        total.counts += tally.counts
    total.report("In written manuscripts")


def _read(tex: str, figures: Iterable[str]) -> Manuscript:
    each = iter(figures)
    filled = _COPIED.sub(lambda _: next(each), tex)
    return read_uploads({"main.tex": filled.encode(), "refs.bib": (FOLDER / "refs.bib").read_bytes()})


def _cells(tex: str) -> list[Cell]:
    """Where each copied figure is printed, found by printing its index there."""
    layout = _read(tex, (f"FIGURE{at}" for at in range(len(_COPIED.findall(tex))))).layout
    cells = {
        int(index): (at, cell.row, cell.column, part)
        for at, table in enumerate(layout.tables)
        for cell in table.cells
        for part, index in enumerate(re.findall(r"FIGURE(\d+)", cell.text))
    }
    return [cell for _, cell in sorted(cells.items())]

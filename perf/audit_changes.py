"""Changes credited numbers at random, and counts those that the audit catches. See perf.audit_quality."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from typing import cast

from django.db import transaction
from msgspec import structs

from catalog.formats.manuscript.content import Manuscript
from catalog.formats.manuscript.reading import read_uploads
from catalog.models import Document, Paper, PaperTable, Status
from catalog.pdf.layout import Table
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.matching import cited_in
from catalog.queries.audit.numbers import checked_numbers
from catalog.queries.audit.table_numbers import read_numbers
from catalog.services.taxonomy.vocabulary import current_vocabulary
from catalog.text.rounding import decimals_of
from perf.audit_manuscripts import Draft, drafts_of_abstracts, drafts_of_tables

Cell = tuple[int, int, int, int]  # table, row, column and part
SHARE_CHANGED = 0.15
ROUNDS = 3

vocabulary = cache(current_vocabulary)


class Audit:
    def __init__(
        self, manuscript: Manuscript, itself: Collection[Paper] = (), cited: Mapping[int, Paper] | None = None
    ) -> None:
        self.manuscript, self.itself = manuscript, itself
        self.cited = cited_in(manuscript) if cited is None else cited
        self.findings: dict[Cell, Finding] = {}
        for verdict, finding in checked_numbers(manuscript, self.cited, read_numbers(manuscript, vocabulary()), itself):
            result = verdict.number.result
            self.findings[cast(int, verdict.number.table), result.row, result.column, result.part] = finding

    def context(self, cell: Cell) -> str:
        """The caption, header and row of both papers as they are printed, to judge a finding by."""
        lines = [_printed(self.manuscript.layout.tables[cell[0]], cell[1])]
        if place := re.search(r"/(\w+)/\?cell=(\d+)", self.findings[cell].url):
            row = PaperTable.objects.get(public_id=place[1])
            table = Table(row.number, row.page, row.caption, (0, 0, 0, 0), tuple(row.read_cells), row.header_rows)
            lines.append(_printed(table, int(place[2])))
        return "\n".join(f"    {line}" for line in lines)


def _printed(table: Table, row: int) -> str:
    rows = (" | ".join(c.text + c.marks for c in table.cells if c.row == at) for at in (*range(table.header_rows), row))
    return f"{table.caption[:250]} ¶ {' ¶ '.join(rows)}"


def changed(written: str, chance: random.Random) -> str:
    """Another digit, two neighbours swapped, or a shift by 1 to 15 in the last place."""
    places = [at for at, char in enumerate(written) if char.isdigit() and not (at == 0 and written.startswith("0."))]
    while True:
        chars, way = list(written), chance.choice(("digit", "swap", "shift"))
        if way == "digit":
            chars[chance.choice(places)] = chance.choice("0123456789")
        elif way == "swap" and len(places) > 1:
            at = chance.randrange(len(places) - 1)
            chars[places[at]], chars[places[at + 1]] = chars[places[at + 1]], chars[places[at]]
        elif way == "shift" and re.fullmatch(r"[\d.]+", written):
            decimals, step = decimals_of(written), chance.choice((-1, 1)) * chance.randint(1, 15)
            chars = list(f"{abs(float(written) + step * 10.0**-decimals):.{decimals}f}")
        if (other := "".join(chars)) != written and not re.match(r"0\d", other):
            return other


class Tally:
    def __init__(self, shows_misses: bool) -> None:
        self.counts: Counter[str] = Counter()
        self.shows_misses = shows_misses

    def add(self, before: Finding | None, after: Finding | None, was: str, is_changed: bool) -> None:
        differs, agreed = bool(after and after.kind == "differs"), bool(before and before.kind == "agrees")
        if is_changed:
            self.counts.update(changed=1, caught=differs, agreed=agreed, caught_of_agreed=agreed and differs)
            self.counts.update(passed=bool(after and after.kind == "agrees"))
        else:
            self.counts.update(unchanged=1, alarms=differs)
        if self.shows_misses and (differs != is_changed) and (agreed or differs):
            print(f"  {'missed' if is_changed else 'alarm'}, was {was}: {after.message if after else 'not read'}")

    def add_copied(self, finding: Finding | None, label: str) -> None:
        """Of a manuscript in which nothing was changed."""
        self.counts.update(["copied", f"copied {finding.kind if finding else 'unread'}"])
        if self.shows_misses and not (finding and finding.kind == "agrees"):
            print(f"  unchanged, {label}: {finding.message if finding else 'not read'}")

    def report(self, label: str) -> None:
        def share(part: str, whole: str) -> str:
            return f"{self.counts[part]} of {self.counts[whole]} ({self.counts[part] / (self.counts[whole] or 1):.3f})"

        print(
            f"{label}: caught {share('caught', 'changed')}; of those that agreed {share('caught_of_agreed', 'agreed')}"
        )
        print(f"  still said to agree {share('passed', 'changed')}; false alarms {share('alarms', 'unchanged')}")
        if self.counts["copied"]:
            print(f"  as copied, {share('copied agrees', 'copied')} agree and {self.counts['copied differs']} differ")


def in_layouts(audits: list[Audit], chance: random.Random, shows_misses: bool) -> None:
    """Of the numbers that real PDFs credit to a paper in the catalog, and that did not differ before."""
    tally = Tally(shows_misses)
    for audit in audits * ROUNDS:
        credited = {cell: each for cell, each in audit.findings.items() if each.paper and each.kind != "differs"}
        new = {
            cell: changed(each.written, chance) for cell, each in credited.items() if chance.random() < SHARE_CHANGED
        }
        if new:
            after = Audit(_with_numbers(audit, new), audit.itself, audit.cited).findings
            for cell, before in credited.items():
                tally.add(before, after.get(cell), before.written, cell in new)
    tally.report("In the layouts of real PDFs")


def _with_numbers(audit: Audit, new: dict[Cell, str]) -> Manuscript:
    tables = list(audit.manuscript.layout.tables)
    for (at, row, column, part), written in new.items():
        cells = list(tables[at].cells)
        place = next(place for place, cell in enumerate(cells) if (cell.row, cell.column) == (row, column))
        pieces = re.split(r"[/|]", cells[place].text)
        old = r" ?".join(map(re.escape, audit.findings[at, row, column, part].written))
        pieces[part] = re.sub(old, written, pieces[part], count=1)
        cells[place] = structs.replace(cells[place], text="/".join(pieces))
        tables[at] = structs.replace(tables[at], cells=tuple(cells))
    return replace(audit.manuscript, layout=structs.replace(audit.manuscript.layout, tables=tuple(tables)))


def in_latex(papers: list[Paper], chance: random.Random, shows_misses: bool) -> None:
    """Every copied number counts, also one that the audit does not take to be credited."""
    tallies: dict[str, Tally] = defaultdict(lambda: Tally(shows_misses))
    for draft in list(drafts_of_tables(papers, chance)):
        _change_draft(draft, tallies[draft.style], chance)
    with transaction.atomic():
        PaperTable.objects.update(status=Status.REJECTED)
        Document.objects.update(is_current=False)
        for draft in drafts_of_abstracts(papers):
            _change_draft(draft, tallies[draft.style], chance)
        transaction.set_rollback(True)
    total = Tally(shows_misses)
    for style, tally in tallies.items():
        tally.report(f"  {style}")
        total.counts += tally.counts
    total.report("In LaTeX")


def _change_draft(draft: Draft, tally: Tally, chance: random.Random) -> None:
    figures = draft.figures
    before = Audit(read_uploads(draft.files(figures)))
    for place in figures:
        tally.add_copied(before.findings.get((0, *place, 0)), f"{draft.style}, {figures[place]}")
    for _ in range(2):
        places = [place for place in figures if chance.random() < SHARE_CHANGED] or [chance.choice(list(figures))]
        new = {place: changed(figures[place], chance) for place in places}
        after = Audit(read_uploads(draft.files(figures | new)), cited=before.cited).findings
        for place, written in figures.items():
            tally.add(before.findings.get((0, *place, 0)), after.get((0, *place, 0)), written, place in new)

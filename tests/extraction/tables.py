"""Invented papers for the table reader, with their tables written as text."""

import re
from functools import cache

from catalog.extraction.tables.findings import FoundTable, TableFindings
from catalog.extraction.tables.reader import TableReader
from catalog.extraction.vocabulary import load_vocabulary
from catalog.pdf.layout import Header, Layout, PageText, ReferenceEntry, Table, TableCell

BOX = (0.0, 0.0, 1.0, 1.0)
TITLE = "Heron: Reading with Long Legs"
ABSTRACT = "Readers tire. We propose Heron, a new model that wades through text. Heron outperforms strong baselines."


def table(caption: str, text: str, number: str = "1", section: str = "") -> Table:
    """A line of "=" ends the header, and one of "-" is a rule. A cell of "<" belongs to the one on its left.

    A line without a bar is a heading. "!" makes a cell bold, and "^" begins its marks.
    """
    cells, header_rows, rules, row = [], 0, [], 0
    width = max(line.count("|") for line in text.splitlines()) + 1
    for line in map(str.strip, text.strip().splitlines()):
        if re.fullmatch("=+", line):
            header_rows = row
        elif re.fullmatch("-+", line):
            rules.append(row)
        else:
            texts = [each.strip() for each in line.split("|")] if "|" in line else [line, *"<" * (width - 1)]
            for column, written in enumerate(texts):
                span = 1 + next(at for at, after in enumerate([*texts[column + 1 :], ""]) if after != "<")
                plain, _, marks = written.lstrip("!").partition("^")
                if written not in ("", "<"):
                    cells.append(TableCell(row, column, plain, BOX, 1, span, marks, written[0] == "!"))
            row += 1
    return Table(number, 1, caption, BOX, tuple(cells), header_rows, tuple(rules), section)


@cache
def reader() -> TableReader:
    return TableReader(load_vocabulary())


def read(
    *tables: Table,
    body: str = "",
    title: str = TITLE,
    abstract: str = ABSTRACT,
    references: tuple[ReferenceEntry, ...] = (),
) -> TableFindings:
    pages = (PageText(1, 600, 800, f"{title} {abstract} {body}"),)
    return reader().read(Layout(pages, Header(title, abstract=abstract), tables, references))


def results(found: FoundTable) -> dict[str, tuple[str, str, str, str]]:
    """By the number as it is written."""
    return {each.written: (each.system, each.benchmark, each.metric, each.condition) for each in found.results}


def own(found: FoundTable) -> list[str]:
    return list(dict.fromkeys(each.system for each in found.results if each.is_own))

"""Invented tables, stored as if they had been read from a PDF."""

import re

from catalog.extraction.tables.findings import FoundTable, FoundTableResult, TableFindings
from catalog.extraction.tables.numbers import numbers_in
from catalog.models import Annotation, Document, PaperTable, TableResult
from catalog.pdf.layout import Layout, PageText, ReferenceEntry, Table, TableCell
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.tables.storing import store_tables
from tests.papers import MOSSGATE

FIRST, SECOND = "a" * 64, "b" * 64
SCORES = """
    System       | Kerbs:F1 | GSM8K:accuracy
    BM25         | 31.0     | 12.5
    Mossgate [1] | 35.5     | 14.25
    Lantern      | 38.20    | 17.0 ± 0.4
"""
SIZES = "Split | Items\n train | 9000\n test | 700"
REFERENCES = (
    ReferenceEntry("Z. Müller. Mossgate.", "1", MOSSGATE["title"], ("Müller",), "2025"),
    ReferenceEntry("A. Fern. Moss on Frozen Layers.", "2", "Moss on Frozen Layers", ("Fern",), "2019b"),
)


def table(text=SCORES, number="1", caption="Quality of long answers.", page=2, top=100):
    """A header such as "Kerbs:F1" gives a column its benchmark and metric. Other columns hold no results."""
    rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
    cells, results = [], []
    for row, texts in enumerate(rows):
        for column, written in enumerate(texts):
            left, y = 50.0 + 90 * column, top + 14.0 * row
            cells.append(TableCell(row, column, written, (left, y, left + 60, y + 10)))
            benchmark, _, metric = rows[0][column].partition(":")
            system, cited = re.fullmatch(r"(.*?)(?: \[(\d)\])?", texts[0]).groups()
            results += [
                FoundTableResult(
                    *(row, column, each.value, each.written, each.part, each.error),
                    system=system,
                    is_own=system.startswith(("Lantern", "Ours")),
                    benchmark=benchmark,
                    metric=metric,
                    reference=cited and int(cited) - 1,
                )
                for each in numbers_in(written)
                if row and metric
            ]
    grid = Table(number, page, caption, (50.0, float(top), 400.0, top + 14.0 * len(rows)), tuple(cells), 1)
    return grid, FoundTable("results" if results else "other", tuple(results))


def read(
    paper, *tables, digest=FIRST, own=("Lantern",), text="Long answers are hard to judge.", user=None, spellings=()
):
    """Gives the action, or None if nothing changed."""
    grids, found = zip(*tables or (table(), table(SIZES, "2", "Sizes of the splits.", 3)), strict=True)
    with change_set("Read a PDF", user) as changes:
        if not (document := Document.objects.filter(sha256=digest).first()):
            for earlier in paper.documents.all():
                changes.update(earlier, is_current=False)
            document = changes.create(Document(paper=paper, sha256=digest, name="paper.pdf", pages=3))
        layout = Layout((PageText(1, 612.0, 792.0, text),), tables=grids, references=REFERENCES)
        store_tables(changes, document, layout, TableFindings(found, own, dict(spellings)))
    return changes.change_set


def correct(user, where, **values):
    with change_set("Corrected a table", user) as changes:
        for result in TableResult.objects.filter(**where):
            changes.update(result, **values, edited_fields=sorted({*result.edited_fields, *values}))
    return changes.change_set


def judge(user, row, status):
    with change_set("Decided", user) as changes:
        decide(changes, [type(row).objects.get(pk=row.pk)], status)
    return changes.change_set


def annotate_cell(user, number, row, column):
    on = PaperTable.objects.get(number=number)
    box = next(list(cell.box) for cell in on.read_cells if (cell.row, cell.column) == (row, column))
    place = {"document": on.document, "page": on.page, "boxes": [box], "row": row, "column": column}
    with change_set("Annotated a cell", user) as changes:
        return changes.create(Annotation(paper=on.paper, table=on, place=place, author=user, body="Which seed?"))


def numbers(*fields, **where):
    return list(TableResult.objects.filter(**where).values_list(*fields, flat=len(fields) == 1))

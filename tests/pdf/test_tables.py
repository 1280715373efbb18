"""Invented tables of each kind, drawn as TeX draws them: cell after cell, next to their caption."""

import io
import random
import re
import time

import pypdfium2
import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from catalog.pdf.pages import Page
from catalog.pdf.tables import find_tables
from tests import pdfs

PROSE = "the heron waits beside the river until an answer swims past"
SMALL = ["Model|EM|F1", "Egret|71.2|80.1", "Heron|76.4|84.6"]
OTHER = ["Split|Size", "Train|900", "Test|100"]
_STYLES = {"": (10, 0), "^": (7, 3.6), "_": (7, -1.5), "!": (10, 0), "~": (10, 0)}


class Sheet:
    """A page, measured from its top left. ^{..} is raised, _{..} lowered, !{..} bold and ~{..} underlined."""

    def __init__(self):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, pagesize=(612, 792), invariant=True)
        self.canvas.setLineWidth(0.4)

    def text(self, x, y, text, is_centred=False):
        parts = [
            (style, styled or plain) for style, styled, plain in re.findall(r"([\^_!~])\{(.*?)\}|([^\^_!~]+)", text)
        ]
        fonts = [("Times-Bold" if style == "!" else "Times-Roman", _STYLES[style][0]) for style, _ in parts]
        widths = [stringWidth(part, *font) for (_, part), font in zip(parts, fonts, strict=True)]
        x -= sum(widths) / 2 if is_centred else 0
        for (style, part), font, width in zip(parts, fonts, widths, strict=True):
            self.canvas.setFont(*font)
            self.canvas.drawString(x, 792 - y + _STYLES[style][1], part)
            if style == "~":
                self.rule(x, x + width, y + 1.6)
            x += width

    def turned(self, x, y, text):
        self.canvas.saveState()
        self.canvas.translate(x, 792 - y)
        self.canvas.rotate(90)
        self.text(0, 792, text, is_centred=True)
        self.canvas.restoreState()

    def rule(self, left, right, y):
        self.canvas.line(left, 792 - y, right, 792 - y)

    def prose(self, x, y, lines=3):
        for line in range(lines):
            self.text(x, y + 12 * line, PROSE)

    def rows(self, x, y, rows, centres=(110, 160)):
        """The first baseline is at `y`. The first column begins at `x`, from which the centres are measured."""
        for at, row in enumerate(rows):
            first, *others = row.split("|")
            self.text(x, y + 14 * at, first)
            for centre, text in zip(centres, others, strict=False):
                self.text(x + centre, y + 14 * at, text, is_centred=True)

    def table(self, x, y, rows=SMALL, centres=(110, 160)):
        self.rows(x, y, rows, centres)
        for at in (0, 1, len(rows)):
            self.rule(x - 5, x + centres[-1] + 25, y + 14 * at - 10)

    def read(self):
        self.canvas.save()
        return tables_of(self.file.getvalue())


def tables_of(pdf):
    document = pypdfium2.PdfDocument(pdf)
    return find_tables([Page(document, number + 1) for number in range(len(document))])


def rows_of(table):
    """A cell is repeated in each place that it spans."""
    places = {
        (row, column): cell.text
        for cell in table.cells
        for row in range(cell.row, cell.row + cell.row_span)
        for column in range(cell.column, cell.column + cell.column_span)
    }
    rows, columns = (max(place[axis] for place in places) + 1 for axis in (0, 1))
    return ["|".join(places.get((row, column), "") for column in range(columns)).rstrip("|") for row in range(rows)]


@pytest.fixture
def sheet():
    return Sheet()


def test_tables_have_their_number_page_caption_section_and_cells():
    results, statistics = tables_of(pdfs.paper_pdf())
    for number, table, (caption, rows) in (("1", results, pdfs.RESULTS), ("2", statistics, pdfs.STATISTICS)):
        assert (table.number, table.page, table.caption, table.section) == (number, 2, caption, "Experiments")
        assert (rows_of(table), table.header_rows) == (["|".join(row) for row in rows], 1)


@pytest.mark.parametrize(
    ("label", "number"), [("Table 1.", "1"), ("TABLE IV", "IV"), ("Table A.1:", "A.1"), ("Tab. 3:", "3")]
)
def test_a_caption_is_told_from_a_sentence(sheet, label, number):
    sheet.prose(60, 60)
    sheet.text(60, 96, "Table 9. The rest of this paragraph is no caption at all.")
    sheet.text(60, 130, f"{label} Scores of the marsh birds, in a cap-")
    sheet.text(60, 142, "tion of two lines.")
    sheet.table(70, 165)
    sheet.text(60, 225, "Table 8 shows that herons are the most patient of birds.")
    [table] = sheet.read()
    assert (table.number, table.caption) == (number, "Scores of the marsh birds, in a caption of two lines.")
    assert rows_of(table) == SMALL


def test_each_caption_gets_its_own_table_among_others_and_text(sheet):
    sheet.table(70, 60)
    sheet.text(70, 110, "Table 1: Beneath its table.")
    sheet.table(70, 135, OTHER)
    sheet.text(70, 185, "Table 2: Beneath the next.")
    sheet.prose(60, 210)
    sheet.text(330, 50, "Table 3: Above one without rules.")
    sheet.rows(330, 70, SMALL)
    sheet.prose(320, 122)
    sheet.text(330, 180, "Table 4: A picture.")
    sheet.canvas.rect(330, 500, 180, 100, fill=1)
    tables = sheet.read()
    assert [rows_of(table) for table in tables[:3]] == [SMALL, OTHER, SMALL]
    assert (tables[3].caption, tables[3].cells) == ("A picture.", ())


def test_a_short_caption_ends_at_the_rule_that_touches_it(sheet):
    sheet.text(70, 58.5, "Table 1: Scores")
    sheet.table(70, 70, centres=(48, 80))
    [table] = sheet.read()
    assert (table.caption, rows_of(table)) == ("Scores", SMALL)


def test_a_figure_beneath_a_table_is_no_part_of_it(sheet):
    sheet.text(70, 50, "Table 1: Scores.")
    sheet.table(70, 70)
    sheet.rule(80, 200, 110)
    sheet.rows(60, 122, ["0.9|0.5", "0.1|0.2"])
    sheet.rule(80, 200, 142)
    sheet.text(70, 160, "Figure 1: A plot.")
    assert [rows_of(table) for table in sheet.read()] == [SMALL]


@pytest.mark.parametrize("has_short_rules", [True, False])
def test_headers_span_their_columns(sheet, has_short_rules):
    sheet.text(70, 50, "Table 1: Scores.")
    sheet.text(70, 77, "Model")
    sheet.rows(70, 70, ["|Fens|Bogs"], (140, 260))
    sheet.rows(70, 84, ["|P|R|F1|P|R|F1|Mean", "Heron|1.1|1.2|1.3|2.1|2.2|2.3|3.0"], range(100, 341, 40))
    for y in (60, 88, 102):
        sheet.rule(65, 430, y)
    for left in (155, 275) if has_short_rules else ():
        sheet.rule(left, left + 110, 74)
    [table] = sheet.read()
    assert table.header_rows == 2
    assert rows_of(table)[:2] == ["Model|Fens|Fens|Fens|Bogs|Bogs|Bogs", "Model|P|R|F1|P|R|F1|Mean"]


def test_labels_and_headings_span_their_groups(sheet):
    sheet.text(70, 50, "Table 1: Scores.")
    sheet.rows(70, 70, ["Data|Model|F1"])
    sheet.text(70, 91, "Fens")
    sheet.rows(70, 84, ["|Egret|1.1", "|Heron|1.2"])
    sheet.turned(80, 116, "Bogs")
    sheet.rows(70, 112, ["|Egret|2.1", "|Heron|2.2"])
    sheet.text(160, 140, "Without any training", is_centred=True)
    sheet.rows(70, 154, ["Moors|Stork|3.1"])
    for y in (60, 74, 102, 130, 158):
        sheet.rule(65, 255, y)
    [table] = sheet.read()
    assert rows_of(table)[1:] == [
        *("Fens|Egret|1.1", "Fens|Heron|1.2", "Bogs|Egret|2.1", "Bogs|Heron|2.2"),
        *("|".join(["Without any training"] * 3), "Moors|Stork|3.1"),
    ]
    assert table.rules_above == (3, 5)


def test_a_cell_keeps_its_deviation_and_sets_its_marks_apart(sheet):
    sheet.text(70, 50, "Table 1: Scores.")
    rows = [
        "Model|A|B|C",
        "BERT_{BASE}|85.2 ± 0.3|85.2_{±0.4}|85.2_{0.5}",
        "Egret^{†}|78.1 / 86.2|45.2 (+1.3)|45.2*",
        "Heron|!{90.1}|~{88.0}|2.5 × 10^{-3}",
    ]
    sheet.table(70, 70, rows, (100, 170, 240))
    [table] = sheet.read()
    assert rows_of(table)[1:] == [
        "BERT-BASE|85.2 ± 0.3|85.2 ± 0.4|85.2 (0.5)",
        "Egret|78.1 / 86.2|45.2 (+1.3)|45.2",
        "Heron|90.1|88.0|2.5 × 10^-3",
    ]
    assert {cell.text: cell.marks for cell in table.cells if cell.marks} == {"Egret": "†", "45.2": "*"}
    assert [cell.text for cell in table.cells if cell.is_underlined] == ["88.0"]
    [bold] = [cell for cell in table.cells if cell.is_bold]
    assert (bold.text, bold.box) == ("90.1", pytest.approx((161.2, 104.5, 178.8, 114.2), abs=0.2))


def test_tight_columns_and_numbers_as_headers(sheet):
    sheet.text(70, 50, "Table 1: Scores.")
    rows = ["Share|0.1|0.5|1.0", "Egret|71.25|80.15|81.35", "Heron|76.45|84.65|85.75"]
    sheet.table(70, 70, rows, (50, 75, 100))
    [table] = sheet.read()
    assert (rows_of(table), table.header_rows) == (rows, 1)


def test_cells_wrap_in_a_full_grid(sheet):
    sheet.text(70, 50, "Table 1: Birds.")
    sheet.rows(70, 70, ["Bird|Habit|Score"], (110, 190))
    for x, y, text in [(70, 84, "Great blue"), (70, 96, "heron"), (140, 84, "waits beside the ri-"), (140, 96, "ver")]:
        sheet.text(x, y, text)
    sheet.text(250, 84, "84.6")
    sheet.rows(70, 110, ["Egret|stands|80.1"], (83, 189))
    sheet.canvas.grid([65, 135, 235, 285], [792 - y for y in (60, 74, 100, 114)])
    assert rows_of(sheet.read()[0]) == [
        *("Bird|Habit|Score", "Great blue heron|waits beside the river|84.6", "Egret|stands|80.1")
    ]


@pytest.mark.parametrize("second", [(320, 70), (70, 140)], ids=["beside", "beneath"])
def test_parts_are_stacked_and_keep_their_headers(sheet, second):
    for (x, y), rows, caption in (((70, 70), SMALL, "(a) Scores"), (second, OTHER, "(b) Sizes")):
        sheet.table(x, y, rows)
        sheet.text(x + 60, y + 46, caption)
    sheet.text(70, second[1] + 66, f"Table 1: Two parts, of which {PROSE} and more.")
    [table] = sheet.read()
    assert rows_of(table) == ["|".join(["(a) Scores"] * 3), *SMALL, "|".join(["(b) Sizes"] * 3), *OTHER]
    assert (table.header_rows, table.later_header_rows) == (2, (5,))


@pytest.mark.parametrize("is_caption_turned", [True, False])
def test_a_sideways_table_has_its_boxes_where_it_is_shown(sheet, is_caption_turned):
    if not is_caption_turned:
        sheet.text(60, 520, "Table 1: Sideways.")
    sheet.canvas.transform(0, 1, -1, 0, 792, 0)
    if is_caption_turned:
        sheet.text(70, 50, "Table 1: Sideways.")
    sheet.table(70, 70)
    [table] = sheet.read()
    assert rows_of(table) == SMALL
    assert table.cells[-1].box == pytest.approx((90.5, 553.2, 100.2, 570.8), abs=0.2)


def test_a_gap_made_by_spacing_letters_parts_cells_and_outlines_are_bold(sheet):
    sheet.text(70, 50, "Table 1: Counts.")
    sheet.table(70, 70, ["Model|EM|F1", "Egret|5|6", "Heron"])
    sheet.canvas.drawString(177, 792 - 98, "78", charSpace=45, mode=2)
    [table] = sheet.read()
    assert rows_of(table)[-1] == "Heron|7|8"
    assert [cell.text for cell in table.cells if cell.is_bold] == ["7", "8"]


def test_a_page_of_scattered_words_and_lines_is_read_quickly(sheet):
    chance = random.Random(0)
    sheet.text(70, 30, "Table 1: Noise.")
    sheet.rule(20, 590, 38)
    sheet.rule(20, 590, 780)
    sheet.canvas.setFont("Times-Roman", 4)
    for _ in range(3000):
        x, y = chance.uniform(25, 560), chance.uniform(20, 745)
        sheet.canvas.drawString(x, y, "1.5")
        sheet.canvas.line(x, y, *chance.choice([(x + 20, y), (x, y + 20)]))
    start = time.process_time()
    [table] = sheet.read()
    assert time.process_time() - start < 10
    assert len({(cell.row, cell.column) for cell in table.cells}) == len(table.cells) > 0

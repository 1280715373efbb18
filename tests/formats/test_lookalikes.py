"""A table is never taken for what its cells hold, nor another format for a table."""

import csv
import io

import pytest

from tests.formats.reading import outline, read

RIS = "TY  - JOUR\nTI  - Another paper\nAU  - Quill,A.\nER  - "
BIBTEX = "@article{other,\n  title = {Another paper},\n  year = {2020},\n}"
CELLS = {
    "ris": RIS,
    "ris after words": f"Cite as:\n{RIS}",
    "bibtex": BIBTEX,
    "bibtex after words": f"Cite as:\n{BIBTEX}",
    "bibtex in a line": "@misc{other,title={Another paper},year=2020}",
    "json": '{"title":"Another paper","year":2020}',
    "json lines": 'As data:\n{"title": "Another paper"}\n{"title": "A third"}\n',
    "json list": '[\n{"title": "Another paper"}\n]',
    "xml": '<feed xmlns:arxiv="http://arxiv.org/schemas/atom">\n<entry><title>Another paper</title></entry>\n</feed>',
    "xml in a line": "<record><title>Another paper</title></record>",
    "toml": 'As a seed:\n[[paper]]\ntitle = "Another paper"',
    "another table": "From the sheet:\ntitle:abstract:year:doi\nAnother paper:Words:2020:\n",
}
TITLES = [f"Spoons, part {n}" for n in range(5)]


def table(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("kind", CELLS)
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_cells_stay_cells(kind, delimiter):
    cell = CELLS[kind].replace(":", "," if delimiter == ";" else ";") if kind == "another table" else CELLS[kind]
    for cells in ([cell] * 5, [cell, *[""] * 4], [*[""] * 4, cell]):
        last = [[title, "2024", each] for title, each in zip(TITLES, cells, strict=True)]
        first = [[each or "none", title, year] for title, year, each in last]
        for rows, columns in (
            ([["title", "year", "notes"], *last], ""),
            ([["notes", "title", "year"], *first], ""),
            ([["Our reading list"], [], ["notes", "title", "year"], *first], ""),
            ([["Entry", "What", "When"], *first], "What=title"),
            (last, "1=title"),
            (first, "2=title"),
        ):
            assert outline(table(rows, delimiter), columns=columns) == TITLES, rows


@pytest.mark.parametrize("top", ["@lab (2024)", "<Reading list>", '["draft"]', "[[paper]]", "TY - thank you"])
def test_a_title_row_that_looks_like_another_format(top):
    assert outline(table([[top], ["title", "year"], *([title, "2024"] for title in TITLES)])) == TITLES


def test_a_table_of_one_column():
    assert outline(table([["title"], ["Spoons"], [f"Forks\n{RIS}"]]))[0] == "Spoons"


def test_a_cell_that_is_longer_than_what_a_file_is_recognised_by():
    notes = "".join([f"Cite as:\n{RIS}\n"] * 2000)
    assert outline(table([["title", "notes"], ["Spoons", notes], ["Forks", ""]])) == ["Spoons", "Forks"]


def test_unknown_headers_are_refused_whatever_the_cells_hold():
    (refusal,) = read(table([["What", "Remarks"], *([title, f"Cite as:\n{RIS}"] for title in TITLES)]))
    assert "no column is known to hold the title" in refusal.cause


@pytest.mark.parametrize("columns", ["", "1=title", "What=title"])
@pytest.mark.parametrize("top", ["", "% title, author, year\n", "title,abstract\n", "# title;year\nExported;today\n"])
@pytest.mark.parametrize(
    "entry",
    [
        RIS,
        RIS.replace("ER", "AU  - Reed,B.\n" * 30 + "KW  - notes,title,abstract,year\nER"),
        BIBTEX,
        BIBTEX.replace("  year", "keywords={notes,title,abstract,year},\nyear"),
        BIBTEX.replace("  year", "note = {\nTY  - JOUR\nTI  - A third\nER  - \n},\nyear"),
        CELLS["bibtex in a line"],
    ],
)
def test_a_bibliography_is_no_table(entry, top, columns):
    content = top + "\n".join(entry.replace("{other", f"{{other{n}") for n in range(3))
    assert outline(content, columns=columns) == ["Another paper"] * 3

import io

import openpyxl
import pytest

from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.formats.tables.columns import BadMapping, parse_map
from catalog.text import identifiers
from tests.formats.reading import outline, read

ROWS = [["Title", "Authors", "Year"], ["One, at Last", "Quill, Ada", "2020"], ["Zwölf", "Bo Reed", "2021"]]
CSV = 'Title,Authors,Year\n"One, at Last","Quill, Ada",2020\nZwölf,Bo Reed,2021\n'
PAPERS = [
    Record(title="One, at Last", authors=[Author("Ada Quill", "Quill")], listings=[AppearanceEntry(year=2020)]),
    Record(title="Zwölf", authors=[Author("Bo Reed", "Reed")], listings=[AppearanceEntry(year=2021)]),
]


def joined(delimiter):
    return "\n".join(delimiter.join(row) for row in ROWS)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        joined(";").encode("cp1252"),
        joined("\t").encode("utf-16"),
        f"sep=;\n{joined(';')}",
        CSV.replace("Title,Authors,Year", " TITLE ,author(s),Publication_Year"),
        f"Our reading list,,\nSpring term\n\n{CSV}",
        CSV.replace("\n", "\n,,\n\n"),
        CSV.replace("2020", "2020.0").replace("2021", "14/03/2021"),
        CSV.replace("Zwölf", "Title,Authors,Year\nZwölf"),
        workbook(Papers=[["Our reading list"], [], *[[None, *row[:2], row[2]] for row in ROWS]]),
        workbook(First=ROWS[:2], Second=[ROWS[0], ["Zwölf", "Bo Reed", 2021.0]]),
    ],
    ids=["plain", "semicolons", "tabs", "sep", "case", "title", "empty", "years", "pasted", "xlsx", "sheets"],
)
def test_a_table_reads_the_same_however_it_was_saved(content):
    assert read(content) == PAPERS


@pytest.mark.parametrize(
    "broken", ['"Never closed,Bo Reed,2021', "A, B and C,Bo Reed,2021", "T,Bo Reed,soon", ",Bo Reed,2021"]
)
def test_a_broken_row_is_refused_alone(broken):
    assert outline(f'Title,Authors,Year\nOne,,\n{broken}\nTwo,"Quill, Ada",\nThree,,') == [
        "One",
        "! line 3",
        "Two",
        "Three",
    ]


def test_quotation_marks_that_an_export_forgot_to_double():
    assert outline('"Title","Year"\n"The "best", so far","2020"') == ['The "best", so far']


def test_a_table_with_unknown_headers_is_never_taken_for_prose():
    content = CSV.replace("Title,Authors,Year", "Werk,Wer,Wann")
    (refusal,) = read(content)
    assert "Werk, Wer, Wann" in refusal.cause
    assert '--map "Werk=title"' in refusal.cause
    assert read(content, columns="werk=title, Wer=authors, year=Wann") == PAPERS


def test_a_table_without_a_header_is_mapped_by_number():
    content = CSV.partition("\n")[2]
    assert "--map 1=title" in read(content)[0].cause
    assert read(content, columns="1=title,2=authors,3=year") == PAPERS


def test_a_guess_is_announced_and_can_be_undone():
    content = "Title,Summary\nOne,We liked it"
    notice, record = read(content)
    assert ('"Summary" was taken for the abstract' in notice.text, record.abstract) == (True, "We liked it")
    assert read(content, columns="Summary=ignore") == [Record(title="One")]


def test_a_total_is_no_paper():
    assert outline(f"```csv\n{CSV}Total,,4041\nTotal Recall,,\n```") == [
        "One, at Last",
        "Zwölf",
        "! line 5",
        "Total Recall",
    ]


def test_one_column():
    assert outline('Title\nOne, at Last\n"Two, at Last"') == ["One, at Last", "Two, at Last"]


def test_a_word_is_no_identifier_and_a_rounded_one_is_refused():
    pending, rounded = read("Title,OpenReview,arXiv\nOne,pending,-\nTwo,,2403.999")
    assert (pending.identifiers, "has lost a zero" in rounded.cause) == ([], True)


def test_a_sheet_that_is_passed_over_is_named():
    assert outline(workbook(Papers=ROWS[:2], Counts=[["Kind", "Number"], ["a", 1]])) == [
        "One, at Last",
        "! sheet Counts",
    ]


def test_a_damaged_workbook():
    assert "damaged or cut off" in read(workbook(Papers=ROWS)[:-200])[0].cause


def test_a_mapping_to_no_field():
    with pytest.raises(BadMapping, match="Werk=titel"):
        parse_map(["Werk=titel"])


def test_a_doi_that_was_pasted_from_bibtex_with_its_brace():
    assert identifiers.normalise("doi", "10.5555/Gates.1},") == "10.5555/gates.1"

import io
import re

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError
from markdown_it import MarkdownIt

from catalog import exports
from catalog.formats.writing import workbook
from catalog.formats.writing.tables import Sheet
from catalog.models import Column, Paper
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.team.columns import set_cell
from tests.exports.files import AWKWARD, download, export, rows_of
from tests.pages import soup, texts
from tests.papers import command
from tests.people import annotate, edit, titled
from tests.survey import claim, import_survey, paper, short

pytestmark = pytest.mark.django_db


@pytest.fixture
def field(curator):
    import_survey()


def offered(page, heading, label):
    (group,) = soup(page).select(f"#export [aria-label='{heading}']")
    return group.find("a", string=label)["href"]


def sheet_of(content):
    return openpyxl.load_workbook(io.BytesIO(content)).active


@pytest.mark.parametrize(
    ("address", "heading", "shown", "column"),
    [
        ("/papers/?topic=preference-optimization&not_year=2023&sort=title", "Papers", ".row h2", "title"),
        ("/topics/segmentation/?topic=federated-learning", "Papers", ".row h2", "title"),
        ("/benchmarks/chatarena/?q=rewards", "Papers", ".row h2", "title"),
        ("/similar/?tag=shortlist", "The similar papers", ".row h2", "title"),
        ("/claims/?metric=win-rate&min=70&sort=oldest", "Claims", "blockquote", "claim"),
        ("/methods/dpo/?outcome=better", "Claims", "blockquote", "claim"),
        ("/benchmarks/chatarena/?since=2024", "Evidence", ".quoted", "claim"),
        ("/benchmarks/chatarena/?group=win-rate_level_%25&benchmark=chatarena", "Evidence", ".quoted", "claim"),
        ("/annotations/?q=judge", "Annotations", ".note .prose", "annotation"),
        ("/benchmarks/?since=2024&sort=name", "Benchmarks", ".ranking td:first-child a", "name"),
    ],
)
def test_a_list_exports_what_it_shows(field, client, address, heading, shown, column):
    page = client.get(address)
    rows = rows_of(download(client, offered(page, heading, "CSV")))
    assert rows
    assert [row[column] for row in rows] == texts(page, shown)
    cells = list(sheet_of(download(client, offered(page, heading, "Excel"))).values)
    assert [dict(zip(cells[0], row, strict=True))[column] for row in cells[1:]] == texts(page, shown)


def test_every_offer_is_a_download_that_the_command_writes_too(field, client, tmp_path):
    for name, exported in exports.LISTS.items():
        for format_name in exported.formats:
            extension, query = exports.FORMATS[format_name].extension, "benchmark=chatarena&year=2025"
            options = ("--list", name, "--format", format_name, "--filter", query, "--output", tmp_path / "file")
            command("export_catalog", *options)
            written, sent = (tmp_path / "file").read_bytes(), download(client, f"/export/{name}.{extension}?{query}")
            if format_name == "xlsx":
                written, sent = (str(list(sheet_of(each).values)).encode() for each in (written, sent))
            assert written == sent
            assert re.search(rb"Heron|ChatArena|Preference", sent), (name, format_name)


def test_evidence(field):
    options = ("--list", "evidence", "--filter", "benchmark=chatarena")
    rows = rows_of(export("--format", "csv", *options))
    assert [(row["rank"], row["value"], row["system"], row["status"]) for row in rows] == [
        ("1", "87.0", "Heron", "confirmed"),
        ("2", "74.0", "Plover", "suggested"),
        ("3", "61.0", "DPO", "suggested"),
        ("", "95.0", "Plover", "suggested"),
    ]
    for name, pattern in (
        ("latex", r"\\cite\{(\w+)\} \\\\ % claim (\w+)"),
        ("markdown", r"\[@(\w+)\] <!-- claim (\w+)"),
    ):
        lines = [line for line in export("--format", name, *options).splitlines() if " claim " in line]
        assert [re.search(pattern, line).groups() for line in lines] == [
            (r["citation_key"], r["claim_id"]) for r in rows
        ]
        assert [bool(re.search("†|dagger", line)) for line in lines] == [False, True, True, True]


def test_a_claim_says_when_it_is_not_the_authors_or_was_rejected():
    summarised = paper("Gates", 2026, "", claim("Gates open."), abstract=None, summary="Gates open.")
    import_survey(summarised, paper("Doors", 2026, "", claim("Doors shut.", status="rejected")))
    options = ("--list", "claims", "--format", "markdown")
    assert "Gates open.† (from a model-written summary)" in export(*options)
    assert "Doors" not in export(*options)
    assert "Doors shut. (rejected by a reviewer)" in export(*options, "--filter", "status=rejected")


def test_a_comparison_and_the_teams_columns(field, client, curator):
    heron, plover = titled("Heron"), titled("Plover")
    with change_set("Furnished", curator) as changes:
        for name, value in (("Size", "7B"), ("Year", "2001")):
            editing.save(changes, column := Column(name=name))
            set_cell(changes, heron, column, value)
    page = client.get(f"/compare/?paper={plover.public_id}&paper={heron.public_id}")
    rows = rows_of(download(client, offered(page, "Comparison", "CSV")))
    assert short(rows[0]) == ["Paper", "Plover", "Heron"]
    of_heron = {row["Paper"]: row[heron.title] for row in rows}
    assert of_heron["ChatArena"] == f"up to 87% win rate against DPO (7B) [claim {heron.claims.get().public_id}]"
    assert (of_heron["Size"], of_heron["Tags"], of_heron["Our notes"]) == ("7B", "shortlist", "cleo: Which judge?")
    latex = download(client, offered(page, "Comparison", "LaTeX")).decode()
    claims = [*plover.claims.all()[:2], heron.claims.get()]
    assert re.search(r"ChatArena &.* % claim (.*)", latex)[1].split() == [each.public_id for each in claims]
    (row,) = rows_of(export("--format", "csv", "--filter", "tag=shortlist"))
    assert (row["Size"], row["Year (ours)"], row["year"], row["claims"]) == ("7B", "2001", "2025", "1")


def test_a_table_of_papers_with_the_columns_that_they_have_values_in(field, client, curator):
    with change_set("Furnished", curator) as changes:
        for name in ("Size", "Unused", "A", "B", "C", "R&D"):
            editing.save(changes, column := Column(name=name))
            set_cell(changes, titled("Swift" if name == "Unused" else "Heron"), column, f"{name} 5%")
    page = client.get(f"/papers/?paper={titled('Plover').public_id}&paper={titled('Heron').public_id}&sort=title")
    table = download(client, offered(page, "A table of them, with our columns", "Markdown")).decode()
    cells = [
        [cell.text for cell in row(["th", "td"])]
        for row in BeautifulSoup(MarkdownIt("js-default").render(table), "html.parser")("tr")
    ]
    assert [row[2:] for row in cells] == [
        *(["Size", "A", "B", "C"], ["Size 5%", "A 5%", "B 5%", "C 5%"], [""] * 4),
        *(["R&D"], ["R&D 5%"], [""]),
    ]
    assert re.fullmatch(r"Heron.* \[@\w+\]", cells[1][0])


def test_private_notes_only_for_their_author_who_asks(field, client, as_reviewer, reviewer):
    annotate(reviewer, titled("Heron"), "Secret", is_private=True)
    for extension in ("csv", "md"):
        address = f"/export/annotations.{extension}"
        assert b"Secret" in download(as_reviewer, f"{address}?annotation_state=private")
        assert b"Secret" not in download(as_reviewer, address) + download(client, f"{address}?annotation_state=private")
    for address in ("comparison.csv", "papers.jsonl"):
        content = download(as_reviewer, f"/export/{address}?annotation_state=private")
        assert (b"Which judge?" in content, b"Secret" in content) == (True, False)


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "'="])
def test_text_stays_text_in_a_spreadsheet(field, client, curator, start):
    text = f"{start}1+cmd|' /C calc'!A0"
    annotate(curator, titled("DPO"), text)
    edit(curator, titled("DPO"), title=text)
    for name, column in (("papers", "title"), ("claims", "paper"), ("annotations", "annotation")):
        address = f"/export/{name}.%s?year=2023"
        assert rows_of(download(client, address % "csv"))[0][column] == f"'{text}"
        header, row = sheet_of(download(client, address % "xlsx")).rows
        cell = row[[each.value for each in header].index(column)]
        assert (cell.value, cell.data_type) == (text, "s")


def test_a_file_that_is_replaced_keeps_its_mode(field, tmp_path):
    (path := tmp_path / "papers.csv").touch(0o600)
    export("--format", "csv", "--output", path)
    assert (path.stat().st_mode & 0o777, len(rows_of(path.read_bytes()))) == (0o600, 6)


def test_text_stays_text_in_markdown(curator):
    import_survey(*AWKWARD)
    for each in (
        "```\n```\n<script>",
        "![i](https://images.example/a)",
        "[j](javascript:x)",
        "**Bold** `if a<b` and `x[1]: y`",
    ):
        annotate(curator, titled("Naïve"), each, quote="Two *lines*")
    render = MarkdownIt("gfm-like", {"linkify": False}).render
    notes, claims = (render(export("--list", name, "--format", "markdown")) for name in ("annotations", "claims"))
    assert re.findall(r'<(?:script|img|em|b)\b|href="(?!https)', notes + claims) == []
    assert "<strong>Bold</strong> <code>if a&lt;b</code> and <code>x[1]: y</code>" in notes
    assert "&lt;script&gt;" in notes
    assert (claims.count("<td>"), "x^2 | &lt;b&gt;" in claims) == (6, True)


def test_a_workbook_keeps_within_the_limits_of_spreadsheets(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_ROWS", 2)
    rows = [["a\x00 & <b>", 1], ["🙂" * 20_000, -2.5], [None, 0]]
    book = openpyxl.load_workbook(io.BytesIO(b"".join(workbook.write(Sheet("Rows", ["text", "number"], rows)))))
    assert {sheet.title: list(sheet.values)[1:] for sheet in book} == {
        "Rows": [("a & <b>", 1), ("🙂" * 16_383 + "…", -2.5)],
        "Rows 2": [(None, 0)],
    }


@pytest.mark.parametrize("name", list(exports.PAPER_WRITERS))
def test_a_file_begins_before_its_last_papers_are_read(name, monkeypatch):
    import_survey(*(paper(f"Gate {number}", 2026) for number in range(450)))
    monkeypatch.setattr(exports.papers, "_BATCH_SIZE", 10)
    ids, asked = list(Paper.objects.values_list("pk", flat=True)), []
    next(piece for piece in exports.PAPER_WRITERS[name](asked.append(pk) or pk for pk in ids) if len(piece) > 5)
    assert len(asked) < 250


@pytest.mark.parametrize(
    ("name", "format_name", "query", "cause"),
    [
        ("papers", "csv", "yaer=2026", "There is no filter"),
        ("claims", "latex", "year=soon", "is not a year"),
        ("evidence", "csv", "year=2026", "Evidence is on one benchmark"),
        ("evidence", "csv", "benchmark=kerbs&group=speed", "The groups are error-rate_level_%"),
        ("comparison", "markdown", "", "No papers are chosen"),
    ],
)
def test_a_bad_request_says_why_and_leaves_the_file(field, client, tmp_path, name, format_name, query, cause):
    (path := tmp_path / "old").write_text("Old")
    with pytest.raises(CommandError, match=cause):
        export("--list", name, "--format", format_name, "--filter", query, "--output", path)
    assert ([each.name for each in tmp_path.iterdir()], path.read_text()) == (["old"], "Old")
    page = client.get(f"/export/{name}.{exports.FORMATS[format_name].extension}?{query}")
    assert (page.status_code, cause in page.text) == (400, True)


@pytest.mark.parametrize(
    ("name", "cause"), [("latex", "give --list with one of grid, claims"), ("xlsx", "with --output")]
)
def test_what_the_command_cannot_write(name, cause):
    with pytest.raises(CommandError, match=cause):
        export("--format", name)

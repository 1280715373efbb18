"""The table with a row for each method: its page, and its files."""

import io
import re
from copy import copy

import openpyxl
import pytest
from django.core.management.base import CommandError

from catalog.formats.writing.method_table import latex
from catalog.formats.writing.method_table.content import Entry, Header, MethodRow, MethodTable
from catalog.models import Column, SavedSearch
from catalog.queries.reports.method_table import building
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.team.columns import set_cell
from tests.exports.files import AWKWARD, download, export, rows_of
from tests.exports.test_typesetting import PREAMBLE, run, typeset
from tests.pages import soup, texts
from tests.people import annotate, client_of, titled
from tests.survey import claim, import_survey, paper, result

pytestmark = pytest.mark.django_db

RIDDLES = "benchmark:riddles"


def score(value, metric="accuracy", benchmarks=("Riddles",), **fields):
    return result(value, metric, benchmarks, **fields)


def method(name, *results, **fields):
    claims = (claim(f"{name} has number {at}: {each['value']}.", each, **fields) for at, each in enumerate(results))
    return paper(f"{name}: A Study", 2026, "", *claims)


@pytest.fixture
def birds(curator):
    import_survey(
        paper(
            "Heron: Wading",
            2025,
            "",
            claim("Heron solves 81.50% of Riddles.", score(81.5, written="81.50%"), status="confirmed"),
            claim("Owl solves 70%, and the baseline 50%.", score(70, system="Owl"), score(50, system="baseline")),
            claim(
                "It gains up to 95% on Owl.",
                score(95, type="change", direction="up", bound="up to", baselines=["Owl"]),
                beats=["Owl"],
            ),
        ),
        method(
            "Plover", score(60, condition="7B"), score(75, condition="70B"), score(98, benchmarks=["Riddles", "Kerbs"])
        ),
        method("Swift", score(4, "error rate", ["Kerbs"])),
        paper(
            "On Duels", 2026, "We muse.", authors=[{"name": f"A {n}", "family": n} for n in ("Quill", "Reed", "Moss")]
        ),
    )


def cells_of(page):
    rows = list(map(copy, soup(page).select(".method-table tr:has([scope=row])")))
    for small in (small for row in rows for small in row.select("[scope=row] small")):
        small.decompose()
    return [[" ".join(cell.get_text().split()) for cell in row.select("th, td:not(.remove)")] for row in rows]


def test_each_number_stands_in_its_own_row_and_column(birds, client):
    page = client.get(f"/table/?sort=title&column={RIDDLES}&column=baseline:owl&column=benchmark:kerbs&column=year")
    assert texts(page, ".method-table thead th")[1:] == [
        "Riddles Accuracy (%) ↑",
        "vs. Owl",
        "Kerbs Error rate (%) ↓",
        "Year",
    ]
    assert cells_of(page) == [
        ["Heron", "81.50%", "better† up to +95%†§a", "–", "2025"],
        ["Quill et al.", "–", "–", "–", "2026"],
        ["Plover (7B)", "60%†", "–", "–", "2026"],
        ["Plover (70B)", "75%†", "–", "–", "2026"],
        ["Swift", "–", "–", "4%†", "2026"],
        ["Owl", "70%†", "–", "–", "–"],
    ]
    (best,) = soup(page).select(".method-table b")
    assert best.parent["href"] == titled("Heron").claims.get(status="confirmed").get_absolute_url()
    assert texts(page, "#notes span") == ["a accuracy on Riddles"]
    assert "† Not yet checked by a person." in texts(page, "#legend span")
    assert texts(page, "#legend span")[-1] == "Left out: 1 number of other or unnamed systems."
    assert texts(page, "#columns label:has(input:not([checked]))") == ["Riddles Δ accuracy ↑ 1", "Venue 4"]
    narrowed = client.get(f"/table/?column={RIDDLES}&rows=filled&systems=own&without={titled('Plover').public_id}")
    assert cells_of(narrowed) == [["Heron", "81.50%"]]
    assert not soup(narrowed).select(".method-table b")


def test_bold_needs_like_against_like(db, client):
    cases = {
        "Lower": ([score(4, "error rate"), score(9, "error rate"), score(4, "error rate")], ["4%", "4%"]),
        "Sizes": ([score(60, condition="7B"), score(70, condition="70B")], []),
        "Pairs": ([score(60, condition="7B"), score(65, condition="7B"), score(70, condition="70B")], []),
        "Steps": (
            [score(60, condition="one step"), score(65, condition="1-step with hints"), score(70)],
            ["70%"],
        ),
        "Bounds": ([score(60, bound="at least"), score(70)], []),
        "Changes": ([score(5, type="change"), score(7, type="change")], []),
        "Senseless": ([score(5, "wobble"), score(7, "wobble")], []),
    }
    import_survey(
        *(
            method(f"{name}{at}", each | {"benchmarks": [name]})
            for name, (results, _) in cases.items()
            for at, each in enumerate(results)
        )
    )
    for name, (results, bold) in cases.items():
        page = client.get(f"/table/?benchmark={name}")
        assert texts(page, ".method-table b") == bold, name
        assert len(soup(page).select(".method-table td p")) == len(results)


def test_no_bold_within_one_paper_or_below_a_number_that_is_left_out(db, client):
    def on(benchmark, value, **fields):
        return score(value, benchmarks=[benchmark], **fields)

    gain = on("Kerbs", 2, type="change", direction="up")
    import_survey(
        method("Heron", on("Lanes", 28), on("Lanes", 20, system="Owl"), on("Kerbs", 60), on("Kerbs", 90, system="Owl")),
        paper("Swift: B", 2026, "", claim("We reach 70.", on("Kerbs", 70), on("Dunes", 5), status="confirmed")),
        method("Wren", on("Dunes", 4), on("Dunes", 9, system="the teacher"), gain),
    )
    cases = {"lanes": [], "kerbs": ["90%"], "kerbs&systems=own": [], "dunes": []}
    pages = {query: client.get(f"/table/?column=benchmark:{query}") for query in cases}
    assert {query: texts(page, ".method-table b") for query, page in pages.items()} == cases
    assert ["Swift", "70%§"] in cells_of(pages["kerbs"])
    assert "Δ" not in " ".join(texts(client.get("/table/?benchmark=kerbs"), ".method-table thead th"))


def test_from_a_list_to_a_saved_table_and_its_files(birds, curator):
    client, heron = client_of(curator), titled("Heron")
    annotate(curator, heron, "A secret.", is_private=True)
    with change_set("Furnished", curator) as changes:
        editing.save(changes, column := Column(name="Size"))
        set_cell(changes, heron, column, "=1+1")

    def table_from(address):
        return client.get(soup(client.get(address)).select_one(".uses").find("a", string="Table")["href"])

    assert cells_of(table_from("/methods/owl/?outcome=better")) == [["Heron", "better† up to +95%†§a", "=1+1"]]
    compared = table_from(f"/compare/?paper={titled('Swift').public_id}&paper={heron.public_id}")
    assert [row[0] for row in cells_of(compared)] == ["Swift", "Heron", "Owl"]
    address = soup(table_from("/benchmarks/riddles/")).select_one("[name=address]")["value"]
    assert "column=benchmark%3Ariddles" in address
    client.post("/searches/", {"name": "Ours", "address": address})
    page = client.get(SavedSearch.objects.get().get_absolute_url(), follow=True)
    files = {link.string: download(client, link["href"]) for link in soup(page).select("#export a")}
    assert not [name for name, content in files.items() if b"secret" in content]

    row, source = rows_of(files["CSV"])[0], heron.claims.get(status="confirmed").get_absolute_url()
    assert (row["Riddles, Accuracy (%) ↑"], row["Riddles, Accuracy (%) ↑: source"]) == ("81.50%", f"best; {source}")
    assert row["Size"] == "'=1+1"
    cells = openpyxl.load_workbook(io.BytesIO(files["Excel"])).active[2]
    assert (cells[4].value, cells[4].number_format, cells[4].font.b) == (81.5, '0.00"%"', True)
    assert [(cell.value, cell.data_type) for cell in cells[-2:]] == [("=1+1", "s"), (2025, "n")]
    key = row["Citation key"]
    assert f"| Heron [@{key}] | **81.50%** |" in files["Markdown"].decode()
    assert rf"Heron~\cite{{{key}}} & \textbf{{81.50\%}} &" in files["LaTeX"].decode()
    assert all(b"out: 1 number of other" in files[name] for name in ("LaTeX", "Markdown"))
    cited = set(re.findall(r"\\cite\{(.+?)\}", files["LaTeX"].decode()))
    assert cited == set(re.findall(r"^@\w+\{(.+),$", files["BibTeX"].decode(), re.M))


def test_refusals(birds, client, monkeypatch):
    for query in ("column=height", "column=benchmark:none", "column=ours:%00", "claims=year%3Dsoon", "rows=some"):
        assert texts(client.get(f"/table/?{query}"), ".problem"), query
        assert client.get(f"/export/table.tex?{query}").status_code == 400
    for limit in ("MAX_COLUMNS", "MAX_ROWS", "MAX_PAPERS"):
        with monkeypatch.context() as patch:
            patch.setattr(building, limit, 1)
            page, message = client.get("/table/?column=year&column=venue"), f"at most 1 {limit[4:].lower()}"
            assert message in texts(page, "[role=alert]")[0]
            assert not soup(page).select(".method-table, #export")
            with pytest.raises(CommandError, match=message):
                export("--list", "table", "--format", "csv", "--filter", "column=year&column=venue")


@pytest.mark.any_database
def test_awkward_and_largest_tables_fit_a_page(birds, tmp_path):
    import_survey(*AWKWARD)
    for format_name, file in (("latex", "table.tex"), ("bibtex", "table.bib")):
        export("--list", "table", "--format", format_name, "--output", tmp_path / file)
    cells = [[Entry("up to +12.50%", "id", "with 7B", True), Entry("[3]")]] * 11 + [[Entry("Long words. " * 160)]]
    headers = [*[Header("Riddles_2", "Accuracy ↑")] * 11, Header("Remarks", is_text=True)]
    largest = MethodTable(headers, [MethodRow(1, "[Heron]", "", False, cells)] * 60)
    key = re.search(r"\\cite\{(.+?)\}", (tmp_path / "table.tex").read_text())[1]
    (tmp_path / "largest.tex").write_text("".join(latex.write(largest, {1: key})))
    body = r"\input{table}\input{largest}\clearpage\bibliographystyle{plain}\bibliography{table}"
    (tmp_path / "paper.tex").write_text(rf"{PREAMBLE}\usepackage{{graphicx}}\begin{{document}}{body}\end{{document}}")
    assert not re.search("Overfull|too large", typeset(tmp_path))
    assert "didn't find" not in run(tmp_path, "bibtex", "paper").stdout

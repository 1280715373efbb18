import re

import msgspec
import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog.models import Document, PaperTable
from catalog.pdf.layout import TableCell
from catalog.queries.review.printed_table import PrintedTable
from catalog.services.documents import cache, files
from catalog.web.rendering.table_cells import ShownNumber, TableHtml
from tests.checked_tables import paper_with_tables
from tests.pages import soup, texts

pytestmark = pytest.mark.any_database


def test_cells_keep_their_spans_and_marks_and_name_their_regions():
    def cell(row, column, text, **fields):
        return TableCell(row, column, text, (0, 0, 1, 1), **fields)

    cells = [
        *(cell(0, 0, "Model", row_span=2), cell(0, 1, "Fenland", column_span=2), cell(1, 1, "EM"), cell(1, 2, "F1")),
        *(cell(2, 0, "Small", column_span=3), cell(3, 0, "<b>Egret"), cell(3, 2, "80.1", marks="†")),
        *(cell(4, 0, "Large", column_span=3), cell(5, 0, "Heron"), cell(5, 1, "76.4", is_bold=True), cell(5, 2, "9")),
    ]
    table = PaperTable(public_id="t1", kind="results", header_rows=2, cells=msgspec.to_builtins(cells))
    numbers = [
        ShownNumber(3, 2, "80.1", "Egret", False, False, False),
        ShownNumber(5, 1, "76.4", "Heron", True, False, False),
    ]
    html = BeautifulSoup(TableHtml(table, numbers).html(), "html.parser")
    assert [[each.get_text() for each in row] for row in html.select("tr")] == [
        *(["Model", "Fenland"], ["EM", "F1"], ["Small"], ["<b>Egret", "", "80.1†"], ["Large"], ["Heron", "76.4", "9"])
    ]
    marked = ("[rowspan='2']", "[colspan='2']", "sup", "tr.own b", ".unread", ".heading")
    assert [html.select_one(each).get_text() for each in marked] == ["Model", "Fenland", "†", "76.4", "9", "Small"]
    assert html.a["href"] == "/tables/t1/?cell=3-2#cell"
    cells += [cell(6, 1, "Reedbed", column_span=2), cell(7, 1, "EM"), cell(8, 0, "Egret"), cell(8, 1, "50.5")]
    table.cells = msgspec.to_builtins([*cells, cell(6, 0, "Model")])
    printed = PrintedTable(table)
    assert (printed.region_named_by(cells[11]).key, printed.part_from(0)) == ("r6-8c1-2", range(6))
    assert [printed.region_named_by(cells[at]).key for at in (1, 3, 4, 5, 7)] == [
        "c1-2",
        "c2-2",
        "r2-3",
        "r3-3",
        "r4-8",
    ]


def test_a_number_opens_its_cell_for_those_who_may_see_the_pdf(db, client, as_reviewer, settings):
    heron = paper_with_tables()
    document, page = heron.documents.get(), as_reviewer.get(heron.get_absolute_url())
    assert texts(page, "#tables > .rows summary b") == ["Table 1", "Table 3"]
    assert texts(page, "#tables .folded summary b") == ["Table 2"]
    assert texts(page, "#tables [open] summary b") == ["Table 1", "Table 3"]
    link = soup(page).find("a", string="84.6")["href"]
    assert link == heron.tables.first().results.last().get_absolute_url()

    seen = as_reviewer.get(link)
    assert texts(seen, "#reading .facts > span") == [
        *("84.6", "System Heron (the paper’s own)", "Benchmark SQuAD", "Metric F1", "Setting large, dev"),
        "Read by software, not checked yet",
    ]
    left, top, width, height = map(float, re.findall(r"[\d.]+", soup(seen).select_one(".sheet #cell")["style"]))
    box = heron.tables.first().read_cells[-1].box
    assert (left + width / 2) * 5.953 == pytest.approx((box[0] + box[2]) / 2, abs=0.2)
    assert (top + height / 2) * 8.419 == pytest.approx((box[1] + box[3]) / 2, abs=0.2)
    picture = soup(seen).select_one(".sheet img")["src"]
    assert as_reviewer.get(picture).content.startswith(b"\x89PNG")

    first_page = f"/pdfs/{document.sha256}/pages/1/"
    found = as_reviewer.get(f"{first_page}?q=marshland+passage")
    assert len(soup(found).select(".sheet .hit")) == 1
    assert "Marshland passages were" in texts(found, ".page-words")[0]
    assert soup(found).select_one("[rel=next]")["href"].endswith("/2/?q=marshland+passage")
    assert as_reviewer.get(f"{first_page}?page=70").url.endswith("/pages/3/")
    assert as_reviewer.get(first_page.replace("/1/", "/4/")).status_code == 404

    outside = client.get(link)
    assert texts(outside, ".marked, #no-picture") == ["Sign in to see this page of the PDF.", "84.6"]
    assert client.get(picture).url.startswith("/sign-in/")
    assert "Marshland" not in client.get(first_page).text
    settings.PUBLIC_PDFS = True
    assert client.get(picture).status_code == 200

    Document.objects.update(is_current=False)
    assert "earlier version" in texts(client.get(link), "#earlier")[0]
    files.local_path(document.sha256).unlink()
    for cached in cache.PAGES.folder.iterdir():
        cached.unlink()
    heron.tables.exclude(number="1").update(cells=[], kind="results")
    bare = as_reviewer.get(heron.tables.get(number="3").get_absolute_url() + "?cell=1-1&edit=r1-1c1-1")
    assert texts(bare, ".as-read tbody tr:first-child a") == ["Fenland", "51.0", "58.5"]  # as JSON Lines can give it
    lines = texts(client.get(heron.tables.get(number="2").get_absolute_url()), ".notice")
    assert "file is missing" in lines[0]
    assert "may be a picture" in lines[1]
    assert client.get(picture).status_code == 404

    def queries():
        with CaptureQueriesContext(connection) as made:
            as_reviewer.get(heron.get_absolute_url())
        return len(made)

    queries()
    with_three = queries()
    heron.tables.exclude(number="1").delete()
    queries()
    assert queries() == with_three

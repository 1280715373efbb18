import csv
import io

import pytest
from django.http import QueryDict

from catalog.models import Benchmark, Method, Paper, PaperTable, Reference, TableResult
from catalog.models.tables import cell_url
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.reports.leaderboard import cache, loading_ahead
from catalog.text.names import title_key
from tests.boards import add_paper, add_table, line
from tests.pages import soup, texts
from tests.papers import command
from tests.survey import claim, result

pytestmark = pytest.mark.django_db

HERON = "Heron: Reading Twice"
WADER = "Wading Through Passages"


def score(value, metric="F1", **fields):
    return result(value, metric, ["Kerbs"], **fields)


@pytest.fixture
def field():
    heron = add_paper(HERON, 2017, claim("Heron reaches 77.3% F1 on Kerbs.", score(77.3, written="77.3%")))
    add_table(
        heron,
        line("Quill et al. (2016)", "54.7", "64.7", cites=WADER),
        line("LSTM", "40.1", "50.1"),
        line("Ours", "68.0", "77.32", own=True),
        line("Heron (ensemble)", "73.3", "81.1", own=True),
    )
    add_table(heron, line("Heron (ours)", "67.7", "77.9", own=True), condition="Dev set")
    add_table(heron, line("- gate", "60.0", "70.0", own=True, is_ablation=True), condition="dev", kind="ablation")
    plover = add_paper("Plover: Reading Thrice", 2018)
    add_table(
        plover,
        line("Heron (Reed et al.) [3]", "68.0", "77.3", cites=HERON),
        line("Wader", "54.7", "64.7", cites=WADER),
        line("LSTM", "41.1", "51.1"),
        line("Our model", "70.0", "79.0", own=True),
        status="confirmed",
    )
    stork = add_paper("Stork: Reading Slowly", 2019)
    add_table(
        stork,
        line("HERON, single model", "68.0", "76.1"),
        line("Wader", "55.0", "64.7", cites=WADER),
        line("Plover", None, "30.5", cites="Plover: A Parser of Birdsong"),
        line("Ours", "75.0", "78.0", own=True),
        line("Ours", "71.0", "74.0", own=True),
    )
    add_table(stork, line("Stork", "0.91", own=True), metrics=["F1"])
    return heron, plover, stork


def boards(response):
    def cells(row):
        scores = [cell.b.text if cell.b else "–" for cell in row.select("td.score")]
        return " ".join([*(cell.text for cell in row.select("td.rank, td.name")), *scores])

    sections = soup(response).select(".board")
    return {" ".join(each.h3.text.split()): [cells(row) for row in each.select("tbody tr")] for each in sections}


def test_a_row_for_each_system_and_split(client, field):
    page = client.get("/benchmarks/kerbs/")
    assert texts(page, ".answer h2")[0] == "3 papers use it, 3 give a number, 1 checked"
    assert boards(page) == {
        "Exact match and F1 on test Ranked": [
            "1 Heron (ensemble) 73.3 81.1",
            "2 Plover 70.0 79.0",
            "3 Stork 75.0 78.0",
            "4 Heron 68.0 77.32",
            "5 Wader 54.7 64.7",
            "6 LSTM 41.1 51.1",
            "7 LSTM 40.1 50.1",
            "8 Plover – 30.5",
        ],
        "Exact match and F1 on dev Ranked": ["1 Heron 67.7 77.9"],
        "Exact match and F1 on dev, ablations Not ranked": ["- gate 60.0 70.0"],
    }
    assert texts(page, "#ablations > summary") == ["1 ablation"]
    assert texts(page, "#further-boards a") == ["F1 (0 to 1) on test 1"]
    assert len(soup(page).select(".plot circle")) == 3
    assert texts(page, "td .spread") == ["76.1 to 77.32", "54.7 to 55.0"]
    assert texts(page, "td .further") == ["also 71.0", "also 74.0"]

    heron = soup(page).select(".board tbody tr")[3]
    assert heron.select("td.score b a")[1]["href"] == cell_url(field[0].tables.first().public_id, 3, 2)
    assert heron.summary.text == "Authors’ own · Table 1 · 3 papers"
    assert [each.text for each in heron.select(".sources .meta, .sources p:not(.cited)")] == [
        "F1: papers report 76.1 to 77.32. We take 77.32, the authors’ own.",
        "68.0 / 77.32 Table 1, own, not checked",
        "77.3% abstract, own, not checked",
        "68.0 / 76.1 Table 1, reported, not checked",
        "68.0 / 77.3 Table 1, reported, checked",
    ]
    by_em = client.get(soup(page).select_one("th.score a")["href"])
    assert next(iter(boards(by_em).values()))[::7] == ["1 Stork 75.0 78.0", "– Plover – 30.5"]
    assert list(boards(client.get("/benchmarks/kerbs/?group=f1_level_%25"))) == ["Exact match and F1 on test Ranked"]
    only = boards(client.get("/benchmarks/kerbs/?year=2019"))
    assert only["Exact match and F1 on test Ranked"][:2] == ["1 Stork 75.0 78.0", "2 HERON 68.0 76.1"]


def test_the_board_follows_every_write(client, field, monkeypatch):
    def rows():
        return boards(client.get("/benchmarks/kerbs/"))["Exact match and F1 on test Ranked"]

    _, plover, stork = field
    monkeypatch.setattr(cache, "_kept", {})
    monkeypatch.setattr(loading_ahead, "SLOW_TO_LOAD", 1)
    monkeypatch.setattr(loading_ahead, "_AT_A_TIME", 1)
    monkeypatch.setattr(loading_ahead, "freeze_loaded_objects", lambda: None)
    loading_ahead.LargeBenchmarks().load()
    assert cache.has(Benchmark.named("Kerbs").pk)
    assert len(rows()) == 8
    TableResult.objects.filter(system="Heron (ensemble)").update(is_rejected=True)
    PaperTable.objects.filter(paper=stork).update(status="rejected")
    Method.objects.filter(name="Plover").update(name="Lapwing")
    assert rows()[:3] == ["1 Lapwing 70.0 79.0", "2 Heron 68.0 77.32", "3 Wader 54.7 64.7"]

    wader = add_paper(WADER, 2016)
    add_table(wader, line("Pointer model", "54.7", "64.70", own=True))
    shots = [line("Wader", "20.0", value, cites=WADER, condition="test, five-shot") for value in ["30.0"]]
    add_table(plover, *shots, line("Teal", "21.0", "31.0", condition="5-shot, test"))
    assert "3 Pointer model 54.7 64.70" in rows()
    link = soup(client.get("/benchmarks/kerbs/")).select(".board .choices a")[-1]
    assert boards(client.get(link["href"])) == {
        "Exact match and F1 on test, 5-shot Ranked": ["1 Teal5-shot 21.0 31.0", "2 Pointer model5-shot 20.0 30.0"]
    }
    Paper.objects.filter(pk=plover.pk).delete()
    assert rows()[0] == "1 Heron 68.0 77.32"


@pytest.mark.any_database
def test_exports_and_other_pages_agree(client, field):
    def export(name, form, query="benchmark=kerbs"):
        return command("export_catalog", "--list", name, "--format", form, "--filter", query)

    heron, plover, _ = field
    cell = cell_url(heron.tables.first().public_id, 3, 2)
    rows = list(csv.DictReader(io.StringIO(export("evidence", "csv").lstrip("\ufeff"))))
    assert len(rows) == TableResult.objects.count() + 1
    names = ("rank", "value", "whose", "is_ranked_number", "spread", "status")
    of_heron = [row for row in rows if (row["group"], row["system"]) == ("F1 on test", "Heron")]
    assert [[row[name] for name in names] for row in of_heron] == [
        ["4", "77.32", "own", "yes", "76.1 to 77.32", "suggested"],
        ["4", "77.3", "own", "no", "76.1 to 77.32", "suggested"],
        ["4", "77.3", "another’s", "no", "76.1 to 77.32", "confirmed"],
        ["4", "76.1", "another’s", "no", "76.1 to 77.32", "suggested"],
    ]
    assert of_heron[0]["cell"] == cell
    assert of_heron[1]["claim"].startswith("Heron reaches")
    assert r"| 4 | Heron | 68.0 | 77.32 \[76.1 to 77.32\] | Own [@" in export("evidence", "markdown")
    assert cell in export("evidence", "latex")
    assert export("evidence", "bibtex").count("@") == 3

    query = "column=benchmark:kerbs:f1_level__test"
    table = client.get(f"/table/?{query}")
    assert texts(table, ".method-table tbody th a") == ["Plover", "Stork", "Heron"]
    assert texts(table, ".sourced a") == ["79.0", "78.0", "77.32"]
    assert texts(table, ".sourced b") == ["79.0"]
    assert "Table 1; papers report 76.1 to 77.32" in texts(table, "#notes")[0]
    assert cell in export("table", "csv", query)
    assert cell in export("table", "latex", query)
    assert len(texts(client.get(f"/table/?{query}&systems=tables"), ".sourced a")) == 8

    both = f"paper={heron.public_id}&paper={plover.public_id}"
    assert "68.0 Exact match, 77.32 F1 by Heron (test; Table 1)" in texts(client.get(f"/compare/?{both}"), "td p")
    assert cell in export("comparison", "csv", both)

    assert boards(client.get("/methods/heron/")) == {
        "Kerbs: Exact match and F1 on test": ["1 Heron (ensemble) 73.3 81.1", "4 Heron 68.0 77.32"],
        "Kerbs: Exact match and F1 on dev": ["1 Heron 67.7 77.9"],
    }
    assert boards(client.get("/methods/plover/")) == {"Kerbs: Exact match and F1 on test": ["2 Plover 70.0 79.0"]}


def test_the_abstract_is_checked_against_the_tables(client):
    def change(value, **fields):
        return score(value, type="change", direction="up", **fields)

    said = {
        "79.1 for Teal": score(79.1),
        "0.634 for Teal": score(63.4, "EM"),
        "79.1 for Teal against 77.3 for Heron, a difference of 1.8": change(1.8, unit="points"),
        "79.1 for Teal against 64.7 for Wader, a relative difference of 22.3%": change(22.3, baselines=["Wader"]),
    }
    not_said = [
        score(79.1, "BLEU"),
        result(79.1, "F1", ["ChatArena"]),
        score(79.1, condition="dev"),
        score(79.3),
        change(14.4, unit="points"),  # over a baseline that is not the best
        change(1.8, unit="points", baselines=["Wader"]),
    ]
    claims = (claim(f"Sentence {number} has one.", each) for number, each in enumerate([*said.values(), *not_said]))
    teal = add_paper("Teal: Reading Aloud", 2020, *claims)
    assert not texts(client.get(teal.get_absolute_url()), "#abstract-check")
    lines = [line("Wader", None, "64.7"), line("Heron", None, "77.3"), line("Teal", "0.634", "79.1", own=True)]
    table = add_table(teal, *lines, line("Human", None, "91.2"))
    page = client.get(teal.get_absolute_url())
    assert texts(page, "#abstract-check .badge") == ["Matches a table"] * 4 + ["We did not find it"] * 6
    found = texts(page, "#abstract-check div.row .meta")
    assert [each.removeprefix("Table 1: ").partition(" (")[0] for each in found] == list(said)
    assert soup(page).select_one("#abstract-check .meta a")["href"] == cell_url(table.public_id, 3, 2)


def test_equal_numbers_tell_the_variant_and_the_split(client):
    title = "Heron: Twice Gated Reading"
    large, small = ("84.1", "90.9"), ("80.8", "88.5")
    lines = [line("Heron-XL", *large, own=True), line("Heron-S", *small, own=True, condition="dev, frozen")]
    add_table(add_paper(title, 2018), *lines, line("Quiet Pond Reader", "62.5", "71.0"), condition="dev")
    lines = [line("Heron", *large, cites=title), line("QPR", "62.5", "71.0"), line("Baseline", "50.5", "60.5")]
    add_table(add_paper("Teal: A Reader", 2019), *lines, line("Ours", "85.0", "91.0", own=True), condition="")
    lines = [line("Heron", *small, cites=title), line("Dunlin", "62.5", "71.0"), line("Baseline", "50.5", "60.5")]
    ensembles = [line("Ensemble - Heron-XL", "86.0", "92.0", cites=title), line("Dunlin + ensemble", "65.0", "72.0")]
    add_table(Paper.objects.get(title=title), line("Dunlin (deep, ensemble)", "65.0", "72.0"), condition="dev")
    add_table(add_paper("Stint: A Reader", 2019), *lines, *ensembles, condition="dev")
    page = client.get("/benchmarks/kerbs/")
    assert list(boards(page).values()) == [
        [
            "1 Heron-XL (ensemble) 86.0 92.0",
            "2 Teal dev assumed 85.0 91.0",
            "3 Heron-XL 84.1 90.9",
            "4 Heron-Sfrozen 80.8 88.5",
            "5 Dunlin (deep) (ensemble) 65.0 72.0",
            "6 Quiet Pond Reader 62.5 71.0",
            "6 Dunlin 62.5 71.0",
            "8 Baseline dev assumed 50.5 60.5",
            "8 Baseline 50.5 60.5",
        ]
    ]
    assert not texts(page, ".spread")
    assert texts(page, ".board .choices a") == ["All settings", "single models 7", "ensembles 2"]


def test_only_systems_on_the_whole_benchmark_are_ranked(client):
    heron, teal = add_paper(HERON, 2017), add_paper("Teal: A Reader", 2019)
    lines = [line("Heron + oracle", "95.0", "97.0", own=True), line("Human", "82.0", "91.0")]
    lines += [line("Heron", "68.0", "77.3", own=True), line("Wader (dynamic oracle)", "54.7", "64.7")]
    add_table(heron, *lines, line("A → B", "41.0", "51.0"), line("A ∪ B", "40.0", "50.0"))
    by_class = (
        line("Heron", "90.0", f, own=True, condition=f"test, {c}") for c, f in (("Who", "93.1"), ("Why", "61.2"))
    )
    add_table(heron, *by_class, caption="Scores by question type.")
    lines = [line("Heron", "67.1", "76.6", own=True), line("Heron, no gate", "60.0", "70.0", own=True)]
    add_table(heron, *lines, condition="dev", kind="ablation")
    add_table(heron, line("Heron", "99.0", "99.5", own=True), kind="ablation")
    parts = (("Short", "88.0"), ("Long", "62.0"), ("Overall", "79.0"))
    add_table(teal, *(line("Teal", None, f, own=True, condition=f"test, {part}") for part, f in parts))

    page = client.get("/benchmarks/kerbs/")
    test, dev, *_ = boards(page).values()
    assert test == [
        "– Heron + oracle for reference 95.0 97.0",
        "– Human performance for reference 82.0 91.0",
        "1 Teal – 79.0",
        "2 Heron 68.0 77.3",
        "3 Wader (dynamic oracle) 54.7 64.7",
        "4 A → B 41.0 51.0",
        "5 A ∪ B 40.0 50.0",
    ]
    assert dev == ["1 Heron 67.1 76.6"]
    subsets = {each.partition(" on ")[2] for each in texts(page, "#further-boards a")}
    assert subsets == {f"{part}, test 1" for part in ("Who", "Why", "Short", "Long")}
    table = client.get("/table/?benchmark=kerbs").text
    assert ("77.3" in table, "97.0" in table) == (True, False)


def test_citations_tell_systems_and_who_introduced_a_name(client):
    cited = (("Wader, a Preprint", "Quill", "54.7"), (WADER, "Quill", "56.1"), ("Wading Birds", "Reed", "30.2"))
    for number, (title, author, f1) in enumerate(cited):
        source = add_paper(f"Reading, Part {number}", 2018)
        Reference.objects.create(paper=source, position=0, title_key=title_key(title), first_author=author)
        add_table(source, line("Wader", f1, cites=title), metrics=["F1"])
    source.benchmark_links.update(role="introduced", status="suggested")
    page = client.get("/benchmarks/kerbs/")
    assert list(boards(page).values()) == [["1 Wader 54.7", "2 Wader 30.2"]]
    assert texts(page, "td .spread") == ["54.7 to 56.1"]
    assert "Introduced by" in page.text
    Reference.objects.create(paper=source, position=1, title="Kerbs: Questions About Streets")
    assert "Introduced by" not in client.get("/benchmarks/kerbs/").text

    assert PaperFilter(QueryDict("numbers=yes")).qs.count() == 3
    source.tables.update(status="rejected")
    assert PaperFilter(QueryDict("numbers=yes")).qs.count() == 2


def test_a_copy_of_a_copy_has_the_split_of_the_first(client):
    wader, stork = line("Wader", "54.7", "64.7", cites=WADER), line("Stork", "61.3", "72.4", cites="Stork")
    add_table(add_paper("First Reader", 2017), wader, condition="test, Match")
    add_table(add_paper("Second Reader", 2018), wader, stork, condition="")
    add_table(add_paper("Third Reader", 2019), stork, line("Teal", "70.0", "80.0", own=True), condition="")
    assert list(boards(client.get("/benchmarks/kerbs/"))) == ["Exact match and F1 on matched, test Ranked"]


def test_the_abstract_is_checked_where_no_row_is_marked_as_own(client):
    said = [
        score(79.1),
        score(1.8, type="change", direction="up"),
        result(79.14, "F1", ["Pavements"]),
        score(77.3, system="Teal"),
    ]
    teal = add_paper("Reading Aloud", 2020, *(claim(f"Sentence {n} has one.", each) for n, each in enumerate(said)))
    add_table(teal, line("Wader", None, "77.26", cites=WADER), line("Loud Reader", None, "79.14"))
    page = client.get(teal.get_absolute_url())
    assert texts(page, "#abstract-check .badge") == ["Matches a table"] * 3 + ["We did not find it"]
    assert "for Wader, a difference of 1.88" in texts(page, "#abstract-check div.row .meta")[1]


def test_further_data_is_apart_and_rare_settings_are_not_offered(client):
    heron, teal = add_paper(HERON, 2017), add_paper("Teal: A Reader", 2019)
    data = (("dev", "71.5"), ("test", "70.5"), ("Noisy", "40.5"))
    add_table(heron, *(line("Heron", None, f, own=True, condition=name) for name, f in data))
    lines = [line(f"Wader{at}", None, f"5{at}.5") for at in range(9)]
    lines += [line(name, None, "61.5", condition="test, best run") for name in ("Vole", "Mink")]
    add_table(teal, *lines, line("Otter [Pond Lab (unpublished)]", None, "62.5", condition="test, 5-shot"))
    add_table(heron, line("Stoat", None, "63.5", condition="test, 5-shot"))

    page = client.get("/benchmarks/kerbs/")
    assert texts(page, "#further-boards a") == ["F1 on Noisy 1"]
    assert texts(page, ".board nav.choices a") == ["All settings", "5-shot 2"]
    assert "3 Otter5-shot 62.5" in boards(page)["F1 on test Ranked"]


@pytest.mark.any_database
def test_the_api_gives_each_number_with_its_source(field, client):
    answer = client.get("/api/v1/benchmarks/kerbs/evidence/").json()
    first = answer["groups"][0]
    board = [row for row in answer["results"] if row["group"] == first["group"]]
    rows = {row["system"]: row for row in reversed(board)}
    assert (first["ranked_by"], first["count"]) == ("F1", len(board))
    assert [(row["rank"], row["system"]) for row in board[:2]] == [(1, "Heron (ensemble)"), (2, "Plover")]
    assert answer["results"][-1]["is_ablation"]
    plover = rows["Plover"]["numbers"][1]
    table = PaperTable.objects.get(status="confirmed")
    assert (plover["metric"], plover["written"], plover["source"], plover["is_checked"]) == (
        "F1",
        "79.0",
        "Table 1",
        True,
    )
    assert plover["url"] == f"http://testserver{cell_url(table.public_id, 4, 2)}"
    heron = rows["Heron"]["numbers"][1]
    assert (heron["is_own"], heron["is_checked"]) == (True, False)
    assert {"abstract", "Table 1"} <= {each["source"] for each in heron["other_reports"]}
    assert rows["Heron"] in client.get("/api/v1/methods/heron/evidence/").json()["results"]

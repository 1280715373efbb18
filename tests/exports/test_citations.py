import json
import re
import threading

import pytest
from django.db import connection

from catalog.formats import appearances
from catalog.formats.record import AppearanceEntry, Author
from catalog.formats.writing.citation import name_parts
from catalog.models import ChangeSet, CitationKey, Paper
from catalog.services.papers.citing import give_keys
from catalog.text.markup import plain_text
from tests.exports.files import AWKWARD, download, export
from tests.pages import texts
from tests.papers import command, exported, import_records, import_text
from tests.people import delete, edit, merge, titled, undo
from tests.survey import import_survey, paper

pytestmark = pytest.mark.django_db

PAPER_FORMATS = ["bibtex", "ris", "csl", "csv", "xlsx", "jsonl"]
QUILL = [{"name": "Ada Quill", "family": "Quill"}]


def keys(*arguments):
    return re.findall(r"^@\w+\{([^{,]+),", export("--format", "bibtex", *arguments), re.MULTILINE)


def essentials(line):
    every = [AppearanceEntry(at["venue"] or "", at["year"], at["decision"] or "") for at in line["appearances"]]
    kept = ("id", "citation_key", "citation_aliases", "authors", "identifiers", "links", "code_links", "keywords")
    return {name: line[name] for name in kept} | {
        "title": None if line["title_is_provisional"] else plain_text(line["title"]),
        "abstract": plain_text(line["abstract"] or ""),
        "listing": appearances.leading(every),
    }


def start_afresh():
    delete(None, *Paper.objects.all())
    CitationKey.objects.all().delete()


class TestKeys:
    def test_of_what_is_known(self):
        import_survey(*AWKWARD, paper("江 河", None, venue=None))
        assert keys() == [
            *("muller2026less", "dvorak2025naive", "broken2024", "sum", "nobody2023", Paper.objects.last().public_id)
        ]

    def test_namesakes_keep_theirs_whoever_asks_and_however(self, client):
        import_survey(*(paper(f"The Gate {name}", 2026, authors=QUILL) for name in ("One", "Two", "Three")))
        assert keys("--filter", "q=three") == ["quill2026gate"]
        assert keys() == ["quill2026gate-2", "quill2026gate-3", "quill2026gate"]
        items = json.loads(download(client, "/export/papers.json?sort=title"))
        assert [item["id"] for item in items] == ["quill2026gate-2", "quill2026gate", "quill2026gate-3"]

    def test_no_edit_undo_or_deletion_changes_or_frees_one(self, curator):
        import_survey(paper("Gates", 2026))
        assert (exported()[0]["citation_key"], keys()) == (None, ["gates2026"])
        retitling = edit(curator, titled("Gates"), title="Doors", authors=QUILL)
        assert keys() == ["gates2026"]
        undo(curator, retitling)
        deletion = delete(curator, titled("Gates"))
        import_survey(paper("Gates Again", 2026))
        assert keys() == ["gates2026-2"]
        undo(curator, deletion)
        assert keys() == ["gates2026", "gates2026-2"]

    @pytest.mark.parametrize(("cited", "expected"), [("", ["gates2026", "doors2025"]), ("q=doors", ["doors2025"])])
    def test_a_merged_papers_key_stays(self, client, curator, cited, expected):
        import_survey(paper("Gates", 2026), paper("Doors", 2025))
        keys("--filter", cited)
        merge(titled("Gates"), titled("Doors"), curator)
        assert keys() == keys("--filter", "paper=Doors2025") == expected
        assert [item["id"] for item in json.loads(export("--format", "csl"))] == expected
        assert texts(client.get(titled("Gates").get_absolute_url()), ".page-head code") == expected
        undo(curator)
        assert keys() == ["gates2026", "doors2025"]

    def test_a_key_that_came_by_a_merge_outlasts_further_ones(self):
        import_survey(*(paper(title, 2026) for title in ("Gates", "Doors", "Keys", "Locks")))
        keys("--filter", "q=doors OR locks")
        merge(titled("Keys"), titled("Locks"))
        merge(titled("Gates"), titled("Doors"))
        merge(titled("Gates"), titled("Keys"))
        import_survey(paper("Gates", 2026, id=titled("Gates").public_id, citation_key="ours"))
        assert keys() == ["doors2026", "ours", "locks2026"]

    def test_a_paper_that_is_imported_again_gets_its_key_back(self, curator):
        for _ in range(2):
            import_survey(paper("Gates", 2026), paper("Gates Again", 2026))
            assert keys() == ["gates2026", "gates2026-2"]
            undo(curator)

    def test_an_imported_key_takes_nobodys(self):
        import_survey(paper("Gates", 2026))
        keys()
        papers = paper("Doors", 2025, citation_key="GATES2026"), paper("Keys", 2024, citation_key="Our:Keys")
        (notice,) = import_records(*papers).notices
        assert "GATES2026 is another paper's" in notice.detail
        assert keys() == ["gates2026", "doors2025", "Our:Keys"]
        assert "citation_key" in str(import_records(paper("Locks", 2024, citation_key="a},b")).refusals)

    def test_only_a_download_gives_them_and_it_is_no_action(self, client):
        import_survey()
        actions = ChangeSet.objects.count()
        assert (client.head("/export/papers.bib").status_code, CitationKey.objects.count()) == (200, 0)
        download(client, "/export/papers.bib")
        assert (CitationKey.objects.count(), ChangeSet.objects.count()) == (6, actions)

    @pytest.mark.django_db(transaction=True)
    def test_several_exports_at_once(self):
        import_survey(*(paper(f"Gate {number}", 2026) for number in range(40)))
        ids = list(Paper.objects.values_list("pk", flat=True))

        def give(start):
            give_keys(ids[start:])
            connection.close()

        threads = [threading.Thread(target=give, args=[start]) for start in (30, 20, 10, 0)]
        for step in (threading.Thread.start, threading.Thread.join):
            list(map(step, threads))
        assert sorted(CitationKey.objects.values_list("public_id", flat=True)) == sorted(p["id"] for p in exported())


@pytest.mark.parametrize(
    ("name", "family", "parts"),
    [
        ("Ada P. Quill, Jr.", "Quill", ("Quill", "Ada P.", "Jr.")),
        ("Quill A.", "Quill", ("Quill", "A.", "")),
        ("Lantern Labs", "Lantern Labs", ("Lantern Labs", "", "")),
    ],
)
def test_the_parts_of_a_name(name, family, parts):
    assert name_parts(Author(name, family)) == parts


def test_nothing_is_invented():
    import_survey(*AWKWARD[2:])
    command("import_seeds", "--no-extract")  # the starter papers, which have summaries
    rejected, _, untitled, starter, *_ = json.loads(export("--format", "csl"))
    assert untitled.keys().isdisjoint({"title", "author", "container-title"})
    assert "abstract" not in starter
    assert (rejected["type"], rejected["genre"], "container-title" in rejected) == (
        "manuscript",
        "Submitted to ICLR",
        False,
    )
    selected = ("--filter", f"paper={untitled['id']}")
    fields = re.findall(r"^  (\w+) =", export("--format", "bibtex", *selected), re.MULTILINE)
    assert fields == ["key", "howpublished", "year", "abstract", "claimbook"]
    tags = re.findall(r"^(\w\w)  -", export("--format", "ris", *selected), re.MULTILINE)
    assert tags == ["TY", "ID", "PY", "PB", "AB", "U1", "ER"]


@pytest.mark.parametrize("name", PAPER_FORMATS)
def test_each_format_imports_back(name, tmp_path):
    import_survey(*AWKWARD, paper("Preface", 2020), paper("Preface", 2020), paper("Gates", 2026), paper("Gate", 2026))
    import_survey(paper("None", 2020, venue=None, identifiers={"arxiv": "2403.99911"}, tags=["read; discuss"]))
    keys()
    merge(titled("Gates"), Paper.objects.get(title="Gate"))
    before, path = exported(), tmp_path / "papers"
    command("export_catalog", "--format", name, "--output", path)
    assert re.match(r"0 created, 0 updated, \d+ unchanged, 0 refused", command("import_seeds", "--no-extract", path))
    assert exported() == before
    start_afresh()
    command("import_seeds", "--no-extract", path)
    assert list(map(essentials, exported())) == list(map(essentials, before))
    assert exported()[3]["tags"] == (["-todo"] if name in ("csv", "xlsx", "jsonl") else [])


@pytest.mark.parametrize("name", PAPER_FORMATS[:-1])
def test_real_papers_import_back(name, shared, tmp_path):
    command("import_seeds", "--no-extract", shared / "seeds", *sorted((shared / "samples").glob("**/*.ris")))
    command("export_catalog", "--format", name, "--output", tmp_path / "papers")
    before = list(map(essentials, exported()))
    start_afresh()
    command("import_seeds", "--no-extract", tmp_path / "papers")
    for old, new in zip(before, map(essentials, exported()), strict=True):
        texts_of = [re.sub(r"\W", "", each.pop("abstract")) for each in (old, new)]
        families = [[author["family"] for author in each.pop("authors")] for each in (old, new)]
        assert (new, texts_of[1], families[1]) == (old, texts_of[0], families[0])


def test_an_old_export_undoes_nothing_but_an_edited_cell_counts():
    import_survey(paper("Gates", 2026, "We open gates.", identifiers={"arxiv": "2403.99901"}))
    bibtex, sheet = export("--format", "bibtex"), export("--format", "csv")
    import_records({"title": "Doors", "arxiv": "2403.99901"}, extract=False)
    import_text(sheet.replace("open", "shut"), "papers.csv", extract=False)
    import_text(bibtex, "papers.bib", extract=False)
    assert [(each["title"], each["abstract"]) for each in exported()] == [("Doors", "We shut gates.")]
    report = import_text(sheet.replace(Paper.objects.get().public_id, "No id!"), "papers.csv")
    assert "Claimbook cannot have written its id" in str(report.refusals)

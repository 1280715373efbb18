"""The user's own citation keys, and lists of authors that are cut short, from an import to an export."""

import re

import pytest

from catalog.formats.record import Author, Record
from catalog.formats.writing.markdown import citation
from catalog.models import CitationKey, Paper
from catalog.services.importing.author_lists import author_values
from catalog.text.citation_keys import fault_in
from tests.exports.files import export, rows_of
from tests.pages import form_values, texts
from tests.papers import exported, import_text
from tests.people import delete, merge, titled, undo

database = pytest.mark.django_db


def entry(key, title, authors="Quill, Mira"):
    return f"@misc{{{key}, title={{{title}}}, author={{{authors}}}, year=2023}}\n"


def import_library(*entries, **options):
    return import_text("".join(entries), "library.bib", extract=False, **options)


def keys():
    return re.findall(r"^@\w+\{([^{,]+),", export("--format", "bibtex"), re.MULTILINE)


def test_which_keys_can_be_cited():
    assert not any(map(fault_in, ["Quill23:lantern", "DBLP:conf/nips/Q17", "Müller_2020", "2019A&A...1Q", "江2020"]))
    assert all(map(fault_in, ["", "a b", "a,b", "a}", r"a\b", "a%", "a^^5c", "a\u200b", "a" * 201, "İ" * 150]))
    assert [citation(key) for key in ("a:b/c", "a...b", "<b>")] == ["[@a:b/c]", "[@{a...b}]", r"[@{\<b\>}]"]


@database
def test_an_import_keeps_them(curator):
    library = entry("DBLP:conf/Q23", "Gates"), entry("Müller;23", "Gates"), entry("dblp:conf/q23", "Doors")
    import_library(*library, dry_run=True)
    assert not CitationKey.objects.exists()
    (clash,) = import_library(*library).notices
    assert "stands for “Gates”, not for “Doors”" in clash.detail
    assert keys() == ["DBLP:conf/Q23", "Müller;23", "quill2023doors"]

    report = import_library(entry("doors", "Doors"), entry("Quill2023Doors", "Doors"), entry("a^^5c", "Doors"))
    assert [line.changes for line in report.plan] == [("Added the citation key doors",)]
    assert ["is spelled" in report.notices[0].detail, "is not kept" in report.notices[1].detail] == [True, True]

    delete(curator, titled("Doors"))
    (clash,) = import_library(entry("doors", "Locks")).notices
    assert "“Doors”, which was deleted" in clash.detail
    import_library(entry("mine", "Doors"))
    everything = ["DBLP:conf/Q23", "Müller;23", "quill2023locks", "mine", "quill2023doors", "doors"]
    assert keys() == everything

    files = [export("--format", name) for name in ("jsonl", "csv", "bibtex")]
    for text in files:
        delete(None, *Paper.objects.all())
        CitationKey.objects.all().delete()
        import_text(text, extract=False)
        assert keys() == everything


@database
@pytest.mark.any_database
def test_a_curator_chooses_or_renews_one(as_curator, curator):
    import_text("title,year\nNo Gates,2026\nDoors,2026", extract=False)
    assert keys() == ["no2026", "doors2026"]
    paper = titled("No Gates")
    address = f"/admin/catalog/paper/{paper.pk}/change/"

    def save(**values):
        return as_curator.post(address, form_values(as_curator.get(address)) | values)

    assert "This is the key of “Doors”" in save(citation_key="DOORS2026").text
    assert "LaTeX cannot cite" in save(citation_key="two words").text
    save(authors="Mira Quill", has_more_authors="on", renew_citation_key="on")
    assert keys() == ["quill2026no", "no2026", "doors2026"]
    save(citation_key="No2026")
    assert keys() == ["No2026", "quill2026no", "doors2026"]
    page = as_curator.get(f"/activity/?paper={paper.public_id}")
    assert "Changed the citation key" in page.text
    undo(curator)
    assert texts(as_curator.get(paper.get_absolute_url()), ".authors") == ["Mira Quill and others"]
    assert [exported()[0][name] for name in ("citation_key", "citation_aliases")] == ["quill2026no", ["no2026"]]
    merge(titled("Doors"), paper)
    assert keys() == ["doors2026", "no2026", "quill2026no"]


@database
@pytest.mark.any_database
def test_and_others_is_kept(client):
    import_library(entry("a", "Gates", "Quill, Mira and others"), entry("b", "Doors", "Quill, Mira and Dask, Oona"))
    assert [line.get("has_more_authors") for line in exported()] == [True, None]
    assert client.get("/api/v1/papers/a/").json()["has_more_authors"] is True
    assert rows_of(export("--format", "csv"))[0]["authors"] == "Mira Quill; et al."
    for text in [export("--format", name) for name in ("jsonl", "csv", "bibtex")]:
        delete(None, *Paper.objects.all())
        import_text(text, extract=False)
        assert (len(titled("Gates").authors), titled("Gates").has_more_authors) == (1, True)
    merge(titled("Gates"), titled("Doors"))
    assert (len(titled("Gates").authors), titled("Gates").has_more_authors) == (2, False)


@pytest.mark.parametrize(
    ("stored", "new", "expected"),
    [
        ("", "A +", "A +"),
        ("A +", "A B", "A B"),
        ("A B", "A +", "A B"),
        ("A B", "C +", "A B"),
        ("A B", "A B +", "A B +"),
        ("A +", "A B +", "A B +"),
        ("A B +", "A +", "A B +"),
        ("A B +", "A B", "A B +"),
        ("A : B", "A B +", "A B +"),
    ],
)
def test_which_list_of_authors_stays(stored, new, expected):
    def names(line):
        return line.removesuffix("+").split()

    paper = Paper(authors=[{"name": name, "family": name} for name in names(stored)], has_more_authors="+" in stored)
    record = Record(authors=[Author(name, name) for name in names(new)], has_more_authors="+" in new)
    values = vars(paper) | author_values(paper, record, is_authoritative=True)
    assert " ".join([each["name"] for each in values["authors"]] + ["+"] * values["has_more_authors"]) == expected
    paper.edited_fields = ["authors"]
    assert not author_values(paper, record, is_authoritative=True)

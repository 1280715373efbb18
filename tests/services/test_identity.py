"""Which records are one paper, and which pairs wait for a person."""

import pytest

from catalog.models import DoubtfulPair, Paper
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.papers.duplicates import keep_apart
from tests.papers import LANTERN, MOSSGATE, exported, import_records, import_text

pytestmark = pytest.mark.django_db

TITLE, ABSTRACT, AUTHORS = ({name: LANTERN[name]} for name in ("title", "abstract", "authors"))
EDITED = {"abstract": LANTERN["abstract"].replace("4.5", "4.7").replace("remain", "are still")}
PREFACE = {"title": "Preface", "authors": ["Ada Quill"], "abstract": "Preface to these proceedings."}


def outcome(*records):
    """From a file each."""
    for record in records:
        import_records(record, extract=False)
    return Paper.objects.count(), [pair.reason for pair in DoubtfulPair.objects.all()]


@pytest.mark.parametrize("order", [list, reversed], ids=["first", "second"])
@pytest.mark.parametrize(
    ("other", "doubt"),
    [
        ({"title": "Another title", "url": "arxiv.org/pdf/2403.99901v2"}, None),
        ({"doi": "10.48550/arXiv.2403.99901"}, None),
        ({"title": LANTERN["title"].upper(), "authors": "Quill, A.; van der Reed, B."}, None),
        (TITLE | {"authors": ["Quill Ada"]}, None),
        (TITLE | EDITED | {"authors": ["Cy Moss"]}, None),
        ({"abstract": LANTERN["abstract"].replace(r"\textbf{Lantern}", "**Lantern**")}, None),
        (EDITED, None),
        (TITLE, "title alone"),
        (TITLE | {"authors": ["Cy Moss"]}, "other authors"),
        (ABSTRACT | AUTHORS | {"title": "Another title"}, "same abstract"),
        (MOSSGATE | {"url": LANTERN["url"]}, "shared identifier"),
    ],
)
def test_against_a_full_record(other, doubt, order):
    assert outcome(*order([LANTERN, other])) == ((2, [doubt]) if doubt else (1, []))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PREFACE | {"year": 2010}, PREFACE | {"year": 2011}),
        ({"title": "One", "doi": ""}, {"title": "Two", "doi": ""}),
        (
            {"title": "One", "doi": "n/a", "isbn": "9783031000004"},
            {"title": "Two", "doi": "n/a", "isbn": "9783031000004"},
        ),
        ({"title": "One", "doi": "10.5555/978-3-031-00000-4"}, {"title": "Two", "doi": "10.5555/978-3-031-00000-4"}),
        ({"title": "One", "abstract": "Abstract unavailable"}, {"title": "Two", "abstract": "Abstract unavailable"}),
        ({"title": "One", "url": "https://lab.example/"}, {"title": "Two", "url": "https://lab.example/"}),
    ],
    ids=["preface", "empty doi", "isbn", "the book's doi", "placeholder", "home page"],
)
def test_what_proves_nothing(first, second):
    assert outcome(first, second) == (2, [])


def test_a_bare_link_finds_its_paper():
    assert outcome(TITLE | {"url": "https://lab.example/a.pdf"}, {"url": "http://www.lab.example/a.pdf"}) == (1, [])


def test_two_wordings_in_one_document_are_left_to_a_person():
    import_text(f"{LANTERN['abstract']}\n\n{EDITED['abstract']}", extract=False)
    assert outcome() == (2, ["similar abstract"])


def test_a_record_can_show_two_papers_to_be_one():
    by_doi, by_arxiv = TITLE | {"doi": "10.5555/lantern"}, {"url": LANTERN["url"], "keywords": "judges"}
    assert outcome(by_doi, by_arxiv, by_doi | by_arxiv) == (1, [])
    (paper,) = exported()
    assert (paper["identifiers"]["doi"], paper["identifiers"]["arxiv"]) == ("10.5555/lantern", "2403.99901")
    assert str(import_records(by_arxiv)) == "0 created, 0 updated, 1 unchanged, 0 refused"


def test_no_file_merges_what_a_person_kept_apart():
    outcome(LANTERN, TITLE | {"doi": "10.5555/other"})
    with change_set("Apart") as changes:
        keep_apart(changes, DoubtfulPair.objects.get())
    assert outcome(LANTERN | {"doi": "10.5555/other"}) == (2, ["title alone"])
    assert DoubtfulPair.objects.get().are_different


def test_a_year_without_a_venue_is_no_further_appearance():
    outcome(TITLE | AUTHORS | {"year": 2025}, LANTERN, TITLE | AUTHORS | {"year": 2027})
    assert [(at["venue"], at["year"]) for at in exported()[0]["appearances"]] == [("ICLR", 2026)]


def test_a_preprint_stands_back_and_its_wording_is_kept():
    outcome(
        LANTERN | {"venue": "arXiv"} | EDITED,
        LANTERN,
        LANTERN | {"venue": "ICML", "year": 2025} | {"abstract": MOSSGATE["abstract"]},
    )
    paper = Paper.objects.get()
    assert (paper.venue.name, paper.abstract, paper.texts.count()) == ("ICLR", LANTERN["abstract"], 3)


@pytest.mark.parametrize("first", [ABSTRACT, TITLE | AUTHORS], ids=["untitled", "titled"])
def test_a_paper_that_a_person_retitled_is_still_found(first):
    outcome(first)
    with change_set("Edited") as changes:
        paper = Paper.objects.get()
        paper.title = "Our own title"
        editing.save(changes, paper)
    assert outcome(LANTERN) == (1, [])
    assert Paper.objects.get().title == "Our own title"

import pytest

from catalog.models import Appearance, Paper, Venue
from catalog.services import editing
from catalog.services.history import change_set
from tests.pages import form_values, soup, texts
from tests.papers import command, exported, import_records
from tests.people import delete, edit, titled, undo

pytestmark = pytest.mark.django_db

PROCEEDINGS = "Proceedings of the IEEE Conference on Computer Vision and Pattern Recognition"
XPLORE = "2019 IEEE/CVF Conference on Computer Vision and Pattern Recognition (CVPR)"
ABBREVIATED = "Proc. IEEE Conf. Comput. Vis. Pattern Recognit."
WORKSHOPS = f"{PROCEEDINGS} Workshops"


def listed(title, venue, year=2019, **fields):
    record = {"title": title, "authors": ["Ada Quill"], "venue": venue, "year": year}
    import_records(record | fields, extract=False)


def stored(user, *names):
    """As a catalog holds them that took each spelling for a venue."""
    with change_set("Added venues", user) as changes:
        for name in names:
            changes.create(Venue(name=name))


def appearances():
    return sorted((at.paper.title, str(at)) for at in Appearance.objects.all())


def found(client, venue):
    return sorted(texts(client.get("/papers/", {"venue": venue}), ".row h2"))


def confirm(client, address, values):
    preview = client.post(address, values)
    button = soup(preview).select_one("[name=confirm]")
    client.post(address, form_values(preview, "form.notice") | {"confirm": button["value"]})
    return " ".join(texts(preview, "form.notice li"))


def merge(client, absorbed, kept):
    return confirm(client, f"/names/venue/{Venue.named(absorbed).slug}/", {"into": kept})


def test_long_forms_are_imported_as_one_venue(client):
    for title, venue in zip("ABCDE", (PROCEEDINGS, "CVPR", XPLORE, ABBREVIATED, WORKSHOPS), strict=True):
        listed(title, venue, year=None if venue == XPLORE else 2019)
    assert found(client, "cvpr") == found(client, XPLORE) == [*"ABCD"]
    assert {(each["venue"], each["year"]) for each in exported()} == {("CVPR", 2019), (WORKSHOPS, 2019)}


def test_a_journal_is_cited_by_its_title(client):
    listed("A", "J. Mach. Learn. Res.")
    listed("B", "JMLR")
    entries = command("export_catalog", "--format", "bibtex")
    assert entries.count("@article") == entries.count("journal = {Journal of Machine Learning Research}") == 2
    assert found(client, "jmlr") == ["A", "B"]


def test_a_curators_names_win_and_outlast_an_export(curator):
    listed("A", "CVPR")
    edit(curator, Venue.named("CVPR"), name="Vision")
    with change_set("Added a venue", curator) as changes:
        editing.save(changes, Venue(name=PROCEEDINGS, aliases=[ABBREVIATED]))
    listed("B", XPLORE)
    listed("C", ABBREVIATED)
    before, records = appearances(), exported()
    assert before == [("A", "Vision 2019"), ("B", "Vision 2019"), ("C", f"{PROCEEDINGS} 2019")]
    Paper.objects.all().delete()
    Venue.objects.all().delete()
    import_records(*records, extract=False)
    assert appearances() == before


def test_a_long_form_that_was_deleted_still_gives_the_paper_its_venue(curator):
    listed("A", XPLORE)
    edit(curator, Venue.named("CVPR"), aliases=[])
    listed("B", XPLORE)
    assert (titled("B").venue.name, titled("B").venue.aliases) == ("CVPR", [])


def test_no_spelling_doubles_an_appearance_under_a_stored_long_form(curator):
    stored(curator, PROCEEDINGS)
    for number, venue in enumerate((PROCEEDINGS, PROCEEDINGS, XPLORE, "CVPR")):
        listed("A Paper on Herons", venue, keywords=[f"k{number}"])
    assert appearances() == [("A Paper on Herons", f"{PROCEEDINGS} 2019")]


def test_a_merge_joins_twins_keeps_what_people_set_and_is_undone(as_curator, curator):
    for title in ("Twins", "Quarrel", "Years", "Removed"):
        listed(title, "Birds")
        listed(title, "Bird Meeting", 2020 if title == "Years" else 2019, decision="poster")
    edit(curator, titled("Twins").appearances.last(), decision="rejected")
    for at, decision in zip(titled("Quarrel").appearances.all(), ("oral", "withdrawn"), strict=True):
        edit(curator, at, decision=decision)
    delete(curator, titled("Removed").appearances.last())
    edit(curator, titled("Removed").appearances.get(), year=2018)
    listed("Gone", "Bird Meeting")
    delete(curator, titled("Gone").appearances.get())
    before = appearances(), exported()
    assert "“Bird Meeting” is on 3 papers, and “Birds” on 4 papers" in merge(as_curator, "Bird Meeting", "Birds")
    merged = [
        *(("Quarrel", "Birds 2019 oral"), ("Quarrel", "Birds 2019 withdrawn"), ("Removed", "Birds 2018")),
        *(("Twins", "Birds 2019 rejected"), ("Years", "Birds 2019"), ("Years", "Birds 2020 poster")),
    ]
    assert appearances() == merged
    assert found(as_curator, "bird-meeting") == ["Quarrel", "Removed", "Twins", "Years"]
    assert (titled("Twins").decision, titled("Years").venue.name) == ("rejected", "Birds")
    undo(curator)
    assert (appearances(), exported()) == before
    undo(curator)
    for title in ("Twins", "Gone"):
        listed(title, "Bird Meeting", keywords=["again"], decision="poster")
    assert appearances() == merged


def test_a_preview_says_when_citations_change_their_kind(as_curator):
    listed("A", "Journal of Birds")
    listed("B", "Birds")
    assert "cited as conference papers in “Birds”, no longer as journal" in merge(
        as_curator, "Journal of Birds", "Birds"
    )
    assert "cited as journal articles" in confirm(as_curator, "/names/venue/birds/", {"name": "Bird Letters"})


def test_stored_long_forms_are_shown_and_merged_at_once(as_curator, curator):
    names = (PROCEEDINGS, XPLORE, ABBREVIATED, WORKSHOPS)
    stored(curator, *names)
    for title, venue in zip("ABCD", names, strict=True):
        listed(title, venue, year=None if venue == XPLORE else 2019)
    before = appearances()
    queue = soup(as_curator.get("/admin/")).select_one(".queues a[href*=venue]")
    assert queue.text == "3 Venues to merge"
    address = soup(as_curator.get(queue["href"])).find("a", string="Rename or merge")["href"]
    assert "“CVPR” will be on 3 papers" in confirm(
        as_curator, address, form_values(as_curator.get(address), "#long-forms")
    )
    assert appearances() == [*((title, "CVPR 2019") for title in "ABC"), ("D", f"{WORKSHOPS} 2019")]
    tidy = soup(as_curator.get("/papers/?venue=cvpr")).find("a", string="Edit CVPR")["href"]
    assert texts(as_curator.get(tidy), "#long-forms") == []
    undo(curator)
    assert (appearances(), Venue.named("CVPR")) == (before, None)

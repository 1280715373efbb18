"""Adding, merging and deleting by hand."""

import pytest

from catalog.models import Benchmark, Column, DoubtfulPair, Identifier, Method, Paper, Topic, Venue
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.team.columns import set_cell
from tests.pages import form_values, soup, texts, with_new_row
from tests.papers import LANTERN, exported, import_records
from tests.people import annotate, edit

pytestmark = pytest.mark.any_database

ADD = "/admin/catalog/paper/add/"
STUB = {"title": "lantern (to read)", "abstract": "Ask Bo.", "authors": "A. Quill"}


def add(client, identifiers=(), **fields):
    values = form_values(client.get(ADD)) | fields
    for scheme, value in identifiers:
        values = with_new_row(values, "identifiers", scheme=scheme, value=value)
    return client.post(ADD, values, follow=True)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"title": LANTERN["title"].upper()}, "title alone"),
        ({"title": LANTERN["title"], "authors": "Ada Quill"}, "typed again"),
        ({"title": "Another name", "abstract": LANTERN["abstract"]}, "same abstract"),
        ({"title": "To read", "links": "https://arxiv.org/pdf/2403.99901v2"}, "typed again"),
        ({"title": "To read", "identifiers": [("doi", "10.48550/arXiv.2403.99901")]}, "typed again"),
        ({"title": "Something else"}, None),
    ],
)
def test_a_new_paper_is_checked_for_duplicates(lantern, as_curator, typed, reason):
    page = add(as_curator, **typed)
    assert [pair.reason for pair in DoubtfulPair.objects.all()] == ([reason] if reason else [])
    assert (f"This may be “{LANTERN['title']}”" in page.text) == bool(reason)


def test_one_identifier_in_two_spellings(db, as_curator):
    page = add(as_curator, [("arxiv", "2403.99905"), ("arxiv", "https://arxiv.org/abs/2403.99905v2")], title="Twice")
    assert ("duplicate" in page.text, Identifier.objects.count()) == (True, 0)


def test_an_identifier_that_is_taken_links_to_its_paper(lantern, as_curator):
    page = add(as_curator, [("arxiv", "arXiv:2403.99901")], title="Taken")
    assert "A paper already has this identifier" in page.text
    assert soup(page).select_one(f"a[href='{lantern.get_absolute_url()}']").text == LANTERN["title"]


class TestMergingAStub:
    @pytest.fixture
    def address(self, lantern, as_curator):
        add(as_curator, **STUB, links=LANTERN["url"])
        return f"/admin/catalog/doubtfulpair/{DoubtfulPair.objects.get().pk}/change/"

    def merge(self, client, address, **chosen):
        page = client.get(address)
        keep = soup(page).select_one(".merge button")["value"]
        return client.post(address, form_values(page, ".merge") | {"keep": keep} | chosen, follow=True)

    def test_the_real_paper_keeps_its_fields_and_imports_still_update_them(self, address, as_curator):
        assert texts(as_curator.get(address), ".merge legend") == ["Title", "Abstract", "Authors"] * 2
        self.merge(as_curator, address)
        (paper,) = exported()
        assert (paper["title"], paper["abstract"], len(paper["authors"])) == (LANTERN["title"], LANTERN["abstract"], 2)
        import_records(LANTERN | {"title": "Lantern, Retitled"})
        assert Paper.objects.get().title == "Lantern, Retitled"

    def test_the_curator_chooses(self, address, as_curator, curator):
        with change_set("Filled in", curator) as changes:
            editing.save(changes, size := Column(name="Size"))
            for paper, value in zip(Paper.objects.order_by("pk"), ("7B", "8B"), strict=True):
                set_cell(changes, paper, size, value)
        self.merge(as_curator, address, **{"from-title": "other", f"from-column-{size.pk}": "other"})
        (paper,) = exported()
        assert (paper["title"], paper["abstract"]) == (STUB["title"], LANTERN["abstract"])
        assert (paper["columns"][0]["value"], paper["annotations"][0]["body"][-8:]) == ("8B", "Size: 7B")

    def test_not_after_one_of_them_has_changed(self, address, as_curator, lantern, curator):
        values = form_values(as_curator.get(address), ".merge") | {"keep": lantern.pk}
        edit(curator, lantern, title="New")
        assert "changed meanwhile" in as_curator.post(address, values, follow=True).text
        assert Paper.objects.count() == 2


@pytest.mark.parametrize("model", [Benchmark, Method, Topic, Venue])
def test_a_deletion_names_the_papers(lantern, as_curator, model):
    row = model.objects.filter(**{"papers" if model is Venue else "paper_links__paper": lantern}).first()
    listing = f"/admin/catalog/{model._meta.model_name}/"
    for page in (
        as_curator.get(f"{listing}{row.pk}/delete/"),
        as_curator.post(listing, {"action": "delete_selected", "_selected_action": [row.pk], "index": 0}),
    ):
        assert LANTERN["title"] in texts(page, "#content li a")
        assert " object (" not in page.text


def test_and_counts_no_private_note(lantern, finding, as_curator, reviewer):
    annotate(reviewer, lantern, is_private=True)
    assert "nnotations" not in "".join(texts(as_curator.get(f"/admin/catalog/paper/{lantern.pk}/delete/"), "#content"))
    assert " object (" not in as_curator.get(f"/admin/catalog/claim/{finding.pk}/delete/").text

"""The text and the references of PDFs, as filters and on pages."""

import pytest

from catalog.formats.source import Source
from catalog.models import Paper
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.services.history import change_set
from catalog.services.importing import import_sources
from catalog.services.papers.merging import merge_papers
from tests.papers import import_records
from tests.pdfs import REFERENCES, TITLE, paper_pdf


@pytest.fixture
def heron(db):
    references = [*REFERENCES, "Hal Fir. Deep wading. Fen Press, 2016."]
    import_sources([Source.of_bytes("heron.pdf", paper_pdf(references=references))])
    return Paper.objects.get(title=TITLE)


def titles(query):
    return [Paper.objects.get(pk=pk).title for pk in PaperFilter.select(query)]


def test_the_full_text_is_searched_on_request_with_the_pages_of_its_hits(heron, lantern, client, as_reviewer):
    assert titles("q=marshland") == []
    for query in ("marshland", "marshland frozen", '"marshland passage"', "marsh* -swamp", "-swamp", "bog OR frozen"):
        assert titles(f"fulltext={query}") == [TITLE], query
    for query in ("marshland swamp", '"marshland frozen"', "marshland -frozen", '"'):
        assert titles(f"fulltext={query}") == [], query

    assert "/papers/?fulltext=marshland" in client.get("/papers/?q=marshland").text
    assert client.get("/papers/?fulltext=marshland&search=frozen").url == "/papers/?fulltext=frozen"
    member, stranger = (each.get("/papers/?fulltext=marshland+frozen") for each in (as_reviewer, client))
    for page in (member, stranger):
        assert [number for number, *_ in page.context["papers"][0]["pages"]] == [1, 3]
    assert "<mark>" in member.text
    assert "<mark>" not in stranger.text
    for query, pages in (("heron", [1, 2]), ("heron+marshland", [1])):
        assert [
            number for number, *_ in client.get(f"/papers/?fulltext={query}").context["papers"][0]["pages"]
        ] == pages

    with change_set("Merged") as changes:
        merge_papers(changes, lantern, heron)
    assert PaperFilter.select("fulltext=marshland") == [lantern.pk]


def test_references_lead_to_papers_that_arrive_later(heron, client):
    assert "Cites no paper of this catalog" in client.get(heron.get_absolute_url()).text
    import_records(
        {"title": "Egret, Renamed for the Proceedings", "url": "https://arxiv.org/abs/1801.99902"},
        {"title": "Moss Grows on Frozen Layers"},
        {"title": "Deep Wading", "authors": ["Ivy Gorse"], "year": 2001},  # a short title, and another's
    )
    moss = Paper.objects.get(title__startswith="Moss")

    assert titles(f"cited_by={heron.public_id}") == ["Egret, Renamed for the Proceedings", moss.title]
    assert titles(f"cites={moss.public_id}") == [TITLE]
    assert TITLE not in titles(f"not_cites={moss.public_id}")
    assert titles(f"cites={heron.public_id}") == []
    assert "Cites 2 papers of this catalog" in client.get(heron.get_absolute_url()).text
    assert f'?cites={moss.public_id}">Cited by 1' in client.get(moss.get_absolute_url()).text

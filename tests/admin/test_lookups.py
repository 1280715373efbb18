"""Against a local server that replays the samples. No test reaches arXiv or OpenAlex."""

import pytest

from catalog.models import Import, Paper
from catalog.services.lookup.papers import pasted_identifiers
from tests.admin.imports import begin, press, shown, work
from tests.formats.reading import read
from tests.papers import LANTERN, import_records
from tests.replay import ARXIV_ID, DOI, replaying
from tests.samples import FOLDER

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def server(shared, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with replaying() as server:
        settings.ARXIV_API, settings.OPENALEX_API = f"{server.address}/arxiv", f"{server.address}/openalex"
        yield server


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("arxiv.org/pdf/2403.99901v2.pdf\narXiv: 2403.99901, 10.48550/arXiv.2403.99901", [("arxiv", "2403.99901")]),
        ("- https://doi.org/10.5555/A\n- doi: 10.5555/b", [("doi", "10.5555/a"), ("doi", "10.5555/b")]),
        ("We improve on arxiv.org/abs/2403.99901 by far.", None),
    ],
)
def test_what_is_a_list_of_links(text, wanted):
    assert pasted_identifiers(text) == wanted


def test_pasted_links_add_those_papers_alone(as_curator, server, settings):
    settings.OPENALEX_KEY = "our-key"
    address = begin(as_curator, text=f"https://arxiv.org/abs/{ARXIV_ID}v1\nhttps://doi.org/{DOI}\n10.5555/unknown")
    assert "OpenAlex knows no such paper DOI 10.5555/unknown" in shown(as_curator, address)
    press(as_curator, address, "confirm")
    assert [(p.authors[0]["family"], p.year, p.claims.exists()) for p in Paper.objects.order_by("pk")] == [
        ("Ahuja", 2022, True),
        ("van Veelen", 2023, True),
    ]
    assert [path for _, path in server.asked] == [
        f"/arxiv?id_list={ARXIV_ID}&max_results=1",
        f"/openalex/works/doi:{DOI}?api_key=our-key",
        "/openalex/works/doi:10.5555/unknown?api_key=our-key",
    ]


def test_nothing_is_asked_unless_a_person_asks(as_curator, server):
    press(as_curator, begin(as_curator, {"links.csv": f"title,doi\nA paper,{DOI}"}), "confirm")
    assert (Paper.objects.count(), server.asked) == (1, [])


def test_missing_authors_are_filled_in_within_the_rate_limit(as_curator, server):
    recorded = read((FOLDER / "arxiv/atom-2026.xml").read_bytes())[1]
    import_records(
        {"url": f"https://arxiv.org/abs/{ARXIV_ID}"},
        {"doi": DOI},
        {"title": recorded.title, "abstract": recorded.abstract},
        {"title": "Only a title"},
        LANTERN,
        extract=False,
    )
    papers = Paper.objects.order_by("pk")
    chosen = {"action": "fill_in_authors", "index": 0, "_selected_action": [paper.pk for paper in papers]}
    address = as_curator.post("/admin/catalog/paper/", chosen).url
    work()
    assert [len(paper.authors) for paper in papers.all()] == [3, 18, len(recorded.authors), 0, 2]
    assert "3 updated 0 unchanged 1 refused" in shown(as_curator, address)
    first, second = (moment for moment, path in server.asked if path.startswith("/arxiv"))
    assert second - first >= 3


def test_the_same_title_over_another_abstract_gives_no_authors(as_curator, server):
    recorded = read((FOLDER / "arxiv/atom-2026.xml").read_bytes())[1]
    import_records({"title": recorded.title, "abstract": LANTERN["abstract"]}, extract=False)
    as_curator.post(
        "/admin/catalog/paper/", {"action": "fill_in_authors", "index": 0, "_selected_action": Paper.objects.get().pk}
    )
    work()
    assert (Paper.objects.get().authors, Import.objects.first().refused) == ([], 1)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((429, {}, b""), "OpenAlex asks us to slow down (HTTP 429)"),
        ((200, {}, b"<html>Please sign in</html>"), "is not its API's answer"),
        ((200, {}, b'{"id": "https://openalex.org/W1'), "answer cannot be read"),
    ],
)
def test_a_bad_answer_is_explained_and_can_be_tried_again(as_curator, server, answer, message):
    server.answer = answer
    address = begin(as_curator, text=DOI)
    assert message in shown(as_curator, address)
    server.answer = None
    press(as_curator, address, "again")
    assert "1 to create" in shown(as_curator, address)


def test_a_redirect_to_another_address_is_not_followed(as_curator, server):
    with replaying() as elsewhere:
        server.answer = (302, {"Location": f"{elsewhere.address}/openalex/works/doi:{DOI}"}, b"")
        assert "HTTP 302" in shown(as_curator, begin(as_curator, text=DOI))
        assert elsewhere.asked == []


def test_offline(as_curator, server):
    server.shutdown()
    server.server_close()
    page = shown(as_curator, begin(as_curator, text=f"arXiv:{ARXIV_ID}"))
    assert "arXiv cannot be reached at 127.0.0.1: Connection refused. This server may be offline." in page


def test_switched_off(as_curator):
    assert "switched off on this server (CLAIMBOOK_ARXIV_API)" in shown(as_curator, begin(as_curator, text=ARXIV_ID))

"""The overview, the comparison and saved searches."""

import pytest

from catalog.models import Paper, SavedSearch
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from tests.pages import soup, texts
from tests.survey import PAPERS, PREFERENCES, import_survey, paper, short

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "query", ["", "topic=segmentation", "topic=computer-vision&topic=preference-optimization", "baseline=dpo&q=wins"]
)
def test_every_mark_of_an_overview_leads_to_as_many_papers(client, query):
    import_survey(*PAPERS, *(paper(f"Old {year}", year, topics=[PREFERENCES]) for year in range(2005, 2015)))
    page = soup(client.get(f"/overview/?{query}"))
    marks = [(link["href"], link.text) for link in page.select(".heat td a")]
    marks += [(row.a["href"], row.select_one(".count").text) for row in page.select(".ranking tr:has(a)")]
    assert len(marks) > 5
    assert [(link, str(client.get(link).context["count"])) for link, _ in marks] == marks


def test_choosing_a_topic_within_the_chosen_area_narrows_the_list(client):
    import_survey(*PAPERS, paper("Wide", 2020, topics=["Computer vision"]))
    link = soup(client.get("/papers/?topic=computer-vision")).select_one("#facet-topic .depth-1 a")
    assert (link["href"], link.text) == ("/papers/?topic=segmentation", "Segmentation 2")


def test_a_long_facet_is_searched(client):
    import_survey(paper("Many", 2020, uses=[f"Set {chr(97 + n)}" for n in range(26)]))
    assert "Set z 1" not in texts(client.get("/papers/"), "#facet-benchmark a")
    assert texts(client.get("/papers/?facet=benchmark&find=set+z"), "#facet-benchmark a")[0] == "Set z 1"


def test_a_comparison_keeps_its_order_and_outlasts_a_merge(client):
    import_survey()
    dpo, heron, plover = Paper.objects.order_by("pk")[:3]
    address = "/compare/?" + "&".join(f"paper={each.public_id}" for each in (plover, dpo))
    assert short(texts(client.get(address), ".matrix .title")) == ["Plover", "DPO"]
    with change_set("Merged") as changes:
        merge_papers(changes, heron, plover)
    assert short(texts(client.get(address), ".matrix .title")) == ["Heron", "DPO"]
    assert "has the id or citation key “gone”" in texts(client.get(f"{address}&paper=gone"), ".problem")[0]


def test_a_comparison_says_what_it_leaves_out(client):
    import_survey(*(paper(f"P{n}", 2020) for n in range(13)))
    assert "The first 12 of 13" in texts(client.get("/compare/?year=2020"), ".answer")[0]


def test_a_short_list_leads_to_a_comparison_without_empty_rows(client):
    import_survey(*(paper(f"P{n}", 2020, tags=["pair"] * (n < 2)) for n in range(13)))
    links = [soup(client.get(f"/papers/?{query}")).find("a", string="Compare") for query in ("year=2020", "tag=pair")]
    assert links[0] is None
    page = client.get(links[1]["href"])
    assert (len(texts(page, ".matrix .title")), texts(page, ".matrix tbody th")) == (2, ["Tags"])


def test_names_stay_text(as_reviewer):
    name = '<i>"x"</i>'
    import_survey(paper("One", 2020, uses=[name], tags=[name], authors=[name]))
    as_reviewer.post("/searches/", {"name": name, "address": "/papers/?q=x"})
    for address in ("/", "/papers/?q=x", "/compare/?q=x", "/searches/", "/benchmarks/"):
        page = soup(as_reviewer.get(address)).main
        assert name in page.text
        assert '"x"' not in [element.text for element in page.select("i")]


@pytest.mark.parametrize("address", ["https://other.example/papers/", "//other.example/", "/sign-out/", "/papers/?\nx"])
def test_only_our_own_lists_are_saved(as_reviewer, address):
    page = as_reviewer.post("/searches/", {"name": "Mine", "address": address})
    assert "not the address of a list" in texts(page, ".errorlist")[0]
    assert not SavedSearch.objects.exists()


def test_who_may_save_and_delete_a_search(client, as_reviewer, curator):
    form = {"name": "Recent", "address": "/papers/?since=2025"}
    assert client.post("/searches/", form).url.startswith("/sign-in/")
    assert not SavedSearch.objects.exists()
    as_reviewer.post("/searches/", form)
    theirs = SavedSearch.objects.create(owner=curator, **form)
    own = SavedSearch.objects.exclude(pk=theirs.pk).get()
    assert client.post(own.get_absolute_url()).url.startswith("/sign-in/")
    assert as_reviewer.post(theirs.get_absolute_url()).status_code == 403
    as_reviewer.post(own.get_absolute_url())
    assert list(SavedSearch.objects.all()) == [theirs]


def test_filters_that_cannot_be_meant_get_a_word(client):
    import_survey()
    assert "from 2026 to 2020 runs backwards" in texts(client.get("/papers/?since=2026&until=2020"), ".problem")[0]
    assert texts(client.get("/papers/?benchmrk=kerbs&page=1"), "#ignored")[0].endswith("no such filter: benchmrk")
    assert texts(client.get("/claims/?metric=win-rate"), ".tabs a") == []


def test_an_outcome_is_a_filter_like_any_other(client):
    import_survey()
    assert client.get("/claims/?baseline=dpo&outcome=on-par").context["count"] == 1
    page = soup(client.get("/methods/dpo/?outcome=better"))
    assert page.select_one("#facet-year a")["href"] == "/methods/dpo/?outcome=better&year=2025"


def test_the_front_page_offers_an_import_to_those_who_may(as_curator, as_reviewer):
    import_survey()
    assert [texts(each.get("/"), ".hero a") for each in (as_curator, as_reviewer)] == [["Import papers"], []]

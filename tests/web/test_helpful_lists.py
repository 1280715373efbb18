"""Lists show what helps."""

from catalog.models import Appearance, Paper
from tests.pages import form_values, soup, texts
from tests.survey import PREFERENCES, VISION, import_survey, paper, short


def facets(page):
    return [facet["id"].removeprefix("facet-") for facet in soup(page).select(".facet")]


def test_facets_that_cannot_narrow_are_hidden(client, db):
    import_survey()
    shown = facets(client.get("/papers/"))
    assert shown.index("benchmark") < shown.index("year") < shown.index("venue")
    of_one_year = facets(client.get("/papers/?q=duels+OR+errs+OR+rank&not_year=2023"))
    assert {"year", "venue"}.isdisjoint(facets(client.get("/papers/?q=mislead+OR+errs")))
    assert ("year" in of_one_year, "venue" in of_one_year) == (True, False)  # one is in use
    assert "tag" in shown  # its one value picks out a paper


def test_many_chosen_papers_are_one_chip(client, db):
    import_survey()
    ids = list(Paper.objects.values_list("public_id", flat=True))
    page = client.get("/papers/", {"paper": ids[:5], "since": 2020})
    assert texts(page, ".removable") == ["Papers 5 chosen ×", "Since 2020 ×"]
    assert soup(page).select_one(".removable")["href"] == "/papers/?since=2020"
    assert len(texts(client.get("/papers/", {"paper": ids[:2]}), ".removable")) == 2


def test_sorting_by_review_score(client, db):
    scores = {"Low": {"review_scores": [3, 5]}, "High": {"review_scores": [8, 8, 6]}, "Middle": {"mean_score": 6}}
    import_survey(*(paper(title, 2025) for title in ("Unscored", *scores)))
    for title, values in scores.items():
        Appearance.objects.filter(paper__title=title).update(**values)
    Appearance.objects.create(paper=Paper.objects.get(title="Low"), year=2019, decision="rejected", mean_score=9)
    page = client.get("/papers/?sort=score")
    assert texts(page, ".row h2") == ["High", "Middle", "Low", "Unscored"]
    assert texts(page, ".row .facts")[0].endswith("review score 7.33")


def test_excluding_an_area_takes_what_people_count_to_it(client, db):
    topics = {"Masks": VISION, "Paint": "Image generation", "Look": "Vision-language models", "Duel": PREFERENCES}
    import_survey(*(paper(title, 2026, topics=[topic]) for title, topic in topics.items()))
    page = client.get("/papers/?not_topic=computer-vision")
    assert short(texts(page, ".row h2")) == ["Duel"]
    assert texts(page, "#also-excluded")[0].startswith("Left out with Computer vision: Image generation, ")
    assert texts(client.get("/papers/?not_topic=computer-vision&topic=image-generation"), ".row h2") == ["Paint"]
    assert texts(client.get("/papers/?topic=computer-vision"), ".row h2") == ["Masks"]


def test_a_saved_evidence_table_keeps_its_group(as_reviewer):
    import_survey()
    address = "/benchmarks/chatarena/?group=win-rate_level_%25"
    values = form_values(as_reviewer.get(address), "form[action='/searches/']")
    assert as_reviewer.post("/searches/", values | {"name": "Wins"}).url == address

"""Repeats are dropped, and what would cost too much is not ranked, or is refused with the cause."""

import pytest

from catalog.queries.searching import search_cost
from catalog.text.query import parse
from tests.pages import texts
from tests.queries.test_search import found
from tests.survey import import_survey, paper

COSTLY = "heron OR co* OR marsh OR reed OR wade"


@pytest.fixture
def papers(db):
    import_survey(
        paper("Once", 2020, "A heron comes by, among many other birds of the marsh."),
        paper("Often", 2021, "Heron, heron and heron. Count, compare, conclude."),
        paper("Titled: A Heron", 2022, "Nothing more."),
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("co* " * 74, "co*"),
        ("a " * 149, "a a a"),
        ("heron OR Heron OR heron", "heron"),
        ("a OR b b OR a", "a OR b"),
        ('"a b" "a b" -c -c author:d author:d', '"a b" -c author:d'),
    ],
)
def test_repeats_are_dropped(typed, meant):
    assert parse(typed) == parse(meant)


def test_a_title_keeps_its_repeated_words():
    assert parse("the end of the end of learning").plain_words == "the end of the end of learning"


def test_a_star_after_a_bracket_asks_for_no_shorter_prefix():
    assert parse("(abstract)*").wanted[0].wordings == [["abstract"]]


def test_a_costly_search_is_refused_wherever_it_is_typed(as_curator, papers, monkeypatch):
    assert len(found(as_curator, COSTLY)) == 3
    monkeypatch.setattr(search_cost, "MAX_COST", 4000)
    cause = "too many common words, short prefixes or initials, such as “co*”"
    for address, status in {
        **dict.fromkeys(("/papers/", "/claims/", "/annotations/", "/overview/"), 200),
        **dict.fromkeys(("/admin/catalog/paper/", "/admin/catalog/claim/", "/admin/catalog/papertopic/"), 200),
        "/export/papers.csv": 400,
    }.items():
        page = as_curator.get(address, {"q": COSTLY})
        assert (page.status_code, cause in page.text, texts(page, ".row, #result_list tbody")) == (status, True, [])
    assert cause in as_curator.get("/api/v1/claims/", {"q": COSTLY}).json()["detail"]
    assert len(found(as_curator, "heron")) == 3


def test_what_is_too_costly_to_rank_is_still_found_and_titles_lead(client, papers, monkeypatch):
    assert found(client, "heron") == ["Titled", "Often", "Once"]
    monkeypatch.setattr(search_cost, "MAX_COST", 600)
    assert found(client, "heron") == ["Titled", "Once", "Often"]

"""An exact search gives no wrong list in silence."""

import pytest

from catalog.models import Paper
from tests.pages import soup, texts
from tests.papers import command
from tests.survey import claim, import_survey, paper, short


@pytest.fixture
def papers(db):
    import_survey(
        paper(
            "A: DPO Again",
            2020,
            r"A planner with A\* search on an A100, whose regret is $O(1/T)$.",
            claim("It beats Direct Preference Optimization (DPO).", beats=["DPO"]),
            authors=["Sean O'Brien", "Wei-Lin Müller"],
            identifiers={"doi": "10.1234/ab(5)c", "arxiv": "2403.99901"},
            keywords=["heuristic planning", "grid worlds"],
        ),
        paper(
            "B: PPO Again",
            2021,
            "We test o1 and a 100-layer net, by F-1 and by RRT$^*$.",
            authors=["Mary OHara"],
            identifiers={"openreview": "AbCdEfGhIj"},
            links=["https://papers.example/first", "https://www.papers.example/second/"],
            tags=["Reading group 2026"],
        ),
        paper("C: Neither", 2022, "A search for DPO or PPO in a reward model, by F1 and SE(3)."),
    )


def found(client, query):
    return "".join(sorted(short(texts(client.get("/papers/", {"q": query}), ".row h2"))))


def test_brackets(client, papers):
    expected = {
        "title:(DPO OR PPO)": "AB",
        "title:(DPO again)": "A",
        'title:("DPO again" OR neither) search': "AC",
        "title:(DPO OR abstract:reward)": "AC",
        "-title:(DPO OR PPO)": "C",
        "(reward planner) OR (net layer)": "B",
        "(reward (model OR planner)) OR regret": "AC",
        "regret OR(reward model)": "AC",
        "(SE(3) OR o1) by": "BC",
        "again) (net": "B",
        "(regret)OR(net)": "AB",
        "title:(DPO)AND search": "A",
    }
    assert {query: found(client, query) for query in expected} == expected
    too_many = " OR ".join(f"(a{n} b{n})" for n in range(9))
    for name in ("q", "note"):
        assert "too many brackets" in texts(client.get("/papers/", {name: too_many}), ".problem")[0]
    assert "at most 100 brackets" in texts(client.get("/papers/", {"q": "(" * 299 + "a"}), ".problem")[0]


def test_names_with_signs_and_numbers(client, papers):
    expected = {
        "A*": "A",
        '"A*"': "A",
        '"A* search"': "A",
        '"RRT*"': "B",
        "RR*": "B",
        "Z*": "",
        '"reward model*"': "C",
        "plann*, regret": "A",
    }
    expected |= {"o1": "B", "O(1/T)": "A", "A100": "A", "F1": "BC", "F-1": "BC", "SE3": "C"}
    assert {query: found(client, query) for query in expected} == expected
    assert [texts(client.get("/papers/", {"q": query}), "mark")[0] for query in ("A*", "f1 o1")] == ["A*", "o1"]


def test_people(client, papers):
    expected = {"author:OBrien": "A", "author:O’Brien": "A", "obrien": "A", 'author:"Sean OBrien"': "A"}
    expected |= {"author:O'Hara": "B", "O'Hara": "B", 'author:"Weilin Muller"': "A", "author:mueller": "A"}
    assert {query: found(client, query) for query in expected} == expected
    assert texts(client.get("/papers/?q=author:OBrien"), "mark") == ["Sean O'Brien"]


def test_keywords_and_tags(client, papers):
    expected = {"heuristic": "A", '"grid world"': "A", '"planning grid"': "", "keyword:grid": "A", "keyword:regret": ""}
    expected |= {"reading": "B", '"reading group" o1': "B", "again -reading": "A", "title:reading": ""}
    assert {query: found(client, query) for query in expected} == expected
    assert texts(client.get("/papers/?q=heuristic"), ".snippet") == ["Keywords heuristic planning, grid worlds"]


def test_identifiers_links_and_keys_here_and_in_the_admin(as_curator, papers):
    command("export_catalog", "--format", "bibtex")
    own = Paper.objects.get(title__startswith="C")
    expected = dict.fromkeys(
        (
            *("10.1234/ab(5)c", "doi: 10.1234/AB(5)C", "https://doi.org/10.1234/ab(5)c", "2403.99901v2"),
            *("arXiv:2403.99901", "https://arxiv.org/pdf/2403.99901.pdf", "10.48550/arXiv.2403.99901"),
            *("obrien2020dpo", r"\cite{OBrien2020dpo}", "2403.99901 planner"),
        ),
        "A",
    )
    expected |= dict.fromkeys(("AbCdEfGhIj", "openreview.net/forum?id=AbCdEfGhIj", "http://papers.example/second"), "B")
    expected |= {f"http://localhost{own.get_absolute_url()}": "C", "2403.99902": "", "2403.99901 OR AbCdEfGhIj": "AB"}
    assert {query: found(as_curator, query) for query in expected} == expected
    for query, letters in expected.items():
        listed = texts(as_curator.get("/admin/catalog/paper/", {"q": query}), "#result_list .field-marked_title")
        assert "".join(sorted(short(listed))) == letters, query
    assert as_curator.get("/claims/?q=2403.99901").context["count"] == 1


def test_a_long_name_finds_its_abbreviation(client, papers):
    assert texts(client.get("/methods/?q=direct+preference+optimization"), ".ranking a")[0] == "DPO"
    assert texts(client.get("/methods/?q=preference+optimization"), ".ranking a") == []


def test_hints(client, papers):
    page = client.get("/papers/", {"q": 'planner or "net or not"|regret', "since": 2020})
    assert texts(page, ".hint")[0].startswith("“or” is no operator here")
    meant = client.get(soup(page).select_one(".hint a")["href"])
    assert meant.context["filter"].chosen == {"q": 'planner OR "net or not" OR regret', "since": 2020}
    for query, hint in {
        "year:2020": "To choose by year, use the filters.",
        '"reward mod*"': "is passed over",
        "regret  or net or reward": "is no operator",
        "*planner": "the star is no wildcard",
        "planner OR -net": "An exclusion holds for the whole search",
        "-(reward model)": "Put a phrase in quotes.",
    }.items():
        assert hint in texts(client.get("/papers/", {"q": query}), ".hint")[0]
    for query in ('"DPO or PPO"', "A*", "-(net OR planner) search", "plan*"):
        assert texts(client.get("/papers/", {"q": query}), ".hint") == []


def test_an_empty_list_names_only_what_can_be_removed(client, papers):
    for query, advice in {
        "q=zzz": "Check the spelling",
        "year=1999": "Remove the filter",
        "q=net&year=2020": "Remove one",
    }.items():
        assert texts(client.get(f"/papers/?{query}"), ".empty p")[0].startswith(advice)

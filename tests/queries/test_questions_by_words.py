"""Questions without a model, and the search box. tests/embedding has them with one."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog.models import Benchmark, Paper
from catalog.services.history import change_set
from catalog.text.word_forms import forms_of
from tests.pages import soup, texts
from tests.papers import exported
from tests.subjects import SUBJECTS, asked
from tests.survey import claim, import_survey, paper, short


@pytest.fixture
def papers(db):
    import_survey(*SUBJECTS)


@pytest.mark.parametrize(
    "words",
    [
        "detect detected detecting detection",
        "stop stopped stopping",
        "optimize optimization optimizer optimized",
        "generalize generalization",
        "vary varied varying",
    ],
)
def test_each_form_leads_to_the_others(words):
    assert [word for word in words.split() if not set(words.split()) <= set(forms_of(word))] == []


def test_stems_and_some_of_the_words_will_do(client, papers):
    for question, first in {
        "stop reasoning models from overthinking": "Hush",
        "how can I detect forged photos?": "Spotter",
        "forecasting cyclones and hurricanes": "Gale",
        "work on scheming": "Fibber",
    }.items():
        assert asked(client, question)[0] == first
        assert not client.get("/papers/", {"q": question}).context["count"]
    assert [asked(client, text) for text in ("what is there on volcanoes?", "?!", "Z* in C++ or C#")] == [[]] * 3


def test_names_with_signs(client, db):
    import_survey(paper("Signs: A* in C++", 2020, "We beat C# on HumanEval+.", claim("It is A* in C++.")))
    assert asked(client, "how does A* do in C++ on HumanEval+") == ["Signs"]
    assert client.get("/claims/", {"ask": "C++ C#"}).context["count"] == 1


def test_narrow_filters_go_on_with_what_is_less_close(client, papers):
    page = client.get("/papers/", {"ask": "storm tracks of hurricanes and their network", "year": 2020})
    assert (page.context["count"], short(texts(page, "#further .row h2"))) == (0, ["Lyre"])
    assert texts(page, "#search-kind") == ["No paper is close by words alone. Show exact matches only"]
    assert texts(client.get("/papers/", {"ask": "storm tracks of hurricanes and their network"}), "#further") == []


def test_an_alias_counts_for_the_papers_filed_under_it(client, papers):
    assert asked(client, "who uses costume party") == []
    with change_set("Renamed") as changes:
        changes.update(Benchmark.named("Masquerade"), aliases=["Costume Party"])
    assert asked(client, "who uses costume party") == ["Fibber"]


def test_the_page_says_what_it_did_and_shows_the_sentence(client, papers):
    page = client.get("/papers/", {"ask": "models that deceive an overseer", "since": 2020})
    assert texts(page, "#search-kind") == ["The closest papers by words alone. Show exact matches only"]
    assert texts(page, ".snippet")[0] == "A language model can conceal its true objective and deceive its overseers."
    assert texts(page, ".snippet mark")[:3] == ["model", "deceive", "overseers"]
    exact = client.get(soup(page).select_one("#search-kind a")["href"])
    assert exact.context["filter"].chosen == {"q": "models that deceive an overseer", "since": 2020}
    assert texts(exact, "#search-kind") == ["No exact match. Show the closest papers instead"]
    back = client.get(soup(exact).select_one("#search-kind a")["href"])
    assert texts(back, ".row h2") == texts(page, ".row h2")


def test_a_few_exact_matches_come_first(client, db):
    filler = "Nothing else is said of it, at some length. "
    import_survey(
        paper("Loud: Tuned Herons", 2020, "Tuned herons, tuned herons, and herons that were tuned."),
        paper("Exact: One", 2021, f"{filler}Tuning helps a heron."),
    )
    page = client.get("/papers/?ask=tuning+herons")
    assert short(texts(page, ".row h2")) == ["Exact", "Loud"]
    assert texts(page, "#search-kind")[0].startswith("1 exact match first, then the closest by words alone.")
    assert asked(client, "tuning of a heron")[0] == "Loud"  # of a sentence, each word need not be there
    assert asked(client, "tuning herons", sort="oldest") == ["Loud", "Exact"]


def test_it_goes_with_filters_facets_the_api_and_exports(client, papers):
    question = "a network for melody or hurricanes or piano"
    assert asked(client, question) == ["Lyre", "Gale"]
    page = client.get("/papers/", {"ask": question, "year": 2019})
    assert short(texts(page, ".row h2")) == ["Gale"]
    assert texts(page, "#facet-year .value") == ["2020 1−", "2019 1−"]
    assert asked(client, question, q="graph") == ["Gale"]

    question = "hurricanes storm paths network piano melody"
    expected = ["Gale", "Lyre"]  # not the order of their import
    assert asked(client, question) == expected
    assert (
        short(each["title"] for each in client.get("/api/v1/papers/", {"ask": question}).json()["results"]) == expected
    )
    assert short(each["title"] for each in exported("--filter", f"ask={question}")) == expected
    rows = b"".join(client.get("/export/papers.csv", {"ask": question}).streaming_content).decode()
    assert 0 < rows.index("Gale:") < rows.index("Lyre:")
    assert "Hush" not in rows


def test_claims_go_by_their_own_words_and_their_papers(client, papers):
    quotes = texts(client.get("/claims/", {"ask": "does exposing deception need a laptop?"}), ".quote")
    assert sorted(quotes) == ["A linear probe exposes 90% of the deception.", "The probe runs on one laptop."]
    assert texts(client.get("/claims/", {"ask": "probes on laptops"}), ".quote")[0] == "The probe runs on one laptop."
    found = client.get("/api/v1/claims/", {"ask": "rounding weights", "baseline": "gptq"}).json()["results"]
    assert [each["quote"] for each in found] == ["Latency falls by half at the same perplexity."]


def test_the_box_tells_names_and_syntax_from_questions(client, papers):
    import_survey(
        *(paper(f"Gate {n}", 2018, f"Sluice gates, number {n}.", authors=["Ada Quill"][n:]) for n in range(7))
    )
    expected = {
        "stop reasoning models from overthinking": "ask",
        "Can sluice gates be tuned?": "ask",
        'what is "reward hacking"?': "ask",
        'what makes "attention sinks" appear': "ask",
        '"traces in the spectrum"': "q",
        "forged portraits": "ask",  # few exact matches
        "volcanoes": "ask",
        "sluice gates": "q",
        "Masquerade": "q",
        "gptq": "q",
        "Ada Quill": "q",
        '"forged portraits"': "q",
        "robot OR a quadruped that walks": "q",
        "robot -stairs": "q",
        "title:(storm OR enzyme)": "q",
        "quadru*": "q",
        "A*": "q",
        "DeepWren": "q",
        "10.1234/not-here": "q",
        "https://papers.example/1": "q",
    }

    def sent(text, path="/papers/", **more):
        address = urlsplit(client.get(path, {"search": text, "sort": "", **more}).url)
        assert address.path == path
        return dict(parse_qsl(address.query))

    assert {text: sent(text) for text in expected} == {text: {name: text} for text, name in expected.items()}
    assert sent("sluice gates", year=2026) == {"ask": "sluice gates", "year": "2026"}
    assert sent("volcanoes", q="volcanoes", sort="title") == {"q": "volcanoes", "sort": "title"}
    assert sent("gptq", ask="gptq", q="bits") == {"ask": "gptq", "q": "bits"}
    assert sent("gptq", ask="volcanoes", q="bits") == {"q": "gptq"}
    assert sent(" ", year=2026) == {"year": "2026"}
    assert sent("is it cheap?", "/benchmarks/masquerade/") == {"ask": "is it cheap?"}
    assert sent("is it cheap?", "/methods/") == {"q": "is it cheap?"}


def test_a_pasted_abstract_is_compared_and_not_kept(client, papers, django_assert_max_num_queries):
    text = "We show that a *linear probe* catches deception when a language model conceals its objective. <b>x</b>"
    with django_assert_max_num_queries(100) as queries:
        page = client.post("/similar/text/", {"text": text})
    assert short(texts(page, ".row h2")) == ["Fibber"]
    assert texts(page, ".headline") == ["A linear probe exposes 90% of the deception.", "The probe runs on one laptop."]
    assert texts(page, "textarea") == [text]
    assert [
        each for each in queries if "catches" in each["sql"] or not each["sql"].lstrip("(").startswith("SELECT")
    ] == []
    assert short(texts(client.get("/papers/", {"search": text * 4}), ".row h2")) == ["Fibber"]
    assert texts(client.post("/similar/text/", {"text": "… !"}), ".empty h2") == ["Nothing similar"]
    for refused, message in {" ": "Paste an abstract.", "x" * 10_001: "at most 10000 characters"}.items():
        assert message in texts(client.post("/similar/text/", {"text": refused}), ".errorlist")[0]
    assert Paper.objects.count() == len(SUBJECTS)


@pytest.mark.any_database
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(
    st.lists(st.sampled_from([*"\"-*()?+' é", " OR ", "robot", " the "]) | st.characters(codec="utf-8")).map("".join)
)
def test_no_question_fails(client, papers, text):
    for path, name in (("/papers/", "ask"), ("/claims/", "ask"), ("/papers/", "search")):
        assert client.get(path, {name: text}, follow=True).status_code == 200

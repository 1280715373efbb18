import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from catalog.models import Benchmark
from catalog.services.history import change_set
from tests.pages import texts
from tests.survey import claim, import_survey, paper, result, short

EVERYONE = {"A", "B", "C", "D", "E"}


@pytest.fixture
def papers(db):
    import_survey(
        paper("A: One", 2020, "We run GPT-4o on SWE-bench, with fine-tuning of policies.", authors=["Łukasz J. Søren"]),
        paper("B: Two", 2021, "We run GPT-4 in C++17 on AlpacaEval2, a reward model.", authors=["Ada Adams", "Bo Li"]),
        paper("C: Three", 2022, "A model of reward in C and C#, with finetuning by Adam on a naïve policy."),
        paper("D: Four", 2023, "AlpacaEval has 2 faults. <b>Tags</b> & 机器学习 stay text.", uses=["SWE-bench"]),
        paper(
            "E: Five on $x^2$",
            2024,
            "New GPUs, biases and caches.",
            authors=["Ada Quill"],
            topics=["Machine unlearning"],
        ),
    )


def found(client, query, **more):
    return short(texts(client.get("/papers/", {"q": query, **more}), ".row h2"))


def test_what_people_type(client, papers):
    expected = {
        "GPT-4o": {"A"},
        "gpt4o": {"A"},
        "GPT-4": {"B"},
        "gpt": {"A", "B"},
        "C++": {"B"},
        "c#": {"C"},
        "SWE-bench": {"A", "D"},
        "swebench": {"D"},
        '"SWE-bench"': {"A"},
        "AlpacaEval 2": {"B"},
        "fine-tuning": {"A", "C"},
        "policy": {"A", "C"},
        "NAIVE": {"C"},
        "polic*": {"A", "C"},
        "学习": {"D"},
        "reward model": {"B", "C"},
        '"reward model"': {"B"},
        "“reward models”": {"B"},
        '"reward model': {"B", "C"},
        "reward -adam": {"B"},
        "reward NOT adam": {"B"},
        'reward -"reward model"': {"C"},
        "-reward": EVERYONE - {"B", "C"},
        "policy OR faults": {"A", "C", "D"},
        "(policy OR faults) AND run": {"A"},
        "OR policy OR": {"A", "C"},
        "lukasz soren": {"A"},
        'author:"Søren, Łukasz"': {"A"},
        "author:ada": {"B", "E"},
        "author: adams": {"B"},
        "author:adam": set(),
        'author:"ada li"': set(),
        'author:"adams bo"': set(),
        "ada -author:quill": {"B"},
        "title:two": {"B"},
        "title:reward": set(),
        "machine unlearning": set(),
        "swe bench -zzz": {"A", "D"},
        "run -(policy OR faults)": {"B"},
        "NOT (policy OR faults) run": {"B"},
        "policie*": {"A", "C"},
        'author:"A. Quill"': {"E"},
        "gpu bias cache": {"E"},
        "news": set(),
        '"': set(),
    }
    assert {query: set(found(client, query)) for query in expected} == expected


def test_a_new_alias_finds_what_is_filed_under_it(client, papers):
    assert found(client, "repairs") == []
    with change_set("Renamed") as changes:
        changes.update(Benchmark.named("SWE-bench"), aliases=["Repairs"])
    assert found(client, "repairs") == ["D"]


def test_hits_are_marked_and_the_rest_stays_text(client, papers):
    for query, marked in {
        "AlpacaEval 2": ["AlpacaEval2"],
        "policy gpt-4o": ["GPT-4o", "policies"],
        "c++": ["C++"],
        "author:soren": ["Łukasz J. Søren"],
        "tags five OR four": ["Four", "Tags"],
    }.items():
        page = client.get("/papers/", {"q": query})
        assert texts(page, "mark") == marked
    assert "<b>Tags</b> & 机器学习" in texts(page, ".snippet")[0]


def test_the_snippet_shows_the_phrase_rather_than_the_first_word(client, db):
    filler = "Nothing of note is said in this sentence. " * 12
    import_survey(paper("A", 2020, f"A model comes first. {filler}Then a reward model appears. {filler}"))
    (snippet,) = texts(client.get("/papers/?q=reward+model"), ".snippet")
    assert snippet.startswith("Then a reward model appears.")
    assert len(snippet) < 300


def test_ranking_covers_all_matches_here_and_in_the_admin(as_curator):
    passing = [paper(f"Filler {n}", 2026, f"Among many other things, paper {n} has a heron.") for n in range(60)]
    others = [paper(f"Other {n}", 2026, "No bird.") for n in range(70)]
    best = [paper("Often", 2001, "Heron, heron and heron."), paper("Titled: A Heron", 2000, "Nothing more.")]
    import_survey(*passing[:30], *best, *passing[30:], *others)
    pages = [found(as_curator, "heron", page=number) for number in (1, 2, 3)]
    assert pages[0][:2] == ["Titled", "Often"]
    assert len({title for page in pages for title in page}) == 62
    assert found(as_curator, "heron", sort="oldest", since=2001)[0] == "Often"
    listed = short(texts(as_curator.get("/admin/catalog/paper/?q=heron"), "#result_list .field-marked_title"))
    assert listed == [*pages[0], *pages[1]]
    few = as_curator.get("/admin/catalog/paper/?q=heron+-paper&year=2001")
    assert texts(few, "#result_list .field-marked_title") == ["Often"]


def test_claims_are_found_by_their_words_their_paper_and_their_names(client, db):
    claims = [claim("It wins 70% of duels.", result(70)), claim("It is cheaper.", beats=["DPO"])]
    import_survey(paper("Heron: Wading", 2025, "Marshes matter.", *claims, authors=["Ada Quill"]))
    expected = {"duel": 1, "wading cheaper": 1, "author:quill": 2, "marshes": 0, "chat arena": 1, "dpo": 1, "-duel": 1}
    expected |= {"abstract:duel": 1, "abstract:wading": 0}
    assert {query: client.get("/claims/", {"q": query}).context["count"] for query in expected} == expected


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80)
@given(
    st.lists(
        st.sampled_from([*"\"“-*():+#{}^'\\ 2é", " OR ", " NOT ", "NEAR", "author:", "title:", "gpt", "ada", "s"])
        | st.characters(codec="utf-8", exclude_characters="\0"),
        max_size=10,
    ).map("".join)
)
def test_no_query_fails(client, papers, query):
    assert [client.get(address, {"q": query}).status_code for address in ("/papers/", "/claims/", "/methods/")] == [
        200
    ] * 3

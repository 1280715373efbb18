import math
import random
from collections import Counter

import pytest
from sklearn.metrics import cohen_kappa_score

from catalog.models import Candidate, ChangeSet, Paper, Tag, Vote
from catalog.queries.reports.statistics import cohens_kappa
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from tests.pages import form_values, soup, texts
from tests.people import annotate, begin_survey, client_of, member, titled, undo, vote
from tests.survey import import_survey, paper, short

PAGE, SCREEN = "/surveys/rewards/", "/surveys/rewards/screen/"


@pytest.fixture
def survey(field, curator, reviewer, sana):
    return begin_survey(curator, [reviewer, sana], Paper.objects.order_by("pk"))


def flow(client):
    boxes = {box["id"]: int(box.b.text) for box in soup(client.get(PAGE)).select(".flow [id]")}
    assert boxes["identified"] - boxes["duplicates"] == boxes["to-screen"] == boxes["waiting"] + boxes["screened"]
    assert boxes["screened"] == boxes["included"] + boxes["excluded"] + boxes["conflict"]
    return boxes


def listed(client, query):
    return short(texts(client.get(f"/papers/?{query}&sort=title"), ".row h2"))


@pytest.mark.filterwarnings("ignore")  # scikit-learn's, where kappa is undefined
def test_kappa_is_that_of_scikit_learn():
    rng = random.Random(0)
    for _ in range(100):
        answers = Vote.Decision.values[: rng.randint(1, 3)]
        pairs = [tuple(rng.choices(answers, k=2)) for _ in range(rng.randint(1, 30))]
        expected = cohen_kappa_score(*zip(*pairs, strict=True))
        assert cohens_kappa(pairs) == (None if math.isnan(expected) else pytest.approx(expected))


def test_a_lab_screens_forty_papers(as_curator, curator):
    import_survey(*(paper(f"Paper {number}", 2026) for number in range(40)))
    team, rng = [member(name) for name in ("ada", "bo", "cy", "di", "ed")], random.Random(1)
    begin_survey(curator, team, Paper.objects.all())
    assert [user.votes.count() for user in team] == [16] * 5
    for each in Vote.objects.all()[:75]:
        vote(each.reviewer, each.candidate.paper, rng.choice([*Vote.Decision.values, "exclude"]))
    boxes, page = flow(as_curator), as_curator.get(PAGE)
    pairs = [[v.decision for v in c.votes.order_by("reviewer__username")] for c in Candidate.objects.all()[:37]]
    assert (boxes["waiting"], boxes["included"]) == (3, pairs.count(["include", "include"]))
    assert texts(page, "#agreement .total td")[::2] == ["37", f"{cohen_kappa_score(*zip(*pairs, strict=True)):.2f}"]
    assert len(texts(page, "#agreement tbody tr")) == 1 + 10  # each is paired with each
    assert sum(int(cell.split()[0]) for cell in texts(page, "#progress .number")) == 75
    for box in soup(page).select(".flow [id] > a"):
        assert int(texts(as_curator.get(box["href"]), "h1")[0].split()[0]) == int(box.b.text)


def test_a_first_vote_shows_nowhere(survey, reviewer, sana, as_curator):
    heron = titled("Heron")
    pages = [heron.get_absolute_url(), "/activity/", "/papers/?survey=rewards", SCREEN, f"{PAGE}votes/?outcome=waiting"]

    def seen():
        return [texts(client.get(page), "main") for client in (client_of(sana), as_curator) for page in pages]

    before, boxes = seen(), flow(as_curator)
    vote(reviewer, heron, "include")
    assert (seen(), flow(as_curator)) == (before, boxes)
    assert as_curator.get(ChangeSet.objects.first().get_absolute_url()).status_code == 404


def test_papers_like_the_included_come_first(survey, as_reviewer, reviewer):
    assert short(texts(as_reviewer.get(SCREEN), "h1")) == ["DPO"]
    vote(reviewer, titled("Stork"), "include")
    assert short(texts(as_reviewer.get(SCREEN), "h1")) == ["Swift"]


def test_a_vote_can_be_taken_back_until_the_other_is_cast(survey, as_reviewer, sana):
    wren = titled("Wren")
    assert "choose one of" in as_reviewer.post(SCREEN, {"paper": wren.pk, "decision": "exclude"}, follow=True).text
    voted = as_reviewer.post(SCREEN, {"paper": wren.pk, "reason": "No results"}, follow=True)
    assert texts(voted, ".toasts")[0].startswith("Exclude (No results): “Wren")
    assert short(texts(as_reviewer.post(SCREEN, {"undo": ""}, follow=True), "h1")) == ["Wren"]
    as_reviewer.post(SCREEN, {"paper": wren.pk, "decision": "include"})
    vote(sana, wren, "exclude")
    for late in ({"undo": ""}, {"paper": wren.pk, "reason": "Off topic"}):
        assert "the votes stand" in as_reviewer.post(SCREEN, late, follow=True).text


def test_an_open_vote_can_be_taken_back_past_one_that_stands(survey, as_reviewer, reviewer, sana):
    for user, title in ((reviewer, "Wren"), (sana, "DPO"), (reviewer, "DPO")):
        vote(user, titled(title), "include")
    warned = as_reviewer.post(SCREEN, {"undo": ""})
    assert reviewer.votes.exclude(decision="").count() == 2
    assert short(texts(as_reviewer.post(warned.url, {"undo": ""}, follow=True), "h1")) == ["Wren"]


def test_papers_that_are_put_off_come_last_in_their_order(survey, as_reviewer):
    address, shown = SCREEN, []
    for step in range(8):
        page = as_reviewer.get(address)
        shown += short(texts(page, "h1"))
        if step < 2:
            address = SCREEN + soup(page).select_one("[data-key=s]")["href"]
        else:
            address = as_reviewer.post(address, form_values(page, ".votes") | {"decision": "include"}).url
    assert (shown[-2:], len(set(shown))) == (shown[:2], 6)


def test_a_list_that_rests_on_private_notes_is_no_source(survey, curator, as_curator):
    annotate(curator, titled("DPO"), "Fraud", is_private=True)
    assert (
        "private notes" in texts(as_curator.post(f"{PAGE}papers/", {"source": "/papers/?note=fraud"}), ".errorlist")[0]
    )


def test_the_lead_settles_and_the_votes_stay(survey, as_curator, reviewer, sana):
    for title, decisions in {
        "DPO": ("include", "exclude"),
        "Wren": ("unsure", "unsure"),
        "Swift": ("exclude",) * 2,
    }.items():
        for user, decision in zip((reviewer, sana), decisions, strict=True):
            vote(user, titled(title), decision)
    assert listed(as_curator, "survey=rewards:conflict") == ["DPO", "Wren"]
    agreement = texts(as_curator.get(PAGE), "#agreement")
    as_curator.post(f"{PAGE}votes/", {"candidate": titled("DPO").candidacies.get().pk, "decision": "include"})
    assert (listed(as_curator, "survey=rewards:included"), listed(as_curator, "survey=rewards:excluded")) == (
        ["DPO"],
        ["Swift"],
    )
    assert texts(as_curator.get(f"{PAGE}votes/?outcome=included"), ".vote") == [
        "ravi include",
        "sana exclude: Off topic",
    ]
    assert texts(as_curator.get(PAGE), "#agreement") == agreement
    assert texts(as_curator.get("/claims/?survey=rewards:included"), "h1") == ["1 claim"]
    onward = [as_curator.get(link["href"], follow=True) for link in soup(as_curator.get(PAGE)).select("#go-on a")]
    assert [page.context["count"] for page in onward[:-1]] == [1] * 4
    assert onward[-1].getvalue().count(b"title =") == 2  # its own, and its book's


def test_papers_and_people_can_come_and_go_midway(survey, as_curator, reviewer, sana):
    vote(sana, titled("DPO"), "include")
    import_survey(*(paper(f"Late {number}", 2027) for number in range(3)))
    as_curator.post(f"{PAGE}papers/", {"source": "http://testserver/papers/?since=2026"})
    assert texts(as_curator.get(PAGE), "#identified li") == ["The whole catalog 6", "Since: 2026 3"]
    values, tess = form_values(as_curator.get(f"{PAGE}settings/"), "main form"), member("tess")
    as_curator.post(f"{PAGE}settings/", values | {"name": "Renamed", "reviewers": [reviewer.pk, sana.pk, tess.pk]})
    assert sorted(Counter(Vote.objects.filter(decision="").values_list("reviewer")).values()) == [5, 6, 6]
    as_curator.post(f"/people/{sana.pk}/", {"remove": ""})
    assert [each.decision for each in sana.votes.all()] == ["include"]
    assert flow(as_curator)["waiting"] == len(listed(as_curator, "survey=rewards")) == 9


def test_merged_papers_count_as_duplicates_and_keep_their_votes(survey, as_curator, curator, reviewer, sana):
    for user in (reviewer, sana):
        vote(user, titled("Heron"), "include")
        vote(user, titled("Plover"), "exclude")
    with change_set("Merged", curator) as changes:
        merge_papers(changes, titled("Heron"), titled("Plover"))
    boxes = flow(as_curator)
    assert (boxes["duplicates"], boxes["conflict"], Vote.objects.exclude(decision="").count()) == (1, 1, 4)
    assert len(texts(as_curator.get(f"{PAGE}votes/"), ".vote")) == 4
    undo(curator)
    assert (listed(as_curator, "survey=rewards:included"), flow(as_curator)["excluded"]) == (["Heron"], 1)


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ({"source": "/papers/?tpoic=x"}, 'There is no filter "tpoic"'),
        ({"source": "alignment"}, "not the address of a list"),
        ({"name": "rewards!"}, "has or had this name"),
        ({"reviewers": []}, "required"),
    ],
)
def test_a_refused_survey_keeps_what_was_typed(survey, as_curator, reviewer, sana, values, error):
    good = {"name": "New", "criteria": "Long thoughts", "reasons": "No", "lead": sana.pk, "source": "/papers/"}
    page = as_curator.post("/new-survey/", good | {"reviewers": [reviewer.pk, sana.pk]} | values)
    assert error in texts(page, ".errorlist")[0]
    assert form_values(page, "main form")["criteria"] == "Long thoughts"


def test_the_first_survey_says_what_it_takes_and_whom_it_lacks(field, as_curator):
    address = soup(as_curator.get("/papers/?benchmark=chatarena")).find("a", string="Screen")["href"]
    page = as_curator.get(address, follow=True)
    assert texts(page, "h1, #reach, #alone a") == [
        "Begin a survey",
        "4 papers · Benchmark: ChatArena",
        "Invite a colleague",
    ]
    member("ada")
    assert texts(as_curator.get("/new-survey/?source=/papers/?year=soon"), "#reach, #alone") == [""]


def test_a_source_outlasts_the_tag_that_it_names(field, as_curator, curator, reviewer):
    begin_survey(curator, [curator, reviewer], Paper.objects.none())
    as_curator.post(f"{PAGE}papers/", {"source": "/papers/?tag=shortlist"})
    as_curator.post(f"/admin/catalog/tag/{Tag.objects.get(slug='shortlist').pk}/delete/", {"post": "yes"})
    assert texts(as_curator.get(PAGE), "#identified a") == ["tag=shortlist"]

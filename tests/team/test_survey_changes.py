"""Votes that are taken back, and surveys whose people and reasons change."""

from datetime import timedelta

import pytest

from catalog.models import Candidate, ChangeSet, Paper, Survey, Vote
from catalog.services import undoing
from catalog.services.team.exclusion_reasons import evident_rewordings
from tests.pages import form_values, soup, texts
from tests.people import begin_survey, client_of, member, merge, titled, undo, vote
from tests.survey import short
from tests.team.test_screening import PAGE, SCREEN, flow

pytestmark = pytest.mark.any_database

VOTES, SETTINGS = f"{PAGE}votes/", f"{PAGE}settings/"


@pytest.fixture
def survey(field, curator, reviewer, sana):
    return begin_survey(curator, [reviewer, sana], Paper.objects.order_by("pk"))


@pytest.fixture
def stopped_clock(monkeypatch):
    """However slow the machine, no time passes after the last action until a test says so."""
    passed = [timedelta(milliseconds=150)]

    class Clock:
        @staticmethod
        def now():
            return ChangeSet.objects.first().created_at + passed[0]

    monkeypatch.setattr("catalog.web.team.double_clicks.timezone", Clock)
    return passed


def click(client, address, selector, **extra):
    """The first such button of a freshly drawn page."""
    button = soup(client.get(address)).select_one(selector)
    form = button.find_parent("form")
    values = {field["name"]: field.get("value", "") for field in form.select("input")}
    sent = values | {button["name"]: button.get("value", "")} | extra
    return client.post(address.partition("?")[0] + form["action"], sent, follow=True)


def take_back(client):
    return click(client, SCREEN, "[name=undo]", by_key="yes")


def both(reviewers, title, *decisions, reason="Off topic"):
    for user, decision in zip(reviewers, decisions, strict=True):
        vote(user, titled(title), decision, reason)


def save(client, **values):
    stored = form_values(client.get(SETTINGS), "main form")
    stored["reviewers"] = [box["value"] for box in soup(client.get(SETTINGS)).select("[name=reviewers][checked]")]
    return client.post(SETTINGS, stored | values, follow=True)


def reasons(client):
    return texts(client.get(PAGE), "#excluded li")


def test_a_second_click_neither_votes_nor_takes_back(survey, as_reviewer, reviewer, stopped_clock):
    cast = reviewer.votes.exclude(decision="")
    click(as_reviewer, SCREEN, "[value=include]")
    assert "double click" in click(as_reviewer, SCREEN, "[value=include]").text
    assert cast.count() == 1
    click(as_reviewer, SCREEN, "[value=include]", by_key="yes")
    stopped_clock[0] = timedelta(milliseconds=600)
    click(as_reviewer, SCREEN, "[value=include]")
    click(as_reviewer, SCREEN, "[name=undo]")
    stopped_clock[0] = timedelta(milliseconds=150)
    assert "double click" in click(as_reviewer, SCREEN, "[name=undo]").text
    assert cast.count() == 2


def test_a_second_click_settles_nothing(survey, as_curator, reviewer, sana, stopped_clock):
    for title in ("DPO", "Wren"):
        both((reviewer, sana), title, "include", "exclude")
    for _ in range(2):
        click(as_curator, VOTES, "[value=include]")
    assert (flow(as_curator)["included"], flow(as_curator)["conflict"]) == (1, 1)


def test_a_vote_is_corrected_in_sight_of_the_team(survey, as_reviewer, as_curator, reviewer, sana):
    both((sana, reviewer), "DPO", "include", "include")
    both((sana, reviewer), "Wren", "exclude", "include")
    page = as_reviewer.get(SCREEN)
    assert texts(page, "#last-vote")[0].startswith("Your last vote: include on “Wren")
    for _ in range(2):  # the same button twice takes back one vote
        shown = as_reviewer.post(SCREEN, {"undo": soup(page).select_one("[name=undo]")["value"]}, follow=True)
        assert short(texts(shown, "h1")) == ["Wren"]
    assert [flow(as_curator)[box] for box in ("included", "conflict", "waiting")] == [1, 0, 5]
    as_reviewer.post(SCREEN, {"paper": titled("Wren").pk, "reason": "No results"})
    assert (reasons(as_curator), texts(as_curator.get(PAGE), "#agreement td")) == (
        ["Off topic 1"],
        ["2", "100%", "1.00"],
    )
    assert "1 vote that was taken back" in texts(as_curator.get(PAGE), "#revised")[0]
    assert texts(as_curator.get(f"{VOTES}?outcome=excluded"), ".revised") == [
        "(changed from include after both had voted)"
    ]
    assert texts(client_of(sana).get("/activity/?who=ravi"), ".event > p > a")[:2] == [
        "Voted “exclude” in place of “include” in “Rewards”, after both had voted",
        "Took back the vote “include” in “Rewards”, after both had voted",
    ]


def test_a_blind_vote_is_taken_back_unseen(survey, as_reviewer, reviewer, sana):
    seen = ChangeSet.seen_by(sana).count()
    vote(reviewer, titled("Wren"), "include")
    take_back(as_reviewer)
    assert (ChangeSet.seen_by(sana).count(), set(reviewer.votes.values_list("decision", "blind_decision"))) == (
        seen,
        {("", "")},
    )


def test_neither_the_leads_decision_nor_anothers_vote_is_taken_back(survey, as_reviewer, as_curator, reviewer, sana):
    both((sana, reviewer), "Wren", "exclude", "include")
    wren = titled("Wren").candidacies.get()
    as_reviewer.post(SCREEN, {"undo": wren.votes.get(reviewer=sana).pk})
    as_curator.post(VOTES, {"candidate": wren.pk, "decision": "include"})
    assert "cleo has settled that paper" in take_back(as_reviewer).text
    assert (
        "cleo has settled" in as_reviewer.post(SCREEN, {"undo": wren.votes.get(reviewer=reviewer).pk}, follow=True).text
    )
    assert (flow(as_curator)["included"], wren.votes.filter(decision="").count()) == (1, 0)


def test_voting_again_does_not_end_the_conflict_of_a_merge(survey, as_reviewer, reviewer, sana):
    both((sana, reviewer), "Plover", "exclude", "exclude")
    both((sana, reviewer), "Heron", "include", "include")
    merge(titled("Heron"), titled("Plover"))
    take_back(as_reviewer)
    as_reviewer.post(SCREEN, {"paper": titled("Heron").pk, "decision": "include"})
    assert flow(as_reviewer)["conflict"] == 1


@pytest.mark.parametrize("change", [{"remove": ""}, {"role": "reader"}])
def test_curators_stand_in_for_a_lead_who_is_gone(field, as_curator, as_reviewer, reviewer, sana, change):
    lead, other = member("lena"), client_of(member("omar", "curator"))
    begin_survey(lead, [reviewer, sana], Paper.objects.all())
    both((reviewer, sana), "Wren", "include", "exclude")
    assert "lena led “Rewards”" in as_curator.post(f"/people/{lead.pk}/", change, follow=True).text
    assert texts(other.get("/team/"), ".wide a")[:2] == [
        "Settle 1 conflict in Rewards",
        "Choose a new lead for Rewards",
    ]
    assert all(texts(other.get(page), "#no-lead") for page in (PAGE, VOTES, SETTINGS))
    assert as_reviewer.post(VOTES, {"candidate": 1, "decision": "include"}).status_code == 403
    click(other, VOTES, "[value=include]")
    assert Candidate.objects.get(outcome="included").settled_by.username == "omar"
    assert (
        texts(save(other, lead=sana.pk), "#no-lead") == texts(other.get(VOTES + "?outcome=included"), ".row form") == []
    )


@pytest.mark.parametrize(
    ("after", "evident"),
    [
        (["Out of scope", "No results", "Too old"], {"Off topic": "Out of scope"}),
        (["Too old", "No results", "Off topic"], {}),
        (["Too old", "No results", "Off-Topic"], {"Off topic": "Off-Topic"}),
        (["Off the topic", "No new results", "Short"], {"Off topic": "Off the topic", "No results": "No new results"}),
        (["No results", "Too old", "Short"], {}),
        (["Short", "Too old"], {}),
    ],
)
def test_which_rewordings_are_evident(after, evident):
    assert evident_rewordings(["Off topic", "No results", "Too old"], after) == evident


def test_a_reworded_reason_takes_its_votes_along_and_back(survey, as_curator, curator, reviewer, sana):
    both((reviewer, sana), "DPO", "exclude", "exclude")
    for title in ("Wren", "Swift"):
        vote(reviewer, titled(title), "exclude")
    told = save(as_curator, reasons="Out of scope\nNo results")
    assert "“Off topic” now counts as “Out of scope”. Undo" in texts(told, ".toasts")[0]
    action = ChangeSet.objects.first()
    assert undoing.preview(action).reverted == 1  # the hidden votes are not counted
    assert "Wren" not in as_curator.get(action.get_absolute_url()).text
    vote(sana, titled("Wren"), "exclude", "Out of scope")
    assert reasons(as_curator) == ["Out of scope 2"]
    undo(curator, action)
    assert reasons(as_curator) == ["Off topic 2"]
    assert set(Vote.objects.values_list("reason", flat=True)) == {"Off topic", ""}


def test_a_reason_that_goes_is_asked_about(survey, as_curator, curator, reviewer, sana):
    both((reviewer, sana), "DPO", "exclude", "exclude")
    both((reviewer, sana), "Wren", "exclude", "exclude", reason="No results")
    asked = save(as_curator, reasons="No results")
    (question,) = soup(asked).select("#former-reasons select")
    assert (asked.status_code, len(Survey.objects.get().reasons)) == (400, 2)
    save(as_curator, reasons="No results", **{question["name"]: "No results"})
    assert reasons(as_curator) == ["No results 2"]
    undo(curator)
    save(as_curator, reasons="No results", **{question["name"]: "-"})
    save(as_curator, criteria="Other")
    assert sorted(reasons(as_curator)) == ["No results 1", "Off topic 1"]
    assert texts(as_curator.get(SETTINGS), "#former-reasons label") == [
        "Votes for “Off topic”, which is no longer on the list"
    ]
    save(as_curator, **{question["name"]: "No results"})  # a count that was split earlier
    assert reasons(as_curator) == ["No results 2"]


def test_the_question_does_not_tell_a_hidden_vote(survey, as_curator, reviewer):
    vote(reviewer, titled("Wren"), "exclude", "No results")
    assert [save(as_curator, reasons=kept).status_code for kept in ("Off topic", "No results")] == [400, 400]


def test_one_person_runs_a_survey_until_another_joins(field, as_curator, curator):
    values = form_values(as_curator.get("/new-survey/?source=/papers/"), "main form")
    as_curator.post("/new-survey/", values | {"name": "Rewards", "criteria": "Any"})
    for title, decision in {"DPO": "include", "Swift": "unsure", "Wren": "include"}.items():
        vote(curator, titled(title), decision)
    assert short(texts(take_back(as_curator), "h1")) == ["Wren"]
    vote(curator, titled("Wren"), "exclude")
    assert texts(as_curator.get(PAGE), "#screened, #conflict, #progress .number, #agreement p") == [
        *("3 screened by one", "1 unsure", "3 of 6"),
        "With one reviewer there is no agreement to measure.",
    ]
    as_curator.post(VOTES, {"candidate": titled("Swift").candidacies.get().pk, "decision": "include"})
    ada = member("ada")
    save(as_curator, reviewers=[curator.pk, ada.pk])
    both((curator, ada), "Heron", "include", "include")
    assert (ada.votes.count(), flow(as_curator)["included"], Vote.objects.exclude(blind_decision="").count()) == (
        3,
        3,
        0,
    )
    assert texts(as_curator.get(PAGE), "#screened, #agreement td")[:2] == [
        "4 screened, 3 of them by one and the rest by two",
        "1",
    ]


def test_a_team_shrinks_to_one_when_its_lead_says_so(survey, as_curator, reviewer, sana):
    vote(reviewer, titled("DPO"), "include")
    vote(sana, titled("Wren"), "include")
    assert "Papers wait for sana" in as_curator.post(f"/people/{sana.pk}/", {"remove": ""}, follow=True).text
    assert (flow(as_curator)["waiting"], texts(as_curator.get("/team/"), ".wide a")[0]) == (
        6,
        "Choose who reviews Rewards",
    )
    assert "One vote now decides 1 paper" in save(as_curator).text
    for each in reviewer.votes.filter(decision=""):
        vote(reviewer, each.candidate.paper, "exclude")
    assert [flow(as_curator)[box] for box in ("included", "excluded", "conflict", "waiting")] == [1, 4, 1, 0]


def test_a_vote_that_was_seen_stays_marked_when_the_other_is_taken_back_first(field, curator, reviewer, sana):
    wren = titled("Wren")
    begin_survey(curator, [reviewer, sana], [wren], "Seen")
    for user, decision in ((reviewer, "include"), (sana, "exclude")):
        vote(user, wren, decision)
    for user in (reviewer, sana):
        client_of(user).post("/surveys/seen/screen/", {"undo": user.votes.get().pk})
    assert sana.votes.get().blind_decision == "exclude"
    assert "Took back the vote “exclude”" in client_of(curator).get("/activity/").text

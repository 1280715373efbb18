import pytest

from catalog.models import Annotation, Claim, DoubtfulPair, Paper, Status, Tag
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from catalog.services.taxonomy import tagging
from tests.pages import soup
from tests.papers import LANTERN, MOSSGATE, exported, import_records

TWIN = {
    "title": "Judging Long Answers by the Paragraph",
    "abstract": LANTERN["abstract"],
    "doi": "10.5555/twin",
    "venue": "ICML",
    "year": 2025,
    "decision": "reject",
    "keywords": ["judges"],
}


@pytest.fixture
def twin(lantern):
    import_records(TWIN)
    return Paper.objects.get(title=TWIN["title"])


def merge(kept, absorbed):
    with change_set("Merged") as changes:
        merge_papers(changes, kept, absorbed)
    (paper,) = exported()
    return paper


def test_everything_from_both_is_kept(lantern, twin, reviewer):
    with change_set("Curated", reviewer) as changes:
        decide(changes, [twin.claims.get(kind="finding"), lantern.method_links.get()], Status.CONFIRMED)
        decide(changes, [twin.topic_links.first()], Status.REJECTED)
        for paper, tag in ((lantern, "ours"), (twin, "ours"), (twin, "theirs")):
            tagging.add_tag(changes, [paper.pk], tagging.name_called(changes, Tag, tag))
        for paper in (lantern, twin):
            editing.save(changes, Annotation(paper=paper, claim=paper.claims.get(kind="finding"), body="Which judge?"))
    paper = merge(lantern, twin)
    assert (paper["id"], paper["title"], paper["venue"]) == (lantern.public_id, LANTERN["title"], "ICLR")
    assert [(at["venue"], at["decision"]) for at in paper["appearances"]] == [("ICLR", None), ("ICML", "rejected")]
    assert (paper["identifiers"]["doi"], paper["keywords"], paper["tags"]) == (
        TWIN["doi"],
        ["judges"],
        ["ours", "theirs"],
    )
    assert [claim["status"] for claim in paper["claims"]] == ["suggested", "confirmed"]
    assert [note["claim"] for note in paper["annotations"]] == [paper["claims"][1]["id"]] * 2
    assert (len(paper["rejected"]["topics"]), paper["methods"][0]["status"]) == (1, "confirmed")
    assert not DoubtfulPair.objects.exists()


def test_opposite_decisions_on_one_claim_are_both_kept(lantern, twin, finding):
    with change_set("Curated") as changes:
        decide(changes, [finding], Status.CONFIRMED)
        decide(changes, [twin.claims.get(kind="finding")], Status.REJECTED)
    merge(lantern, twin)
    assert sorted(Claim.objects.filter(kind="finding").values_list("status", flat=True)) == ["confirmed", "rejected"]


def test_what_a_person_typed_wins(lantern, twin):
    with change_set("Edited") as changes:
        twin.title = "Our Title"
        editing.save(changes, twin)
    assert merge(lantern, twin)["title"] == "Our Title"


def test_the_claims_of_another_abstract_stay_with_their_text(lantern, mossgate):
    quotes = set(Claim.objects.values_list("quote", flat=True))
    paper = merge(lantern, mossgate)
    assert {claim["quote"] for claim in paper["claims"]} == quotes
    assert [text["text"] for text in paper["earlier_texts"]] == [MOSSGATE["abstract"]]


def test_old_addresses_lead_to_the_survivor(lantern, twin, finding, as_reviewer):
    old_claim = twin.claims.get(kind="finding").get_absolute_url()
    merge(lantern, twin)
    reply = as_reviewer.get(f"{twin.get_absolute_url()}?claim=1", follow=True)
    assert reply.redirect_chain == [(f"{lantern.get_absolute_url()}?claim=1", 301)]
    assert f"Also titled “{TWIN['title']}”" in soup(reply).get_text()
    assert as_reviewer.get(old_claim).headers["Location"] == finding.get_absolute_url()
    assert as_reviewer.post(f"{twin.get_absolute_url()}annotations/").status_code == 308
    assert as_reviewer.get("/papers/unknown/").status_code == 404


def test_addresses_survive_a_second_merge(lantern, twin, mossgate, client):
    with change_set("Merged") as changes:
        merge_papers(changes, lantern, twin)
    merge(mossgate, lantern)
    assert client.get(twin.get_absolute_url()).headers["Location"] == mossgate.get_absolute_url()


def test_later_imports_respect_the_merge(lantern, twin):
    before = exported()
    merge(lantern, twin)
    import_records(TWIN, {"title": TWIN["title"], "abstract": TWIN["abstract"]}, *before)
    assert [(paper["id"], paper["title"]) for paper in exported()] == [(lantern.public_id, LANTERN["title"])]

import re

import pytest
from django.contrib import admin
from django.test import Client

from catalog.models import Annotation, ChangeSet, Claim, ClaimLink, DoubtfulPair, Paper
from catalog.services import editing
from catalog.services.history import change_set
from tests.pages import form_values, soup, texts
from tests.papers import command, exported, import_records
from tests.people import annotate, client_of, titled, undo
from tests.survey import short

SECRET = "quokka"


def edit(client, note, **values):
    address = f"/annotations/{note.pk}/"
    return client.post(address, form_values(client.get(address), "main form") | values)


class TestPrivacy:
    @staticmethod
    def pages(paper):
        claim = paper.claims.get()
        filters = (
            *(
                f"note={SECRET}",
                f"q={SECRET}",
                "annotation=any",
                "not_annotation=any",
                "annotation=weakness",
                "rating=2",
            ),
            *("annotation_state=private", "annotation_state=open", "annotated_by=ravi", "not_annotated_by=ravi", ""),
        )
        lists = ("papers", "claims", "annotations", "overview", "compare", "grid", "benchmarks", "similar")
        yield from (f"/{page}/?{query}" for page in lists for query in filters[: None if page[0] in "pa" else 3])
        yield from ("/", "/team/", "/activity/", "/activity/?who=ravi", f"/activity/?paper={paper.public_id}")
        yield from (paper.get_absolute_url(), claim.get_absolute_url(), f"/compare/?paper={paper.public_id}")
        yield from (f"/api/v1/{page}/?{query}" for page in ("papers", "annotations") for query in filters)
        yield from ("/admin/", "/admin/catalog/annotation/", f"/admin/catalog/annotation/?q={SECRET}")
        yield from (f"/admin/catalog/paper/{paper.pk}/{page}/" for page in ("change", "delete"))
        yield f"/admin/catalog/claim/{claim.pk}/delete/"
        yield f"/admin/catalog/doubtfulpair/{DoubtfulPair.objects.get().pk}/change/"

    def seen_by_others(self, curator, paper):
        clients = {"curator": client_of(curator), "stranger": Client()}
        pages = {(who, page): client.get(page).text for who, client in clients.items() for page in self.pages(paper)}
        return {
            (*where, re.sub(r"\w{64}", "a token", line)) for where, page in pages.items() for line in page.split("\n")
        }

    @pytest.mark.any_database
    def test_nothing_that_others_see_changes_with_a_private_note(
        self, field, curator, as_curator, as_reviewer, monkeypatch
    ):
        monkeypatch.setattr("django.contrib.humanize.templatetags.humanize.NaturalTimeFormatter.string_for", str)
        paper = titled("DPO")
        DoubtfulPair.objects.create(first=paper, second=titled("Wren"), reason="named")
        before = self.seen_by_others(curator, paper), exported()
        values = {"body": SECRET, "kind": "weakness", "rating": 2, "is_private": "on", "quote": "pairs of answers"}
        as_reviewer.post(f"{paper.get_absolute_url()}annotations/", values | {"claim": paper.claims.get().public_id})
        note = paper.annotations.get()
        as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": f"More {SECRET}"})
        edit(as_reviewer, note, body=f"A {SECRET}")
        assert self.seen_by_others(curator, paper) == before[0]
        assert exported() == before[1]
        for address in (f"/annotations/{note.pk}/", ChangeSet.objects.first().get_absolute_url()):
            assert as_curator.get(address).status_code == 404
        for action in ("", "replies/", "resolved/"):
            assert as_curator.post(f"/annotations/{note.pk}/{action}", {"body": "Hm"}).status_code == 404
        assert SECRET not in as_curator.get(f"/admin/catalog/annotation/{note.pk}/change/", follow=True).text
        assert short(texts(as_reviewer.get(f"/papers/?note={SECRET}&annotation_state=private"), ".row h2")) == ["DPO"]
        assert SECRET in texts(as_reviewer.get(paper.get_absolute_url()), ".history")[0]

    def test_a_note_that_turns_private_leaves_the_history(self, field, as_curator, as_reviewer, reviewer, curator):
        paper = titled("DPO")
        note = annotate(reviewer, paper, SECRET)
        address = f"/admin/catalog/annotation/{note.pk}/change/"
        assert (
            "Only its author" in as_curator.post(address, form_values(as_curator.get(address)) | {"body": "Mine"}).text
        )
        edit(as_reviewer, note, is_private="on")
        as_curator.post(f"/admin/catalog/paper/{paper.pk}/delete/", {"post": "yes"})
        undo(curator)
        assert Annotation.objects.get(pk=note.pk).is_private
        for page in (
            "/admin/",
            "/activity/",
            paper.get_absolute_url(),
            *(each.get_absolute_url() for each in ChangeSet.objects.all()),
        ):
            assert SECRET not in as_curator.get(page).text, page
        assert not admin.models.LogEntry.objects.exists()

    def test_sharing_a_note_does_not_share_its_drafts(self, field, as_curator, as_reviewer, reviewer):
        note = annotate(reviewer, titled("DPO"), SECRET, is_private=True)
        edit(as_reviewer, note, body="Fit to print", is_private="")
        page = as_curator.get(note.paper.get_absolute_url()).text
        assert ("Fit to print" in page, SECRET in page) == (True, False)

    @pytest.mark.parametrize("is_answered", [False, True])
    def test_undoing_the_sharing(self, field, as_curator, as_reviewer, reviewer, is_answered):
        note = annotate(reviewer, titled("DPO"), is_private=True)
        edit(as_reviewer, note, is_private="")
        sharing = ChangeSet.objects.first()
        edit(as_reviewer, note, body=SECRET)
        if is_answered:
            as_curator.post(f"/annotations/{note.pk}/replies/", {"body": "Agreed"})
        assert bool(undo(reviewer, sharing).kept) == is_answered
        assert (SECRET in as_curator.get(note.paper.get_absolute_url()).text) == is_answered

    def test_a_note_with_others_replies_stays_with_the_team(self, field, as_curator, as_reviewer, reviewer):
        note = annotate(reviewer, titled("DPO"))
        as_curator.post(f"/annotations/{note.pk}/replies/", {"body": "Agreed"})
        assert texts(edit(as_reviewer, note, is_private="on"), ".errorlist") == [
            "Others have replied, so it stays with the team."
        ]


class TestThreads:
    @pytest.fixture
    def note(self, field, reviewer, sana):
        note = annotate(reviewer, titled("DPO"), "Which Jüdge?", kind="question", quote="duels", rating=4, confidence=2)
        client_of(sana).post(f"/annotations/{note.pk}/replies/", {"body": "A *strong* one"})
        return note

    def test_replying_and_resolving(self, note, as_curator):
        as_curator.post(f"/annotations/{note.replies.get().pk}/replies/", {"body": "Thanks"})
        page = as_curator.post(f"/annotations/{note.pk}/resolved/", follow=True)
        assert texts(page, ".reply .prose") == ["A strong one", "Thanks"]
        assert texts(page, ".note .badge") == ["Question", "Rating 4/5", "Confidence 2/5", "Resolved by cleo"]

    def test_replies_outlast_their_note(self, note, as_reviewer):
        page = as_reviewer.post(f"/annotations/{note.pk}/", {"delete": ""}, follow=True)
        assert (texts(page, ".note .prose"), texts(page, ".in-note")[0]) == (["A strong one"], "duels")
        late = as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": "Long thoughts"})
        assert texts(late, "textarea") == ["Long thoughts"]

    def test_a_note_that_comes_back_heads_the_later_replies_too(self, note, as_reviewer, reviewer):
        first_reply = note.replies.get()
        as_reviewer.post(f"/annotations/{note.pk}/", {"delete": ""})
        deletion = ChangeSet.objects.first()
        as_reviewer.post(f"/annotations/{first_reply.pk}/replies/", {"body": "Later"})
        undo(reviewer, deletion)
        assert texts(as_reviewer.get(note.paper.get_absolute_url()), ".reply .prose") == ["A strong one", "Later"]

    def test_a_note_for_a_paper_that_was_just_deleted_is_handed_back(self, field, as_reviewer):
        page = as_reviewer.post("/papers/deleted/annotations/", {"body": "Long thoughts", "kind": "note"})
        assert (page.status_code, texts(page, "textarea")) == (404, ["Long thoughts"])

    @pytest.mark.parametrize(
        ("query", "papers", "notes"),
        [
            ("annotation=any", ["DPO", "Heron"], 3),
            ("annotation=question&annotation_state=open&rating=4", ["DPO"], 1),
            ("annotation=question&annotated_by=sana", [], 0),  # both must hold for one note
            ("note=JUDGE", ["DPO", "Heron"], 2),
            ("note=judge+-author:cleo", ["DPO"], 1),
            ("annotation=any&year=2025", ["Heron"], 1),
        ],
    )
    def test_filtering(self, note, client, query, papers, notes):
        assert short(texts(client.get(f"/papers/?{query}&sort=title"), ".row h2")) == papers
        assert len(texts(client.get(f"/annotations/?{query}"), ".note")) == notes

    @pytest.mark.parametrize("page", ["papers", "annotations"])
    def test_each_count_is_what_its_link_finds(self, note, client, page):
        links = soup(client.get(f"/{page}/?note=j")).select(".facet .value a:first-child")
        assert {"Question", "ravi"} <= {link.span.text for link in links}
        for link in links:
            assert len(texts(client.get(link["href"]), "article.row")) == int(link.select_one(".count").text), link

    def test_an_export_reads_back_whole(self, note, as_curator):
        as_curator.post(f"/annotations/{note.pk}/resolved/")
        before = exported()
        Paper.objects.all().delete()
        import_records(*before, extract=False)
        assert (exported(), before[0]["annotations"][1]["reply_to"]) == (before, 0)


@pytest.mark.parametrize(
    ("revised", "marked"),
    [
        ("New opening. The small model is slow. In contrast the large model is quick.", "large [model] is"),
        ("In contrast the large  Model is quick. The small model is slow.", "large [Model] is"),
        ("The small model, we find, lags.", None),
        ("Nothing of the kind.", None),
    ],
)
def test_a_note_follows_its_own_occurrence_of_a_phrase(as_reviewer, reviewer, revised, marked):
    abstract = "The small model is slow. In contrast the large model is quick."
    import_records({"title": "Sizes", "abstract": abstract}, extract=False)
    paper = Paper.objects.get()
    values = {"body": "Hm", "kind": "note", "quote": "model", "near": abstract.rindex("model")}
    as_reviewer.post(f"{paper.get_absolute_url()}annotations/", values)
    with change_set("Revised", reviewer) as changes:
        editing.set_abstract(changes, paper, revised)
    page = as_reviewer.get(paper.get_absolute_url())
    text = re.sub(r'<span class="in-note"[^>]*>(\w+)</span>', r"[\1]", str(soup(page).select_one("#abstract")))
    assert marked in text if marked else "[" not in text
    assert texts(page, ".note blockquote") == ["model" if marked else "model Detached: not in the current text"]


def test_linked_claims_stand_side_by_side_and_outlast_extraction(field, as_reviewer, client):
    heron, plover = titled("Heron").claims.get(), titled("Plover").claims.first()
    address = f"{heron.get_absolute_url()}links/"
    offers = soup(as_reviewer.get(address, {"find": "74%"})).select("section .actions a")
    assert texts(as_reviewer.post(offers[0]["href"], {"relation": "contradicts"}), ".errorlist") == [
        "Give your reason."
    ]
    as_reviewer.post(offers[0]["href"], {"relation": "contradicts", "reason": "Another *judge*"})
    with change_set("Revised") as changes:
        editing.set_abstract(changes, plover.paper, "All new words.")
    command("extract")
    page = client.get(soup(client.get(plover.get_absolute_url())).select_one(".contradicts + a")["href"])
    assert texts(page, ".side-by-side .quote") == [heron.quote, plover.quote]
    assert (ClaimLink.objects.get().author.username, Claim.objects.get(pk=plover.pk).is_from_earlier_text) == (
        "ravi",
        True,
    )

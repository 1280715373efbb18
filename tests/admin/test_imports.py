import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from catalog.models import ChangeSet, DoubtfulPair, Import, Paper, Process, Upload
from tests.admin.imports import begin, press, shown, work
from tests.pages import soup, texts
from tests.papers import LANTERN, MOSSGATE, import_records

pytestmark = pytest.mark.django_db(transaction=True)

FILE = {"papers.jsonl": f"{json.dumps(LANTERN)}\n{{broken\n{json.dumps({'title': '<script>alert(1)</script>'})}"}


def test_upload_preview_confirm(as_curator):
    address = begin(as_curator, FILE, text=MOSSGATE["abstract"], venue="Our seminar")
    assert "3 to create 0 to update 0 unchanged 1 refused" in shown(as_curator, address)
    assert "new <script>alert(1)</script> papers.jsonl, line 3" in shown(as_curator, address)
    assert (Paper.objects.count(), ChangeSet.objects.count()) == (0, 0)

    press(as_curator, address, "confirm")
    page = shown(as_curator, address)
    assert page.startswith("Finished")
    assert "3 created 0 updated 0 unchanged 1 refused" in page
    assert "Not valid JSON" in page
    assert "papers.jsonl, line 2" in page
    assert [(str(p.venue), p.claims.count()) for p in Paper.objects.order_by("pk")] == [
        ("Our seminar", n) for n in (2, 0, 3)
    ]
    assert (ChangeSet.objects.get().actor_name, Upload.objects.count()) == ("cleo", 0)

    as_curator.post(address, {"confirm": "yes"})  # the Back button, or a double click
    assert Import.objects.get().state == "finished"


def test_a_column_map_is_given_after_the_preview_asks_for_it(as_curator):
    address = begin(as_curator, {"sheet.csv": "Werk,Wann\nTiny Gates,2020\nWide Gates,2021"})
    assert "its first row has: Werk, Wann" in shown(as_curator, address)
    assert not soup(as_curator.get(address)).select("[name=confirm]")
    press(as_curator, address, "preview", columns="Werk=title, Wann=year")
    press(as_curator, address, "confirm")
    assert sorted(Paper.objects.values_list("title", "year")) == [("Tiny Gates", 2020), ("Wide Gates", 2021)]


def test_a_discarded_preview_leaves_nothing(as_curator):
    press(as_curator, begin(as_curator, FILE), "discard")
    assert (Import.objects.count(), Upload.objects.count(), Paper.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({}, "Choose a file, or paste something."),
        ({"text": "Some words", "columns": "Werk"}, "is not HEADER=FIELD"),
        ({"text": "https://lab.example/paper"}, "is neither an arXiv link nor a DOI"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(as_curator, fields, error):
    page = soup(as_curator.post("/admin/catalog/import/add/", fields))
    assert error in page.get_text()
    assert page.select_one("textarea").text.strip() == fields.get("text", "")


@pytest.mark.parametrize(("attempts", "state", "papers"), [(1, "finished", 2), (3, "failed", 0)])
def test_what_a_dead_worker_left_is_taken_up_but_not_for_ever(as_curator, attempts, state, papers):
    begin(as_curator, FILE)
    Import.objects.update(state="reading", is_confirmed=True, created=0, attempts=attempts, holder="other")
    Process.objects.create(name="other", kind="worker", heard_at=timezone.now())
    work()
    assert Import.objects.get().state == "reading"
    Process.objects.update(heard_at=timezone.now() - timedelta(seconds=31))
    work()
    assert (Import.objects.get().state, Paper.objects.count()) == (state, papers)


def test_an_import_that_was_taken_up_again_counts_all_that_it_did(as_curator, monkeypatch):
    address = begin(as_curator, FILE)
    with monkeypatch.context() as patch:
        patch.setattr("catalog.services.importing.pipeline.extract_with_help", lambda *_: 1 / 0)
        press(as_curator, address, "confirm")
    assert "It stopped on an error (ZeroDivisionError)" in shown(as_curator, address)
    press(as_curator, address, "again")
    assert "2 created 0 updated 0 unchanged 1 refused" in shown(as_curator, address)
    assert not Paper.objects.filter(awaits_extraction=True).exists()


def test_who_may_only_look_cannot_import_or_merge(as_curator, as_reviewer, reviewer, lantern):
    import_records({"title": LANTERN["title"]})
    address, pair = begin(as_curator, FILE), f"/admin/catalog/doubtfulpair/{DoubtfulPair.objects.get().pk}/change/"
    reviewer.is_staff = True
    reviewer.save()
    assert [as_reviewer.get(page).status_code for page in (address, pair)] == [403, 403]
    reviewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    assert [as_reviewer.get(page).status_code for page in (address, pair)] == [200, 200]
    posts = (("/admin/catalog/import/add/", {"text": "Words"}), (address, {"confirm": 1}), (pair, {"keep": lantern.pk}))
    assert [as_reviewer.post(*post).status_code for post in posts] == [403, 403, 403]


class TestTheDuplicatesQueue:
    @pytest.fixture
    def pages(self, lantern, mossgate):
        import_records(LANTERN | {"title": "Lantern: Preference Optimization for Short Answers", "url": ""})
        import_records({"title": MOSSGATE["title"]})
        return [f"/admin/catalog/doubtfulpair/{pair.pk}/change/" for pair in DoubtfulPair.objects.all()]

    def test_a_pair_stands_side_by_side_with_its_reason(self, as_curator, pages):
        reply = as_curator.get(pages[0])
        assert "The same abstract under two titles" in soup(reply).get_text()
        assert texts(reply, ".sides del, .sides ins") == ["Long", "Short"]

    def test_settling_one_leads_to_the_next(self, as_curator, pages, lantern):
        assert as_curator.post(pages[0], {"keep": lantern.pk}).url == pages[1]
        listing = as_curator.post(pages[1], {"apart": "yes"}, follow=True)
        assert (Paper.objects.count(), len(listing.context["cl"].result_list)) == (3, 0)
        assert "settled that pair meanwhile" in soup(as_curator.post(pages[0], {"apart": 1}, follow=True)).get_text()

    def test_a_paper_in_the_queue_can_be_deleted(self, as_curator, pages, lantern):
        as_curator.post(f"/admin/catalog/paper/{lantern.pk}/delete/", {"post": "yes"})
        assert (Paper.objects.count(), DoubtfulPair.objects.count()) == (3, 1)

    def test_any_two_papers_can_be_compared(self, as_curator, lantern, mossgate):
        chosen = {"action": "compare", "index": 0, "_selected_action": [lantern.pk, mossgate.pk]}
        reply = as_curator.post("/admin/catalog/paper/", chosen, follow=True)
        assert texts(reply, ".sides h3") == [LANTERN["title"], MOSSGATE["title"]]

import random

import pytest
from django.apps import apps
from django.db import connection

from catalog.models import (
    Annotation,
    Benchmark,
    Cell,
    ChangeSet,
    CitationKey,
    Claim,
    ClaimLink,
    Column,
    DoubtfulPair,
    ImportedRecord,
    Method,
    Paper,
    PaperTag,
    Removal,
    Row,
    Tag,
    Topic,
    Vote,
)
from catalog.services import editing, undoing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from catalog.services.taxonomy import tagging
from catalog.services.taxonomy.name_merging import merge_names
from catalog.services.team.columns import set_cell
from catalog.services.undoing import steps
from tests.pages import texts
from tests.papers import LANTERN, MOSSGATE, command, exported, import_records
from tests.people import annotate, begin_survey, delete, titled, undo, vote
from tests.survey import import_survey

REVISED = LANTERN | {"abstract": LANTERN["abstract"].replace("4.5", "6.1") + " We prove that it converges on GSM8K."}


def everything():
    """All rows, but for the counters and flags that no reader sees."""
    connection.check_constraints()
    state = set()
    for name, model in apps.all_models["catalog"].items():
        if issubclass(model, Row | Removal | ImportedRecord | CitationKey) or model._meta.auto_created:
            unseen = ("version", "awaits_extraction", *["id"] * bool(model._meta.auto_created))
            fields = [field.attname for field in model._meta.fields if field.name not in unseen]
            state |= {f"{name} {row}" for row in model.objects.values(*fields)}
    # What an import read without changing anything belongs to no action, so no undo forgets it.
    return {row for row in state if not (row.startswith("importedrecord") and "'change_set_id': None" in row)}


def tag_all(user, name="ours"):
    with change_set("Tagged", user) as changes:
        tagging.add_tag(changes, Paper.objects.values_list("pk", flat=True), tagging.name_called(changes, Tag, name))
    return changes.change_set


def act_at_random(rng, user, number):
    def some(model, count=1, **conditions):
        rows = list(model.objects.filter(**conditions).order_by("pk"))
        return rng.sample(rows, count) if len(rows) >= count else []

    def edit(rows, **values):
        for row in rows:
            vars(row).update(values)
            editing.save(changes, row)

    papers, names = some(Paper, 2), some(rng.choice([Benchmark, Method, Tag, Topic]), 2, paper_links__isnull=False)
    claims = some(Claim, 2)
    if rng.random() < 0.15 or not papers:
        title = rng.choice([LANTERN["title"], f"Paper {number}"])
        return import_records(rng.choice([MOSSGATE, REVISED | {"year": 2000 + number}, {"title": title}]))
    with change_set(f"Action {number}", user) as changes:
        rng.choice(
            [
                lambda: merge_papers(changes, *papers),
                lambda: len(set(names)) == 2 and merge_names(changes, *names),
                lambda: editing.delete(changes, papers[:1]),
                lambda: editing.delete(changes, some(rng.choice([Benchmark, Method, Tag, Annotation, Column]))),
                lambda: tagging.add_tag(
                    changes, [p.pk for p in papers], tagging.name_called(changes, Tag, f"t{number % 3}")
                ),
                lambda: decide(changes, claims, rng.choice(["confirmed", "rejected"])),
                lambda: decide(changes, papers[0].benchmark_links.all(), rng.choice(["confirmed", "rejected"])),
                lambda: [
                    editing.save(changes, Annotation(paper=c.paper, claim=c, body=f"Note {number}")) for c in claims
                ],
                lambda: (
                    claims
                    and editing.save(
                        changes, ClaimLink(first=claims[0], second=claims[1], relation="supports", reason="Alike")
                    )
                ),
                lambda: edit(names[:1], name=f"Name {number}"),
                lambda: edit(papers[:1], title=f"Title {number}"),
                lambda: [
                    editing.set_abstract(changes, papers[0], f"{REVISED['abstract']} {number}."),
                    editing.finish_editing(changes, papers[0]),
                ],
                lambda: [set_cell(changes, p, c, str(number)) for c in some(Column) for p in papers],
            ]
        )()
    return None


@pytest.fixture
def busy(field, lantern, curator, reviewer, monkeypatch):
    monkeypatch.setattr(steps, "_PAPERS_A_TRANSACTION", 2)
    command("export_catalog", "--format", "bibtex")  # which gives out citation keys
    begin_survey(curator, [curator, reviewer], Paper.objects.all())
    vote(curator, lantern, "include")
    with change_set("Defined a column", curator) as changes:
        editing.save(changes, Column(name="Size"))


@pytest.mark.parametrize("seed", range(4))
def test_undoing_from_the_last_action_back_restores_every_row_and_redoing_does_too(busy, curator, seed):
    rng, states, undos = random.Random(seed), {}, {}
    for number in range(14):
        before, latest = everything(), ChangeSet.objects.first()
        act_at_random(rng, curator, number)
        if (action := ChangeSet.objects.first()) != latest:
            states[action] = before, everything()
    for action, (before, _) in reversed(states.items()):
        report = undo(curator, action)
        assert (report.kept, report.remarks) == (set(), []), action
        assert everything() == before, action
        undos[action] = action.undo
    for action, (_, after) in states.items():
        assert undo(curator, undos[action]).kept == set(), action
        assert everything() == after, action
    assert "ok      Clues" in command("doctor", "--dry-run")


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_any_order_destroys_no_work_of_another_action(busy, curator, seed):
    rng = random.Random(100 + seed)
    for number in range(16):
        act_at_random(rng, curator, number)
    actions = list(ChangeSet.objects.filter(is_final=False))
    for action in rng.sample(actions, len(actions)):
        own = {(change.model, pk) for change in action.changes.filter(action="create") for pk in change.row_ids}

        def work():
            kinds = (
                Annotation.objects,
                ClaimLink.objects,
                Cell.objects,
                PaperTag.objects,
                Vote.objects.exclude(decision=""),
            )
            return {(rows.model._meta.model_name, pk) for rows in kinds for pk in rows.values_list("pk", flat=True)}

        before = work()
        undo(curator, action)
        connection.check_constraints()
        assert before - own <= work(), action
    assert len(exported()) == Paper.objects.count()


class TestAnImport:
    def test_it_goes_whole_and_can_be_imported_again(self, db, curator):
        empty = everything()
        import_records(LANTERN, MOSSGATE)
        assert (undo(curator).removed, everything()) == (2, empty)
        assert str(import_records(LANTERN, MOSSGATE)).startswith("2 created")

    def test_a_paper_that_people_worked_on_stays_whole(self, as_curator, reviewer):
        import_records(LANTERN, MOSSGATE)
        address, lantern = f"{ChangeSet.objects.first().get_absolute_url()}undo/", titled("Lantern")
        annotate(reviewer, lantern)
        before = exported()[0]
        preview = as_curator.get(address)
        assert "Later work depends on it in 1 paper" in preview.text
        assert (texts(preview, ".notice li"), Paper.objects.count()) == ([LANTERN["title"]], 2)
        assert texts(as_curator.post(address), ".notice h2") == ["Undone in part"]
        assert exported() == [before]

    def test_work_that_was_undone_holds_nothing_back(self, lantern, curator):
        imported = ChangeSet.objects.get()
        tag_all(curator)
        assert undoing.preview(imported).kept == {lantern.pk}
        undo(curator)
        assert undo(curator, imported).removed == 1

    def test_a_later_extraction_holds_nothing_back(self, curator):
        import_records(LANTERN, extract=False)
        imported = ChangeSet.objects.get()
        command("extract")
        assert (undo(curator, imported).removed, Claim.objects.count()) == (1, 0)

    def test_a_paper_that_a_later_file_has_too_stays(self, lantern, curator):
        imported = ChangeSet.objects.get()
        import_records({"title": LANTERN["title"], "url": LANTERN["url"]}, MOSSGATE)
        assert undo(curator, imported).kept == {lantern.pk}

    def test_a_new_abstract_is_taken_back_and_can_come_again(self, lantern, curator):
        before = exported()
        import_records(REVISED)
        undo(curator)
        assert exported() == before
        assert str(import_records(REVISED)).startswith("0 created, 1 updated")


def test_a_bulk_decision_leaves_what_someone_decided_since(field, curator, reviewer):
    with change_set("Confirmed all", curator) as changes:
        decide(changes, Claim.objects.filter(status="suggested"), "confirmed")
    with change_set("Rejected", reviewer) as later:
        decide(later, titled("DPO").claims.all(), "rejected")
    assert undo(curator, changes.change_set).kept == {titled("DPO").pk}
    assert [titled(title).claims.get().status for title in ("DPO", "Swift")] == ["rejected", "suggested"]


class TestADeletion:
    def test_a_deleted_name_can_be_extracted_again(self, lantern, curator):
        delete(curator, Benchmark.objects.get())
        undo(curator)
        assert (Removal.objects.count(), lantern.benchmark_links.count()) == (0, 1)

    def test_a_paper_that_was_imported_again_comes_back_as_its_possible_duplicate(self, lantern, curator):
        annotate(curator, lantern, "Worth keeping")
        deletion = delete(curator, lantern)
        import_records(LANTERN)
        report = undo(curator, deletion)
        assert (DoubtfulPair.objects.get().first, Annotation.objects.get().paper) == (lantern, lantern)
        assert report.remarks[0].startswith("Some identifiers could not come back")

    def test_a_paper_comes_back_under_the_name_that_its_own_was_merged_into(self, field, curator):
        deletion = delete(curator, titled("Swift"))
        with change_set("Merged", curator) as changes:
            merge_names(changes, Benchmark.named("ChatArena"), Benchmark.named("Kerbs"))
        undo(curator, deletion)
        assert [link.benchmark.name for link in titled("Swift").benchmark_links.all()] == ["ChatArena"]

    def test_a_tag_joins_the_one_that_was_made_in_its_place(self, field, curator):
        deletion = delete(curator, Tag.named("shortlist"))
        with change_set("Tagged", curator) as changes:
            tagging.add_tag(changes, [titled("DPO").pk], tagging.name_called(changes, Tag, "Shortlist"))
        undo(curator, deletion)
        assert Tag.objects.get().paper_links.count() == 2


def test_a_merge_is_undone_beside_a_later_note_but_not_under_a_later_merge(field, curator):
    merges = []
    for kept, absorbed in (("Heron", "Plover"), ("DPO", "Heron")):
        with change_set("Merged", curator) as changes:
            merge_papers(changes, titled(kept), titled(absorbed))
        merges.append(changes.change_set)
    before = everything()
    assert undo(curator, merges[0]).kept
    assert everything() == before
    note = annotate(curator, titled("DPO"))
    assert not undo(curator, merges[1]).kept
    assert not undo(curator, merges[0]).kept
    assert (titled("Plover").claims.count(), titled("DPO").annotations.get()) == (3, note)


def test_a_reviewer_undoes_only_their_own_work_on_one_paper(field, as_reviewer, curator):
    as_reviewer.post(f"{titled('DPO').get_absolute_url()}tags/", {"names": "mine"})
    own, others = ChangeSet.objects.first(), tag_all(curator)
    assert as_reviewer.post(f"{others.get_absolute_url()}undo/").status_code == 403
    assert as_reviewer.post(f"{own.get_absolute_url()}undo/").status_code == 200
    assert (Tag.named("mine"), Tag.named("ours").paper_links.count()) == (None, 6)


def test_later_notes_follow_their_claim_or_thread_out_of_a_merge(field, curator, as_reviewer, reviewer):
    heron = titled("Heron")
    note, claim = heron.annotations.get(), heron.claims.get()
    with change_set("Merged", curator) as changes:
        merge_papers(changes, titled("DPO"), heron)
    as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": "A reply"})
    annotate(reviewer, titled("DPO"), "On its claim", claim=claim)
    undo(curator, changes.change_set)
    assert [note.body for note in titled("Heron").annotations.all()] == ["Which judge?", "A reply", "On its claim"]


def test_a_claim_with_a_link_left_is_still_safe_from_imports(field, lantern, finding, curator):
    links = []
    for title in ("DPO", "Heron"):
        with change_set("Linked", curator) as changes:
            editing.save(
                changes,
                ClaimLink(first=finding, second=titled(title).claims.get(), relation="supports", reason="Alike"),
            )
        links.append(changes.change_set)
    undo(curator, links[0])
    import_records(REVISED)
    assert ClaimLink.objects.get().first == finding


def test_it_says_that_a_column_in_use_stays(field, curator):
    with change_set("Added a column", curator) as added:
        editing.save(added, column := Column(name="Size"))
    with change_set("Filled in", curator) as changes:
        set_cell(changes, titled("DPO"), column, "7B")
    remarks = ["Later work depends on the column “Size”, so it stays."]
    assert undoing.preview(added.change_set).remarks == undo(curator, added.change_set).remarks == remarks


def test_undoing_a_second_time_leaves_what_came_between(field, curator, reviewer):
    def untag(user):
        with change_set("Untagged", user) as changes:
            tagging.remove_tag(changes, [titled("Heron").pk], Tag.named("shortlist"))
        return changes.change_set

    first = untag(curator)
    undo(curator)
    untag(reviewer)
    assert (undo(curator, first).kept, PaperTag.objects.count()) == ({titled("Heron").pk}, 0)


def test_a_search_that_was_saved_under_a_new_name_outlasts_its_undo(field, curator, as_reviewer):
    with change_set("Renamed", curator) as changes:
        tag = Tag.named("shortlist")
        tag.name = "best"
        editing.save(changes, tag)
    as_reviewer.post("/searches/", {"name": "Ours", "address": "/papers/?tag=best"})
    undo(curator, changes.change_set)
    assert Tag.named("best").name == "shortlist"


@pytest.mark.parametrize("action", ["import", "deletion"])
def test_a_large_undo_that_is_cut_short_is_finished_by_undoing_again(curator, monkeypatch, action):
    monkeypatch.setattr(steps, "_PAPERS_A_TRANSACTION", 1)
    before = everything()
    import_survey()
    if action == "deletion":
        with change_set("Linked", curator) as changes:
            editing.save(
                changes,
                ClaimLink(
                    first=Claim.objects.first(),
                    second=titled("Stork").claims.get(),
                    relation="supports",
                    reason="Alike",
                ),
            )
        before = everything()
        delete(curator, *Paper.objects.all())
    latest, answers = ChangeSet.objects.first(), [set()] * 3
    with monkeypatch.context() as broken:
        broken.setattr("catalog.services.undoing.run.papers_to_keep", lambda *_: answers.pop())
        with pytest.raises(IndexError):
            undo(curator, latest)
    assert Paper.objects.count() == 3
    undo(curator, latest)
    assert everything() == before

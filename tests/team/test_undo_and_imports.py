"""What imports remember through undos, and undos that stop before their end."""

import json

import pytest

from catalog.models import ChangeSet, Import, ImportedRecord, Paper
from catalog.services import undoing
from catalog.services.importing import jobs
from catalog.services.undoing import reverting, steps
from tests.admin.imports import shown
from tests.pages import soup, texts
from tests.papers import LANTERN, MOSSGATE, conference, import_records, import_text
from tests.people import annotate, client_of, delete, member, merge, titled, undo
from tests.team.test_undo import everything

FINAL = LANTERN | {"title": "Lantern: Camera Ready", "abstract": LANTERN["abstract"].replace("4.5", "7.0")}
BARE = {"title": "A Reading List Paper About Otters", "year": 2020}


def undo_and_redo(user, action=None):
    undo(user, action)
    undo(user)


HISTORIES = {
    "deleted": lambda user: undo(user, delete(user, *Paper.objects.all())),
    "deleted twice": lambda user: (undo(user, delete(user, *Paper.objects.all())), undo_and_redo(user)),
    "last import redone": undo_and_redo,
    "all imports redone": lambda user: [
        undo(user, action) for _ in range(2) for action in list(ChangeSet.objects.all()[:2])
    ],
    "merge undone": lambda user: (merge(titled("Moss"), titled("Lantern")), undo(user)),
    "merged and deleted": lambda user: (
        merge(titled("Moss"), titled("Lantern")),
        undo(user, delete(user, titled("Moss"))),
        undo(user, ChangeSet.objects.get(summary="Merged two papers")),
    ),
}


@pytest.mark.parametrize("history", HISTORIES)
def test_an_old_file_neither_overwrites_nor_copies(curator, history):
    import_records(LANTERN, MOSSGATE, BARE)
    import_records(FINAL)
    before = everything()
    HISTORIES[history](curator)
    assert str(import_records(LANTERN, MOSSGATE, BARE, FINAL)) == "0 created, 0 updated, 4 unchanged, 0 refused"
    assert everything() == before


def test_a_record_that_was_read_between_undo_and_redo_follows_the_merge(curator, lantern, mossgate):
    merge(mossgate, lantern)
    undo(curator)
    import_records({"title": LANTERN["title"], "url": LANTERN["url"]})
    undo(curator)
    assert list(ImportedRecord.objects.values_list("paper", flat=True)) == [mossgate.pk] * 3


def test_an_import_that_merged_its_own_papers_goes_whole(curator):
    doi, arxiv = {"doi": "10.5555/gate.1"}, {"arxiv": "2403.99902"}
    empty = everything()
    import_records(*({"title": "Tiny Gates", "identifiers": each} for each in (doi, arxiv, doi | arxiv)))
    imported = everything()
    report = undo(curator)
    assert (report.removed, report.revived, everything()) == (1, 0, empty)
    undo(curator)
    assert everything() == imported


def test_a_deleted_paper_comes_back_whole_after_the_rest_of_its_import_was_undone(curator):
    import_records(LANTERN, MOSSGATE)
    imported, deletion = ChangeSet.objects.get(), delete(curator, titled("Lantern"))
    assert undo(curator, imported).kept == set()
    assert undo(curator, deletion).remarks == []
    assert (str(titled("Lantern").venue), titled("Lantern").benchmark_links.count()) == ("ICLR", 1)


class TestAnUndoThatIsCutShort:
    @pytest.fixture
    def cut_short(self, curator, monkeypatch):
        monkeypatch.setattr(steps, "_PAPERS_A_TRANSACTION", 1)

        def undo_some(action, papers=3):
            turns = [reverting.repair] * papers
            with monkeypatch.context() as broken:
                broken.setattr(reverting, "repair", lambda *arguments: turns.pop()(*arguments))
                with pytest.raises(IndexError):
                    undo(curator, action)

        return undo_some

    @pytest.fixture
    def imported(self, db):
        """Without titles, so that extraction changes each paper, as it does some in every large import."""
        records = [json.loads(line) | {"title": ""} for line in conference(7).splitlines()]
        import_records(*records)
        return ChangeSet.objects.get()

    def test_it_says_so_everywhere_and_is_finished_with_true_counts(self, imported, cut_short, as_curator, reviewer):
        as_noor = client_of(member("noor", "curator"))
        annotate(reviewer, noted := Paper.objects.last())
        before, address = everything(), imported.get_absolute_url()
        cut_short(imported)
        pages = ["/activity/", address, imported.undo.get_absolute_url(), f"{address}undo/"]
        for page in (*pages, imported.import_run.get_absolute_url(), "/admin/catalog/import/"):
            text = soup(as_curator.get(page)).get_text()
            assert ("cut short" in text, "Undone" in text) == (True, False), page
        assert "Finish the undo" in shown(as_curator, imported.import_run.get_absolute_url())
        preview = undoing.preview(imported)
        assert (preview.removed, preview.reverted, preview.kept) == (3, 0, {noted.pk})

        done = as_noor.post(f"{address}undo/")
        assert done.context["report"] == preview
        assert texts(as_curator.get("/activity/"), ".badge") == ["In part", "Undone in part"]
        assert "Finished by noor" in as_curator.get(imported.undo.get_absolute_url()).text
        assert undo(reviewer, imported.undone_by.get()).revived == 6
        assert (everything(), imported.undone) == (before, None)

    def test_it_can_be_taken_back_instead(self, imported, cut_short, curator):
        before = everything()
        cut_short(imported)
        assert undo(curator).revived == 3
        assert (everything(), imported.undone) == (before, None)

    def test_papers_that_are_back_are_not_counted_again(self, imported, cut_short, curator):
        before = everything()
        cut_short(deletion := delete(curator, *Paper.objects.all()))
        assert undoing.preview(deletion).revived == undo(curator, deletion).revived == 4
        assert (everything(), deletion.undone) == (before, "whole")

    def test_a_redo_that_is_cut_short_leaves_the_action_undone_in_part(self, imported, cut_short, curator):
        undo(curator)
        cut_short(imported.undo)
        assert (imported.undone, imported.undo.undone) == ("part", "unfinished")

    def test_its_import_is_not_tried_again_halfway(self, imported, cut_short):
        Import.objects.update(state="failed", options={"extract": True})
        cut_short(imported)
        jobs.try_again(Import.objects.get())
        assert Import.objects.values_list("state", "change_set").get() == ("failed", imported.pk)


def test_what_one_undo_left_and_another_removed_can_be_redone_in_any_order(curator):
    import_text(conference(2), "gates.jsonl")
    imported, before = ChangeSet.objects.get(), everything()
    annotate(curator, titled("Gate 1"))
    note = ChangeSet.objects.first()
    undo(curator, imported)
    undo(curator, note)
    assert (undo(curator, imported).removed, imported.undone) == (1, "whole")
    second, first = imported.undone_by.all()
    assert (undo(curator, first).remarks, imported.undone) == ([], "part")
    undo(curator, second)
    assert (everything(), imported.undone) == (before, None)

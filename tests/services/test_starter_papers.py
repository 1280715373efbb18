import csv

import pytest

from catalog.models import Annotation, Claim, Paper, Status
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.text.sentences import sentence_spans
from tests.papers import MOSSGATE, command, exported

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def test_each_has_a_short_summary_with_claims_and_topics():
    assert command("import_seeds") == "38 created, 0 updated, 0 unchanged, 0 refused\n"
    for paper in exported():
        assert (paper["abstract"], paper["title_is_provisional"]) == (None, False)
        assert len(sentence_spans(paper["summary"])) in (3, 4), paper["title"]
        assert paper["claims"], paper["title"]
        assert paper["topics"], paper["title"]


def test_a_file_in_the_data_folders_seeds_is_imported_with_them(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "seeds").mkdir()
    (tmp_path / "seeds" / "mine.txt").write_text(MOSSGATE["abstract"])
    assert command("import_seeds").startswith("39 created")


def test_a_deleted_one_stays_deleted():
    command("import_seeds")
    with change_set("Deleted") as changes:
        editing.delete(changes, [Paper.objects.first()])
    command("import_seeds")
    assert Paper.objects.count() == 37


def test_the_users_documents_alone(shared):
    assert command("import_seeds", shared / "seeds") == "38 created, 0 updated, 0 unchanged, 0 refused\n"
    papers = exported()
    assert len({paper["title"] for paper in papers}) == 38
    for paper in papers:
        assert (paper["venue"], paper["year"], paper["title_is_provisional"]) == ("ICLR", 2026, True)
        assert paper["claims"], paper["title"]
        assert paper["topics"], paper["title"]
    assert command("import_seeds", shared / "seeds") == "0 created, 0 updated, 38 unchanged, 0 refused\n"


@pytest.mark.parametrize("documents_first", [True, False])
def test_with_the_users_documents_in_either_order(shared, documents_first):
    for paths in [[shared / "seeds"], []][:: 1 if documents_first else -1]:
        command("import_seeds", *paths)
    with (shared / "corpus" / "seed-identities.tsv").open(encoding="utf-8") as file:
        titles = sorted(row["title"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    papers = exported()
    assert sorted(paper["title"] for paper in papers) == titles
    assert all(paper["abstract"] and not paper["summary"] and paper["identifiers"]["openreview"] for paper in papers)
    assert not Claim.objects.filter(text__kind="summary").exists()


def test_the_plan_names_the_papers_that_the_documents_fill_in(shared):
    command("import_seeds")
    plan = command("import_seeds", "--dry-run", shared / "seeds")
    assert [paper.plain_title for paper in Paper.objects.all() if paper.plain_title not in plan] == []
    assert "Deleted" not in plan


def test_only_a_summarys_untouched_claims_retire(shared, reviewer):
    command("import_seeds")
    confirmed, annotated = Claim.objects.order_by("pk")[:2]
    with change_set("Reviewed", reviewer) as changes:
        decide(changes, [confirmed], Status.CONFIRMED)
        editing.save(changes, Annotation(paper=annotated.paper, claim=annotated, body="Check this."))
    command("import_seeds", shared / "seeds")
    assert set(Claim.objects.filter(text__kind="summary")) == {confirmed, annotated}

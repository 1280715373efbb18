import pytest
from django.contrib.auth.models import User

from catalog.models import Annotation, ChangeSet, Import, Paper, Status, Tag, Topic, Venue
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.taxonomy import tagging
from tests.papers import LANTERN, MOSSGATE, exported, import_records, import_text

pytestmark = pytest.mark.django_db


def test_a_plain_record_becomes_a_full_paper(lantern):
    (paper,) = exported()
    expected = {
        "format_version": 1,
        "title": LANTERN["title"],
        "title_is_provisional": False,
        "abstract": LANTERN["abstract"],
        "summary": None,
        "venue": "ICLR",
        "year": 2026,
        "decision": None,
        "authors": [{"name": "Ada Quill", "family": "Quill"}, {"name": "Bo van der Reed", "family": "van der Reed"}],
        "identifiers": {"openreview": None, "doi": None, "arxiv": "2403.99901"},
        "introduces": ["Lantern"],
        "code_links": ["https://code.example/lantern"],
    }
    assert {name: paper[name] for name in expected} == expected
    assert ["Alignment and safety", "Preference optimization"] in [topic["path"] for topic in paper["topics"]]
    assert [claim["kind"] for claim in paper["claims"]] == ["contribution", "finding"]
    result = {"value": 4.5, "unit": "%", "type": "change", "benchmarks": ["AlpacaEval 2.0"], "baselines": ["DPO"]}
    assert result.items() <= paper["claims"][1]["results"][0].items()


def test_a_second_run_changes_nothing():
    assert str(import_records(LANTERN, MOSSGATE)) == "2 created, 0 updated, 0 unchanged, 0 refused"
    before = exported(), ChangeSet.objects.count(), Import.objects.count()
    assert str(import_records(MOSSGATE, LANTERN)) == "0 created, 0 updated, 2 unchanged, 0 refused"
    assert (exported(), ChangeSet.objects.count(), Import.objects.count()) == before


def test_two_files_that_disagree_do_not_take_turns():
    versions = [LANTERN, LANTERN | {"title": "Lantern, second version"}]
    import_records(*versions)
    assert [str(import_records(version)) for version in versions] == [
        "0 created, 0 updated, 1 unchanged, 0 refused"
    ] * 2


def test_an_untitled_paper_gets_its_title_later():
    import_text(f"ICML 2025 Papers\n\n{MOSSGATE['abstract']}")
    (before,) = exported()
    assert before["title"] == "Mossgate: a federated learning algorithm that reuses the last update of absent clients"
    assert (before["title_is_provisional"], before["venue"], before["year"]) == (True, "ICML", 2025)
    import_records(MOSSGATE)
    (after,) = exported()
    assert (after["id"], after["title"], after["title_is_provisional"]) == (before["id"], MOSSGATE["title"], False)


def test_the_accepted_appearance_leads():
    import_records(LANTERN | {"venue": "ICML", "year": 2025, "decision": "poster"}, LANTERN | {"decision": "reject"})
    (paper,) = exported()
    assert (paper["venue"], paper["year"], paper["decision"], len(paper["appearances"])) == ("ICML", 2025, "poster", 2)


def test_a_placeholder_never_replaces_an_abstract(lantern):
    import_records(LANTERN | {"abstract": "Abstract unavailable"})
    assert exported()[0]["abstract"] == LANTERN["abstract"]


def test_what_a_person_deleted_is_not_brought_back(mossgate):
    with change_set("Deleted") as changes:
        editing.delete(changes, [mossgate.appearances.get(), Topic.named("Federated learning")])
    import_records(MOSSGATE | {"abstract": f"{MOSSGATE['abstract']} We also release the code."})
    assert (Paper.objects.get().venue, Topic.named("Federated learning")) == (None, None)


class TestOwnExport:
    @pytest.fixture
    def curated(self, lantern, mossgate, finding, reviewer):
        with change_set("Curated", reviewer) as changes:
            decide(changes, [finding], Status.CONFIRMED)
            decide(changes, [mossgate.claims.get(kind="theory"), mossgate.benchmark_links.get()], Status.REJECTED)
            tagging.add_tag(changes, [lantern.pk], tagging.name_called(changes, Tag, "to-read"))
            editing.save(changes, Annotation(paper=lantern, claim=finding, body="Which judge?", quote="win rate"))
        return exported()

    @staticmethod
    def wipe():
        for model in (Paper, Tag, User):
            model.objects.all().delete()

    def test_rejections_stand_apart(self, curated):
        mossgate = curated[1]
        assert (mossgate["benchmarks"], mossgate["rejected"]["benchmarks"][0]["name"]) == ([], "CIFAR-10")
        assert [claim["kind"] for claim in mossgate["rejected"]["claims"]] == ["theory"]
        assert "CIFAR-10" not in [name for c in mossgate["claims"] for r in c["results"] for name in r["benchmarks"]]

    def test_it_reads_back_whole(self, curated):
        self.wipe()
        import_records(*curated)
        assert exported() == curated
        author = User.objects.get(username="ravi")
        assert (author.is_active, author.has_usable_password()) == (False, False)

    def test_reading_it_into_the_same_catalog_changes_nothing(self, curated):
        assert str(import_records(*curated)) == "0 created, 0 updated, 2 unchanged, 0 refused"
        assert exported() == curated

    def test_its_curation_reaches_papers_that_are_already_there(self, curated):
        self.wipe()
        import_records(LANTERN, MOSSGATE)
        import_records(*curated)
        lantern, mossgate = exported()
        assert (lantern["tags"], len(lantern["annotations"]), lantern["claims"][1]["status"]) == (
            ["to-read"],
            1,
            "confirmed",
        )
        assert (len(mossgate["rejected"]["claims"]), mossgate["benchmarks"]) == (1, [])


class TestAVenueThatEndsInItsAcronymAndYear:
    RECORD = {"title": "Moss in Buildings", "venue": "Workshop on Moss and Mortar (WOMM 2018)"}

    def test_it_keeps_its_bracket(self):
        import_records(self.RECORD)
        assert [(paper["venue"], paper["year"]) for paper in exported()] == [
            ("Workshop on Moss and Mortar (WOMM)", 2018)
        ]

    def test_the_name_that_an_earlier_release_stored_gets_no_twin(self):
        import_records(self.RECORD | {"abstract": LANTERN["abstract"]})
        Venue.objects.update(name="Workshop on Moss and Mortar (WOMM")
        import_records(self.RECORD | {"abstract": LANTERN["abstract"], "keywords": ["moss"]})
        assert (Venue.objects.count(), Paper.objects.get().appearances.count()) == (1, 1)

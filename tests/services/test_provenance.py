"""Each extractor replaces only its own suggestions."""

import pytest

from catalog.extraction.findings import Findings, FoundBenchmark, FoundClaim
from catalog.extraction.parallel import ExtractionOutput
from catalog.models import Change, Claim, PaperBenchmark, Provenance, TextVersion
from catalog.services.extracting.storing import store
from catalog.services.history import change_set
from catalog.services.papers.texts import replace_text, text_version
from catalog.services.taxonomy.name_lookup import Aliases
from tests.papers import command
from tests.people import delete, merge, undo

SECOND = Provenance("second")
OF_A_FILE = Provenance("second", "9f2c")
REVISED = "Candles often smoke when they burn. We propose Wick, a method for trimming candles."


def run(provenance, paper, **findings):
    with change_set("Extracted") as changes:
        store(
            changes,
            [ExtractionOutput(paper.pk, paper.text_id, paper.own_title, Findings(**findings), "")],
            Aliases(),
            provenance,
        )


def revise(paper):
    paper.refresh_from_db()
    with change_set("Revised") as changes:
        replace_text(changes, paper, text_version(REVISED, "abstract"))
    command("extract")
    paper.refresh_from_db()
    assert paper.claims.filter(quote__contains="Wick").exists()


def extractors(model):
    return sorted(model.objects.values_list("extractor", flat=True))


@pytest.fixture
def from_a_file(lantern, finding):
    """An untouched claim in another document, with the words of one in the abstract."""
    text = TextVersion.objects.create(paper=lantern, kind="abstract", source=finding.quote, plain=finding.quote)
    place = {"text": text, "start": 0, "end": len(finding.quote), "quote": finding.quote}
    return Claim.objects.create(
        paper=lantern, status="suggested", origin="extracted", extractor="abstract", document="9f2c", **place
    )


def test_two_extractors_of_one_text(lantern):
    found = {
        "claims": (FoundClaim(start=0, end=20, kind="theory", confidence=0.5),),
        "benchmarks": (FoundBenchmark(name="Kerbs", mention="Kerbs", spans=(), role="used", confidence=0.5),),
    }
    run(SECOND, lantern, **found)
    command("extract")
    assert extractors(Claim) == ["abstract", "abstract", "second"]
    assert extractors(PaperBenchmark) == ["abstract", "second"]
    run(SECOND, lantern)
    assert (extractors(Claim), extractors(PaperBenchmark)) == (["abstract", "abstract"], ["abstract"])


def test_a_new_abstract_or_a_merge_leaves_what_was_read_from_a_file(lantern, mossgate, from_a_file):
    stored = Claim.objects.filter(pk=from_a_file.pk).values("text", "start", "quote")
    before = stored.get()
    merge(lantern, mossgate)
    revise(lantern)
    assert stored.get() == before


def test_what_an_earlier_release_deleted_comes_back_as_the_abstracts(lantern, curator):
    deletion = delete(curator, lantern)
    for change in Change.objects.filter(model="claim", action="delete"):
        del change.before["extractor"], change.before["document"]
        change.save()
    undo(curator, deletion)
    assert extractors(Claim) == ["abstract", "abstract"]


def test_what_a_file_says_too_outlasts_the_abstract_and_is_stored_once(lantern):
    name = lantern.benchmark_links.get().benchmark.name
    found = {
        "claims": (FoundClaim(start=0, end=20, kind="theory", confidence=0.5),),
        "benchmarks": (FoundBenchmark(name=name, mention=name, spans=(), role="used", confidence=0.5),),
    }
    run(OF_A_FILE, lantern, **found)
    revise(lantern)
    assert [link.provenance for link in lantern.benchmark_links.all()] == [OF_A_FILE]
    run(OF_A_FILE, lantern, **found)
    assert extractors(Claim).count("second") == 1


def test_a_suggestion_that_names_no_extractor_is_the_abstracts(lantern):
    PaperBenchmark.objects.update(extractor="")  # as the undo of an earlier release's edit leaves it
    revise(lantern)
    assert extractors(PaperBenchmark) == []

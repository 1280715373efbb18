"""Each extractor replaces only its own suggestions."""

import pytest

from catalog.extraction.findings import Findings, FoundBenchmark, FoundClaim
from catalog.extraction.parallel import ExtractionOutput
from catalog.models import Change, Claim, PaperBenchmark, Provenance, TextVersion
from catalog.services.extracting.storing import store
from catalog.services.history import change_set
from catalog.services.taxonomy.name_lookup import Aliases
from tests.papers import LANTERN, command, import_records
from tests.people import delete, merge, undo

SECOND = Provenance("second")
REVISED = LANTERN | {"abstract": "We study something else now. We propose Wick, a method for trimming candles."}


def run(provenance, paper, **findings):
    with change_set("Extracted") as changes:
        store(
            changes,
            [ExtractionOutput(paper.pk, paper.text_id, paper.own_title, Findings(**findings), "")],
            Aliases(),
            provenance,
        )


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
    import_records(REVISED)
    command("extract")
    assert stored.get() == before


def test_what_an_earlier_release_deleted_comes_back_as_the_abstracts(lantern, curator):
    deletion = delete(curator, lantern)
    for change in Change.objects.filter(model="claim", action="delete"):
        del change.before["extractor"], change.before["document"]
        change.save()
    undo(curator, deletion)
    assert extractors(Claim) == ["abstract", "abstract"]

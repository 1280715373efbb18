"""Real files and traps from public bug reports, against the answers in expected.json."""

import gzip

import pytest

from catalog.formats.record import Record, Refusal
from catalog.formats.source import Source
from catalog.formats.tables.columns import parse_map
from catalog.models import Claim, Paper
from catalog.services.importing import ImportOptions, import_sources
from tests.formats.reading import read
from tests.papers import exported
from tests.samples import COLUMN_MAPS, EXPECTED, FOLDER

pytestmark = [pytest.mark.usefixtures("shared"), pytest.mark.any_database]
each_sample = pytest.mark.parametrize("sample", EXPECTED, ids=lambda sample: sample["file"])


def items_of(name, change=bytes):
    return read(change((FOLDER / name).read_bytes()), columns=COLUMN_MAPS.get(name, ""))


def import_sample(name):
    options = ImportOptions(extract=False, columns=parse_map([COLUMN_MAPS.get(name, "")]))
    return import_sources([Source.of_path(FOLDER / name)], options)


def as_read(paper):
    return {
        **{name: paper[name] for name in ("year", "venue", "abstract", "decision")},
        "title": None if paper["title_is_provisional"] else paper["title"],
        "first_author_family": paper["authors"][0]["family"] if paper["authors"] else None,
        "n_authors": len(paper["authors"]),
        "doi": paper["identifiers"]["doi"],
        "arxiv_id": paper["identifiers"]["arxiv"],
        "url": next(iter(paper["links"]), None),
    }


@each_sample
def test_its_records(sample):
    items = items_of(sample["file"])
    records = [item for item in items if isinstance(item, Record)]
    if "evaluation-tables" in sample["file"]:  # one record for each task in which a paper has results
        assert sample["after_merging"][0] <= len(records) if "after_merging" in sample else len(records) == 19
    else:
        assert len(records) == sample.get("records", sample["papers"])
    assert any(isinstance(item, Refusal) for item in items) == (sample["file"] == "arxiv/atom-error.xml")


@each_sample
@pytest.mark.django_db
def test_its_papers(sample):
    import_sample(sample["file"])
    papers = exported()
    shrinks_by = sample.get("repeated_titles", 0) + sample.get("untitled", 0)
    fewest, most = sample.get("after_merging", (sample["papers"] - shrinks_by, sample["papers"]))
    assert fewest <= len(papers) <= most
    for paper, expected in zip(papers, sample.get("all") or filter(None, [sample["first"]]), strict=False):
        expected = {name: value for name, value in expected.items() if name != "title_also_accepted"}
        assert {name: as_read(paper)[name] for name in expected} == expected
    report = import_sample(sample["file"])
    assert (report.counts["created"], report.counts["updated"], exported()) == (0, 0, papers)


@pytest.mark.parametrize("name", [s["file"] for s in EXPECTED if not s["file"].endswith((".xlsx", "semicolons.csv"))])
def test_it_reads_the_same_from_windows_and_gzipped(name):
    def resaved(content):
        text = content.decode("utf-8-sig").replace("\r\n", "\n").replace("\n", "\r\n")
        return gzip.compress(text.encode("utf-16"), 1)

    assert items_of(name, resaved) == items_of(name)


@pytest.mark.parametrize(
    ("name", "decision", "scores"),
    [
        ("v1-with-replies", "accepted", (4,)),
        ("v2-forum-accepted", "accepted", (3, 3, 5, 6)),
        ("v2-forum-no-authors", "rejected", (3, 2, 6)),
    ],
)
def test_replies_give_the_decision_and_the_scores(name, decision, scores):
    (listing,) = items_of(f"openreview/{name}.json")[0].listings
    assert (listing.decision, listing.review_scores) == (decision, scores)


def test_unknown_headers_are_named_with_the_option_that_settles_them():
    (refusal,) = read((FOLDER / "table/own-sheet-chinese-headers.xlsx").read_bytes())
    assert "题目" in refusal.cause
    assert "--map" in refusal.cause


@pytest.mark.django_db
def test_evaluation_tables_become_results_that_name_their_source():
    import_sample("paperswithcode/evaluation-tables-ogb.json")
    claim = Claim.objects.get(quote__startswith="SAGN+SLE on ogbn-products", quote__contains="0.8428")
    assert claim.source == "Papers with Code: Node Property Prediction (from Node Property Prediction LeaderBoard)"
    assert (claim.status, claim.origin, claim.paper.identifiers.get().value) == ("suggested", "imported", "2104.09376")
    assert [(r.metric, r.value, r.system, r.benchmarks.get().name) for r in claim.results.all()] == [
        ("Test Accuracy", 0.8428, "SAGN+SLE", "ogbn-products"),
        ("Validation Accuracy", 0.9287, "SAGN+SLE", "ogbn-products"),
    ]
    assert Claim.objects.count() == 244
    assert not Paper.objects.filter(awaits_extraction=False).exists()


@pytest.mark.django_db
def test_a_tables_benchmark_is_the_one_that_abstracts_name():
    import_sample("paperswithcode/evaluation-tables-redditsota.json")
    assert Claim.objects.get(quote="PTB: Perplexity 35.76").benchmarks.get().name == "Penn Treebank"

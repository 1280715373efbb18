"""Stronger results, close papers, and what is known of the cited ones."""

import pytest

from catalog.extraction.tables.findings import FoundTable, FoundTableResult, TableFindings
from catalog.formats.manuscript.content import Manuscript
from catalog.models import Appearance, Benchmark, ClaimLink, Identifier, Paper, Venue
from catalog.pdf.layout import Header, Layout, PageText, ReferenceEntry, Table
from catalog.queries.audit.citations import citation_findings
from catalog.queries.audit.related import related_papers
from catalog.queries.audit.stronger import stronger_results
from catalog.queries.audit.table_numbers import ManuscriptNumber, TableNumbers
from catalog.queries.audit.tasks import may_be_one_task
from catalog.queries.reports.leaderboard import cache
from tests.boards import add_paper, add_table, line
from tests.papers import import_records
from tests.people import annotate, member
from tests.survey import claim, import_survey, paper, result

pytestmark = pytest.mark.any_database

WADER = "Wading Through Passages"


def manuscript(*references, title="Egret: Reading Once", abstract="", text="", **fields):
    tables = (Table("1", 4, "Results on Kerbs.", (0, 0, 1, 1)),)
    layout = Layout((PageText(1, 1, 1, text),), Header(title, abstract=abstract), tables, references)
    return Manuscript(layout, **fields)


def stronger(*rows, metric="F1", condition="test", cited=(), itself=(), text=""):
    """A row is a system and its number. Egret is the manuscript's own, and Wader is cited."""
    found = [
        FoundTableResult(
            *(row, 1, float(written), written),
            **{"system": system, "is_own": system.startswith("Egret"), "metric": metric, "condition": condition},
            reference=0 if system == "Wader" else None,
        )
        for row, (system, written) in enumerate(rows, 1)
    ]
    kerbs = Benchmark.named("Kerbs")
    numbers = TableNumbers(
        TableFindings((FoundTable("results", tuple(found)),)), tuple(ManuscriptNumber(0, each, kerbs) for each in found)
    )
    return stronger_results(
        manuscript(ReferenceEntry("", title=WADER), text=text), dict(enumerate(cited)), numbers, itself
    )


def systems(findings):
    return [each.system for each in findings]


@pytest.mark.django_db
def test_stronger_results_are_on_the_same_data_and_new_to_the_manuscript():
    heron, plover = add_paper("Heron: Reading Twice", 2017), add_paper("Plover: Reading Thrice", 2018)
    table = add_table(
        heron,
        line("Wader", "64.7", cites=WADER),
        line("Heron", "77.3", own=True),
        line("Heron (ensemble)", "81.1", own=True),
        line("Human", "91.2"),
        line("Heron + oracle", "93.0", own=True),
        line("Unsourced", "85.0"),
        line("Wader XL", "86.0", cites=WADER),
        metrics=["F1"],
        status="confirmed",
    )
    add_table(plover, line("Plover", "79.0", "12.5", own=True), metrics=["F1", "error rate"])
    for condition in ("dev", "test, en-de", "test, v2.0", "test, 5-shot"):
        add_table(plover, line("Plover", "88.0", own=True), metrics=["F1"], condition=condition)

    first, second = stronger(("Wader", "64.7"), ("Egret", "70.0"), ("Egret small", "66.0"))
    assert (first.paper, first.value, first.catalog_value, first.setting) == (plover, 70, 79, "test")
    assert (first.is_checked, second.is_checked, second.catalog_value) == (False, True, 77.3)
    assert second.url == table.results.get(value=77.3).get_absolute_url()
    assert "(ICLR 2017)" in second.message
    assert "the same number for Wader" in second.message
    assert not any("egret" in str(code) for kept in cache._kept.values() for code in kept.numbers.codes)

    ours = ("Egret", "70.0")
    add_table(heron, line("Heron", "60.0", own=True), metrics=["F1"], condition="dev")
    # It may be of the dev set, which is in use here.
    add_table(add_paper("Stork: Reading Slowly", 2019), line("Stork", "83.0", own=True), metrics=["F1"], condition="")
    assert systems(stronger(ours)) == ["Plover", "Heron"]
    assert not stronger(("Egret", "80.0"))
    assert systems(stronger(ours, cited=[plover])) == systems(stronger(ours, itself=[plover])) == ["Heron"]
    assert systems(stronger(ours, text="Unlike Plover, we read once.")) == ["Heron"]
    assert systems(stronger(ours, ("Egret (ensemble)", "80.0"))) == ["Heron (ensemble)"]
    assert systems(stronger(ours, ("Wader", "40.2"))) == ["Plover"]  # Heron's table is of something else
    assert not stronger(("Egret", "79"))
    assert not stronger(("Egret", "0.70"))
    assert not stronger(ours, condition="test, de-en")
    assert [each.catalog_value for each in stronger(ours, condition="dev")] == [88]
    assert "The splits may differ: “test” there" in stronger(ours, condition="")[1].message
    assert "lower is better" in stronger(("Egret", "14.0"), metric="error rate")[0].message
    assert not stronger(("Egret", "11.0"), metric="error rate")


@pytest.mark.django_db
def test_stronger_results_come_from_abstracts_and_leaderboards_and_are_few():
    quote = "Stork reaches 84.5% F1 on Kerbs."
    stork = add_paper("Stork: Reading Slowly", 2019, claim(quote, result(84.5, "F1", ["Kerbs"])))
    rows = [
        {"model_name": name, "paper_title": f"On the {name}", "metrics": {"F1": value}, "uses_additional_data": extra}
        for name, value, extra in [("Ibis", "90.1", True), ("Crane", "82.0", False), ("Rail", "81.0", False)]
    ]
    import_records({"task": "Reading", "datasets": [{"dataset": "Kerbs", "sota": {"rows": rows}}]}, extract=False)
    found = {each.system: each for each in stronger(("Egret", "70.0"), condition="")}
    assert list(found) == ["Ibis", "Stork", "Crane"]
    assert found["Stork"].url == stork.claims.get().get_absolute_url()
    assert "The settings differ: “with extra training data” there" in found["Ibis"].message


@pytest.mark.parametrize(
    ("own", "other", "expected"),
    [
        (("Coreference on Kerbs.", ""), ("Results.", "Semantic Role Labeling at Dusk"), False),
        (("NER on Kerbs.", "Coreference and More"), ("Named entity results.", ""), True),
        (("Results.", "Zero-Shot Egrets"), ("Results.", "Herons"), False),
        (("Results.", "Egrets"), ("Results.", "Zero-Shot Herons"), True),
    ],
)
def test_captions_and_titles_tell_tasks_apart(own, other, expected):
    assert may_be_one_task(own, other) is expected


@pytest.mark.django_db
def test_related_papers_are_close_and_not_cited():
    tides = "Tidal mudflat surveys count wading birds from drone photographs, with shadows removed at low water."
    import_survey(
        paper("Counting Waders by Drone", 2020, tides),
        paper("Drone Counts of Wading Birds in Winter", 2021, f"{tides} Flocks are split."),
        paper("Sorting Invoices", 2021, "Ledgers count invoices from photographs, with duplicates removed by clerks."),
    )
    first, second, _ = Paper.objects.order_by("pk")
    ours = manuscript(title="Wading Birds From Above", abstract=f"{tides} We add thermal cameras.")
    [found] = related_papers(ours, {0: first})
    assert found.paper == second
    assert "wading birds" in found.message
    assert not related_papers(ours, {0: first}, [second])
    unread = manuscript(title="Wading Birds From Above", abstract=tides, text=f"[1] A. Quill. {second}. 2021.")
    assert [each.paper for each in related_papers(unread, {})] == [first]
    far = "Compilers count registers from photographs of circuits, with loops removed before scheduling instructions."
    assert not related_papers(manuscript(abstract=far), {})
    assert not related_papers(manuscript(), {})


@pytest.mark.django_db
def test_what_is_known_of_the_cited_papers():
    names = ("Heron", "Plover", "Stork", "Egret", "Ibis")
    import_survey(*(paper(f"{name}: A Reader", 2020, "", claim(f"{name} reads best.")) for name in names))
    heron, plover, stork, egret, ibis = papers = list(Paper.objects.order_by("pk"))
    claims = {each: each.claims.get() for each in papers}
    Appearance.objects.filter(paper=plover).update(decision="rejected")
    Appearance.objects.create(paper=plover, venue=Venue.objects.create(name="arXiv"), year=2021)
    Identifier.objects.create(paper=stork, scheme="openreview", value="AbC123xyz0")  # still under review
    ada, bo = member("ada"), member("bo")
    note = annotate(ada, heron, "We got 60.", kind="failed to reproduce", claim=claims[heron], author=ada)
    annotate(bo, plover, "My secret.", kind="failed to reproduce", is_private=True, author=bo)
    annotate(ada, ibis, "Not cited.", kind="failed to reproduce", author=ada)
    for first, second, relation in [
        (ibis, heron, "contradicts"),
        (plover, egret, "contradicts"),
        (stork, ibis, "supports"),
    ]:
        ClaimLink.objects.create(first=claims[first], second=claims[second], relation=relation, reason="No.", author=bo)
    references = [ReferenceEntry("", title=title) for title in (*map(str, papers[:4]), "Lost at Sea")]
    ours = manuscript(*references, keys=("heron", "plover", "stork", "egret", "lost"), preprints=frozenset({0, 1, 2}))

    def findings(viewer):
        return citation_findings(ours, {0: heron, 1: plover, 2: stork}, viewer, [egret])

    found = findings(ada)
    assert [(each.kind, each.key, each.paper) for each in found] == [
        ("contradicted", "heron", ibis),
        ("contradicted", "plover", plover),
        ("not-reproduced", "heron", heron),
        ("published", "heron", heron),
        ("not-in-catalog", "lost", None),
    ]
    assert "which is not cited" in found[0].message
    assert "copy of this manuscript" in found[1].message
    assert found[2].url == note.get_absolute_url()
    assert "Heron reads best." in found[2].message
    assert "ICLR 2020" in found[3].message
    assert findings(None) == found
    assert any("private note: “My secret.”" in each.message for each in findings(bo))
    ibis.claims.update(status="rejected")
    assert findings(ada) == found[1:]

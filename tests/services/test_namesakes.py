import pytest

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.naming import identity
from catalog.extraction.naming.identity import PaperFacts
from catalog.extraction.vocabulary import load_vocabulary
from catalog.models import Benchmark, ChangeSet, Comparison, Method, Paper, PaperBenchmark, PaperMethod
from catalog.publishing import schema
from catalog.publishing.rows import catalog_rows
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.taxonomy.name_merging import merge_names, move_papers
from catalog.web.team.checking.forms import TaggingForm
from tests.pages import form_values, soup, texts
from tests.papers import command, exported, import_records
from tests.people import undo

LISTED = ListedMethods(load_vocabulary().methods)
BIRDS, ROADS = "wren-wing-rhythm-estimation-network", "wren-wet-road-early-notice"
PAPERS = {
    "Birds": (2024, "We propose Wing Rhythm Estimation Network (WREN), a method that counts wingbeats in video."),
    "Roads": (2025, "We propose Wet Road Early Notice (WREN), a method that warns drivers of slippery streets."),
    "Named": (2026, "We study Wet Road Early Notice in snow. Our method outperforms WREN by 4% on all streets."),
    "Older": (2020, "We sort parcels by weight. Our method outperforms WREN and vanilla GRPO by 7% in accuracy."),
    "Coder": (2026, "We propose Sparse Anchor Coding (SAC), a method that shortens prompts. SAC halves the cost."),
    "Robot": (2026, "We train legged robots. Our method outperforms SAC by 9% in success rate."),
}


def add(*titles):
    import_records(*({"title": title, "year": PAPERS[title][0], "abstract": PAPERS[title][1]} for title in titles))


def slugs():
    return {
        paper["title"]: {entry["slug"] for entry in paper["methods"]}
        | {entry["slug"] for claim in paper["claims"] for entry in claim["compared_with"]}
        for paper in exported()
    }


APART = {
    "Birds": {BIRDS},
    "Roads": {ROADS},
    "Named": {ROADS},
    "Older": {"wren", "grpo"},
    "Coder": {"sac-sparse-anchor-coding"},
    "Robot": {"sac"},
}


@pytest.mark.django_db
def test_the_analysis_database_and_the_check_queue_keep_namesakes_apart():
    add("Birds", "Roads", "Named")
    batch = next(catalog_rows())
    birds, roads = "WREN (Wing Rhythm Estimation Network)", "WREN (Wet Road Early Notice)"
    assert [row.method for row in batch[schema.paper_methods]] == [birds, roads]
    assert (
        [row.method for row in batch[schema.comparisons]] == [row.baseline for row in batch[schema.results]] == [roads]
    )
    link = PaperMethod.objects.get(method__slug=ROADS)
    typed = TaggingForm(link.paper, None, "method", link).initial["name"]
    assert Method.named(typed) == link.method


def test_spellings_variants_and_models():
    spellings = ("vanilla GRPO", "supervised fine-tuning", "GPs", "GPS", "standard Kerbnet", "Standard Kerb Score")
    assert [*map(LISTED.usual_name, spellings)] == ["GRPO", "SFT", "GP", "GPS", "Kerbnet", "Standard Kerb Score"]
    assert [*map(LISTED.base_of, ("iterative DPO", "DPO", "Star Maps", "AdamW-Kerb"))] == ["DPO", None, None, "AdamW"]
    assert [*map(LISTED.is_model, ("ConvNeXt", "Qwen3-0.6B", "LoRA", "Kerbnet"))] == [True, True, False, False]
    assert [*map(identity.is_macro, ("name", "methodname", "Names", "floq"))] == [True, True, False, False]


def test_what_counts_as_evidence():
    def may_introduce(text, year):
        return identity.may_introduce(PaperFacts("", text, year), "LoRA", LISTED.called("LoRA"))

    assert may_introduce("We propose Low-Rank Adaptation (LoRA).", 2022)
    assert not may_introduce("We propose Low-Rank Adaptation (LoRA) for kites.", 2026)
    assert not may_introduce("Our masked LoRA edits films.", 2026)
    assert may_introduce("We propose Long Radio Arrays (LoRA).", 2026)

    introducer = {1: PaperFacts("", "We propose WREN.", 2024, frozenset([5]))}
    mentions = [
        PaperFacts("", "We beat WREN.", year, frozenset([topic])) for year, topic in ((2025, 5), (2025, 6), (2023, 5))
    ]
    assert [identity.introducer_meant(each, "WREN", introducer) for each in mentions] == [1, None, None]
    meant = identity.listed_method_meant(PaperFacts("", "Unlike segment anything, SAM"), "SAM", LISTED.called("SAM"))
    assert meant.is_model


@pytest.mark.parametrize("batches", [[PAPERS], [["Named", "Robot"], ["Roads"], ["Older", "Coder"], ["Birds"]]])
def test_namesakes_are_apart_in_any_order_and_in_an_export(db, batches):
    for titles in batches:
        add(*titles)
    assert slugs() == APART
    assert command("extract").startswith("0 updated")
    before = exported()
    import_records(*before)
    assert exported() == before
    Paper.objects.all().delete()
    Method.objects.all().delete()
    for paper in before:
        import_records(paper)
    assert exported() == before


def test_a_fused_catalog_is_split_and_keeps_its_decisions(db):
    add(*PAPERS)
    with change_set("As an earlier release left it") as changes:
        for row in Method.objects.exclude(qualifier=""):
            move_papers(changes, Method.named(row.name), row)
            changes.delete([row])
        changes.update(Comparison.objects.get(method__name="GRPO"), method=changes.create(Method(name="vanilla GRPO")))
        decide(changes, Paper.objects.get(title="Older").claims.all(), "confirmed")
        decide(changes, PaperMethod.objects.filter(paper__title="Roads"), "confirmed")
        decide(changes, PaperMethod.objects.filter(paper__title="Birds"), "rejected")
    command("extract")
    assert slugs() == APART | {"Birds": set()}
    assert PaperMethod.objects.get(paper__title="Roads").status == "confirmed"
    assert Method.named("vanilla GRPO").name == "GRPO"


def test_merging_renaming_and_deleting_namesakes_outlasts_extraction(db):
    add("Birds", "Roads", "Coder")
    with change_set("Tidied") as changes:
        merge_names(changes, Method.named(ROADS), Method.named(BIRDS))
        renamed = Method.named(ROADS)
        renamed.name = "Wrenlet"
        editing.save(changes, renamed)
        editing.delete(changes, [Method.named("sac-sparse-anchor-coding")])
    assert command("extract").startswith("0 updated")
    together = {"wrenlet-wet-road-early-notice"}
    assert slugs() == {"Birds": together, "Roads": together, "Coder": set()}
    assert Method.named(BIRDS) == Method.named(ROADS) == renamed


def test_undoing_an_import_or_a_merge_and_exporting_a_merge(curator):
    add("Birds")
    add("Roads")
    undo(curator, ChangeSet.objects.latest("pk"))
    assert slugs() == {"Birds": {"wren"}}
    assert Method.objects.count() == 1

    add("Roads", "Older")
    with change_set("Merged", curator) as changes:
        merge_names(changes, Method.named(ROADS), Method.named(BIRDS))
        merge_names(changes, Method.named(ROADS), Method.named("wren"))
    merged = exported()
    undo(curator, changes.change_set)
    assert slugs() == {title: APART[title] for title in ("Birds", "Roads", "Older")}

    Paper.objects.all().delete()
    Method.objects.all().delete()
    import_records(*merged)
    command("extract")
    assert slugs() == {"Birds": {"wren"}, "Roads": {"wren"}, "Older": {"wren", "grpo"}}


def test_benchmarks_are_told_apart_too(db):
    import_records(
        *(
            {"title": f"KerbBench: {about}", "abstract": f"We introduce KerbBench, a new benchmark for {about}."}
            for about in ("parking cars", "reading signs")
        ),
        {
            "title": "Runs",
            "abstract": "We test our optimizer on ConvNeXt and on ImageNet, where it reaches 81% accuracy.",
        },
    )
    introduced = PaperBenchmark.objects.filter(role="introduced").values_list("benchmark__slug", flat=True)
    assert sorted(introduced) == ["kerbbench-parking-cars", "kerbbench-reading-signs"]
    assert not Benchmark.named("ConvNeXt")


def test_pages_offer_the_namesakes_and_a_curator_splits_a_row(as_curator, curator):
    add(*PAPERS)
    both = ["WREN (Wet Road Early Notice)", "WREN (Wing Rhythm Estimation Network)"]
    assert texts(as_curator.get("/methods/wren/"), "#same-name a") == both
    assert [row["title"] for row in as_curator.get("/api/v1/papers/?method=wren&sort=title").json()["results"]] == [
        "Birds",
        "Roads",
    ]
    assert texts(as_curator.get("/claims/?baseline=wren"), ".go-to a") == [f"{name} method" for name in both]
    page = as_curator.get("/methods/sac/")
    assert "of 2018" in texts(page, "#introduced")[0]
    assert not soup(page).select("#mentions")
    assert "Wing Rhythm" in texts(as_curator.get(f"/methods/{BIRDS}/"), "#mentions .row")[0]
    assert texts(
        as_curator.get("/methods/?q=soft+actor-critic&only=methods"), ".ranking td > a[href]:not([tabindex])"
    ) == ["SAC"]
    assert not soup(as_curator.get("/methods/?only=models")).select(".ranking")

    address, named = f"/names/method/{ROADS}/", Paper.objects.get(title="Named")
    assert as_curator.post(address, {"papers": named.pk, "apart": "?"}).status_code == 400
    preview = as_curator.post(address, {"papers": named.pk, "apart": "for snow"})
    assert as_curator.post(address, form_values(preview, ".notice") | {"confirm": ""}).url == "/methods/wren-for-snow/"
    split = ChangeSet.objects.latest("pk")
    command("extract")
    assert slugs() == APART | {"Named": {"wren-for-snow"}}
    undo(curator, split)
    assert slugs() == APART
    assert not Method.named("wren-for-snow")

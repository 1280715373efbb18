import pytest
from django.core.exceptions import ValidationError

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.naming import identity
from catalog.extraction.naming.identity import PaperFacts
from catalog.extraction.vocabulary import KnownBenchmark, load_vocabulary
from catalog.models import Benchmark, ChangeSet, Claim, Comparison, Method, Paper, PaperBenchmark, PaperMethod
from catalog.publishing import schema
from catalog.publishing.rows import catalog_rows
from catalog.services import editing
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.taxonomy.name_merging import merge_names, move_papers
from catalog.services.taxonomy.namesakes import split_off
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

LATER = {
    "Fern": (2026, "We propose Fernpack, a method that packs prompts into fewer tokens for chat."),
    "Echo": (2026, "We propose Wide Residual Echo Net (WREN), a method that removes echoes from speech."),
    "User": (2026, "We count things. Our method outperforms WREN by 4% in accuracy."),
    "Wheels": (2026, "We train wheeled robots in sand. Our method outperforms SAC by 12% in success rate."),
}


def add(*titles):
    papers = PAPERS | LATER
    import_records(*({"title": title, "year": papers[title][0], "abstract": papers[title][1]} for title in titles))


def wipe():
    Paper.objects.all().delete()
    Method.objects.all().delete()


def edit(changes, spelling, **values):
    row = Method.named(spelling)
    vars(row).update(values)
    editing.save(changes, row)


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
    wipe()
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

    wipe()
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


@pytest.mark.parametrize(
    ("values", "slug"),
    [
        (None, "fernpack"),
        ({"name": "SACode"}, "sacode-sparse-anchor-coding"),
    ],
)
def test_a_merged_or_renamed_namesake_leaves_the_shared_name_alone_in_an_export(db, values, slug):
    add("Fern", "Coder", "Robot")
    with change_set("Tidied") as changes:
        if values:
            edit(changes, "sac-sparse-anchor-coding", **values)
        else:
            merge_names(changes, Method.named("Fernpack"), Method.named("sac-sparse-anchor-coding"))
    before = sorted(exported(), key=lambda paper: paper["title"])
    wipe()
    import_records(*before[:2])
    import_records(before[2])
    command("extract")
    assert slugs() == {"Fern": {"fernpack"}, "Coder": {slug}, "Robot": {"sac"}}


def test_a_shared_name_keeps_its_plain_row(admin_client):
    add("Robot", "Birds", "Roads")
    with change_set("Qualified") as changes:
        edit(changes, "SAC", qualifier="for legs")
    assert admin_client.get("/methods/sac/").status_code == 200
    add("Wheels")
    assert (slugs()["Robot"], slugs()["Wheels"]) == ({"sac-for-legs"}, {"sac"})

    plain = Method.named("wren")
    page = admin_client.post(f"/admin/catalog/method/{plain.pk}/delete/", {"post": "yes"})
    assert "Its namesake WREN (Wet Road Early Notice)" in page.text
    with pytest.raises(ValidationError, match="while it has namesakes"), change_set("Deleted") as changes:
        editing.delete(changes, [plain])
    with change_set("Deleted") as changes:
        editing.delete(changes, Method.with_name_keys(["wren"]))
    assert not Method.named("wren")


def test_mentions_of_a_rejected_or_deleted_namesake_do_not_go_to_another(db):
    add("Birds", "Roads", "Named", "User")
    with change_set("Rejected") as changes:
        decide(changes, PaperMethod.objects.filter(paper__title="Roads"), "rejected")
    command("extract")
    assert slugs() == {"Birds": {BIRDS}, "Roads": set(), "Named": {ROADS}, "User": {"wren"}}
    with change_set("Deleted") as changes:
        editing.delete(changes, [Method.named(ROADS)])
    command("extract")
    assert slugs() == {"Birds": {BIRDS}, "Roads": set(), "Named": {"wren"}, "User": {"wren"}}


def test_a_confirmed_mention_follows_the_introducer_that_it_was_shown_with(db):
    add("Birds", "User")
    with change_set("Confirmed") as changes:
        decide(changes, Claim.objects.all(), "confirmed")
    add("Echo")
    assert slugs()["User"] == {BIRDS}


@pytest.mark.parametrize(("qualifier", "slug"), [("for snow", "wren-for-snow"), ("", "wren")])
def test_a_split_reaches_a_catalog_that_has_the_paper(db, qualifier, slug):
    add("Birds", "Roads", "Named")
    before = exported()
    with change_set("Split") as changes:
        split_off(changes, Method.named(ROADS), qualifier, [Paper.objects.get(title="Named").pk])
    after = exported()
    wipe()
    import_records(*before)
    import_records(*after)
    command("extract")
    assert slugs() == {"Birds": {BIRDS}, "Roads": {ROADS}, "Named": {slug}}


def test_a_late_paper_of_a_listed_benchmark_needs_an_unusual_name():
    def is_its_paper(listed, text):
        return identity.is_paper_of_benchmark(PaperFacts("On kerbs", text, 2026), KnownBenchmark(listed))

    assert is_its_paper("KerbMaze", "We release KerbMaze.")
    assert not is_its_paper("KerbMaze", "We release KERBMAZE.")
    assert not is_its_paper("KerbBench", "We release KerbBench.")


def test_a_listed_benchmark_as_a_filter_only_offers_its_namesake(client, db):
    text = "We introduce the Mossy Lane Edges Bench (MLE-Bench), a new benchmark for finding kerbs."
    import_records({"title": "Lanes", "year": 2026, "abstract": text})
    assert client.get("/api/v1/papers/?benchmark=mle-bench").json()["results"] == []
    assert "Mossy Lane Edges" in texts(client.get("/papers/?benchmark=mle-bench"), ".go-to a")[0]


def test_a_variant_needs_more_than_its_name():
    def varied(name, text):
        known = identity.method_varied(name, LISTED.base_of(name), LISTED, [PaperFacts("", text)])
        return known and (known.long_name or known.name)

    assert varied("SAM-Kerb", "SAM-Kerb tunes Segment Anything for kerbs.") == "Segment Anything Model"
    assert varied("Kerb-DPO", "Kerb-DPO mends DPO.") == varied("iterative DPO", "") == "Direct Preference Optimization"
    assert varied("Qwen3-0.6B", "") == "Qwen3"
    assert not varied("SAM-Kerb", "SAM-Kerb is faster than SAM.")
    assert not varied("Rainbow Kerbs", "We propose Rainbow Kerbs.")
    assert not varied("MLE-Kerb", "MLE-Kerb helps with mossy lane edges (MLE).")


def test_papers_that_spell_out_a_listed_benchmark_share_it(db):
    spelled_out = "the Stanford Question Answering Dataset (SQuAD)"
    abstracts = [
        f"A recently released dataset, {spelled_out}, offers many questions. Our reader answers most of them.",
        f"We present {spelled_out}, a new benchmark of questions about short passages.",
        f"We introduce {spelled_out}, a new dataset for readers that wait.",
    ]
    import_records(*({"title": f"Reader {at}", "abstract": text, "year": 2017} for at, text in enumerate(abstracts)))
    links = PaperBenchmark.objects.filter(benchmark__name="SQuAD").order_by("paper")
    assert [(link.benchmark.slug, link.role) for link in links] == [("squad", "used"), *[("squad", "introduced")] * 2]

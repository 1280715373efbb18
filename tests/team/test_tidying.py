import pytest

from catalog.models import Benchmark, ChangeSet, Method, Paper, SavedSearch, Tag, Topic
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from tests.pages import form_values, soup, texts
from tests.papers import LANTERN, MOSSGATE, command, exported, import_records
from tests.people import titled
from tests.survey import import_survey, paper, short


def tidy(client, address, **values):
    """Gives the preview's lines, and confirms it."""
    if "into" not in values:
        values = form_values(client.get(address), "main form") | values
    recorded, preview = ChangeSet.objects.count(), client.post(address, values)
    assert ChangeSet.objects.count() == recorded
    assert client.post(address, form_values(preview, ".notice") | {"confirm": ""}).status_code == 302
    return texts(preview, ".notice li")


def listed(client, address):
    return sorted(short(texts(client.get(address, follow=True), ".row h2")))


def test_merging_a_benchmark_keeps_old_addresses_and_saved_searches(field, as_curator):
    as_curator.post("/searches/", {"name": "Streets", "address": "/papers/?benchmark=kerbs&year=2024"})
    assert tidy(as_curator, "/names/benchmark/kerbs/", into="chat arena")[:2] == [
        "“Kerbs” is on 2 papers, and “ChatArena” on 4 papers. Both are on 0.",
        "2 claims will name “ChatArena” instead.",
    ]
    assert as_curator.get("/benchmarks/kerbs/").url == "/benchmarks/chatarena/"
    assert listed(as_curator, SavedSearch.objects.get().get_absolute_url()) == ["Stork"]
    assert exported()[-1]["claims"][0]["results"][0]["benchmarks"] == ["ChatArena"]


def test_merging_a_method_that_one_claim_names_twice(field, as_curator):
    tidy(as_curator, "/names/method/iterative-dpo/", into="DPO")
    assert exported()[2]["claims"][2]["compared_with"] == [{"method": "DPO", "outcome": "on par", "slug": "dpo"}]


def test_later_imports_and_extraction_respect_merges(field, lantern, mossgate, as_curator):
    merged = {
        "benchmark": ("cifar-10", "Kerbs"),
        "method": ("fedavg", "DPO"),
        "topic": ("federated-learning", "Segmentation"),
    }
    before = exported()[-1]
    for kind, (absorbed, kept) in merged.items():
        tidy(as_curator, f"/names/{kind}/{absorbed}/", into=kept)
    command("extract")
    import_records(
        {"title": "Another", "abstract": MOSSGATE["abstract"].replace("phones", "cars"), "authors": ["Al Other"]}
    )
    import_records(before | {"id": "third", "title": "Third", "abstract": "Other words.", "authors": []}, extract=False)
    assert [model.named(merged[model._meta.model_name][0]).name for model in (Benchmark, Method, Topic)] == [
        "Kerbs",
        "DPO",
        "Segmentation",
    ]
    assert listed(as_curator, "/papers/?benchmark=kerbs&baseline=dpo&topic=segmentation") == [
        "Another",
        "Mossgate",
        "Third",
    ]
    assert titled("Lantern").title == LANTERN["title"]


def test_a_confirmation_outweighs_a_rejection_which_outweighs_a_suggestion(db, as_curator, curator):
    import_survey(*(paper(title, 2026, uses=["Kerbs", "Curbs"]) for title in ("One", "Two")))
    with change_set("Decided", curator) as changes:
        decide(changes, Benchmark.named("Kerbs").paper_links.all(), "rejected")
        decide(changes, Benchmark.named("Curbs").paper_links.filter(paper=titled("One")), "confirmed")
    assert len([line for line in tidy(as_curator, "/names/benchmark/curbs/", into="Kerbs") if "stands" in line]) == 2
    assert [titled(title).benchmark_links.get().status for title in ("One", "Two")] == ["confirmed", "rejected"]


def test_merging_an_area_into_one_of_its_topics(field, as_curator):
    children = Topic.named("Computer vision").children.count()
    tidy(as_curator, "/names/topic/computer-vision/", into="Segmentation")
    assert (Topic.named("Segmentation").parent, Topic.named("Segmentation").children.count()) == (None, children - 1)


def test_a_preview_that_is_out_of_date_is_shown_again(field, as_curator):
    address = "/names/method/heron/"
    preview = as_curator.post(address, {"into": "DPO"})
    tidy(as_curator, address, into="Plover")
    confirmed = {"into": "DPO", "confirm": soup(preview).select_one("[name=confirm]")["value"]}
    assert texts(as_curator.post(address, confirmed), ".notice li")[0].startswith("“Plover” is on 2 papers")
    assert Method.named("Plover").name == "Plover"


def test_renaming_moving_and_aliasing(field, as_curator):
    area = Topic.named("Preference optimization").parent
    lines = tidy(as_curator, "/names/topic/segmentation/", name="Masks", parent=area.pk, aliases="Cut-outs")
    assert lines[0] == "“Segmentation” becomes “Masks”, on 2 papers."
    assert f"It moves under “{area}”, with 0 topics below it and 2 papers." in lines
    for address in ("/topics/segmentation/", "/papers/?topic=cut-outs", f"/papers/?topic={area.slug}&q=street"):
        assert listed(as_curator, address) == ["Stork", "Swift"]


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ({"into": "Kerbs"}, "this one itself"),
        ({"into": "None"}, "no such benchmark"),
        ({"name": "chatarena"}, "already names"),
    ],
)
def test_what_cannot_be_tidied(field, as_curator, values, error):
    assert error in texts(as_curator.post("/names/benchmark/kerbs/", values | {"confirm": ""}), ".errorlist")[0]


class TestBulk:
    @pytest.fixture
    def values(self, db, as_curator):
        import_survey(*(paper(f"Paper {number}", 2025 + (number < 30)) for number in range(32)))
        return form_values(as_curator.get("/papers/?year=2026"), ".bulk") | {"name": "batch"}

    @pytest.mark.parametrize(("reach", "count"), [("shown", 25), ("all", 30)])
    def test_these_or_all(self, values, as_curator, reach, count):
        page = as_curator.post("/bulk/", values | {"reach": reach}, follow=True)
        assert texts(page, ".bulk label") == ["These 25 papers", "All 30 matches"]
        assert texts(page, ".toasts") == [f"Added the tag “batch” to {count} papers. Undo"]
        assert Paper.objects.filter(tag_links__tag__name="batch", year=2026).count() == count

    def test_a_list_that_has_grown_asks_again(self, values, as_curator):
        import_survey(paper("Late", 2026))
        held = as_curator.post("/bulk/", values | {"reach": "all"})
        assert (texts(held, ".errorlist"), Tag.objects.count()) == (
            ["The list has changed, to 31 papers. Apply again to go on."],
            0,
        )
        as_curator.post("/bulk/", form_values(held, ".bulk") | {"reach": "all"})
        assert Tag.objects.get().paper_links.count() == 31

    def test_all_matches_in_the_admin(self, values, as_curator):
        chosen = {"action": "add_tag", "select_across": 1, "_selected_action": Paper.objects.first().pk}
        as_curator.post("/admin/catalog/paper/?year=2026", chosen | {"tag": "batch", "apply": ""})
        assert Tag.objects.get().paper_links.count() == 30

    @pytest.mark.parametrize(
        ("address", "papers"),
        [("/methods/dpo/?outcome=better", ["Heron"]), ("/benchmarks/kerbs/?year=2026", ["Swift"])],
    )
    def test_from_the_page_of_a_name(self, field, as_curator, address, papers):
        as_curator.post("/bulk/", form_values(as_curator.get(address), ".bulk") | {"name": "batch", "reach": "all"})
        assert listed(as_curator, "/papers/?tag=batch") == papers

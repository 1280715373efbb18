import pytest
from scipy.stats import binomtest

from catalog.models import Claim, Result
from catalog.queries.reports.statistics import wilson_interval
from catalog.services.history import change_set
from catalog.services.papers.merging import merge_papers
from tests.pages import form_values, soup, texts
from tests.papers import command, exported
from tests.people import client_of, titled
from tests.survey import short

pytestmark = pytest.mark.any_database


class Checker:
    """Presses what a key would."""

    def __init__(self, client, address):
        self.client = client
        self.page = client.get(address, follow=True)

    def press(self, key):
        control = soup(self.page).select(f"[data-key='{key}']")[0]
        if control.name == "a":
            self.page = self.client.get(control["href"], follow=True)
        else:
            form = control.find_parent("form")
            data = {field["name"]: field.get("value", "") for field in (*form.select("input"), control)}
            self.page = self.client.post(form["action"], data, follow=True)
        return self

    def save(self, **values):
        request = self.page.request
        data = form_values(self.page, "[data-editor]") | values
        data["result"] = [field["value"] for field in soup(self.page).select("[name=result]")]
        self.page = self.client.post(f"{request['PATH_INFO']}?{request['QUERY_STRING']}", data, follow=True)
        return self

    @property
    def title(self):
        return short(texts(self.page, "h1"))[0]


def test_it_goes_through_a_filter_in_its_order_and_comes_back_to_what_was_skipped(field, as_reviewer):
    checker = Checker(as_reviewer, "/check/?benchmark=chatarena&status=suggested&sort=title")
    assert (checker.title, texts(checker.page, "#left")) == ("DPO", ["2 papers to check"])
    assert checker.press("s").press("a").title == "Plover"
    assert checker.press("u").title == "DPO"
    assert checker.press("p").press("a").title == "DPO"
    assert checker.press("n").press("a").title == "Nothing left to check here"
    assert [claim.status for title in ("DPO", "Plover") for claim in titled(title).claims.all()] == [
        "rejected",
        *["confirmed"] * 3,
    ]


def test_a_list_of_claims_gives_the_papers_of_its_unchecked_claims(field, as_reviewer):
    link = soup(as_reviewer.get("/claims/?metric=win-rate&min=70")).find("a", string="Check claims")["href"]
    checker = Checker(as_reviewer, link)
    assert (checker.title, texts(checker.page, "#left")) == ("Plover", ["1 paper to check"])


def test_undo_takes_back_one_step_at_a_time(lantern, as_reviewer):
    before, checker = exported(), Checker(as_reviewer, "/check/")
    for key in "ynnn":  # the third rejects the benchmark, which unties it from the claim
        checker.press(key)
    assert exported()[0]["rejected"]["benchmarks"]
    for key in "uuuu":
        checker.press(key)
    assert (exported(), soup(checker.page).select("[data-key=u]")) == (before, [])


def test_the_second_of_two_to_decide_sees_the_first(lantern, as_reviewer, sana):
    first, second = Checker(as_reviewer, "/check/"), Checker(client_of(sana), "/check/")
    first.press("y")
    assert texts(second.press("n").page, ".warning")[0].startswith("ravi confirmed this a moment ago")
    assert lantern.claims.first().status == "confirmed"
    second.press("n")
    assert texts(first.press("u").page, ".warning") == ["Not undone, because later work depends on it."]


class TestEditing:
    @pytest.fixture
    def address(self, lantern, finding):
        return f"/check/?at={lantern.public_id}&item=claim-{finding.pk}&edit=item"

    def test_a_correction_confirms_and_outlasts_extraction(self, address, finding, as_reviewer):
        prefix = f"result-{finding.results.get().pk}"
        typed = {
            "better": "",
            "on_par": "DPO, Sim PO",
            f"{prefix}-value": "4.6",
            f"{prefix}-benchmark_names": "MT-Bench",
        }
        Checker(as_reviewer, address).save(**typed)
        command("extract")
        (paper,) = exported()
        claim = paper["claims"][1]
        assert (claim["status"], claim["results"][0]["value"], claim["results"][0]["benchmarks"]) == (
            "confirmed",
            4.6,
            ["MT-Bench"],
        )
        assert claim["compared_with"] == [
            {"method": name, "outcome": "on par", "slug": slug} for name, slug in (("DPO", "dpo"), ("SimPO", "simpo"))
        ]
        assert [each["name"] for each in paper["benchmarks"]] == ["AlpacaEval 2.0", "MT-Bench"]

    def test_two_edits_are_both_kept_and_a_clash_is_shown(self, address, finding, as_reviewer, sana):
        value = f"result-{finding.results.get().pk}-value"
        first, second = Checker(as_reviewer, address), Checker(client_of(sana), address)
        first.save(**{value: "5", "kind": "theory"})
        second.save(**{value: "6", "source": "p. 1"})
        assert texts(second.page, ".errorlist") == [
            "While you were editing, this became “5.0”. Save again to replace it."
        ]
        second.save()
        finding.refresh_from_db()
        assert (finding.kind, finding.source, finding.results.get().value) == ("theory", "p. 1", 6)

    def test_typed_digits_and_a_corrected_direction_stay(self, address, finding, as_reviewer):
        prefix = f"result-{finding.results.get().pk}"

        def figure_after(**typed):
            Checker(as_reviewer, address).save(**{f"{prefix}-{name}": text for name, text in typed.items()})
            return finding.results.get().figure

        assert figure_after(value="+2.00", unit="%", type="change", direction="up") == "+2.00%"
        assert figure_after(direction="") == "2.00%"
        assert figure_after(value="2", direction="down") == "−2%"
        command("extract")
        assert finding.results.get().figure == "−2%"
        assert (figure_after(type="level"), finding.results.get().direction) == ("2%", "")

    def test_a_number_that_was_removed_meanwhile_is_not_lost(self, address, finding, as_reviewer, sana):
        prefix = f"result-{finding.results.get().pk}"
        first, second = Checker(as_reviewer, address), Checker(client_of(sana), address)
        first.save(**{f"{prefix}-remove": "on"})
        assert "was deleted while" in second.save(**{f"{prefix}-value": "6"}).page.text
        second.save()
        assert Result.objects.get().value == 6

    def test_a_rejection_meanwhile_is_shown_first(self, address, finding, as_reviewer, sana):
        editor = Checker(client_of(sana), address)
        as_reviewer.post(f"{finding.get_absolute_url()}status/", {"status": "rejected"})
        assert texts(editor.save(kind="theory").page, ".errorlist")[0].startswith("ravi rejected this while")
        editor.save()
        finding.refresh_from_db()
        assert (finding.kind, finding.status) == ("theory", "confirmed")

    def test_it_follows_its_paper_into_a_merge(self, address, lantern, mossgate, finding, as_reviewer):
        editor = Checker(as_reviewer, address)
        with change_set("Merged") as changes:
            merge_papers(changes, mossgate, lantern)
        editor.save(source="p. 3")
        assert mossgate.claims.get(pk=finding.pk).source == "p. 3"

    def test_another_name_rejects_the_suggested_one(self, lantern, as_reviewer):
        address = f"/check/?at={lantern.public_id}&item=benchmark-{lantern.benchmark_links.get().pk}&edit=item"
        Checker(as_reviewer, address).save(name="LongJudge", role="introduced")
        (paper,) = exported()
        assert [(each["name"], each["role"]) for each in paper["benchmarks"]] == [("LongJudge", "introduced")]
        assert paper["rejected"]["benchmarks"][0]["name"] == "AlpacaEval 2.0"


def test_a_result_from_the_full_paper_needs_its_page_or_table(lantern, as_reviewer):
    number = {"value": "8.1", "metric": "score", "benchmark_names": "MT-Bench"}
    checker = Checker(as_reviewer, "/check/").press("r").save(**{f"result-new-{name}": v for name, v in number.items()})
    assert texts(checker.page, ".errorlist") == ["Say where the number stands."]
    checker.save(source="Table 2")
    claim = Claim.objects.get(origin="person")
    assert (claim.quote, claim.source, claim.status) == ("8.1 score on MT-Bench", "Table 2", "confirmed")
    assert "Table 2" in texts(as_reviewer.get("/benchmarks/mt-bench/"), ".evidence tbody")[0]


def test_the_quality_page(lantern, mossgate, as_reviewer, client):
    Checker(as_reviewer, "/check/?q=lantern").press("y").press("y").press("b").save(name="Kerbs")
    Checker(as_reviewer, "/check/?q=mossgate").press("n").press("e").save(
        kind="theory"
    )  # and yet it was a suggested finding
    rows = texts(client.get("/quality/"), "tbody tr > *")
    assert rows[:16] == [
        *("Contributions", "50%", "", "9–91%", "1", "0", "1", "0"),
        *("Findings", "100%", "", "34–100%", "1", "1", "0", "0"),
    ]
    assert rows[rows.index("Benchmarks used") :][1:6] == ["None checked yet", "0", "0", "0", "1"]


def test_the_interval_is_wilsons():
    for successes, trials in ((0, 1), (7, 10), (480, 500)):
        assert wilson_interval(successes, trials) == pytest.approx(
            binomtest(successes, trials).proportion_ci(method="wilson"), abs=1e-6
        )

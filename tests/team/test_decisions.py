"""A decision does no hidden damage."""

import pytest

from catalog.models import Annotation, Benchmark, Change, Claim, ClaimLink, Paper, Result
from catalog.services.claims.decisions import decide
from catalog.services.history import change_set
from catalog.services.taxonomy import tagging
from catalog.services.taxonomy.name_merging import merge_names
from tests.pages import form_values, row_prefix, soup, texts, with_new_row
from tests.papers import LANTERN, command, exported, import_records
from tests.people import annotate, delete, edit, give_token, merge, titled, undo
from tests.team.test_checking import Checker

pytestmark = pytest.mark.any_database

ALPACA = "AlpacaEval 2.0"


def ties():
    """The benchmarks of each number, with those of its claim."""
    return [
        tuple([each.name for each in row.benchmarks.all()] for row in (result, result.claim))
        for result in Result.objects.all()
    ]


def editor(client, row, kind="claim"):
    return Checker(client, f"/check/?at={row.paper.public_id}&item={kind}-{row.pk}&edit=item")


def typed(client, source="Table 2", **values):
    """The form for a new result, sent with these. Those of its number begin with an underscore."""
    values = {f"result-new-{name[1:]}" if name[0] == "_" else name: value for name, value in values.items()}
    address = f"/check/?at={titled('Lantern').public_id}&edit=claim"
    return Checker(client, address).save(source=source, **values)


def judge(link, status):
    with change_set("Decided") as changes:
        decide(changes, [type(link).objects.get(pk=link.pk)], status)


class TestBenchmarks:
    @pytest.fixture
    def link(self, lantern, finding, as_reviewer):
        judge(finding, "confirmed")
        typed(as_reviewer, _value="50", benchmark_names=ALPACA)
        return lantern.benchmark_links.get()

    @pytest.mark.parametrize("status", ["confirmed", "suggested"])
    def test_taking_back_a_rejection_brings_the_numbers_back(self, link, status):
        judge(link, "rejected")
        assert ties() == [([], [])] * 2
        judge(link, status)
        assert ties() == [([ALPACA], [ALPACA])] * 2
        assert Claim.objects.get(origin="person").quote == f"50 on {ALPACA}"

    def test_not_one_that_was_given_another_meanwhile(self, link, finding, as_reviewer):
        judge(link, "rejected")
        editor(as_reviewer, finding).save(**{f"result-{finding.results.get().pk}-benchmark_names": "Kerbs"})
        judge(link, "confirmed")
        assert [own for own, _ in ties()] == [["Kerbs"], [ALPACA]]

    @pytest.mark.parametrize("was_rejected", [False, True])
    @pytest.mark.parametrize("entrance", ["queue", "admin"])
    def test_correcting_its_name_moves_them(self, link, as_reviewer, as_curator, entrance, was_rejected):
        judge(link.paper.claims.get(quote__contains="4.5"), "suggested")
        if was_rejected:
            judge(link, "rejected")
        if entrance == "queue":
            editor(as_reviewer, link, "benchmark").save(name="AlpacaEval 3")
        else:
            with change_set("Named") as changes:
                right = tagging.name_called(changes, Benchmark, "AlpacaEval 3")
            address = f"/admin/catalog/paperbenchmark/{link.pk}/change/"
            as_curator.post(address, form_values(as_curator.get(address)) | {"benchmark": right.pk})
        command("extract")
        assert ties() == [(["AlpacaEval 3"], ["AlpacaEval 3"])] * 2

    def test_numbers_follow_their_claims(self, finding, as_reviewer, curator):
        editor(as_reviewer, finding).save(benchmark_names="Kerbs")
        assert ties() == [(["Kerbs"], ["Kerbs"])]
        undo(curator)
        assert ties() == [([ALPACA], [ALPACA])]

    def test_and_then_do_not_return_to_a_rejected_one(self, link, finding, as_reviewer):
        judge(link, "rejected")
        editor(as_reviewer, finding).save(benchmark_names="Kerbs")
        judge(link, "confirmed")
        assert ties()[0] == (["Kerbs"], ["Kerbs"])

    @pytest.mark.parametrize("merged", ["papers", "benchmarks"])
    def test_a_merge_remembers_what_a_rejection_took(self, link, mossgate, as_reviewer, merged):
        judge(link, "rejected")
        if merged == "papers":
            with change_set("Used") as changes:
                tagging.add_link(changes, [mossgate.pk], link.benchmark)
            merge(mossgate, link.paper)
        else:
            with change_set("Merged") as changes:
                tagging.add_link(changes, [link.paper_id], kept := tagging.name_called(changes, Benchmark, "Kerbs"))
                merge_names(changes, kept, Benchmark.named(ALPACA))
        assert all(own for own, _ in ties())

    def test_a_number_is_not_left_on_none_without_a_word(self, finding, as_reviewer, as_curator):
        editor(as_reviewer, finding).save(benchmark_names=f"{ALPACA}, Kerbs")
        assert "Name this number’s benchmark" in editor(as_reviewer, finding).save(benchmark_names="Kerbs").page.text
        address = f"/admin/catalog/claim/{finding.pk}/change/"
        values = form_values(as_curator.get(address)) | {"benchmarks": [Benchmark.named("Kerbs").pk]}
        assert "in no benchmark’s table: 4.5%" in as_curator.post(address, values, follow=True).text

    def test_the_admin_refuses_one_that_the_paper_has(self, link, as_reviewer, as_curator):
        typed(as_reviewer, _value="1", benchmark_names="Kerbs")
        address = f"/admin/catalog/paperbenchmark/{link.pk}/change/"
        values = form_values(as_curator.get(address)) | {"benchmark": Benchmark.named("Kerbs").pk}
        assert "already exists for this paper" in as_curator.post(address, values).text

    def test_between_two_new_ones_it_asks(self, finding, as_reviewer):
        checker, name = editor(as_reviewer, finding), f"result-{finding.results.get().pk}-benchmark_names"
        checker.save(benchmark_names="Kerbs, Curbs")
        assert texts(checker.page, ".errorlist") == [
            "Name this number’s benchmark, or all of them for an average: Kerbs, Curbs."
        ]
        assert soup(checker.page).select_one(f"[name={name}]")["type"] == "text"
        checker.save(**{name: "Kerbs"})
        assert ties() == [(["Kerbs"], ["Curbs", "Kerbs"])]

    def test_a_new_result_is_asked_for_it_once(self, lantern, as_reviewer):
        form = Checker(as_reviewer, "/check/").press("r").page
        assert [field["name"] for field in soup(form).select("[data-names=benchmark]")] == ["benchmark_names"]
        typed(as_reviewer, _value="8.1", _metric="score", benchmark_names="MT-Bench")
        assert texts(as_reviewer.get("/benchmarks/mt-bench/"), ".evidence td.value") == ["8.1 score"]

    def test_so_in_the_admin(self, finding, as_curator):
        address = f"/admin/catalog/claim/{finding.pk}/change/"
        as_curator.post(
            address, with_new_row(form_values(as_curator.get(address)), "results", value="1,5", type="level")
        )
        assert (Result.objects.last().value, ties()[1]) == (1.5, ([ALPACA], [ALPACA]))


class TestTypedNumbers:
    @pytest.fixture
    def claim(self, lantern, as_reviewer):
        typed(as_reviewer, _value="92.48", _unit="%", _metric="accuracy", benchmark_names="Kerbs")
        return Claim.objects.get(origin="person")

    @pytest.mark.parametrize("entrance", ["queue", "admin"])
    def test_generated_words_follow_a_correction(self, claim, as_reviewer, as_curator, entrance):
        result = claim.results.get()
        if entrance == "queue":
            editor(as_reviewer, claim).save(**{f"result-{result.pk}-value": "82.48"})
        else:
            address = f"/admin/catalog/claim/{claim.pk}/change/"
            values = form_values(as_curator.get(address))
            as_curator.post(address, values | {f"{row_prefix(values, 'results', result)}-value": "82.48"})
        claim.refresh_from_db()
        assert (claim.quote, claim.quote_is_generated) == ("82.48% accuracy on Kerbs", True)

    def test_and_their_benchmarks_name(self, claim, curator):
        edit(curator, Benchmark.named("Kerbs"), name="Curbs")
        assert Claim.objects.get(pk=claim.pk).quote == "92.48% accuracy on Curbs"
        deletion = delete(curator, Benchmark.named("Curbs"))
        assert Claim.objects.get(pk=claim.pk).quote == "92.48% accuracy"
        undo(curator, deletion)
        assert (Claim.objects.get(pk=claim.pk).quote, ties()[1][0]) == ("92.48% accuracy on Curbs", ["Curbs"])

    def test_they_are_marked_everywhere(self, claim, client):
        paper = claim.paper
        pages = (paper.get_absolute_url(), "/claims/", "/benchmarks/kerbs/", f"/compare/?paper={paper.public_id}")
        for address in pages:
            assert "Not a quote" in texts(client.get(address), ".badge"), address
        for name in ("csv", "markdown", "latex"):
            assert "not a quote" in command("export_catalog", "--list", "claims", "--format", name), name
        assert "Not a quote: 92.48" in command(
            "export_catalog", "--list", "comparison", "--format", "csv", "--filter", "q=lantern"
        )
        assert client.get(f"/api/v1/claims/{claim.public_id}/").json()["quoted_from"] == "generated"

    @pytest.mark.parametrize("said", ["generated", None])
    def test_and_stay_so_through_an_export(self, claim, said):
        (before,) = exported()
        Paper.objects.all().delete()
        import_records(before | {"claims": [*before["claims"][:2], before["claims"][2] | {"quoted_from": said}]})
        assert exported()[0]["claims"] == before["claims"]

    def test_the_papers_own_words_replace_them(self, claim, as_reviewer):
        checker = editor(as_reviewer, claim)
        assert form_values(checker.page, "[data-editor]")["quote"] == ""
        checker.save(quote="Ours reaches 92.48.")
        claim.refresh_from_db()
        assert (claim.quote, claim.quote_is_generated) == ("Ours reaches 92.48.", False)

    @pytest.mark.parametrize("values", [{"_value": "5", "_unit": "%"}, {"quote": "5%"}, {"quote": "4.5%"}])
    def test_a_tables_number_is_not_found_in_the_abstract(self, lantern, as_reviewer, values):
        typed(as_reviewer, "Table 9", **values)
        assert Claim.objects.values_list("text", "source").get(origin="person") == (None, "Table 9")

    def test_nor_when_a_claim_is_given_a_tables_words(self, finding, as_reviewer):
        editor(as_reviewer, finding).save(quote="4.5%", source="Table 9")
        assert Claim.objects.get(pk=finding.pk).text is None

    def test_nor_are_words_inside_another_number(self, lantern, as_reviewer):
        assert "not in the abstract" in typed(as_reviewer, "", quote="5% over DPO").page.text

    def test_without_its_source_a_quote_of_the_abstract_is_found(self, lantern, as_reviewer):
        typed(as_reviewer, quote="long answers remain hard to judge")
        editor(as_reviewer, Claim.objects.get(origin="person")).save(source="")
        assert Claim.objects.get(origin="person").text == lantern.text

    @pytest.mark.parametrize(
        ("value", "high", "outcome"),
        [
            ("71,5", "", (71.5, None)),
            ("0,125", "1,200,000", (0.125, 1.2e6)),
            ("−2", "1e-3", (-2, 0.001)),
            ("71,5", "60", "it must be above 71.5"),
            ("1,200", "", "Write 1200 or 1.200"),
            ("7B", "", "not a bare number"),
            ("71,5%", "", "not a bare number"),
        ],
    )
    def test_numbers_as_people_type_them(self, lantern, as_reviewer, value, high, outcome):
        page = typed(as_reviewer, _value=value, _high=high).page
        stored = Result.objects.filter(claim__origin="person").values_list("value", "high").first()
        assert stored == outcome or (not stored and outcome in "".join(texts(page, ".errorlist")))

    def test_what_the_paper_has_already_is_not_added_again(self, claim, finding, as_reviewer):
        number = {"_value": "92.48", "_unit": "%", "_metric": "Accuracy", "benchmark_names": "kerbs"}
        for twin, page in (
            (claim, typed(as_reviewer, **number).page),
            (finding, typed(as_reviewer, "", quote=finding.quote.rstrip(".")).page),
        ):
            assert soup(page).select_one(".errorlist a")["href"] == twin.get_absolute_url()
        typed(as_reviewer, **number, quote="In other words")
        as_reviewer.post(f"/check/?at={claim.paper.public_id}", {"selected": finding.quote[:-1], "kind": "finding"})
        for difference in ({"_condition": "7B"}, {"_unit": "x"}, {"_baseline_names": "PPO"}):
            typed(as_reviewer, **number | difference)
        assert Claim.objects.filter(origin="person").count() == 4

    def test_nor_twice_in_one_admin_form(self, lantern, as_curator):
        address = f"/admin/catalog/paper/{lantern.pk}/change/"
        values = form_values(as_curator.get(address))
        for _ in range(2):
            values = with_new_row(values, "claims", quote="Hm", source="p. 2", kind="finding", status="confirmed")
        assert "repeats another new claim" in as_curator.post(address, values).text


def test_a_leaderboards_row_is_no_quote(db):
    row = {"model_name": "Heron", "paper_title": "Herons", "metrics": {"Accuracy": "91.2"}}
    import_records({"task": "Wading", "datasets": [{"dataset": "Kerbs", "sota": {"rows": [row]}}]})
    assert exported()[0]["claims"][0]["quoted_from"] == "generated"


class TestPrivateReplies:
    @pytest.fixture
    def note(self, lantern, reviewer, as_reviewer):
        note = annotate(reviewer, lantern)
        as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": "Between us"})
        return note

    def test_sharing_a_note_asks_about_them(self, note, reviewer, as_reviewer, client):
        edit(reviewer, note, is_private=True)
        address, shared = f"/annotations/{note.pk}/", {"body": "A note", "kind": "note"}
        assert "share its 1 private reply too" in as_reviewer.post(address, shared).text
        by_api = {"content_type": "application/json", "headers": {"Authorization": f"Bearer {give_token(reviewer)}"}}
        assert "1 private reply" in client.patch(f"/api/v1{address}", {"is_private": False}, **by_api).json()["detail"]
        assert not Annotation.seen_by(None).exists()
        as_reviewer.post(address, shared | {"shares_replies": "on"})
        assert Annotation.seen_by(None).count() == 2

    def test_no_undo_shares_them(self, note, reviewer, as_reviewer):
        hiding = edit(reviewer, note, is_private=True)
        as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": "A secret"})
        assert undo(reviewer, hiding).kept == {note.paper_id}
        assert not Annotation.seen_by(None).exists()

    def test_a_deleted_one_follows_the_reply_that_took_its_notes_place(self, note, reviewer, as_reviewer, curator):
        as_reviewer.post(f"/annotations/{note.pk}/replies/", {"body": "A secret"})
        delete(reviewer, note.replies.last())
        delete(reviewer, note)
        edit(reviewer, Annotation.objects.get(), is_private=True)
        assert not Change.seen_by(curator).filter(label="A secret").exists()

    def test_a_deleted_one_turns_private_with_its_note(self, note, reviewer, curator):
        deletion = delete(reviewer, note.replies.get())
        edit(reviewer, note, is_private=True)
        assert not Change.seen_by(curator).filter(model="annotation").exists()
        undo(reviewer, deletion)
        assert note.replies.get().is_private
        assert not Change.seen_by(curator).filter(model="annotation").exists()


class TestLinks:
    @pytest.fixture
    def ends(self, field, as_reviewer):
        one, other = (titled(title).claims.get() for title in ("DPO", "Heron"))
        self.link(as_reviewer, one, other, "supports")
        return one, other

    def link(self, client, one, other, relation):
        address = f"{one.get_absolute_url()}links/?other={other.public_id}"
        return client.post(address, {"relation": relation, "reason": "My reason"})

    @pytest.mark.parametrize("relation", ["supports", "contradicts"])
    def test_two_claims_are_linked_once(self, ends, as_curator, relation):
        page = self.link(as_curator, *reversed(ends), relation)
        assert soup(page).select_one(".errorlist a")["href"] == ClaimLink.objects.get().get_absolute_url()
        assert form_values(page, "main form")["reason"] == "My reason"

    def test_no_undo_links_them_twice(self, ends, curator, as_curator):
        deletion = delete(curator, ClaimLink.objects.get())
        self.link(as_curator, *ends, "contradicts")
        assert "could not come back" in undo(curator, deletion).remarks[0]
        assert ClaimLink.objects.get().relation == "contradicts"

    def test_one_to_a_rejected_claim_is_marked(self, ends, client):
        judge(ends[1], "rejected")
        assert texts(client.get(ends[0].paper.get_absolute_url()), ".badge.rejected") == ["That claim was rejected"]
        assert "Involves a rejected claim" in client.get("/links/").text


def test_papers_that_await_extraction_say_so(db, client):
    import_records(LANTERN, extract=False)
    paper = Paper.objects.get().get_absolute_url()
    pages = (paper, "/", "/papers/", "/claims/", "/benchmarks/", "/overview/")
    assert texts(client.get(paper), "#claims h2") == ["Claims"]
    assert all("awaits extraction" in "".join(texts(client.get(page), ".awaiting")) for page in pages)
    command("extract")
    assert not any("awaits extraction" in client.get(page).text for page in pages)

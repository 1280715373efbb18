import pytest
from django.urls import reverse

from catalog.models import Annotation, Benchmark, ChangeSet, Claim, Method, Paper, Tag, Topic, Venue
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.taxonomy import tagging
from tests.pages import form_values, row_prefix, soup, texts, with_new_row
from tests.papers import LANTERN, MOSSGATE, command, import_records


def address(row):
    return reverse(f"admin:catalog_{row._meta.model_name}_change", args=[row.pk])


def opened(client, row):
    return form_values(client.get(address(row)))


def save(client, row, values):
    response = client.post(address(row), values)
    assert response.status_code == 302, response.context["errors"]
    row.refresh_from_db()


def refusal(client, row, values):
    response = client.post(address(row), values)
    assert response.status_code == 200
    return response


def test_saving_untouched_forms_changes_nothing(as_curator, lantern, finding):
    recorded = ChangeSet.objects.count()
    for row in (lantern, finding, Benchmark.objects.first(), Topic.objects.last(), lantern.topic_links.first()):
        save(as_curator, row, opened(as_curator, row))
        assert (row.version, row.edited_fields) == (type(row).objects.get(pk=row.pk).version, [])
    assert ChangeSet.objects.count() == recorded


def test_a_save_with_inlines_is_one_change_set(as_curator, curator, lantern, finding):
    values = opened(as_curator, lantern)
    values |= {"title": "Lantern, retitled", f"{row_prefix(values, 'claims', finding)}-status": "confirmed"}
    values = with_new_row(values, "annotations", body="Which judge?", kind="question", claim=finding.pk)
    recorded = ChangeSet.objects.count()
    save(as_curator, lantern, values)

    assert ChangeSet.objects.count() == recorded + 1
    latest = ChangeSet.objects.first()
    assert (latest.actor, latest.entrance) == (curator, "admin")
    assert {change.model for change in latest.changes.all()} >= {"paper", "claim", "annotation"}
    retitling = latest.changes.filter(model="paper").first()
    assert (retitling.before["title"], retitling.after["title"]) == (LANTERN["title"], "Lantern, retitled")
    assert lantern.edited_fields == ["title"]
    finding.refresh_from_db()
    assert (finding.status, finding.decided_by) == ("confirmed", curator)
    assert Annotation.objects.get().author == curator


def test_an_edit_outlives_the_next_import(as_curator, lantern):
    save(as_curator, lantern, opened(as_curator, lantern) | {"title": "Our title"})
    import_records(LANTERN | {"title": "Their title", "authors": ["Ada Quill", "Bo van der Reed", "Cy Moss"]})
    lantern.refresh_from_db()
    assert (lantern.title, len(lantern.authors)) == ("Our title", 3)


def test_adding_a_paper_extracts_from_its_abstract(as_curator):
    add = reverse("admin:catalog_paper_add")
    values = form_values(as_curator.get(add)) | {
        "abstract": MOSSGATE["abstract"],
        "authors": "van der Reed, Bo\r\nAda Quill",
    }
    values = with_new_row(values, "identifiers", scheme="doi", value="https://doi.org/10.1234/ABC")
    assert as_curator.post(add, with_new_row(values, "appearances", year=2025)).status_code == 302
    paper = Paper.objects.get()
    assert paper.title.startswith("Mossgate: a federated learning algorithm")
    assert (paper.title_is_provisional, paper.year, paper.identifiers.get().value) == (True, 2025, "10.1234/abc")
    assert paper.authors[0] == {"name": "Bo van der Reed", "family": "van der Reed"}
    assert paper.claims.filter(results__value=91.2).exists()


def test_a_paper_needs_a_title_or_an_abstract(as_curator):
    add = reverse("admin:catalog_paper_add")
    assert "Give a title or an abstract." in as_curator.post(add, form_values(as_curator.get(add))).text


def test_a_new_abstract_keeps_the_old_text_and_the_confirmed_claim(as_curator, lantern, finding):
    values = opened(as_curator, lantern)
    values[f"{row_prefix(values, 'claims', finding)}-status"] = "confirmed"
    save(as_curator, lantern, values | {"abstract": f"Judging is costly. {LANTERN['abstract']}"})
    finding.refresh_from_db()
    assert lantern.texts.count() == 2
    assert (finding.status, lantern.text.plain[finding.start : finding.end]) == ("confirmed", finding.quote)


def test_deleting_a_suggestion_rejects_it_for_good(as_curator, lantern, finding):
    values, link = opened(as_curator, lantern), lantern.benchmark_links.get()
    values[f"{row_prefix(values, 'claims', finding)}-DELETE"] = "on"
    values[f"{row_prefix(values, 'benchmark_links', link)}-DELETE"] = "on"
    save(as_curator, lantern, values)
    command("extract")
    assert [claim.status for claim in lantern.claims.filter(quote=finding.quote)] == ["rejected"]
    assert lantern.benchmark_links.get().status == "rejected"


def test_a_claim_must_show_its_source(as_curator, lantern):
    values = with_new_row(
        opened(as_curator, lantern), "claims", quote="It is fast.", kind="finding", status="confirmed"
    )
    assert "These words are not in the abstract" in refusal(as_curator, lantern, values).text
    source = f"claims-{values['claims-TOTAL_FORMS'] - 1}-source"
    save(as_curator, lantern, values | {source: "Table 2"})
    assert Claim.objects.get(source="Table 2").origin == "person"


def test_a_corrected_number_outlives_extraction(as_curator, finding):
    with change_set("Added a method") as changes:
        editing.save(changes, rival := Method(name="Wick"))
    save(
        as_curator, finding, opened(as_curator, finding) | {"results-0-value": "4.6", "results-0-baselines": [rival.pk]}
    )
    command("extract")
    result = finding.results.get()
    assert (result.value, list(result.baselines.all())) == (4.6, [rival])


def test_a_renamed_benchmark_keeps_its_links(as_curator, lantern):
    benchmark = Benchmark.objects.get()
    save(as_curator, benchmark, opened(as_curator, benchmark) | {"name": "Alpaca Two"})
    assert as_curator.get("/benchmarks/alpacaeval-2-0/").url == "/benchmarks/alpaca-two/"
    command("extract")
    assert [link.benchmark for link in lantern.benchmark_links.all()] == [benchmark]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("links", "javascript:alert(1)", "is not an address"),
        ("authors", ",", "is not a name"),
        ("appearances-0-year", "26", "greater than or equal to 1000"),
        ("identifiers-0-value", "soon", "This is no arXiv identifier"),
        ("abstract", "a\x00b", "Null characters"),
    ],
)
def test_a_bad_value_is_refused_and_what_was_typed_stays(as_curator, lantern, field, value, cause):
    response = refusal(as_curator, lantern, opened(as_curator, lantern) | {"title": "Typed with care", field: value})
    assert cause in response.text
    assert form_values(response)["title"] == "Typed with care"
    assert Paper.objects.get().title == LANTERN["title"]


def test_an_identifier_names_one_paper(as_curator, lantern, mossgate):
    values = with_new_row(opened(as_curator, mossgate), "identifiers", scheme="arxiv", value="arXiv:2403.99901v2")
    assert "already" in " ".join(map(str, refusal(as_curator, mossgate, values).context["errors"]))


def test_a_name_that_is_taken_is_refused(as_curator, lantern, mossgate):
    venue = Venue.named("ICML")
    assert (
        "already names the venue"
        in refusal(as_curator, venue, opened(as_curator, venue) | {"aliases": "i.c.l.r."}).text
    )


def test_a_topic_cannot_stand_under_its_own_child(as_curator, lantern):
    child = Topic.objects.exclude(parent=None).first()
    values = opened(as_curator, child.parent) | {"parent": child.pk}
    assert "cannot stand under itself" in refusal(as_curator, child.parent, values).text


def test_a_deleted_paper_is_kept_in_the_history(as_curator, lantern, finding):
    assert as_curator.post(reverse("admin:catalog_paper_delete", args=[lantern.pk]), {"post": "yes"}).status_code == 302
    assert not Paper.objects.exists()
    assert finding.quote in [
        change.before["quote"] for change in ChangeSet.objects.first().changes.filter(model="claim")
    ]


class TestTwoPeopleAtOnce:
    def test_changes_to_different_fields_and_rows_are_both_kept(self, as_curator, lantern, finding):
        first, second = opened(as_curator, lantern), opened(as_curator, lantern)
        save(
            as_curator,
            lantern,
            first | {"title": "First", f"{row_prefix(first, 'claims', finding)}-status": "confirmed"},
        )
        save(as_curator, lantern, second | {"keywords": "second"})
        finding.refresh_from_db()
        assert (lantern.title, lantern.keywords, finding.status) == ("First", ["second"], "confirmed")

    def test_a_clash_is_reported_and_can_be_overruled(self, as_curator, lantern):
        first, second = opened(as_curator, lantern), opened(as_curator, lantern)
        save(as_curator, lantern, first | {"title": "First"})
        response = refusal(as_curator, lantern, second | {"title": "Second"})
        assert "While you were editing, this became “First”" in soup(response).get_text()
        assert Paper.objects.get().title == "First"
        save(as_curator, lantern, form_values(response))
        assert lantern.title == "Second"

    def test_a_row_that_was_deleted_meanwhile_stays_deleted(self, as_curator, lantern):
        values = opened(as_curator, lantern)
        with change_set("Deleted") as changes:
            editing.delete(changes, list(lantern.identifiers.all()))
        save(as_curator, lantern, values | {"title": "Mine"})
        assert (lantern.title, lantern.identifiers.count()) == ("Mine", 0)

    def test_editing_a_row_that_was_deleted_meanwhile_is_reported(self, as_curator, lantern):
        values = opened(as_curator, lantern) | {"identifiers-0-value": "2403.99902"}
        with change_set("Deleted") as changes:
            editing.delete(changes, list(lantern.identifiers.all()))
        response = refusal(as_curator, lantern, values)
        assert "This was deleted while you were editing it" in response.text
        save(as_curator, lantern, form_values(response))
        assert not lantern.identifiers.exists()

    def test_adding_what_was_added_meanwhile_is_refused(self, as_curator, lantern):
        values = opened(as_curator, lantern)
        with change_set("Tagged") as changes:
            tagging.add_tag(changes, [lantern.pk], tagging.name_called(changes, Tag, "to-read"))
        response = refusal(as_curator, lantern, with_new_row(values, "tag_links", tag=Tag.objects.get().pk))
        assert "already exists" in response.text


@pytest.mark.django_db
def test_an_import_shows_the_venue_and_year_that_override_its_files(as_curator):
    forms = [{"text": "Some words.", **given} for given in ({}, {"venue": "Seminar", "year": 2026})]
    pages = [as_curator.post("/admin/catalog/import/add/", form, follow=True) for form in forms]
    assert [texts(page, "#overrides") for page in pages] == [
        [],
        ["In place of what the files say: the venue “Seminar” and the year 2026."],
    ]

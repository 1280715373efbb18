import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.urls import reverse

from catalog.models import Annotation, ChangeSet, Claim, Column, Paper, PaperTopic, Tag, Topic
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.papers import duplicates
from catalog.services.taxonomy import tagging
from tests.pages import form_values, soup, texts
from tests.papers import command

MODELS = [model for model in apps.get_app_config("catalog").get_models() if admin.site.is_registered(model)]
PAPERS = "/admin/catalog/paper/"


@pytest.fixture
def furnished(lantern, mossgate, curator):
    with change_set("Furnished", curator) as changes:
        tagging.add_tag(changes, [lantern.pk], tagging.name_called(changes, Tag, "to-read"))
        editing.save(changes, Annotation(paper=lantern, body="Which judge?"))
        duplicates.doubt(changes, lantern, mossgate, "named")
        editing.save(changes, Column(name="Model size"))


def listed(client, address, **query):
    return list(client.get(address, query).context["cl"].result_list)


def act(client, action, rows, address=PAPERS, **answers):
    """Runs an action, answering its question if it has one."""
    response = client.post(address, {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]})
    if response.status_code == 200:
        sent = [(field["name"], field["value"]) for field in soup(response).select(".question [type=hidden]")]
        values = {name: [value for other, value in sent if other == name] for name, _ in sent}
        response = client.post(address, values | answers | {"apply": "yes"})
    assert response.status_code == 302
    return str(list(client.get(response.url).context["messages"])[-1])


@pytest.mark.parametrize("rights", ["", "view_"])
def test_every_list_search_and_form_opens(client, reviewer, furnished, rights):
    reviewer.is_staff = True
    reviewer.save()
    reviewer.user_permissions.set(Permission.objects.filter(codename__startswith=rights))
    client.force_login(reviewer)
    for model in MODELS:
        name = f"admin:catalog_{model._meta.model_name}"
        assert listed(client, reverse(f"{name}_changelist")), model
        assert listed(client, reverse(f"{name}_changelist"), q="zzz 100%") == [], model
        assert client.get(reverse(f"{name}_change", args=[model.objects.first().pk])).status_code == 200
        assert client.get(reverse(f"{name}_add")).status_code in (200, 403)


def test_every_relation_has_autocomplete():
    for model in MODELS:
        model_admin = admin.site.get_model_admin(model)
        for each in (model_admin, *model_admin.inlines):
            names = [name for line in each.fields or () for name in (line if isinstance(line, tuple) else [line])]
            relations = {field.name for field in each.model._meta.get_fields() if field.is_relation and field.editable}
            own_claims = {"claim"} if each.model is Annotation and each is not model_admin else set()
            assert relations & set(names) <= {*each.autocomplete_fields, *own_claims}, each


def test_autocomplete_finds_a_name_by_its_alias(as_curator, lantern):
    query = {"app_label": "catalog", "model_name": "papertopic", "field_name": "topic", "term": "dpo"}
    found = as_curator.get("/admin/autocomplete/", query).json()["results"]
    assert "Preference optimization" in [result["text"] for result in found]


def test_a_topic_filter_takes_in_the_topics_below_and_leaves_out_rejections(as_curator, lantern, mossgate):
    topic = Topic.named("Federated learning")
    query = {"topic_links__topic__id__exact": topic.parent_id}
    assert listed(as_curator, PAPERS, **query) == [mossgate]
    act(as_curator, "reject", mossgate.topic_links.all(), "/admin/catalog/papertopic/")
    assert listed(as_curator, PAPERS, **query) == []


@pytest.mark.parametrize("name", ["topic_links__topic__id__exact", "venue__id__exact", "year", "needs"])
@pytest.mark.parametrize("value", ["x", "9" * 30, "\x00"])
def test_a_bad_filter_value_is_no_server_error(as_curator, lantern, name, value):
    assert as_curator.get(PAPERS, {name: value}).status_code in (200, 302, 400)


def test_adding_and_removing_a_tag(as_curator, lantern, mossgate):
    assert act(as_curator, "add_tag", [lantern, mossgate], tag="to read") == "Added the tag “to read” to 2 papers."
    assert act(as_curator, "remove_tag", [lantern], tag=Tag.objects.get().pk).endswith("from 1 paper.")
    assert listed(as_curator, PAPERS, tag_links__tag__id__exact=Tag.objects.get().pk) == [mossgate]
    assert ChangeSet.objects.first().summary == "Removed the tag “to read” from 1 paper"


def test_a_removed_topic_is_not_suggested_again(as_curator, lantern, mossgate):
    topic = Topic.named("Federated learning")
    act(as_curator, "add_topic", [lantern], topic=topic.pk)
    act(as_curator, "remove_topic", [mossgate], topic=topic.pk)
    command("extract")
    assert {link.paper: link.status for link in topic.paper_links.all()} == {lantern: "confirmed", mossgate: "rejected"}


def test_an_action_on_all_matches_states_its_reach_and_keeps_the_filter(as_curator, lantern, mossgate):
    address = f"{PAPERS}?year=2025"
    asked = as_curator.post(
        address, {"action": "add_tag", "index": 0, "select_across": 1, "_selected_action": mossgate.pk}
    )
    assert texts(asked, ".question h2") == ["Add a tag: 1 paper"]
    as_curator.post(address, form_values(asked, ".question") | {"tag": "old", "apply": "yes"})
    assert list(Paper.objects.filter(tag_links__isnull=False)) == [mossgate]


@pytest.mark.parametrize(
    ("action", "status"), [("confirm_suggestions", "confirmed"), ("reject_suggestions", "rejected")]
)
def test_deciding_all_of_a_paper_spares_earlier_decisions(as_curator, lantern, mossgate, finding, action, status):
    earlier = "reject" if status == "confirmed" else "confirm"
    act(as_curator, earlier, [finding], "/admin/catalog/claim/")
    act(as_curator, action, [lantern])
    assert set(lantern.claims.exclude(pk=finding.pk).values_list("status", flat=True)) == {status}
    assert lantern.benchmark_links.get().status == status
    assert Claim.objects.get(pk=finding.pk).status == f"{earlier}ed"
    assert listed(as_curator, PAPERS, needs="review") == [mossgate]


def test_the_front_page_counts_what_waits_and_links_to_it(as_curator, lantern, finding):
    act(as_curator, "confirm", [finding], "/admin/catalog/claim/")
    queues = {link.get_text().split(" ", 1)[1]: link for link in soup(as_curator.get("/admin/")).select(".queues a")}
    assert int(queues["Claims"].b.text) == lantern.claims.count() - 1
    assert int(queues["Topics"].b.text) == PaperTopic.objects.count()
    for link in queues.values():
        assert as_curator.get(link["href"]).context["cl"].result_count == int(link.b.text)


def test_a_change_set_shows_before_and_after(as_curator, finding):
    act(as_curator, "confirm", [finding], "/admin/catalog/claim/")
    page = as_curator.get(f"/admin/catalog/claim/{finding.pk}/history/", follow=True)
    page = as_curator.get(soup(page).select_one(".event a")["href"])
    assert texts(page, ".difference") == ["status suggested confirmed"]


def test_a_papers_form_offers_its_notes_only_its_own_claims(as_curator, furnished, lantern):
    page = soup(as_curator.get(f"{PAPERS}{lantern.pk}/change/"))
    offered = {option["value"] for option in page.select("select[name$='-claim'] option")}
    assert offered == {"", *(str(claim.pk) for claim in lantern.claims.all())}

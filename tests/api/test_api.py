import pytest
from django.test import Client

from catalog.models import Annotation, ApiToken, Change, ChangeSet
from catalog.services.history import change_set
from catalog.services.team import accounts
from tests.pages import soup, texts
from tests.papers import command, exported
from tests.people import annotate, client_of, give_token, member, merge, titled
from tests.survey import import_survey, short

pytestmark = pytest.mark.django_db

JSON = "application/json"


class Api:
    def __init__(self, user=None, token=None):
        token = token or (user and give_token(user))
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"} if token else {})

    def __call__(self, method, address, status=200, /, **body):
        send = getattr(self.client, method)
        response = send(f"/api/v1/{address}", **{} if method == "get" else {"data": body, "content_type": JSON})
        assert response.status_code == status, response.text
        return response.json() if response.content else None


@pytest.fixture(autouse=True)
def field(curator):
    import_survey()


@pytest.fixture
def ravi(reviewer):
    return Api(reviewer)


class TestReading:
    @pytest.mark.parametrize(
        ("address", "shown", "name"),
        [
            ("papers/?topic=preference-optimization&not_year=2023&sort=title", ".row h2", "title"),
            ("papers/?q=paragraph+rewards&annotation=note", ".row h2", "title"),
            ("claims/?baseline=dpo&kind=finding&sort=oldest", "blockquote", "quote"),
            ("annotations/?tag=shortlist", ".note .prose", "body"),
            ("benchmarks/?since=2024", ".ranking td:first-child a", "name"),
        ],
    )
    def test_the_rows_of_the_page(self, client, address, shown, name):
        answer, expected = Api()("get", address), texts(client.get(f"/{address}"), shown)
        assert expected
        assert (answer["count"], [row[name] for row in answer["results"]]) == (len(expected), expected)

    def test_paging(self):
        address, titles = "papers/?sort=title&page_size=4", []
        while address:
            answer = Api()("get", address)
            titles.append(short(row["title"] for row in answer["results"]))
            address = (answer["next"] or "").partition("/v1/")[2]
        assert (answer["count"], titles) == (6, [["DPO", "Heron", "Plover", "Stork"], ["Swift", "Wren"]])

    def test_a_paper_is_as_in_json_lines(self):
        (line,), paper = exported("--filter", "tag=shortlist"), Api()("get", f"papers/{titled('Heron').public_id}/")
        assert paper.pop("url").endswith(titled("Heron").get_absolute_url())
        for name, value in paper.items():
            if name in ("claims", "topics", "benchmarks", "methods"):
                assert [each.keys() <= line[name][0].keys() for each in value] == [True]
            else:
                assert value == line[name]
        assert paper["claims"][0]["results"][0].items() <= line["claims"][0]["results"][0].items()

    def test_by_a_key_an_alias_or_a_former_id(self):
        command("export_catalog", "--format", "bibtex")
        kept, absorbed = titled("DPO"), titled("Wren")
        merge(kept, absorbed)
        for handle in ("dpo2023", "wren2026", absorbed.public_id):
            assert Api()("get", f"papers/{handle}/")["id"] == kept.public_id
        assert Api()("get", "tags/Shortlist/")["paper_count"] == 1

    @pytest.mark.parametrize(
        ("address", "status", "cause"),
        [
            ("papers/?yaer=2026", 400, "no filter"),
            ("claims/?topic=nothing", 400, "No topic"),
            ("papers/?page_size=5000", 400, "page_size"),
            ("papers/?page=9", 404, "Invalid page"),
            ("papers/nothing/", 404, "Not found"),
            ("papers", 404, "ends with a slash"),
        ],
    )
    def test_a_refusal_names_its_cause(self, address, status, cause):
        assert cause in Api()("get", address, status)["detail"]

    def test_queries_do_not_grow_with_the_page(self, django_assert_max_num_queries):
        Api()("get", "papers/")
        for name in ("papers", "claims", "annotations"):
            with django_assert_max_num_queries(25):
                Api()("get", f"{name}/")


class TestWriting:
    def test_tags(self, ravi):
        address = f"papers/{titled('DPO').public_id}/tags/"
        assert (
            ravi("post", address, name="To read")["tags"]
            == ravi("post", address, name="to-read")["tags"]
            == ["To read"]
        )
        assert "letter or digit" in ravi("post", address, 400, name="?!")["detail"]
        ravi("post", address, name="ml/theory")
        assert ravi("delete", f"{address}to-read/")["tags"] == ["ml/theory"]
        assert ravi("delete", f"{address}ml%2Ftheory/")["tags"] == []

    def test_a_decision_is_in_the_history_and_can_be_undone(self, ravi, as_reviewer):
        claim = titled("DPO").claims.get()
        address = f"claims/{claim.public_id}/"
        decided = ravi("patch", address, status="rejected", version=claim.version)
        assert (decided["status"], decided["decided_by"]) == ("rejected", "ravi")
        ravi("patch", address, 409, status="confirmed", version=claim.version)
        assert "quote" in ravi("patch", address, 400, status="confirmed", quote="Other words")["field_errors"]
        assert "Rejected" in texts(as_reviewer.get(claim.paper.get_absolute_url()), ".history")[0]
        action = ChangeSet.objects.first().get_absolute_url()
        assert "Through the API" in as_reviewer.get(action).text
        as_reviewer.post(f"{action}undo/")
        assert ravi("get", address)["status"] == "suggested"

    def test_a_thread(self, ravi, curator, client):
        paper, cleo = titled("DPO"), Api(curator)
        fields = {"body": "Which pairs?", "kind": "question", "quote": "pairs of answers", "rating": 4}
        note = ravi("post", "annotations/", 201, paper=paper.public_id, claim=paper.claims.get().public_id, **fields)
        assert note.items() >= (fields | {"author": "ravi", "is_private": False}).items()
        address = f"annotations/{note['id']}/"
        reply = cleo("post", f"{address}replies/", 201, body="Ours")
        assert cleo("patch", address, is_resolved=True)["resolved_by"] == "cleo"
        assert "Only its author" in cleo("patch", address, 403, body="Mine")["detail"]
        cleo("delete", address, 403)
        cleo("patch", f"annotations/{reply['id']}/", 400, is_private=True)
        assert "Others have replied" in ravi("patch", address, 400, is_private=True)["detail"]
        ravi("patch", address, 409, body="Stale", version=note["version"])
        other = titled("Heron").claims.get().public_id
        assert "another paper" in ravi("patch", address, 400, claim=other)["detail"]
        assert ravi("patch", address, body="Whose pairs?", claim=None).items() >= {("claim", None), ("rating", 4)}
        assert texts(client.get(paper.get_absolute_url()), ".note .prose") == ["Whose pairs?", "Ours"]
        ravi("delete", address, 204)
        assert [each.body for each in paper.annotations.all()] == ["Ours"]

    def test_private_notes(self, ravi, curator):
        note = ravi("post", "annotations/", 201, paper=titled("DPO").public_id, body="Secret", is_private=True)
        address, cleo = f"annotations/{note['id']}/", Api(curator)
        for listing in ("papers/?note=secret", "claims/?annotation_state=private", "annotations/?q=secret"):
            assert [each("get", listing)["count"] for each in (ravi, cleo, Api())] == [1, 0, 0]
        for method, more in (("get", ""), ("patch", ""), ("delete", ""), ("post", "replies/")):
            assert cleo(method, address + more, 404, body="Hm") == cleo(
                method, f"annotations/999999/{more}", 404, body="Hm"
            )

    @pytest.mark.parametrize("body", ["", "[]", "{", "[" * 100_000, '{"status": "\\ud800"}', "0" * 3_000_000])
    def test_a_body_that_is_no_use(self, ravi, body):
        response = ravi.client.patch(f"/api/v1/claims/{titled('DPO').claims.get().public_id}/", body, JSON)
        assert (response.status_code, "detail" in response.json()) == (400, True)


class TestAccess:
    @pytest.mark.parametrize(("role", "status"), [(None, 401), ("reader", 403)])
    def test_writing_needs_a_reviewer(self, role, status):
        user = role and member("tess", role)
        paper, api = titled("Heron"), Api(user)
        note, recorded = annotate(user, paper) if user else Annotation.objects.get(), Change.objects.count()
        for method, address, body in (
            ("post", f"papers/{paper.public_id}/tags/", {"name": "new"}),
            ("delete", f"papers/{paper.public_id}/tags/shortlist/", {}),
            ("patch", f"claims/{paper.claims.get().public_id}/", {"status": "rejected"}),
            ("post", "annotations/", {"paper": paper.public_id, "body": "Hm"}),
            ("post", f"annotations/{note.pk}/replies/", {"body": "Hm"}),
            ("patch", f"annotations/{note.pk}/", {"is_resolved": True}),
            ("delete", f"annotations/{note.pk}/", {}),
        ):
            api(method, address, status, **body)
        assert Change.objects.count() == recorded

    def test_another_site_cannot_write_with_a_sign_in(self, reviewer):
        api = Api()
        api.client.force_login(reviewer)
        assert "CSRF" in api("post", f"papers/{titled('DPO').public_id}/tags/", 403, name="new")["detail"]

    def test_a_token_from_its_page_to_its_revoking(self, as_reviewer, as_curator, settings):
        settings.PUBLIC_READING = False
        secret = soup(as_reviewer.post("/tokens/", {"name": "My notebook"})).select_one("#secret")["value"]
        Api()("get", "papers/", 401)
        assert Api(token=secret)("get", "papers/")["count"] == 6
        page, token = as_reviewer.get("/tokens/").text, ApiToken.objects.get()
        assert (secret in page, "last used" in page) == (False, True)
        assert secret not in str([*ApiToken.objects.values(), *Change.objects.values()])
        assert "My notebook" not in as_curator.get("/activity/").text + as_curator.get("/tokens/").text
        assert as_curator.post(f"/tokens/{token.pk}/").status_code == 404
        as_reviewer.post(f"/tokens/{token.pk}/")
        assert "revoked" in Api(token=secret)("get", "papers/", 401)["detail"]

    def test_a_token_follows_its_owners_role_and_ends_with_the_account(self, ravi, reviewer):
        for role, status in (("reader", 403), ("", 401), ("reviewer", 401)):
            with change_set("Set a role") as changes:
                accounts.set_role(changes, reviewer, role)
            ravi("post", f"papers/{titled('DPO').public_id}/tags/", status, name="new")

    def test_a_new_password_by_a_link_ends_tokens(self, ravi, reviewer, curator):
        link = soup(client_of(curator).post(f"/people/{reviewer.pk}/", {"link": ""})).select_one("#link")["value"]
        Client().post(link, dict.fromkeys(("new_password1", "new_password2"), "a long walk home"))
        ravi("get", "papers/", 401)

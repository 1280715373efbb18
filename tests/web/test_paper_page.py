import pytest
from django.test import Client

from catalog.models import Annotation, ChangeSet, Paper, Tag
from tests.pages import form_values, soup, texts
from tests.papers import MOSSGATE, command, import_records, import_text

MARKUP = '<script>alert(1)</script><img src=x onerror="alert(1)">'


def test_the_abstract_is_marked_in_place(client, lantern, finding):
    page = client.get(lantern.get_absolute_url())
    assert texts(page, "#abstract") == [lantern.text.plain]
    assert texts(page, "#abstract .in-claim.finding") == [finding.quote]
    assert texts(page, "#abstract .in-number") == ["4.5%"]
    assert texts(page, "#abstract strong") == ["Lantern", "4.5%"]
    assert soup(page).select_one("#abstract .in-benchmark")["href"] == "/benchmarks/alpacaeval-2-0/"


def test_maths_is_drawn(client, mossgate):
    assert soup(client.get(mossgate.get_absolute_url())).select("#abstract math msqrt")


def test_a_provisional_title_is_marked(client, db):
    import_text(MOSSGATE["abstract"])
    for address in ("/papers/", "/claims/", Paper.objects.get().get_absolute_url()):
        assert "Provisional title" in texts(client.get(address), ".badge")


def test_a_summary_and_its_claims_are_never_shown_as_the_authors_words(client, db):
    command("import_seeds")
    paper = Paper.objects.first()
    claim_page = paper.claims.first().get_absolute_url()
    for address in ("/papers/", "/claims/", "/benchmarks/alpacaeval-2-0/", paper.get_absolute_url(), claim_page):
        rows = soup(client.get(address)).select("article:has(blockquote), .abstract")
        assert rows
        assert all(row.select(".model-written") for row in rows)


def test_a_paper_without_an_abstract_has_a_page(client, db):
    import_records({"title": "Only a title"})
    assert "no abstract yet" in client.get(Paper.objects.get().get_absolute_url()).text


def test_users_text_never_becomes_html(as_curator, db):
    abstract = rf"We propose Wick, a method for {MARKUP} and $\text{{{MARKUP}}}$, $\href{{javascript:alert(1)}}{{x}}$."
    import_records(
        {"title": MARKUP, "abstract": abstract, "authors": [MARKUP], "venue": MARKUP, "url": "javascript:alert(1)"}
    )
    paper = Paper.objects.get()
    address = paper.get_absolute_url()
    as_curator.post(f"{address}tags/", {"names": MARKUP})
    as_curator.post(
        f"{address}annotations/", {"body": f"{MARKUP} [x](javascript:alert(1))", "kind": "note", "quote": MARKUP}
    )
    assert (Tag.objects.count(), Annotation.objects.count()) == (1, 1)
    admin_pages = [
        "",
        f"catalog/paper/{paper.pk}/change/",
        *(f"catalog/{name}/" for name in ("paper", "claim", "tag", "annotation")),
    ]
    for page in (
        "/",
        "/papers/",
        "/claims/",
        f"/papers/?q={MARKUP}",
        address,
        *("/team/", "/annotations/", "/activity/", "/grid/", f"/check/?at={paper.public_id}"),
        *(change_set.get_absolute_url() for change_set in ChangeSet.objects.all()),
        *(f"/admin/{page}" for page in admin_pages),
    ):
        html = soup(as_curator.get(page))
        assert not html.select("[onerror], [href^=javascript]"), page
        assert "alert(1)" not in [script.string for script in html.select("script")], page


class TestTags:
    def test_adding_and_removing(self, as_reviewer, reviewer, lantern):
        address = lantern.get_absolute_url()
        as_reviewer.post(f"{address}tags/", {"names": "to-read, Baseline, To Read"})
        assert texts(as_reviewer.get(address), "#tags .tag a") == ["to-read", "Baseline"]
        as_reviewer.post(f"{address}tags/", {"remove": "to-read"})
        assert texts(as_reviewer.get(address), "#tags .tag a") == ["Baseline"]
        assert (ChangeSet.objects.first().actor, ChangeSet.objects.first().entrance) == (reviewer, "page")

    @pytest.mark.parametrize("names", ["", "!!", "x" * 201])
    def test_a_bad_name_is_refused(self, as_reviewer, lantern, names):
        page = as_reviewer.post(f"{lantern.get_absolute_url()}tags/", {"names": names})
        assert (page.status_code, len(texts(page, "#tags .errorlist")), Tag.objects.count()) == (400, 1, 0)


class TestAnnotations:
    @pytest.fixture
    def note(self, as_reviewer, lantern, finding):
        values = {"body": "Which **judge**?", "kind": "question", "claim": finding.public_id, "quote": "win rate"}
        as_reviewer.post(f"{lantern.get_absolute_url()}annotations/", values)
        return Annotation.objects.get()

    def test_one_shows_on_the_paper_and_on_its_claim(self, client, note, reviewer, lantern, finding):
        assert note.author == reviewer
        assert texts(client.get(lantern.get_absolute_url()), "#abstract .in-note") == ["win rate"]
        assert texts(client.get(finding.get_absolute_url()), ".note strong") == ["judge"]

    def test_a_refused_one_keeps_what_was_typed(self, as_reviewer, mossgate, finding):
        values = {"body": "Long thoughts", "kind": "note", "claim": finding.public_id}
        page = as_reviewer.post(f"{mossgate.get_absolute_url()}annotations/", values)
        assert (page.status_code, form_values(page, "#annotate")["body"]) == (400, "Long thoughts")
        assert not Annotation.objects.exists()

    def test_only_its_author_changes_it(self, as_reviewer, as_curator, note):
        address = f"/annotations/{note.pk}/"
        values = form_values(as_reviewer.get(address), "main form") | {"body": "Which split?"}
        assert as_curator.post(address, values).status_code == 403
        assert as_reviewer.post(address, values).status_code == 302
        assert Annotation.objects.get().body == "Which split?"
        as_reviewer.post(address, {"delete": ""})
        assert not Annotation.objects.exists()

    def test_an_edit_from_an_old_page_is_held_back_once(self, as_reviewer, note):
        address = f"/annotations/{note.pk}/"
        values = form_values(as_reviewer.get(address), "main form")
        as_reviewer.post(address, values | {"body": "First"})
        held = as_reviewer.post(address, values | {"body": "Second"})
        assert "this became “First”" in held.text
        as_reviewer.post(address, form_values(held, "main form"))
        assert Annotation.objects.get().body == "Second"


class TestAccess:
    def test_deciding(self, as_curator, lantern, finding):
        address = f"{finding.get_absolute_url()}status/"
        assert as_curator.post(address, {"status": "maybe"}).status_code == 400
        page = as_curator.post(address, {"status": "confirmed"}, follow=True)
        assert texts(page, f"#claim-{finding.public_id} .badge") == ["Confirmed"]
        assert texts(page, ".history li")[0].startswith("Confirmed claim “On AlpacaEval 2.0")

    def test_writing_needs_an_account(self, client, lantern, finding):
        recorded, paper = ChangeSet.objects.count(), lantern.get_absolute_url()
        values = {"names": "x", "body": "x", "kind": "note", "status": "rejected"}
        for address in (f"{paper}tags/", f"{paper}annotations/", f"{finding.get_absolute_url()}status/"):
            assert client.post(address, values).url.startswith("/sign-in/")
        assert ChangeSet.objects.count() == recorded

    def test_writing_needs_the_forms_token(self, reviewer, lantern):
        client = Client(enforce_csrf_checks=True)
        client.force_login(reviewer)
        page = client.post(f"{lantern.get_absolute_url()}tags/", {"names": "x"})
        assert (page.status_code, texts(page, "h1")) == (403, ["This form has expired"])

    @pytest.mark.parametrize(
        ("public", "visitor", "status"),
        [(None, "127.0.0.1", 200), (None, "192.0.2.7", 302), (True, "192.0.2.7", 200), (False, "127.0.0.1", 302)],
    )
    def test_who_reads_without_signing_in(self, client, settings, db, public, visitor, status):
        settings.PUBLIC_READING = public
        assert client.get("/papers/", REMOTE_ADDR=visitor).status_code == status
        assert client.get("/healthz", REMOTE_ADDR=visitor).text.startswith("ok\n")


@pytest.mark.parametrize("address", ["/papers/none/", "/claims/none/", "/benchmarks/none/", "/topics/%00/"])
def test_what_does_not_exist_is_a_404(client, db, address):
    page = client.get(address)
    assert (page.status_code, texts(page, "h1")) == (404, ["There is no such page"])

"""Every address and every action, as each role and as a stranger."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse

from catalog import exports
from catalog.formats.record import Record
from catalog.models import (
    Annotation,
    ApiToken,
    ArxivSubscription,
    Benchmark,
    Candidate,
    Change,
    ChangeSet,
    Claim,
    ClaimLink,
    Column,
    Document,
    Import,
    Invitation,
    PaperTable,
    Role,
    SavedSearch,
    Watch,
)
from catalog.queries.news.seen import packed
from catalog.services import editing
from catalog.services.documents.files import keep_chunks
from catalog.services.history import change_set
from catalog.services.papers import duplicates
from catalog.services.team import accounts
from catalog.web.team.bookmarklet import signed
from catalog.web.urls import urlpatterns
from tests.pdfs import paper_pdf
from tests.people import annotate, begin_survey, client_of, give_token, member, titled, vote, watch

pytestmark = pytest.mark.any_database

ANYONE, NOBODY = "stranger", "nobody"
LADDER = [ANYONE, *Role.values, NOBODY]
READER, REVIEWER, CURATOR, ADMINISTRATOR = Role.values


@pytest.fixture
def stage(field, sana):
    """One of everything. What has an owner belongs to sana, who is none of those who try."""
    owner, paper, other = member("olga", ADMINISTRATOR), titled("Heron"), titled("Plover")
    with change_set("Furnished", sana) as changes:
        editing.save(changes, Column(name="Size"))
        editing.save(
            changes,
            ClaimLink(first=paper.claims.get(), second=other.claims.first(), relation="supports", reason="Alike"),
        )
        changes.create(SavedSearch(name="Ours", address="/papers/?tag=shortlist", owner=sana))
        changes.create(ArxivSubscription(query="cat:cs.CL"))
        duplicates.doubt(changes, paper, other, "named")
        changes.create(Document(paper=paper, sha256=keep_chunks([paper_pdf()]).sha256, name="heron.pdf", pages=3))
        changes.create(PaperTable(paper=paper, number="1", page=2, kind="results", status="suggested"))
    with change_set("Invited", owner) as changes:
        secret = accounts.invite(changes, "Noor", READER)
    give_token(sana)
    watch(sana, Benchmark.named("Kerbs"))
    begin_survey(sana, [sana, owner], [paper])
    vote(sana, paper, "include")
    vote(owner, paper, "exclude")
    return secret, annotate(sana, paper)


def page_requests(secret, note):
    """Each with the least role that may make it, and for a POST, data with which it would change something."""
    heron, dpo = titled("Heron"), titled("DPO")
    paper, claim = heron.get_absolute_url(), dpo.claims.get()
    link, action, sana = ClaimLink.objects.get(), ChangeSet.objects.filter(is_final=False)[0], note.author
    search, notes = SavedSearch.objects.get().get_absolute_url(), f"/annotations/{note.pk}/"
    queue = f"?at={dpo.public_id}&item=claim-{claim.pk}"
    survey = {"name": "Other", "criteria": "Any", "reasons": "No", "lead": sana.pk, "source": "/papers/"}
    survey |= {"reviewers": [sana.pk, User.objects.get(username="olga").pk]}
    bulk = {"address": "/papers/", "total": 6, "reach": "all", "action": "add tag", "name": "new"}
    table, page = heron.tables.last().get_absolute_url(), f"/pdfs/{heron.documents.last().sha256}/pages/1"
    reads = {
        ANYONE: [
            *(table, f"{page}/"),
            *(
                "/",
                "/overview/",
                "/similar/text/",
                "/audit/",
                "/similar/?tag=shortlist",
                "/compare/?tag=shortlist",
                "/table/?tag=shortlist",
                "/searches/",
                search,
                "/papers/",
            ),
            *(paper, f"{paper}versions/", "/claims/", claim.get_absolute_url(), "/benchmarks/", "/benchmarks/kerbs/"),
            *(
                "/topics/",
                "/topics/segmentation/",
                "/methods/",
                "/methods/dpo/",
                "/quality/",
                "/annotations/",
                "/links/",
            ),
            *(link.get_absolute_url(), "/grid/", "/names/tag/?q=s", "/healthz", "/sign-in/", f"/join/{secret}/"),
            *(f"/export/{name}.{'tex' if name == 'grid' else 'csv'}?benchmark=chatarena" for name in exports.LISTS),
            *(f"/api/v1/{page}" for page in ("", "schema/", "docs/", "papers/", "claims/", "annotations/", "tags/")),
        ],
        READER: [
            f"{page}.png",
            *("/news/", (watched := Watch.objects.last()).get_absolute_url()),
            *("/team/", "/password/", "/surveys/", "/surveys/rewards/", "/surveys/rewards/votes/", "/activity/"),
            *(action.get_absolute_url(), "/tokens/", f"/pdfs/{(pdf := heron.documents.last().sha256)}.pdf"),
        ],
        REVIEWER: [
            "/check/",
            "/check/tables/",
            "/check/claims/",
            f"{claim.get_absolute_url()}links/",
            "/surveys/rewards/screen/",
        ],
        CURATOR: [
            "/add/?title=On+Tides",
            "/new-survey/",
            "/surveys/rewards/settings/",
            "/names/tag/shortlist/",
            f"/activity/{action.pk}/undo/",
        ],
        ADMINISTRATOR: ["/people/", "/subscriptions/"],
        NOBODY: [notes, "/news/feed.atom"],
    }
    writes = {
        READER: [
            ("/news/", {}),
            ("/news/seen/", {f"shown-{watched.pk}": packed([1])}),
            ("/watches/", {"search": SavedSearch.objects.get().public_id}),
            ("/watches/", {"benchmark": "kerbs", "stop": ""}),
            ("/tokens/", {"name": "Notebook"}),
            (f"/tokens/{ApiToken.objects.last().pk}/", {}),
        ],
        REVIEWER: [
            ("/searches/", {"name": "Mine", "address": "/papers/"}),
            (f"{paper}tags/", {"names": "new"}),
            (f"{paper}tags/", {"remove": "shortlist"}),
            (f"{paper}annotations/", {"body": "Hm", "kind": "note"}),
            *((f"{place}annotations/", {"body": "Hm", "kind": "note"}) for place in (table, f"{page}/")),
            (table, {"status": "confirmed"}),
            (f"{table}?edit=all", {"kind": "other", "systems_are_columns": "False"}),
            (f"{notes}replies/", {"body": "Hm"}),
            (f"{notes}resolved/", {}),
            (f"{claim.get_absolute_url()}status/", {"status": "confirmed"}),
            (
                f"{claim.get_absolute_url()}links/?other={link.first.public_id}",
                {"relation": "supports", "reason": "So"},
            ),
            (f"/check/{queue}", {"status": "rejected"}),
            (f"/check/{queue}", {"selected": "a policy", "kind": "finding"}),
            (f"/check/{queue}&edit=benchmark", {"name": "Kerbs"}),
            (f"/check/{queue}&edit=item", {"quote": claim.quote, "kind": "theory"}),
            (f"/check/claims/{queue}", {"all": f"claim-{claim.pk}-{claim.version}"}),
            ("/grid/new-column/", {"name": "Setting", "kind": "text"}),
            ("/grid/cells/", {"paper": dpo.public_id, f"{dpo.public_id}-{Column.objects.get().pk}": "7B"}),
        ],
        CURATOR: [
            (search, {}),
            (link.get_absolute_url(), {"relation": "contradicts", "reason": "No"}),
            (link.get_absolute_url(), {"delete": ""}),
            ("/new-survey/", survey),
            ("/surveys/rewards/settings/", survey),
            ("/surveys/rewards/settings/", {"delete": ""}),
            ("/surveys/rewards/papers/", {"source": "/papers/"}),
            ("/bulk/", bulk),
            ("/add/", {"shown": signed(Record(title="On Tides"))}),
            (f"{paper}pdfs/", {"remove": pdf}),
            ("/names/tag/shortlist/", {"name": "longlist", "confirm": ""}),
            ("/names/benchmark/kerbs/", {"into": "ChatArena", "confirm": ""}),
            (f"/activity/{action.pk}/undo/", {}),
        ],
        ADMINISTRATOR: [
            ("/subscriptions/", {"categories": "cs.IR"}),
            (f"/subscriptions/{ArxivSubscription.objects.get().pk}/", {"pause": ""}),
            ("/people/", {"label": "Noor", "role": CURATOR}),
            *((f"/people/{sana.pk}/", data) for data in ({"role": CURATOR}, {"remove": ""}, {"link": ""})),
            (f"/invitations/{Invitation.objects.get().pk}/", {}),
        ],
        NOBODY: [  # but its author, and the survey's lead
            (notes, {"body": "Mine now", "kind": "note"}),
            (notes, {"delete": ""}),
            ("/surveys/rewards/votes/", {"candidate": Candidate.objects.get().pk, "decision": "include"}),
        ],
    }
    yield from ((role, address, None) for role, addresses in reads.items() for address in addresses)
    yield from ((role, address, data) for role, posts in writes.items() for address, data in posts)


def admin_requests():
    yield CURATOR, "/admin/", None
    yield CURATOR, "/admin/autocomplete/?app_label=catalog&model_name=claim&field_name=paper&term=he", None
    for model, model_admin in admin.site._registry.items():
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        if model._meta.app_label != "catalog":
            yield ADMINISTRATOR, listing, None
            continue
        row = model.objects.last()
        yield from ((CURATOR, address, None) for address in (listing, f"{listing}{row.pk}/change/"))
        if hasattr(model_admin, "matching"):  # the others are changed only by pages of their own
            yield from ((CURATOR, listing + page, None) for page in ("add/", f"{row.pk}/history/"))
            if model.__name__ != "Venue":  # which its papers protect
                yield CURATOR, f"{listing}{row.pk}/delete/", {"post": "yes"}
    papers = {"_selected_action": [titled("Heron").pk, titled("DPO").pk], "apply": "yes", "post": "yes"}
    topic = titled("Heron").topic_links.get().topic_id
    for action, data in {
        "add_tag": {"tag": "new"},
        "remove_tag": {"tag": titled("Heron").tag_links.get().tag_id},
        **{action: {"topic": topic} for action in ("add_topic", "remove_topic")},
        **{action: {} for action in ("confirm_suggestions", "reject_suggestions", "compare", "delete_selected")},
    }.items():
        yield CURATOR, "/admin/catalog/paper/", papers | data | {"action": action}
    for action in ("confirm", "reject", "reopen"):
        yield (
            CURATOR,
            "/admin/catalog/claim/",
            {"action": action, "_selected_action": list(Claim.objects.values_list("pk", flat=True))},
        )
    yield CURATOR, "/admin/catalog/column/add/", {"name": "Setting", "kind": "text", "position": 0}
    yield CURATOR, "/admin/catalog/import/add/", None
    yield (
        CURATOR,
        f"/admin/catalog/doubtfulpair/{duplicates.pair_of(titled('Heron'), titled('Plover')).pk}/change/",
        {"apart": ""},
    )


def is_refusal(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith(("/sign-in/", "/admin/login/"))


@pytest.mark.parametrize("role", LADDER[:-1])
def test_each_role_may_do_its_own_and_no_more(stage, settings, role):
    settings.PUBLIC_READING = True
    client, wrong = Client(), []
    if role != ANYONE:
        client.force_login(tess := member("tess", role))
        give_token(tess)
        watch(tess, Benchmark.named("Kerbs"))
    requests = [*page_requests(*stage), *admin_requests()]
    for least, address, data in requests:
        with transaction.atomic():
            recorded = Change.objects.count()
            response = client.get(address) if data is None else client.post(address, data)
            has_written, is_allowed = Change.objects.count() > recorded, LADDER.index(role) >= LADDER.index(least)
            is_answered = response.status_code < 400 and not is_refusal(response)
            if not (is_answered if is_allowed else is_refusal(response)) or has_written != (
                is_allowed and data is not None
            ):
                wrong.append((address, data, response.status_code, has_written))
            transaction.set_rollback(True)
    assert wrong == []


def test_no_address_is_left_out(stage):
    tried = {resolve(address.partition("?")[0]).url_name for _, address, _ in page_requests(*stage)}
    assert {pattern.name for pattern in urlpatterns} - tried == {"sign-out"}


def test_a_closed_catalog_shows_a_stranger_only_the_ways_in(stage, client, settings):
    settings.PUBLIC_READING = False
    answered = [address for _, address, _ in page_requests(*stage) if not is_refusal(client.get(address))]
    assert answered == ["/healthz", "/sign-in/", f"/join/{stage[0]}/"]


def test_a_removed_account_is_a_stranger_and_its_work_stays(stage, as_curator):
    note = stage[1]
    theirs = client_of(note.author)
    as_curator.post(f"/people/{note.author_id}/", {"remove": ""})
    assert is_refusal(theirs.get("/team/"))
    assert not theirs.login(username="sana", password="sana's password")
    assert (Annotation.objects.last().author.username, note.author.votes.get().decision) == ("sana", "include")
    assert "sana" in as_curator.get(note.paper.get_absolute_url()).text


@pytest.mark.parametrize("role", LADDER[:-1])
def test_only_curators_begin_imports_and_lookups(field, role):
    """They change no paper until a worker runs them."""
    client, imports = Client() if role == ANYONE else client_of(member("tess", role)), Import.objects.count()
    client.post("/admin/catalog/import/add/", {"uploads": SimpleUploadedFile("one.jsonl", b'{"title": "One"}')})
    client.post("/admin/catalog/paper/", {"action": "fill_in_authors", "_selected_action": titled("DPO").pk})
    assert Import.objects.count() - imports == (2 if role in (CURATOR, ADMINISTRATOR) else 0)

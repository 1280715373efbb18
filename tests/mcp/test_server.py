"""The server as the SDK's own client sees it. Its calls run in other threads, so the rows must be committed."""

import json
from contextlib import contextmanager
from functools import partial
from typing import get_args

import pytest
from anyio.from_thread import start_blocking_portal
from django.apps import apps
from django.db import connection
from mcp import Client, StdioServerParameters

from catalog.mcp.answers import Refusal
from catalog.mcp.server import CatalogServer
from catalog.mcp.writing import Kind, Member
from catalog.models import Annotation, ApiToken, ChangeSet, ClaimLink, Method, PaperMethod, PaperTable
from catalog.services.history import change_set
from catalog.services.team import accounts, api_tokens
from tests.boards import add_paper, add_table, line
from tests.papers import LANTERN, MOSSGATE, command, import_records
from tests.people import annotate, give_token, member, titled, undo
from tests.processes import MANAGE, environment
from tests.survey import claim, result

READING = {"ask", "filter", "read_paper", "benchmark_evidence", "method_comparisons", "bibtex"}
SITE = "https://papers.example"


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def text(self, tool, is_error=False, **arguments):
        answer = self.portal.call(partial(self.client.call_tool, tool, arguments))
        assert answer.is_error == is_error, answer.content[0].text
        return answer.content[0].text

    def __call__(self, tool, **arguments):
        return json.loads(self.text(tool, **arguments))

    def refused(self, tool, **arguments):
        return self.text(tool, is_error=True, **arguments)


@contextmanager
def connected(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Assistant(portal, client)


def everything_stored():
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in apps.get_models()}


def add_field():
    """Two papers on Kerbs. Tern's table is checked, and credits Heron with another number than Heron's own."""
    heron = add_paper("Heron: Reading Kerbs", 2024, claim("Heron is sturdier than Gull.", beats=["Gull"]))
    gain = result(3, "F1", ["Kerbs"], type="change", direction="up", baselines=["Heron"])
    tern = add_paper("Tern: Reading Kerbs Twice", 2025, claim("Tern gains 3% F1 over Heron.", gain, beats=["Heron"]))
    add_table(heron, line("Heron", "70.1", "80.2", own=True), line("Gull", "60.5", "71.3"))
    sizes = [line(f"Heron-{size}", value, own=True) for size, value in (("S", "9.1"), ("M", "7.2"), ("L", "8.3"))]
    add_table(heron, *sizes, metrics=["perplexity"], condition="dev")
    lines = line("Tern", "74.4", "83.2", own=True), line("Heron", "69.0", "80.2", cites=heron.title)
    table = add_table(tern, *lines, status="confirmed", header_rows=1, caption="Reading kerbs.")
    printed = [["", "EM", "F1"], ["Tern (ours)", "74.4", "83.2"], ["Heron [3]", "69.0", "80.2"]]
    cells = [
        [row, at, text, [0, 0, 1, 1]] for row, texts in enumerate(printed) for at, text in enumerate(texts) if text
    ]
    PaperTable.objects.filter(pk=table.pk).update(cells=cells)
    return heron, tern, table


@pytest.mark.django_db(transaction=True)
def test_reading(settings):
    settings.SITE_URL = SITE
    with connected(CatalogServer()) as call:
        tools = call.tools()
        assert tools.keys() == READING
        assert all(tool.annotations.read_only_hint and tool.description for tool in tools.values())
        assert "This catalog is empty" in call.refused("ask", question="anything")

        heron, tern, table = add_field()  # which the running server must see
        import_records(LANTERN, MOSSGATE, LANTERN | {"title": "Lantern Soup", "abstract": "Soup.", "url": ""})
        ravi, disputed = member("ravi"), tern.claims.get()
        annotate(ravi, tern, "Our run fell short.", kind="failed to reproduce", claim=disputed)
        ClaimLink.objects.create(first=heron.claims.get(), second=disputed, relation="contradicts", author=ravi)
        before = everything_stored()

        check_finding(call)
        check_papers(call, tern, table)
        check_evidence(call, heron, tern)
        keys = check_bibtex(call)
        assert "Unknown tool" in call.refused("tag_papers", papers=["Tern"], tag="x")
        assert everything_stored() == before
        assert all(f"{{{key}," in command("export_catalog", "--format", "bibtex") for key in keys)
        assert "not reserved" not in call.text("bibtex", papers=keys)
        assert call("read_paper", paper=keys[1])["title"] == "Lantern Soup"

        for paper, meaning in ((heron, "bird"), (tern, "boat")):
            (namesake := Method(name="Skua", qualifier=meaning)).derive()
            namesake.save()
            PaperMethod.objects.create(paper=paper, method=namesake)
        Method.objects.create(name="Skua", slug="skua", key="skua")
        assert "“Skua (bird)” (skua-bird); “Skua (boat)”" in call.refused("method_comparisons", method="Skua")
        bird = call("method_comparisons", method="Skua (bird)")
        assert (bird["same_name"][0]["slug"], bird["introduced_by"][0]["paper"]) == ("skua-boat", heron.public_id)
        assert "“Skua (bird)” and “Skua (boat)”" in call("filter", filters={"method": "Skua"})["remarks"][0]


def check_finding(call):
    best = call("ask", question="What helps when federated clients drop out?")["papers"][0]
    assert best["title"] == MOSSGATE["title"]
    assert best["match"]["quote"] in MOSSGATE["abstract"]
    assert (best["match"]["checked"], best["match"]["url"].startswith(SITE)) == (False, True)

    first = call("filter", filters={"benchmark": "kerbs", "numbers": True, "year": [2024, 2025]}, limit=1)
    assert (first["total"], first["next_offset"], first["papers"][0]["failed_to_reproduce"]) == (2, 1, 1)
    last = call("filter", filters={"benchmark": "Kerbs"}, limit=1, offset=1)
    assert (last["papers"][0]["year"], "next_offset" in last) == (2024, False)
    assert call("filter", list="benchmarks", filters={"q": "kerb"})["benchmarks"][0]["papers"] == 2
    assert "does not show there is none" in call("filter", filters={"year": 1999})["remarks"][0]
    assert "Near names: Kerbs" in call.refused("filter", filters={"not_benchmark": "Krebs"})
    assert "The filters are q, ask" in call.refused("filter", filters={"dataset": "Kerbs"})
    assert "goes inside `filters`" in call.refused("filter", year=2025)
    assert "`offset`" in call.refused("filter", filters={"page": 2})
    assert "null character" in call.refused("filter", filters={"tag": "a\0"})
    assert "limit" in call.refused("filter", limit=5000)


def check_papers(call, tern, table):
    lantern = titled("Lantern:")
    for handle in (lantern.public_id, "arXiv:2403.99901v2", LANTERN["url"], LANTERN["title"].upper(), "lantern"):
        assert call("read_paper", paper=handle, part="claims")["id"] == lantern.public_id
    assert tern.public_id in call.refused("read_paper", paper="Reading Kerbs Twice")
    assert "no PDF" in call("read_paper", paper="Mossgate")["remarks"][0]

    leading = call("read_paper", paper="Heron")["results"]
    assert [[each["value"] for each in one["numbers"]] for one in leading] == [["70.1", "80.2"], ["7.2"]]
    paper = call("read_paper", paper="Tern")
    (shown,) = paper["claims"]
    assert (shown["quote"], shown["checked"], shown["failed_to_reproduce"]) == (tern.claims.get().quote, False, 1)
    assert shown["links"][0]["quote"] == "Heron is sturdier than Gull."
    assert (paper["notes"][0]["author"], paper["more_in_parts"]) == ("ravi", ["results"])
    (number,) = call("read_paper", paper="Tern", table="Table 1", offset=3)["results"][0]["numbers"]
    assert (number["value"], number["row"], number["column"], number["checked"]) == ("80.2", "Heron [3]", "F1", True)
    assert number["url"] == f"{SITE}/tables/{table.public_id}/?cell=2-2#cell"
    assert "Tables with results: 1" in call.refused("read_paper", paper="Tern", table=7)


def check_evidence(call, heron, tern):
    evidence = call("benchmark_evidence", benchmark="Kerbs")
    rows = evidence["groups"][0]["rows"]
    assert [(row["rank"], row["system"]) for row in rows] == [(1, "Tern"), (2, "Heron"), (3, "Gull")]
    disputed = rows[1]["numbers"][0]
    assert (disputed["value"], disputed["paper"], disputed["checked"]) == ("70.1", heron.public_id, False)
    assert [(each["value"], each["row"]) for each in disputed["also_reported"]] == [("69.0", "Heron [3]")]
    assert {each["id"] for each in evidence["papers"]} == {heron.public_id, tern.public_id}
    changes = call("benchmark_evidence", benchmark="Kerbs", group=evidence["other_groups"][-1]["group"])
    (gain,) = changes["groups"][0]["rows"][0]["numbers"]
    assert (gain["change"], gain["against"], gain["quote"]) == ("up", ["Heron"], "Tern gains 3% F1 over Heron.")
    earlier = call("benchmark_evidence", benchmark="Kerbs", group="EM on the test set", filters={"until": 2024})
    assert [row["system"] for row in earlier["groups"][0]["rows"]] == ["Heron", "Gull"]
    assert "The nearest" in call.refused("benchmark_evidence", benchmark="Kerbs", group="F1 validation")

    compared = call("method_comparisons", method="Heron")
    assert (compared["claims"]["outcomes"], compared["claims"]["rows"][0]["paper"]) == ({"better": 1}, tern.public_id)
    assert compared["own_claims"]["rows"][0]["compared_with"] == [{"method": "Gull", "outcome": "better"}]
    standing = compared["standings"]["rows"][0]
    assert (standing["method"][0]["rank"], standing["leader"][0]["system"]) == (2, "Tern")
    duel = call("method_comparisons", method="Heron", against="Tern")
    assert (duel["claims"]["total"], duel["own_claims"]["total"]) == (1, 0)
    assert duel["standings"]["rows"][0]["against"][0]["rank"] == 1


def check_bibtex(call):
    """Two papers wish for one key, and are asked for one by one, the later first."""
    later = call.text("bibtex", papers=["Lantern Soup", "@nothing{of the kind"])
    assert "{quill2026lantern-2," in later
    assert (later.count("@"), later.count("\n% "), "not reserved" in later) == (1, 1, True)
    assert "{quill2026lantern," in call.text("bibtex", papers=["2403.99901"])
    assert call("read_paper", paper="quill2026lantern-2")["title"] == "Lantern Soup"
    return ["quill2026lantern", "quill2026lantern-2"]


@pytest.mark.django_db(transaction=True)
def test_a_members_token():
    import_records(LANTERN, MOSSGATE)
    lantern, ravi, mona = titled("Lantern"), member("ravi"), member("mona")
    for author in (ravi, mona):
        annotate(author, lantern, "Quietly doubtful.", is_private=True, kind="failed to reproduce")
    with pytest.raises(Refusal, match="CLAIMBOOK_TOKEN is unknown"):
        CatalogServer(Member("claimbook_wrong"))
    with connected(CatalogServer(Member(give_token(member("rita", "reader"))))) as call:
        assert call.tools().keys() == READING

    with connected(CatalogServer(Member(give_token(ravi)))) as call:
        assert {name for name, tool in call.tools().items() if not tool.annotations.read_only_hint} == {
            "tag_papers",
            "annotate_paper",
        }
        call("annotate_paper", paper="Lantern", body="Quietly hopeful.", private=True)
        paper = call.text("read_paper", paper="Lantern")
        assert ("Quietly" in paper, "failed" in paper, json.loads(paper)["totals"]["notes"]) == (False, False, 0)
        for filters in (
            {"note": "quietly"},
            {"annotation": "any"},
            {"annotated_by": ["ravi", "mona"]},
            {"q": "quietly"},
        ):
            assert [call("filter", list=each, filters=filters)["total"] for each in ("papers", "annotations")] == [0, 0]
        assert "never read" in call.refused("filter", filters={"annotation_state": "private"})

        assert call("tag_papers", papers=["Lantern", "Mossgate"], tag="to read")["changed"] == 2
        assert call("tag_papers", papers=["Lantern"], tag="To Read", remove=True)["changed"] == 1
        action = ChangeSet.objects.first()
        assert (action.actor, action.summary) == (ravi, "Removed the tag “to read” from 1 paper, through an assistant")
        undo(ravi)
        assert call("filter", filters={"tag": "to read"})["total"] == 2
        own, other = lantern.claims.first().public_id, titled("Mossgate").claims.first().public_id
        call("annotate_paper", paper="Lantern", body="Which judge?", kind="question", claim=own, quote="win rate")
        (note,) = call("read_paper", paper="Lantern", part="notes")["notes"]
        assert (note["author"], note["claim"], note["quote"]) == ("ravi", own, "win rate")

        actions = ChangeSet.objects.count()
        assert "another paper" in call.refused("annotate_paper", paper="Lantern", body="Hm", claim=other)
        assert "not in the abstract" in call.refused(
            "annotate_paper", paper="Lantern", body="Hm", quote="zebra crossing"
        )
        assert "letter or digit" in call.refused("tag_papers", papers=["Lantern"], tag="???")
        assert "No paper" in call.refused("tag_papers", papers=["Lantern", "Nothing"], tag="new")
        assert ChangeSet.objects.count() == actions

        with change_set("Lowered a role") as changes:
            accounts.set_role(changes, ravi, "reader")
        assert "role of reviewer" in call.refused("tag_papers", papers=["Lantern"], tag="new")
        with change_set("Revoked") as changes:
            api_tokens.revoke(changes, ApiToken.objects.filter(owner=ravi))
        assert "revoked" in call.refused("filter")

    with connected(CatalogServer(Member(give_token(mona)))) as call:
        type(mona).objects.filter(pk=mona.pk).update(is_active=False)
        assert "account was removed" in call.refused("annotate_paper", paper="Lantern", body="Still here?")


def test_every_kind_of_note_is_offered():
    assert list(get_args(Kind)) == Annotation.Kind.values


@pytest.mark.any_database
@pytest.mark.django_db(transaction=True)
def test_over_stdio(tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("copies the tests' SQLite file")
    import_records(MOSSGATE | {"title": "Moosgärten 苔"})
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(tmp_path / "claimbook.sqlite3")])
    variables = environment(tmp_path, CLAIMBOOK_TOKEN="", PYTHONIOENCODING="ascii")
    with connected(StdioServerParameters(command=MANAGE[0], args=[MANAGE[1], "mcp"], env=variables)) as call:
        assert call.tools().keys() == READING
        assert call("ask", question="federated learning")["papers"][0]["title"] == "Moosgärten 苔"

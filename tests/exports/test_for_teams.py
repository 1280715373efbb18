"""Links, votes, and a bibliography that a program fetches."""

import io

import openpyxl
import pytest
from django.test import Client

from catalog.models import ClaimLink, SavedSearch
from catalog.web.download_access import bibliography_address
from tests.exports.files import download, export, rows_of
from tests.pages import soup
from tests.people import begin_survey, client_of, give_token, merge, titled, vote
from tests.survey import import_survey, short

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def test_links_and_the_votes_that_are_no_longer_blind(curator, reviewer, client):
    import_survey()
    heron, plover, wren, stork = map(titled, ("Heron", "Plover", "Wren", "Stork"))
    ends = {"first": heron.claims.get(), "second": plover.claims.first()}
    ClaimLink.objects.create(**ends, relation="contradicts", reason="=1+1", author=curator)
    address = soup(client.get("/links/?relation=contradicts")).select_one("#export a")["href"]
    (row,) = rows_of(download(client, address))
    assert (row["reason"], row["first_status"], row["second_claim"]) == ("'=1+1", "confirmed", ends["second"].quote)
    cell = openpyxl.load_workbook(io.BytesIO(download(client, "/export/links.xlsx"))).active["C2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    for query, count in (("relation=supports", 0), ("year=2026", 1), ("year=2024", 0)):
        assert len(rows_of(export("--list", "links", "--format", "csv", "--filter", query))) == count

    begin_survey(curator, [curator, reviewer], [heron, plover, wren, stork])
    begin_survey(curator, [curator, reviewer], [titled("DPO")], name="Other")
    for paper, decisions in ((heron, "include exclude"), (plover, "include"), (titled("DPO"), "include include")):
        for voter, decision in zip((curator, reviewer), decisions.split(), strict=False):
            vote(voter, paper, decision)
    vote(reviewer, wren, "unsure")
    merge(heron, wren)  # its one vote stays blind on the duplicate
    assert client.get("/export/votes.csv").url.startswith("/sign-in/")
    mine = client_of(curator)
    address = soup(mine.get("/surveys/rewards/votes/")).select_one("#export a")["href"]
    rows = rows_of(download(mine, address))
    assert sorted((row["paper"][:5], row["vote"], row["reason"], row["outcome"]) for row in rows) == [
        ("Heron", "exclude", "Off topic", "conflict"),
        ("Heron", "include", "", "conflict"),
    ]
    assert set(short(row["paper"] for row in rows_of(export("--list", "votes", "--format", "csv")))) == {"Heron", "DPO"}
    for name in ("markdown", "latex", "bibtex"):
        text = export("--list", "votes", "--format", name)
        assert ("Heron" in text, "Plover" in text, "unsure" in text) == (True, False, False)
        assert "Plover" in export("--list", "links", "--format", name)


def test_a_closed_catalog_gives_a_bibliography_to_a_token_or_its_secret_link(curator, client, settings):
    import_survey()
    settings.PUBLIC_READING = False
    search = SavedSearch.objects.create(name="Duels", address="/benchmarks/chatarena/?since=2026")
    other = SavedSearch.objects.create(name="Names", address="/topics/")
    plain, secret = (a["href"] for a in soup(client_of(curator).get("/searches/")).select("a[href^='/export/']"))
    script = Client(headers={"Authorization": f"Bearer {give_token(curator)}"})
    written = download(script, plain)
    assert (written.count(b"@inproceedings"), b"Plover" in written, b"Wren" in written) == (2, True, True)
    assert download(client, secret) == written
    assert export("--format", "bibtex", "--filter", search.get_absolute_url()).encode() == written
    assert client.get(plain).url.startswith("/sign-in/")
    assert [client.get(plain, headers={"Authorization": each}).status_code for each in ("Bearer", "Bearer x")] == [
        401
    ] * 2
    assert [script.get(f"/export/papers.bib?search={each}").status_code for each in (other.public_id, "gone")] == [
        400
    ] * 2
    changed = [
        secret.replace(".bib", ".jsonl"),
        secret.replace(search.public_id, other.public_id),
        f"{secret}&q=a",
        f"{secret}0",
    ]
    assert [client.get(each).status_code for each in changed] == [403] * 4
    other_secret = bibliography_address(gone := SavedSearch.objects.create(name="Gone", address="/papers/"), curator)
    gone.delete()
    assert client.get(other_secret).status_code == 403
    curator.set_password("another")
    curator.save()
    assert client.get(secret).status_code == 403

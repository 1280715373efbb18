"""A catalog with some of everything. The archives beside this file are backups of it."""

from catalog.models import ClaimLink, Column, Import, Paper, SavedSearch, Upload
from catalog.services import editing
from catalog.services.history import change_set
from catalog.services.team import accounts
from catalog.services.team.columns import set_cell
from tests.papers import LANTERN, command, import_records
from tests.people import annotate, begin_survey, delete, edit, give_token, member, merge, titled, vote
from tests.survey import import_survey


def fill_catalog():
    cleo, ravi = member("cleo", "administrator"), member("ravi")
    import_survey()
    import_records(LANTERN)
    command("export_catalog", "--format", "bibtex")
    heron = titled("Heron")
    annotate(ravi, heron, "A private\u2028doubt 🙂\r\n\t\\N", is_private=True)
    edit(ravi, titled("DPO").claims.get(), status="rejected")
    with change_set("Furnished", cleo) as changes:
        editing.save(changes, column := Column(name="Size", kind="number"))
        set_cell(changes, heron, column, "0.1")
        claims = {"first": heron.claims.get(), "second": titled("Plover").claims.first()}
        editing.save(changes, ClaimLink(**claims, relation="supports", reason="Alike"))
        changes.create(SavedSearch(name="Ours", address="/papers/?tag=shortlist", owner=cleo))
    with change_set("Invited someone", cleo) as changes:
        accounts.invite(changes, "Noor", "reader")
    begin_survey(cleo, [cleo, ravi], [heron])
    vote(ravi, heron, "include")
    merge(titled("Swift"), titled("Stork"), cleo)
    delete(cleo, Paper.objects.latest("pk"))
    waiting = Import.objects.create(summary="papers.bin", state=Import.State.PREVIEWING, is_confirmed=False)
    Upload.objects.create(import_run=waiting, name="papers.bin", content=bytes(range(256)))
    give_token(ravi)

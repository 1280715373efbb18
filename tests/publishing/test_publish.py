import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import pytest
from alembic import command as alembic
from alembic.config import Config
from django.core.management import CommandError
from django.db import connection
from sqlalchemy import NullPool, create_engine, inspect, make_url

from catalog.locations import REVISIONS_DIR
from catalog.publishing import rows, run, schema
from tests.conftest import REPOSITORY
from tests.papers import command
from tests.people import annotate, delete, edit, merge, titled
from tests.survey import import_survey

pytestmark = pytest.mark.django_db

SERVER = os.environ.get("DATABASE_URL")
DOC = (REPOSITORY / "docs" / "analysis.md").read_text()


class Database:
    def __init__(self, url):
        self.url, self.is_postgresql = url, url.startswith("postgres")
        self.engine = create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT")

    def __call__(self, statement):
        with self.engine.connect() as opened:
            answer = opened.exec_driver_sql(statement)
            return answer.all() if answer.returns_rows else None

    def publish(self):
        return command("publish", self.url)

    def contents(self):
        return {
            name: sorted(self(f'SELECT * FROM "{name}"'), key=str) for name in inspect(self.engine).get_table_names()
        }

    def upgrade(self, revision):
        with self.engine.connect() as opened:
            config = Config(attributes={"connection": opened})
            config.set_main_option("script_location", str(REVISIONS_DIR))
            alembic.upgrade(config, revision)


def on_the_server(name):
    return make_url(SERVER).set(drivername="postgresql", database=name).render_as_string(hide_password=False)


@pytest.fixture(params=["sqlite", *["postgresql"] * bool(SERVER)])
def target(request, tmp_path, curator):
    import_survey()
    if request.param == "sqlite":
        yield Database(f"sqlite:///{tmp_path}/analysis.db")
        return
    server, name = Database(on_the_server("postgres")), f"analysis_{secrets.token_hex(4)}"
    server(f"CREATE DATABASE {name}")
    yield Database(on_the_server(name))
    server(f"DROP DATABASE {name} WITH (FORCE)")
    server(f"DROP ROLE IF EXISTS {name}")


def test_the_rows(target, reviewer):
    heron, plover = titled("Heron"), titled("Plover")
    annotate(reviewer, heron, "Secret", is_private=True)
    delete(reviewer, plover.claims.first(), plover.topic_links.get())
    assert target.publish().startswith("Published 6 papers and 6 claims")
    assert target("SELECT value FROM results ORDER BY 1") == [(4,), (9,), (61,), (87,), (95,)]
    assert target(f"SELECT * FROM paper_topics WHERE paper_id = '{plover.public_id}'") == []
    paper, claim = heron.public_id, heron.claims.get()
    found = {name: [row for row in rows if paper in row] for name, rows in target.contents().items()}
    assert found.pop("annotations")[0][1:-1] == (paper, None, None, "cleo", "note", "Which judge?", *[None] * 4)
    assert found == {
        "papers": [
            (paper, None, heron.title, False, heron.abstract, "ICLR", 2025, *[None] * 5, "https://code.example/heron")
        ],
        "authors": [(paper, 1, "Zoë K. Müller", "Müller")],
        "appearances": [(paper, 1, True, "ICLR", 2025, *[None] * 22)],
        "paper_topics": [
            (
                *(paper, "Preference optimization", "Alignment and safety"),
                *("Alignment and safety > Preference optimization", 1, "suggested"),
            )
        ],
        "paper_benchmarks": [(paper, "ChatArena", "used", "suggested")],
        "paper_methods": [(paper, "Heron", "suggested")],
        "paper_tags": [(paper, "shortlist")],
        "claims": [
            (claim.public_id, paper, "finding", claim.quote, "abstract", None, "ChatArena", "confirmed", None, None)
        ],
        "results": [
            (
                claim.public_id,
                1,
                paper,
                87,
                None,
                "%",
                "level",
                "up to",
                "win rate",
                "ChatArena",
                "DPO",
                None,
                "7B",
                "confirmed",
                None,
                "87%",
            )
        ],
        "comparisons": [(claim.public_id, "DPO", paper, "better")],
        **{name: [] for name in ("paper_columns", "publish_runs", "alembic_version")},
        **{name: [] for name in ("paper_documents", "paper_tables", "table_results", "paper_references")},
    }


def test_publishing_again_follows_edits_merges_and_deletions(target, curator):
    target.publish()
    first = target.contents()
    assert target.publish().endswith("0 rows written, 0 deleted\n")
    assert target.contents() | {"publish_runs": []} == first | {"publish_runs": []}
    gone = [titled("Heron").public_id, titled("Stork").public_id]
    delete(curator, titled("Heron"))
    merge(titled("Swift"), titled("Stork"))
    edit(curator, titled("DPO").claims.get(), status="confirmed")
    target.publish()
    assert not re.search("|".join(gone), str(target.contents()))
    assert target("SELECT decided_by FROM claims WHERE decided_at IS NOT NULL") == [("cleo",)]
    assert target("SELECT id, papers, rows_deleted > 0 FROM publish_runs ORDER BY 1") == [
        (1, 6, 0),
        (2, 6, 0),
        (3, 4, 1),
    ]


def test_what_an_analyst_made_survives_an_upgrade_and_publishing(target):
    target.upgrade("0001")
    paper, role = titled("DPO").public_id, make_url(target.url).database
    target(f"INSERT INTO papers (id, title, title_is_provisional) VALUES ('{paper}', 'Old', false)")
    target("CREATE VIEW recent AS SELECT title FROM papers WHERE year < 2024")
    target("CREATE TABLE scores (paper text REFERENCES papers (id) ON DELETE CASCADE, score integer)")
    target(f"INSERT INTO scores VALUES ('{paper}', 5)")
    target("ALTER TABLE papers ADD COLUMN cluster integer")
    target("UPDATE papers SET cluster = 3")
    target("CREATE INDEX by_year ON papers (year)")
    if target.is_postgresql:
        target(f"CREATE ROLE {role}; GRANT SELECT ON papers TO {role}")
    target.publish()
    target.publish()
    assert target("SELECT * FROM recent") == [("DPO: Learning from Pairs",)]
    assert target("SELECT score, cluster FROM scores JOIN papers ON id = paper") == [(5, 3)]
    assert target("SELECT count(*) FROM comparisons") == [(4,)]
    assert "by_year" in [index["name"] for index in inspect(target.engine).get_indexes("papers")]
    assert not target.is_postgresql or target(f"SELECT has_table_privilege('{role}', 'papers', 'SELECT')") == [(True,)]
    check = [sys.executable, "-m", "alembic", "-x", f"url={target.url}", "check"]
    done = subprocess.run(check, cwd=REPOSITORY, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "No new upgrade operations detected.\n"), done.stderr


def test_a_failure_midway_leaves_the_rows_as_they_were(target, curator, monkeypatch):
    target.publish()
    delete(curator, titled("Stork"))
    edit(curator, titled("DPO"), title="Another title")
    annotate(curator, titled("Wren"))
    target("CREATE UNIQUE INDEX one_each ON annotations (author)")  # which fails late, after the papers are written
    before = target.contents()
    with pytest.raises(CommandError, match=r"(?i)Nothing was published.*unique"):
        target.publish()
    assert target.contents() == before

    def interrupted():
        yield next(rows.catalog_rows())
        raise KeyboardInterrupt

    monkeypatch.setattr(run, "catalog_rows", interrupted)
    with pytest.raises(CommandError, match="Interrupted"):
        target.publish()
    assert target.contents() == before


@pytest.mark.parametrize(
    ("revision", "statement", "cause"),
    [
        (None, "CREATE TABLE Papers (id integer)", "under its names: papers"),
        (None, "CREATE VIEW results AS SELECT 1 AS one", "under its names: results"),
        ("0001", "CREATE TABLE comparisons (id integer)", "under its names: comparisons"),
        ("head", "UPDATE alembic_version SET version_num = '9999'", "revision 9999, which this release does not know"),
        ("0001", "ALTER TABLE authors RENAME COLUMN family TO surname", "it lacks family"),
    ],
)
def test_a_database_that_is_not_ours_is_left_alone(target, revision, statement, cause):
    if revision:
        target.upgrade(revision)
    target(statement)
    before = target.contents()
    with pytest.raises(CommandError, match=cause):
        target.publish()
    assert target.contents() == before


def test_it_refuses_the_working_database(tmp_path):
    name = connection.settings_dict["NAME"]
    if not SERVER:
        (tmp_path / "link.db").symlink_to(name)
    with pytest.raises(CommandError, match="working database"):
        command("publish", on_the_server(name) if SERVER else f"sqlite:///{tmp_path}/link.db")
    assert "papers" not in connection.introspection.table_names()


@pytest.mark.parametrize(
    "arguments",
    [
        ["postgresql://ada:hunter2@/analysis?host=FOLDER"],
        ["postgresql://ada@/analysis?host=FOLDER&password=hunter2"],
        ["postgresql://ada:a@hunter2@/analysis?host=FOLDER"],
        ["postgresql://ada:hunter2/analysis"],
        ["postgresql://ada@/analysis&password=hunter2?host=FOLDER"],
        ["postgresql:///ada:hunter2@db.example/analysis?host=FOLDER"],
        ["postgresql://ada@/analysis?host=FOLDER&password=a&hunter2=b"],
        ["postgresql://ada:hunter2@/analysis?host=FOLDER&port=x"],
        ["postgresql://ada:a", "hunter2@/analysis"],
        ["mysql://ada:hunter2@db.example/analysis"],
        ["sqlite://ada:hunter2@/analysis.db"],
        ["ada:hunter2@analysis"],
    ],
)
def test_no_password_is_printed(arguments, tmp_path):
    with pytest.raises(CommandError) as refusal:
        command("publish", *(each.replace("FOLDER", str(tmp_path)) for each in arguments))
    assert "hunter2" not in f"{refusal.value} {refusal.value.__cause__}"


def test_no_revision_takes_anything_away():
    used = {name for path in REVISIONS_DIR.glob("versions/*.py") for name in re.findall(r"op\.(\w+)", path.read_text())}
    assert {"create_table"} <= used <= {"create_table", "create_index", "add_column", "f"}


def test_the_docs_describe_every_column():
    for table in schema.metadata.tables.values():
        section = DOC.partition(f"### {table.name}\n\n{table.comment}\n")[2].partition("\n##")[0]
        assert re.findall(r"`(\w+)`\** \| (.*) \|", section) == [(each.name, each.comment) for each in table.columns]


@pytest.mark.any_database
def test_the_examples_in_the_docs(curator, tmp_path, monkeypatch):
    import_survey()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    publishing, pandas, datasette = re.findall(r"```\w+\n(.*?)```", DOC, re.DOTALL)[:3]
    command(*publishing.split()[1:])
    table = subprocess.run([sys.executable, "-c", pandas], capture_output=True, text=True, check=True).stdout
    assert re.search(r"ChatArena +win rate +% +2 +61.0 +87.0", table)
    table = subprocess.run(datasette, shell=True, capture_output=True, text=True, check=True).stdout
    assert table.split() == ["benchmark,papers", "ChatArena,4", "Kerbs,2"]

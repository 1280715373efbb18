"""Time each export, `publish`, `backup` and `restore` of a large catalog, beside an import without extraction.

python -m perf.export_speed [--shared ../shared] [--data FOLDER] [--server postgresql://user@host/postgres]

The import is of the Paper Copilot records into SQLite. It runs before and after, and the ratios are to the mean. With
--server, the catalog is also published to, restored on and backed up from databases that are made there and dropped.
Needs Linux.
"""

import argparse
import secrets
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from perf.import_speed import MANAGE, Run, empty_catalog, imported, timed
from perf.large_catalog import add_arguments, large_catalog

_MAX_MEGABYTES = 500
# As if it was never exported, and with a note on every fourth paper.
_PREPARE = """
CitationKey.objects.all().delete()
author = User.objects.create(username="a reviewer")
papers = Paper.objects.values_list("pk", "plain_title")[::4]
Annotation.objects.bulk_create(Annotation(paper_id=pk, author=author, body=f"Is *{t}* new?") for pk, t in papers)
"""


def exports(data: Path, scratch: Path) -> Iterator[tuple[str, Run]]:
    """The first export also gives every paper its citation key."""
    from django.db.models import Count

    from catalog.exports import LISTS
    from catalog.models import Benchmark

    busiest = Benchmark.objects.annotate(count=Count("results")).latest("count")
    for name, exported in LISTS.items():
        query = f"benchmark={busiest.slug}" if name in ("evidence", "comparison") else ""
        for format_name in exported.writers:
            options = ["--list", name, "--format", format_name, "--filter", query, "--output", scratch / "export"]
            yield f"{name} as {format_name}", timed([*MANAGE, "export_catalog", *options], data)


def on_sqlite(data: Path, scratch: Path) -> Iterator[tuple[str, Run]]:
    for name in ("publish", "publish again"):
        yield name, timed([*MANAGE, "publish", f"sqlite:///{scratch}/analysis.db"], data)
    yield "backup", timed([*MANAGE, "backup", "-v0", scratch / "backup.zip"], data)


def on_postgresql(server: str, data: Path, scratch: Path) -> Iterator[tuple[str, Run]]:
    with _database(server) as analysis, _database(server) as working:
        for name in ("publish", "publish again"):
            yield f"{name} to PostgreSQL", timed([*MANAGE, "publish", analysis], data)
        manage = ["env", f"DATABASE_URL={working}", *MANAGE]
        yield "restore on PostgreSQL", timed([*manage, "restore", scratch / "backup.zip"], scratch / "other")
        yield "backup from PostgreSQL", timed([*manage, "backup", "-v0", scratch / "other.zip"], scratch / "other")
        options = ["--format", "jsonl", "--output", scratch / "export"]
        yield "papers as jsonl from PostgreSQL", timed([*manage, "export_catalog", *options], scratch / "other")


@contextmanager
def _database(server: str) -> Iterator[str]:
    name = f"claimbook_perf_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--server", metavar="URL", help="of a PostgreSQL role that may create databases")
    arguments = parser.parse_args()
    corpus = arguments.shared / "corpus" / "papercopilot"
    with large_catalog(arguments) as count, tempfile.TemporaryDirectory() as folder:
        from django.conf import settings

        scratch, source = Path(folder), Path(settings.DATA_DIR)
        imports = [imported(corpus, empty_catalog(scratch), "--no-extract").seconds]
        runs = list(on_sqlite(source, scratch))
        runs.append(("restore", timed([*MANAGE, "restore", scratch / "backup.zip"], copy := scratch / "copy")))
        timed([*MANAGE, "shell", "-v0", "-c", _PREPARE], copy)
        runs += exports(copy, scratch)
        runs += on_postgresql(arguments.server, source, scratch) if arguments.server else []
        imports.append(imported(corpus, empty_catalog(scratch), "--no-extract").seconds)

    print(f"{count:,} papers; the import took {imports[0]:.1f} s and {imports[1]:.1f} s")
    for name, run in runs:
        ratio = run.seconds / statistics.mean(imports)
        verdict = "" if ratio <= 1 and run.megabytes < _MAX_MEGABYTES else "  over the limit"
        print(f"  {name:32}{run.seconds:6.1f} s, {ratio:4.2f} times, {run.megabytes:.0f} MB{verdict}")


if __name__ == "__main__":
    main()

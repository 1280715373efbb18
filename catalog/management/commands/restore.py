from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from catalog.backup import archive, restoring
from catalog.backup.loading import load
from catalog.backup.pdfs import restore_pdfs
from catalog.backup.upgrading import up_to_date
from catalog.management.base import CatalogCommand
from catalog.management.commands.backup import back_up_before
from catalog.schema import lacks_migrations
from catalog.services.bulk import long_run
from catalog.text.plurals import counted

_HOW_TO_REPLACE = "Give --replace to put the backup in its place; what is here now is then backed up first."


class Command(CatalogCommand):
    help = "Brings a whole catalog back from a backup, on SQLite or PostgreSQL."
    needs_tables = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="even if this catalog is not empty")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with long_run(), archive.opened(Path(options["file"])) as found, restoring.unpacked_seeds(found) as seeds:
                is_occupied = self._is_occupied(seeds, options["replace"])
                with up_to_date(found) as current:
                    if is_occupied:
                        back_up_before(self, "restore")
                    restore_pdfs(found)
                    if lacks_migrations():
                        call_command("migrate", interactive=False, verbosity=0)
                    load(current, restoring.keeping_citation_keys if options["replace"] else _only_if_still_empty)
                seeds.put_in_place()
        except OSError as error:
            raise CommandError(f"{error.filename or 'The data folder'}: {error.strerror}.") from error
        self.offer_own_vocabulary()
        manifest = found.manifest
        self.stdout.write(f"Restored {counted(manifest.paper_count)}, as of {manifest.created_at:%Y-%m-%d %H:%M} UTC")

    def _is_occupied(self, seeds: restoring.Seeds, may_replace: bool) -> bool:
        if may_replace:
            return restoring.is_in_use() or bool(seeds.overwritten)
        _refuse_if_in_use()
        if seeds.overwritten:
            raise CommandError(f"{seeds.overwritten[0]} is not the file that the backup has. {_HOW_TO_REPLACE}")
        return False


@contextmanager
def _only_if_still_empty() -> Iterator[None]:
    _refuse_if_in_use()
    yield


def _refuse_if_in_use() -> None:
    if restoring.is_in_use():
        raise CommandError(f"This catalog is not empty, so nothing was restored. {_HOW_TO_REPLACE}")

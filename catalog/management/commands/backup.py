from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from catalog.backup.archive import Manifest
from catalog.backup.writing import write_archive
from catalog.management.base import CatalogCommand
from catalog.management.files import written_whole
from catalog.schema import applied_migrations
from catalog.text.plurals import counted


class Command(CatalogCommand):
    help = "Writes the whole catalog into one archive, while people go on working."
    needs_tables = False  # the best time for a backup is before `migrate`

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        if not applied_migrations():
            raise CommandError("There is no catalog here yet. Check CLAIMBOOK_DATA_DIR and DATABASE_URL.")
        manifest = back_up(Path(options["file"]))
        pdfs = f" and {counted(len(manifest.pdfs), 'PDF')}" if manifest.pdfs else ""
        self.tell(f"Backed up {counted(manifest.paper_count)}{pdfs} to {options['file']}")
        if missing := manifest.missing_pdfs:
            self.stderr.write(
                f"Left out {counted(len(missing), 'PDF')} that the storage lacks or has damaged, such as {missing[0]}. "
                "Importing the same files again mends that."
            )


def back_up(path: Path) -> Manifest:
    with written_whole(path, is_secret=True) as file:  # it holds password hashes and private notes
        return write_archive(file)


def back_up_before(command: CatalogCommand, occasion: str) -> None:
    """Into the data folder."""
    folder = Path(settings.DATA_DIR) / "backups"
    with suppress(OSError):  # writing the file fails too, and says why
        folder.mkdir(exist_ok=True)
    path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-before-{occasion}.zip"
    command.tell(f"Backing up the catalog to {path}")
    back_up(path)

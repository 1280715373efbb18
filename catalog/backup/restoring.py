"""Restoring: what stands in its way, and the user's own files."""

import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from catalog.backup.archive import SEEDS, Archive, BackupError
from catalog.backup.tables import TRANSIENT, present_tables
from catalog.models import CitationKey
from catalog.seed_vocabulary import own_seeds_folder
from catalog.services.papers import citing

_NOBODYS_WORK = (
    *TRANSIENT,
    "django_content_type",
    "auth_permission",
    "catalog_signinattempt",
    "catalog_vocabularyfile",
)


def is_in_use() -> bool:
    """Whether the database holds anything that `migrate` did not put there."""
    with connection.cursor() as cursor:
        for name in present_tables().keys() - _NOBODYS_WORK:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


@contextmanager
def keeping_citation_keys() -> Iterator[None]:
    """Those that were given out after the backup was made are in manuscripts too."""
    given = list(
        map(citing.RequestedKey._make, CitationKey.objects.order_by("pk").values_list(*citing.RequestedKey._fields))
    )
    yield
    citing.grant(given)


class Seeds:
    """An archive's files, unpacked beside seeds/."""

    def __init__(self, folder: Path, names: list[str]) -> None:
        self._moves = [(folder / name, own_seeds_folder() / name) for name in names]
        for _, place in self._moves:
            if place.is_dir() or any(parent.is_file() for parent in place.parents):
                raise BackupError(f"The backup has a file that cannot be put at {place}. Move what is in its way.")

    @property
    def overwritten(self) -> list[Path]:
        return [place for new, place in self._moves if place.exists() and not filecmp.cmp(new, place, shallow=False)]

    def put_in_place(self) -> None:
        for new, place in self._moves:
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(new, place)


@contextmanager
def unpacked_seeds(archive: Archive) -> Iterator[Seeds]:
    """Before the database changes, so that a full disk stops the restore while nothing has happened."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        for name in archive.manifest.files:
            archive.zipped.extract(SEEDS + name, folder)
        yield Seeds(Path(folder) / SEEDS, archive.manifest.files)

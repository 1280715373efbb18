"""Writing an archive of one moment of the catalog, while others go on working."""

import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import msgspec
from django.db import connection, models
from django.utils import timezone

from catalog.backup import tables
from catalog.backup.archive import MANIFEST, SEEDS, BackupError, Manifest, StoredTable, member_of
from catalog.backup.pdfs import digests_to_back_up, write_pdfs
from catalog.batching import converted
from catalog.index.journal import read_snapshot
from catalog.schema import applied_migrations
from catalog.seed_vocabulary import own_seeds_folder

_BATCH_SIZE = 2000


def write_archive(file: IO[bytes], with_seeds: bool = True, with_pdfs: bool = True) -> Manifest:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        with read_snapshot():
            migrations, created_at = applied_migrations(), timezone.now()
            kept = {name: model for name, model in tables.present_tables().items() if name not in tables.TRANSIENT}
            stored = {name: _write_table(archive, model) for name, model in sorted(kept.items())}
            digests = digests_to_back_up() if with_pdfs else []
        pdfs = write_pdfs(archive, digests)
        files = _write_seeds(archive, os.fstat(file.fileno())) if with_seeds else []
        manifest = Manifest(created_at=created_at, migrations=migrations, tables=stored, files=files, pdfs=pdfs)
        manifest.missing_pdfs = sorted({*digests} - {*pdfs})
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest), indent=1))
    return manifest


def _write_table(archive: zipfile.ZipFile, model: type[models.Model]) -> StoredTable:
    columns, count, encoder = tables.columns_of(model), 0, msgspec.json.Encoder()
    converters = list(map(tables.to_archive, columns.values()))
    with archive.open(member_of(model._meta.db_table), "w", force_zip64=True) as member:
        for rows in _rows(model, list(columns.values())):
            member.write(encoder.encode_lines(converted(rows, converters)))
            count += len(rows)
    return StoredTable(list(columns), count, _last_id(model))


def _rows(model: type[models.Model], fields: list[Any]) -> Iterator[list[Any]]:
    table, key = map(connection.ops.quote_name, (model._meta.db_table, str(model._meta.pk.column)))
    size = 1 if any(isinstance(field, models.BinaryField) for field in fields) else _BATCH_SIZE  # uploads are large
    query = f"SELECT {', '.join(map(tables.selected, fields))} FROM {table} {{}} ORDER BY {key} LIMIT {size}"
    with connection.cursor() as cursor:
        cursor.execute(query.format(""))
        while rows := cursor.fetchall():
            yield rows
            cursor.execute(query.format(f"WHERE {key} > %s"), [rows[-1][fields.index(model._meta.pk)]])


def _last_id(model: type[models.Model]) -> int:
    if not tables.counts_its_ids(model):
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [model._meta.db_table, model._meta.pk.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        given = cursor.fetchone()[0] or 0
    return max(given, model._base_manager.aggregate(last=models.Max("pk"))["last"] or 0)


def _files_in(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Through symbolic links too, but not in circles."""
    above = (*above, folder.resolve())
    for path in sorted(folder.glob("*")):
        if path.is_file():
            yield path
        elif path.is_dir() and not any(each.is_relative_to(path.resolve()) for each in above):
            yield from _files_in(path, above)


def _write_seeds(archive: zipfile.ZipFile, own_file: os.stat_result) -> list[str]:
    names = []
    for path in _files_in(own_seeds_folder()):
        if not os.path.samestat(path.stat(), own_file):
            names.append(path.relative_to(own_seeds_folder()).as_posix())
            try:
                archive.write(path, SEEDS + names[-1])
            except (PermissionError, UnicodeEncodeError) as error:
                raise BackupError(f"{str(path)!a} cannot be read, or its name is not UTF-8.") from error
    return names

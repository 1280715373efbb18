"""Faults of the machine or the database, which no input causes and which pass. Each has one wording everywhere."""

import errno
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from enum import StrEnum

from django.conf import settings

_BYTES_OF_A_FULL_DISK = 4_000_000


class Outage(StrEnum):
    DISK_FULL = "The disk is full."
    UNREACHABLE = "The database cannot be reached."
    BUSY = "The database is busy with a long write."
    READ_ONLY = "The database is read-only."


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Outage.DISK_FULL,
    sqlite3.SQLITE_BUSY: Outage.BUSY,
    sqlite3.SQLITE_READONLY: Outage.READ_ONLY,
}
_BY_SQLSTATE = {
    "53100": Outage.DISK_FULL,
    "25006": Outage.READ_ONLY,
    **dict.fromkeys(("40P01", "55P03"), Outage.BUSY),  # a deadlock, or a lock that did not come in time
    **dict.fromkeys(("08006", "25P03", "53300", "57P01", "57P02", "57P03"), Outage.UNREACHABLE),
}


def outage_behind(error: BaseException | None) -> Outage | None:
    return next(filter(None, map(_outage, _chain(error))), None)


def is_data_folder_full() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_DIR).free < _BYTES_OF_A_FULL_DISK
    except OSError:
        return False


def in_one_line(error: BaseException) -> str:
    """The outage if it is one, and the words of the program that met it."""
    words = " ".join(str(error).split())
    return f"{outage} ({words})" if (outage := outage_behind(error)) else words


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """Cleaning up after a fault often raises a second one."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if isinstance(error, sqlite3.OperationalError):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and is_data_folder_full():
            return Outage.DISK_FULL
        return _BY_SQLITE_CODE.get(code)
    psycopg = sys.modules.get("psycopg")  # slow to load, and of no use on SQLite
    if psycopg and isinstance(error, psycopg.Error):
        if error.sqlstate is None and isinstance(error, psycopg.OperationalError):  # no server has answered
            return Outage.UNREACHABLE
        return _BY_SQLSTATE.get(error.sqlstate or "")
    return None

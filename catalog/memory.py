"""Keeps a server's memory near what it uses. Left alone, each of its threads keeps the most that it ever needed."""

import ctypes
import sys
import time
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from catalog import garbage_collection

_M_ARENA_MAX = -8  # of malloc.h
_ARENAS = 2
_SQLITE_CACHE_KB = 8000  # for each thread. The system's cache has the same pages, once for all
_SHARE_OF_TIME = 0.01


def limit_memory_of_threads() -> None:
    """Before they start. glibc would give each an arena, whose free memory is of no use to the others."""
    _call_glibc("mallopt", _M_ARENA_MAX, _ARENAS)
    connection_created.connect(_limit_page_cache)


class MemoryRelease:
    """A finished request is a cycle of objects, which holds on to its arrays and to the facet index of its time."""

    def __init__(self) -> None:
        self._due_at = 0.0

    def run_if_due(self) -> None:
        if time.monotonic() < self._due_at:
            return
        started = time.thread_time()
        if garbage_collection.collect_after_requests():
            _call_glibc("malloc_trim", ctypes.c_size_t(0))
        self._due_at = time.monotonic() + (time.thread_time() - started) / _SHARE_OF_TIME


def _limit_page_cache(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")


def _call_glibc(name: str, *arguments: Any) -> None:
    """Other C libraries have no such function."""
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)

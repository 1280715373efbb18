"""Indexing the text of a large import on a second core, while the first stores it."""

import multiprocessing
import sqlite3
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess

from django.apps import apps
from django.conf import settings
from django.db import Error

from catalog.garbage_collection import tune_for_bulk_work
from catalog.processes import end_with_parent, usable_cores
from catalog.visitors import has_visitors

_RECORDS_WORTH_A_PROCESS = 5000
_SECONDS_BETWEEN_ROUNDS = 1.5  # each round leaves a segment, which FTS5 merges with others later


class Indexer:
    def __init__(self) -> None:
        self._stored = 0
        self._process: BaseProcess | None = None

    def stored(self, records: int) -> None:
        if has_visitors():  # then the import indexes each batch itself
            return
        self._stored += records
        if self._stored > _RECORDS_WORTH_A_PROCESS and not self._process and usable_cores() > 1:
            self._process = multiprocessing.get_context("spawn").Process(target=_follow, daemon=True)
            self._process.start()

    def close(self) -> None:
        """What it had begun is rolled back, and done by whoever uses the index next."""
        if self._process:
            self._process.kill()
            self._process.join()


def _follow() -> None:
    end_with_parent()
    # Loading the admin would take longer than all the rest of the start.
    apps.populate([name for name in settings.INSTALLED_APPS if name != "django.contrib.admin"])
    tune_for_bulk_work()
    from catalog.index import text_store  # it needs the models

    with suppress(Error, OSError, sqlite3.Error):  # the parent meets the same fault, and reports it
        while True:
            text_store.update()
            time.sleep(_SECONDS_BETWEEN_ROUNDS)

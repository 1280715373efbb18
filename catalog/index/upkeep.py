"""Keeps the indexes close to the catalog, so that a request seldom has much to catch up with."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from django.db import Error, close_old_connections, connections

from catalog.garbage_collection import freeze_loaded_objects
from catalog.index import journal, text_store
from catalog.index.facet_index import (
    FacetIndex,
    current_facet_index,
    latest_facet_index,
    latest_papers,
    store_facet_index,
)
from catalog.index.vector_index import current_vector_index, store_vector_index
from catalog.memory import MemoryRelease
from catalog.outages import in_one_line, outage_behind
from catalog.processes import in_a_thread
from catalog.visitors import has_visitors

_SECONDS_BETWEEN_ROUNDS = 2
_SECONDS_BETWEEN_FILES = 60
_SECONDS_OF_LAG = 5

logger = logging.getLogger(__name__)
_recent_until = 0.0


def follow_in_the_background(*further: Callable[[], None]) -> None:
    """For a server. `further` bring the caches of higher layers up to date, after the indexes."""
    threading.Thread(target=_follow, args=further, name="indexes", daemon=True).start()


@contextmanager
def recent_indexes(paper_id: int) -> Iterator[FacetIndex]:
    """For suggestions beside a paper, which need not wait for the last few seconds' writes as a list must."""
    may_lag = time.monotonic() < _recent_until and bool(latest_papers().everything[paper_id : paper_id + 1].any())
    with text_store.kept_open(may_lag):
        yield latest_facet_index() if may_lag else current_facet_index()


def after_a_batch(is_due: bool = False) -> None:
    """While people use the catalog, an import or extraction indexes what it has written before a page has to."""
    if (is_due or has_visitors()) and not journal.is_in_a_transaction():
        with suppress(OSError, sqlite3.Error):  # `after_many_writes` reports it
            text_store.update()


def after_many_writes() -> None:
    """For an import or extraction, which has succeeded even if this does not."""
    # Beside the text index, on another core, since both spend their time in the database.
    with nullcontext() if journal.is_in_a_transaction() else in_a_thread(_store_facets):
        try:
            text_store.update()
        except (OSError, sqlite3.Error) as error:
            logger.warning("Cannot update the text index in %s: %s", text_store.path().parent, error)
    journal.prune()  # only now, since each file catches up through it


def _store_facets(_: threading.Event) -> None:
    try:
        store_facet_index()
    except Error as error:
        logger.warning("Cannot store the facet index: %s", in_one_line(error))
    finally:
        connections.close_all()


def _follow(*further: Callable[[], None]) -> None:
    global _recent_until
    seen, last_fault, stores_at = None, "", 0.0
    memory = MemoryRelease()
    while True:
        try:
            close_old_connections()
            begun_at = time.monotonic()
            if (position := journal.head()) != seen or not text_store.path().exists():
                current_facet_index()
                text_store.update()
                if seen is None:
                    freeze_loaded_objects()  # a full collection of all that is loaded by now would stall a request
                for update in further:
                    update()
                seen = position
            _recent_until = begun_at + _SECONDS_OF_LAG
            current_vector_index()
            if time.monotonic() >= stores_at:
                stores_at = time.monotonic() + _SECONDS_BETWEEN_FILES
                store_facet_index()
                store_vector_index()
            last_fault = ""
        except (Error, OSError, sqlite3.Error) as error:
            if (fault := outage_behind(error) or str(error)) != last_fault:  # once, not every two seconds
                logger.warning("Cannot update the indexes: %s", in_one_line(error))
            last_fault = fault
        time.sleep(_SECONDS_BETWEEN_ROUNDS)
        memory.run_if_due()

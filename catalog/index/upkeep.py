"""Keeps the indexes close to the catalog, so that a request seldom has much to catch up with."""

import gc
import logging
import sqlite3
import threading
import time

from django.db import DatabaseError, close_old_connections

from catalog.index import journal, text_store
from catalog.index.facts import current_facts

_SECONDS_BETWEEN_ROUNDS = 2

logger = logging.getLogger(__name__)


def follow_in_the_background() -> None:
    """For a server."""
    threading.Thread(target=_follow, name="indexes", daemon=True).start()


def after_many_writes() -> None:
    """For an import or extraction, which has succeeded even if this does not."""
    try:
        text_store.update()
    except (OSError, sqlite3.Error) as error:
        logger.warning("Cannot update the text index in %s: %s", text_store.path().parent, error)
    journal.prune()


def _follow() -> None:
    seen = None
    while True:
        try:
            close_old_connections()
            if (position := journal.head()) != seen:
                current_facts()
                text_store.update()
                if seen is None:
                    gc.freeze()  # a full collection of all that is loaded by now would stall a request
                seen = position
        except (DatabaseError, OSError, sqlite3.Error) as error:
            logger.warning("Cannot update the indexes: %s", error)
        time.sleep(_SECONDS_BETWEEN_ROUNDS)

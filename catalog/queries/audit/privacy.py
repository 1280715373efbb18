"""Keeps a manuscript out of the log, and out of the caches that outlive its audit.

The settings import this, so it needs no models.
"""

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from catalog.extraction.memo import forget_words

# Whose functions remember the words that they were called with.
_READERS_OF_TEXT = (
    "catalog.text.",
    "catalog.extraction.tables.",
    "catalog.formats.manuscript.",
    "catalog.formats.appearances",
    "catalog.index.metrics",
    "catalog.queries.audit.",
)

_is_confidential = ContextVar("is_confidential", default=False)


@contextmanager
def confidential() -> Iterator[None]:
    """Nothing is logged from this thread meanwhile, since a library's warning quotes what it could not parse."""
    token = _is_confidential.set(True)
    try:
        yield
    finally:
        _is_confidential.reset(token)
        _clear_caches()


def may_be_logged(record: logging.LogRecord) -> bool:
    return not _is_confidential.get()


def _clear_caches() -> None:
    forget_words()
    re.purge()  # patterns are made from the names in its tables
    for name, module in sys.modules.copy().items():
        for function in list(vars(module).values()) if name.startswith(_READERS_OF_TEXT) else ():
            code = getattr(getattr(function, "__wrapped__", None), "__code__", None)
            if hasattr(function, "cache_clear") and code and code.co_argcount:
                function.cache_clear()

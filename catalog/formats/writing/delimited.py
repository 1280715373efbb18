"""CSV, as RFC 4180 has it."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from catalog.batching import batches
from catalog.formats.tables.formulas import as_text
from catalog.formats.writing.tables import Figure, Sheet, Value


def write(sheet: Sheet) -> Iterator[str]:
    yield "\ufeff"  # or Excel would not take it for UTF-8
    for rows in batches(chain([sheet.headers], sheet.rows), 200):
        lines = io.StringIO()
        csv.writer(lines).writerows(map(_cell, row) for row in rows)
        yield lines.getvalue()


def _cell(value: Value) -> Value:
    return as_text(str(value)) if isinstance(value, str | Figure) else value

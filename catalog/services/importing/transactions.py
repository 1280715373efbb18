"""How many records an import stores in one transaction."""

from collections.abc import Iterable, Iterator
from math import ceil

from catalog.formats.entries import ImportBatch
from catalog.visitors import has_visitors

_RECORDS_A_TRANSACTION = 800
# Slower in all, but an edit waits for one transaction, and a page for the indexes to take it in.
_RECORDS_AMONG_VISITORS = 200


def transactions(batches: Iterable[ImportBatch]) -> Iterator[list[ImportBatch]]:
    """Small files share one, because a commit writes pages all over the indexes however few papers it brings."""
    group: list[ImportBatch] = []
    for batch in batches:
        is_among_visitors = has_visitors()
        enough = _RECORDS_AMONG_VISITORS // 2 if is_among_visitors else _RECORDS_A_TRANSACTION
        for part in _parts(batch) if is_among_visitors else [batch]:
            group.append(part)
            if sum(each.size for each in group) >= enough:
                yield group
                group = []
    if group:
        yield group


def _parts(batch: ImportBatch) -> Iterator[ImportBatch]:
    """Of equal size. The first has the messages."""
    count = max(ceil(batch.size / _RECORDS_AMONG_VISITORS), 1)
    size, step = ceil(batch.size / count), max(ceil(len(batch.entries) / count), 1)
    yield ImportBatch(batch.source, batch.starts_file, size, batch.entries[:step], batch.messages)
    for start in range(step, len(batch.entries), step):
        yield ImportBatch(batch.source, size=size, entries=batch.entries[start : start + step])

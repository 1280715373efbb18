"""The index by which a paper is found from an edited abstract or a bare link."""

from collections.abc import Iterable

from catalog.models import BlockingKey
from catalog.services import bulk


def store_blocking_keys(by_paper: Iterable[tuple[int, Iterable[int]]]) -> None:
    if rows := sorted((key, paper_id) for paper_id, keys in by_paper for key in keys):
        bulk.insert_values(BlockingKey, ["key", "paper_id"], rows)

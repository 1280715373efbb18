"""Which keys cite which paper."""

from collections import defaultdict
from collections.abc import Collection

from catalog.batching import batches
from catalog.index.ids import among
from catalog.models import CitationKey, MergedPaper, Paper


def keys_of(public_ids: dict[int, str]) -> dict[int, list[str]]:
    """By the id of each paper that has any: its key, and then its aliases, which come from merged papers."""
    merged = MergedPaper.objects.filter(paper__in=among(public_ids)).values_list("paper", "public_id")
    known_as = [*public_ids.items(), *merged]
    given = _given_to([public_id for _, public_id in known_as])
    keys: dict[int, list[str]] = defaultdict(list)
    for pk, public_id in known_as:
        if public_id in given:
            keys[pk] += given[public_id]
    return dict(keys)


def _given_to(public_ids: Collection[str]) -> dict[str, list[str]]:
    given = defaultdict(list)
    for batch in batches(public_ids, 10_000):
        rows = CitationKey.objects.filter(public_id__in=batch).order_by("pk")
        for public_id, key in rows.values_list("public_id", "key"):
            given[public_id].append(key)
    return given


def paper_known_as(handle: str) -> Paper | None:
    """By an id or a citation key, its own or that of a paper which was merged into it."""
    if paper := Paper.with_public_id(handle):
        return paper
    key = CitationKey.objects.filter(folded=handle.lower()).first() if handle.isprintable() else None
    return Paper.with_public_id(key.public_id) if key else None

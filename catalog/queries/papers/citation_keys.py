"""Which keys cite which paper."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from catalog.batching import batches
from catalog.index.ids import among
from catalog.models import Change, CitationKey, MergedPaper, Paper
from catalog.queries.whole_rows import values_of


def keys_of(public_ids: dict[int, str]) -> dict[int, list[str]]:
    """By the id of each paper that has any: its key, and then its aliases, in the order of their coming."""
    merged = values_of(MergedPaper, "paper", among(public_ids), "paper", "public_id")
    known_as = [*public_ids.items(), *merged]
    given = _given_to([public_id for _, public_id in known_as])
    keys: dict[int, list[str]] = defaultdict(list)
    for pk, public_id in known_as:
        if public_id in given:
            keys[pk] += given[public_id]
    for pk, key in values_of(Paper, "pk", among(keys), "pk", "chosen_citation_key") if keys else ():
        aliases = [each for each in keys[pk] if each.lower() != key.lower()]
        if len(aliases) < len(keys[pk]):  # not so if it was deleted for a while, and a copy took the key
            keys[pk] = [key, *aliases]
    return dict(keys)


def keys_of_papers(paper_ids: Collection[int]) -> dict[int, list[str]]:
    return keys_of(dict(Paper.objects.filter(pk__in=among(paper_ids)).values_list("pk", "public_id")))


def titles_cited_by(keys: Collection[str]) -> dict[str, tuple[str, bool]]:
    """By each key in lower case: its paper's title, and whether that is deleted."""
    found: dict[str, tuple[str, bool]] = {}
    for batch in batches([key.lower() for key in keys], 5000):
        holders = dict(CitationKey.objects.filter(folded__in=batch).values_list("folded", "public_id"))
        ids = set(holders.values())
        present = dict(Paper.objects.filter(public_id__in=ids).values_list("public_id", "plain_title"))
        present |= MergedPaper.objects.filter(public_id__in=ids).values_list("public_id", "paper__plain_title")
        deleted = _deleted_titles(ids - present.keys())
        found |= {key: (present.get(at) or deleted.get(at, ""), at not in present) for key, at in holders.items()}
    return found


def _deleted_titles(public_ids: set[str]) -> dict[str, str]:
    if not public_ids:
        return {}
    deletions = Change.objects.filter(model="paper", action=Change.Action.DELETE).annotate(
        public_id=Cast(KT("before__public_id"), TextField()), title=Cast(KT("before__plain_title"), TextField())
    )
    return dict(deletions.filter(public_id__in=public_ids).values_list("public_id", "title"))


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

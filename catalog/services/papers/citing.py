"""Giving out citation keys. They stay out of the history, so that no undo takes one back."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from catalog.batching import batches
from catalog.index.ids import among
from catalog.index.triggers import write_lock
from catalog.models import CitationKey, MergedPaper, Paper
from catalog.queries.papers.citation_keys import keys_of
from catalog.services import bulk
from catalog.text.citation_keys import stem


class RequestedKey(NamedTuple):
    key: str
    public_id: str
    title_key: str


def give_keys(paper_ids: Sequence[int]) -> None:
    """To those that have none. Of two that would get the same, the earlier paper has it without a number."""
    if not _without_keys(paper_ids):
        return
    with write_lock():
        papers = Paper.objects.filter(pk__in=among(_without_keys(paper_ids))).order_by("pk")
        fields = ("public_id", "title_key", "authors", "year", "plain_title")
        waiting = {
            public_id: RequestedKey(
                stem(authors[0]["family"] if authors else "", year, title) or public_id, public_id, key
            )
            for public_id, key, authors, year, title in papers.values_list(*fields)
        }
        for number in count(1):
            suffix = f"-{number}" if number > 1 else ""
            for wish in grant(wish._replace(key=wish.key + suffix) for wish in waiting.values()):
                del waiting[wish.public_id]
            if not waiting:
                return


def adopt_keys(wanted: Sequence[tuple[int, str]]) -> set[tuple[int, str]]:
    """From a file: pairs of a paper's id and a key. Returns those whose key is another paper's."""
    rows = Paper.objects.filter(pk__in=among(pk for pk, _ in wanted)).values_list("pk", "public_id", "title_key")
    papers = {pk: (public_id, title_key) for pk, public_id, title_key in rows}
    public_ids = {pk: public_id for pk, (public_id, _) in papers.items()}
    first_keys = {pk: keys[0].lower() for pk, keys in keys_of(public_ids).items()}
    # Behind the key that it has, which may be a merged paper's, so that this stays its key.
    holders = _holders(first_keys.values())
    under = public_ids | {pk: holders[key].public_id for pk, key in first_keys.items()}
    grant(RequestedKey(key, under[pk], papers[pk][1]) for pk, key in wanted)
    held = {(pk, key.lower()) for pk, keys in keys_of(public_ids).items() for key in keys}
    return {(pk, key) for pk, key in wanted if (pk, key.lower()) not in held}


def grant(wishes: Iterable[RequestedKey]) -> list[RequestedKey]:
    """Those whose key is free, or was that of a paper which is gone and had the same title."""
    wishes = list(wishes)
    taken = _holders({wish.key.lower() for wish in wishes})
    left_behind = _of_papers_that_are_gone(taken.values())
    granted: dict[str, RequestedKey] = {}
    for wish in wishes:
        held = taken.get(folded := wish.key.lower())
        if not held or (held in left_behind and held.title_key == wish.title_key and held.public_id != wish.public_id):
            granted.setdefault(folded, wish)
    CitationKey.objects.filter(folded__in=granted.keys() & taken.keys()).delete()
    if granted:
        bulk.insert_values(
            CitationKey, ["folded", *RequestedKey._fields], [(folded, *w) for folded, w in granted.items()]
        )
    return list(granted.values())


def _holders(folded_keys: Iterable[str]) -> dict[str, RequestedKey]:
    found = (CitationKey.objects.filter(folded__in=batch) for batch in batches(folded_keys, 10_000))
    return {
        key.lower(): RequestedKey(key, *rest)
        for rows in found
        for key, *rest in rows.values_list(*RequestedKey._fields)
    }


def _of_papers_that_are_gone(held: Collection[RequestedKey]) -> set[RequestedKey]:
    public_ids = {each.public_id for each in held}
    present = {
        found for model in (Paper, MergedPaper) for found, _ in bulk.look_up(model, "public_id", public_ids, "id")
    }
    return {each for each in held if each.title_key and each.public_id not in present}


def _without_keys(paper_ids: Sequence[int]) -> set[int]:
    public_ids = dict(Paper.objects.filter(pk__in=among(paper_ids)).values_list("pk", "public_id"))
    return public_ids.keys() - keys_of(public_ids).keys()

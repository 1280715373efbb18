"""Giving out citation keys. They stay out of the history, so that no undo takes one back.

Only the choice of which of its keys a paper goes by is in the history.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count, islice
from typing import NamedTuple

from django.db.models import Q

from catalog.batching import batches
from catalog.index.ids import among
from catalog.index.triggers import write_lock
from catalog.models import CitationKey, MergedPaper, Paper
from catalog.queries.papers.citation_keys import keys_of, keys_of_papers, titles_cited_by
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.text.citation_keys import fault_in, stem


class RequestedKey(NamedTuple):
    key: str
    public_id: str
    title_key: str


def give_keys(paper_ids: Sequence[int]) -> None:
    """To those that have none. Of two that would get the same, the earlier paper has it without a number."""
    if not _without_keys(paper_ids):
        return
    with write_lock():
        waiting = {wish.public_id: wish for wish in _usual_keys(_without_keys(paper_ids))}
        for number in count(1):
            suffix = f"-{number}" if number > 1 else ""
            for wish in grant(wish._replace(key=wish.key + suffix) for wish in waiting.values()):
                del waiting[wish.public_id]
            if not waiting:
                return


def expected_keys(paper_ids: Sequence[int]) -> dict[int, str]:
    """For those that have none, the key that exporting the whole catalog would give them now. It stores nothing."""
    waiting = Paper.objects.in_bulk(list(_without_keys(paper_ids)))
    papers = {paper.public_id: paper for paper in waiting.values()}
    wishes = _usual_keys(waiting)
    rivals = _without_keys([*paper_ids, *_may_have_keys({wish.key for wish in wishes})])
    keys, earlier = {}, Counter[str]()
    for usual, public_id, _ in _usual_keys(rivals):
        if paper := papers.get(public_id):
            numbered = (f"{usual}-{number}" if number > 1 else usual for number in count(1))
            free = (key for key in numbered if not why_not_chosen(paper, key))
            keys[paper.pk] = next(islice(free, earlier[usual], None))
        earlier[usual] += 1
    return keys


def paper_expecting(key: str) -> Paper | None:
    """The one that `expected_keys` has this key for."""
    usual = re.sub(r"-[0-9]+$", "", key.lower())
    ids = _may_have_keys([usual]) if usual.isascii() and usual.isalnum() else []
    wishing = [wish.public_id for wish in _usual_keys(ids) if wish.key == usual]
    papers = {paper.pk: paper for paper in Paper.objects.filter(public_id__in=wishing)}
    return next((papers[pk] for pk, each in expected_keys(list(papers)).items() if each == key.lower()), None)


def _may_have_keys(usual_keys: Iterable[str]) -> list[int]:
    """The papers whose usual key may be one of these, by its year and by the word of the title beside that."""
    condition = Q(pk__in=[])
    for key in usual_keys:
        parts = re.search(r"([0-9]{4})(.*)", key)
        word = parts and (parts[2] or key[: parts.start()])
        condition |= Q(year=int(parts[1]), title_key__contains=word) if parts else Q(year=None)
    return list(Paper.objects.filter(condition).values_list("pk", flat=True))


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
    # No export will give these the usual key now, which they may have had before a deletion.
    usual = _usual_keys(papers.keys() - first_keys.keys())
    given_before = _holders({wish.key for wish in usual})
    grant(wish for wish in usual if wish.key in given_before)
    held = {(pk, key.lower()) for pk, keys in keys_of(public_ids).items() for key in keys}
    return {(pk, key) for pk, key in wanted if (pk, key.lower()) not in held}


def why_not_chosen(paper: Paper, key: str) -> str:
    """Empty if the paper, which need not be saved yet, can have that key."""
    if fault := fault_in(key):
        return f"{fault[0].upper()}{fault[1:]}."
    held = _holders([key.lower()]).get(key.lower())
    if not held or (paper.pk and key.lower() in map(str.lower, keys_of_papers([paper.pk]).get(paper.pk, ()))):
        return ""
    title, is_deleted = titles_cited_by([key])[key.lower()]
    if is_deleted and held.title_key and held.title_key == paper.title_key:
        return ""
    other = f"“{title}”" if title else "a paper"
    return f"This is the key of {other}{', which was deleted' * is_deleted}. A key never goes to another paper."


def choose_key(changes: Changes, paper: Paper, key: str) -> None:
    """Its other keys stay as aliases. After an undo, so does this one."""
    if cause := why_not_chosen(paper, key):
        raise ValueError(cause)
    # So that the history shows the key that it had, and an undo restores that.
    paper.chosen_citation_key = keys_of_papers([paper.pk]).get(paper.pk, [""])[0]
    Paper.objects.filter(pk=paper.pk).update(chosen_citation_key=paper.chosen_citation_key)
    adopt_keys([(paper.pk, key)])
    changes.update(paper, chosen_citation_key=key)


def renew_key(changes: Changes, paper: Paper) -> str:
    """Chooses the key that a first export would give it today."""
    usual = _usual_keys([paper.pk])[0].key
    numbered = (f"{usual}-{number}" if number > 1 else usual for number in count(1))
    key = next(key for key in numbered if not why_not_chosen(paper, key))
    choose_key(changes, paper, key)
    return key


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
    heirs = {taken[folded].public_id: wish for folded, wish in granted.items() if folded in taken}
    rows = dict(granted)
    for batch in batches(heirs, 10_000):  # a paper that comes back has all its keys again
        former = CitationKey.objects.filter(public_id__in=batch)
        for folded, key, public_id in former.order_by("pk").values_list("folded", "key", "public_id"):
            rows.setdefault(folded, heirs[public_id]._replace(key=key))
        former.delete()
    if rows:
        bulk.insert_values(CitationKey, ["folded", *RequestedKey._fields], [(folded, *w) for folded, w in rows.items()])
    return list(granted.values())


def _usual_keys(paper_ids: Collection[int]) -> list[RequestedKey]:
    papers = Paper.objects.filter(pk__in=among(paper_ids)).order_by("pk")
    fields = ("public_id", "title_key", "authors", "year", "plain_title")
    return [
        RequestedKey(stem(authors[0]["family"] if authors else "", year, title) or public_id, public_id, title_key)
        for public_id, title_key, authors, year, title in papers.values_list(*fields)
    ]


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

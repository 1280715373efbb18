"""Giving out citation keys. They stay out of the history, so that no undo takes one back."""

from collections.abc import Iterable, Sequence
from itertools import count

from catalog.index.ids import among
from catalog.models import CitationKey, Paper
from catalog.queries.citation_keys import keys_of
from catalog.services import bulk
from catalog.services.history import change_set
from catalog.text.citation_keys import stem


def give_keys(paper_ids: Sequence[int]) -> None:
    """To those that have none. Of two that would get the same, the earlier paper has it without a number."""
    if not _without_keys(paper_ids):
        return
    with change_set("Gave citation keys"):  # only to take a turn among the writers
        papers = Paper.objects.filter(pk__in=among(_without_keys(paper_ids))).order_by("pk")
        stems = {
            public_id: stem(authors[0]["family"] if authors else "", year, title) or public_id
            for public_id, authors, year, title in papers.values_list("public_id", "authors", "year", "plain_title")
        }
        for number in count(1):
            wanted = [(public_id, f"{each}-{number}" if number > 1 else each) for public_id, each in stems.items()]
            for public_id in adopt_keys(wanted):
                del stems[public_id]
            if not stems:
                return


def adopt_keys(wanted: Iterable[tuple[str, str]]) -> list[str]:
    """Of pairs of a paper's public id and a key, those whose key is free. Returns the public ids that got one."""
    by_key: dict[str, tuple[str, str]] = {}
    for public_id, key in wanted:
        by_key.setdefault(key.lower(), (public_id, key))
    for folded, _ in bulk.look_up(CitationKey, "folded", by_key, "public_id"):
        del by_key[folded]
    if by_key:
        rows = [(folded, *pair) for folded, pair in by_key.items()]
        bulk.insert_values(CitationKey, ["folded", "public_id", "key"], rows)
    return [public_id for public_id, _ in by_key.values()]


def _without_keys(paper_ids: Sequence[int]) -> set[int]:
    public_ids = dict(Paper.objects.filter(pk__in=among(paper_ids)).values_list("pk", "public_id"))
    return public_ids.keys() - keys_of(public_ids).keys()

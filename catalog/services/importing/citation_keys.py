"""The citation keys that records bring, so that their owners' manuscripts still compile."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import Truncator

from catalog.formats.entries import ImportEntry
from catalog.queries.papers.citation_keys import keys_of_papers, titles_cited_by
from catalog.services.papers import citing
from catalog.text.citation_keys import fault_in


class KeyOutcome(NamedTuple):
    changes: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()


def keep_keys(entries: Sequence[tuple[ImportEntry, int]]) -> dict[str, KeyOutcome]:
    """Each entry with its paper's id. Gives what there is to tell, by the entries' digests."""
    wanted = [(entry, pk, key) for entry, pk in entries for key in _keys_in(entry)]
    if not wanted:
        return {}
    before = keys_of_papers({pk for _, pk, _ in wanted})
    taken = citing.adopt_keys([(pk, key) for _, pk, key in wanted if not fault_in(key)])
    holders = titles_cited_by({key for _, key in taken})
    held = {(pk, key.lower()): key for pk, keys in before.items() for key in keys}
    told: dict[str, KeyOutcome] = {}
    for entry, pk, key in wanted:
        changes, notices = told.get(entry.digest, KeyOutcome())
        if fault := fault_in(key):
            notices += (f"the citation key “{Truncator(key).chars(60)}” is not kept: {fault}",)
        elif (pk, key) in taken:
            notices += (_clash(key, entry.label, holders.get(key.lower())),)
        elif (spelled := held.get((pk, key.lower()))) is None:
            held[pk, key.lower()] = key
            changes += () if entry.public_id else (f"Added the citation key {key}",)
        elif spelled != key:
            notices += (
                f"the citation key {key} is spelled {spelled} in this catalog. BibTeX takes either, "
                "but Biber and pandoc do not; a curator can change it",
            )
        told[entry.digest] = KeyOutcome(changes, notices)
    return told


def _keys_in(entry: ImportEntry) -> list[str]:
    record = entry.record
    exported = record.curation.citation_keys if record.curation else []
    return [*exported, record.citation_key] if record.citation_key not in ("", *exported) else exported


def _clash(key: str, title: str, holder: tuple[str, bool] | None) -> str:
    other, is_deleted = holder or ("", True)
    cited = f"“{Truncator(other).chars(100)}”" if other else "one"
    return (
        f"the citation key {key} is another paper's in this catalog, and does not cite this one: it stands for "
        f"{cited}{', which was deleted' * is_deleted}, not for “{Truncator(title).chars(100)}”"
    )

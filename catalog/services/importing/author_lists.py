"""Which of two lists of authors a paper keeps."""

from typing import Any

from catalog.formats.record import Record
from catalog.models import Paper
from catalog.services.importing.creating import stored_authors
from catalog.text.names import name_key, words

AUTHOR_FIELDS = ("authors", "has_more_authors")
_NO_NAMES = ("et", "al", "others")


def author_values(paper: Paper, record: Record, is_authoritative: bool, is_guessed: bool = False) -> dict[str, Any]:
    """What the record changes of AUTHOR_FIELDS. `is_guessed` says that the paper's were only read off a PDF."""
    new, stored = stored_authors(record), paper.authors
    if not new or not set(paper.edited_fields).isdisjoint(AUTHOR_FIELDS if stored else ["authors"]):
        return {}
    taken = {"authors": new, "has_more_authors": record.has_more_authors}
    if not stored:
        return taken
    ours, theirs = _families(stored), _families(new)
    if ours != theirs and _was_misread(stored, new):
        return taken if is_authoritative or is_guessed or record.has_more_authors else {}
    if record.has_more_authors and not paper.has_more_authors:
        # The stored list was itself cut short, by a file or a release that did not say so.
        if len(new) >= len(stored) and (is_guessed or theirs[: len(ours)] == ours):
            return taken if is_guessed or _says_more(new, stored) else {"has_more_authors": True}
        return {}
    if paper.has_more_authors and len(new) > len(stored):
        return taken
    if not is_guessed and not (is_authoritative and _says_more(new, stored)):
        return {}
    return {"authors": new} if paper.has_more_authors and theirs == ours else taken


def _families(authors: list[dict[str, Any]]) -> list[str]:
    return [name_key(author["family"]) for author in authors]


def _was_misread(stored: list[dict[str, Any]], new: list[dict[str, Any]]) -> bool:
    """The same words, of which an earlier release took a colon or "et al." for a name, or a team for a person."""
    stored_words, new_words = (
        sorted(word for author in each for word in words(author["name"]) if word not in _NO_NAMES and word.isalpha())
        for each in (stored, new)
    )
    return stored_words == new_words


def _says_more(new: list[dict[str, Any]], stored: list[dict[str, Any]]) -> bool:
    """False for the same people with initials only, or with the list cut short."""
    if _families(new) != _families(stored)[: len(new)]:
        return True
    return len(new) == len(stored) and sum(len(a["name"]) for a in new) > sum(len(a["name"]) for a in stored)

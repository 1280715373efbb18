"""The index by which a paper is found from an edited abstract or a bare link."""

from collections.abc import Iterable, Sequence

from catalog.models import Clue
from catalog.services import bulk
from catalog.text import likeness


def clues_of(words: Sequence[str], links: Sequence[str], is_untitled: bool) -> list[int]:
    """A few samples do for a titled paper, since the untitled one that it must meet brings all its phrases."""
    phrases = likeness.all_clues(words) if is_untitled else likeness.sample_clues(words)
    return [*phrases, *map(likeness.link_clue, links[:1])]


def store_clues(by_paper: Iterable[tuple[int, Iterable[int]]]) -> None:
    if rows := sorted((key, paper_id) for paper_id, keys in by_paper for key in keys):
        bulk.insert_values(Clue, ["key", "paper_id"], rows)

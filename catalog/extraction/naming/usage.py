"""How words and names were used in earlier papers. A name that many have used is not new here."""

from collections.abc import MutableMapping
from dataclasses import dataclass

MIN_PAPERS = 2


@dataclass(frozen=True, slots=True)
class Usage:
    ordinary_words: frozenset[str]
    papers: MutableMapping[str, int]  # by name key: how many papers use the name
    as_data: MutableMapping[str, int]  # and how many of them as they would a data set's

    def of(self, key: str) -> tuple[int, int]:
        return self.papers.get(key, 0), self.as_data.get(key, 0)

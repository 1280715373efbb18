"""One sentence's tokens, with ways to move through them and to find lists in them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.tagged_tokens import Token

NOUN_TAGS = frozenset({TokenTag.WORD, TokenTag.METRIC, TokenTag.SYSTEM, TokenTag.NAME, TokenTag.GAIN})
SEPARATORS = word_set(", and / & or")
_EDGE = Token(0, 0, TokenTag.LINK, "<edge>")


@dataclass(frozen=True, slots=True)
class Listed:
    """A run of tokens, and its place in a list such as "A, B and C"."""

    first: int
    last: int
    list_first: int
    list_last: int
    place: int = 0
    count: int = 1


class Passage:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self.tokens = tokens

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, index: int) -> Token:
        """Beyond either end stands a token that matches nothing."""
        return self.tokens[index] if 0 <= index < len(self.tokens) else _EDGE

    def words(self, first: int, stop: int) -> str:
        return " ".join([token.label for token in self.tokens[max(first, 0) : max(stop, 0)]])

    def written(self, first: int, last: int) -> str:
        return self.text[self[first].start : self[last].end]

    def is_possessive(self, index: int) -> bool:
        return self.text.endswith(("'s", "’s"), self[index].start, self[index].end)

    def indices(self, *tags: TokenTag) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if token.tag in tags]

    def skip(self, index: int, step: int, tags: Iterable[TokenTag]) -> int:
        """The first index from this one on, in the direction of `step`, that has none of the tags."""
        while self[index].tag in tags and self[index] is not _EDGE:
            index += step
        return index

    def after_brackets(self, index: int) -> int:
        """The index itself, unless a bracket opens there."""
        if self[index].word not in ("(", "["):
            return index
        depth = self[index].depth
        while index < len(self) and not (self[index].word in (")", "]") and self[index].depth == depth):
            index += 1
        return index + 1

    def opening_bracket(self, index: int) -> int:
        depth = self[index].depth
        while index > 0 and not (self[index].word in ("(", "[") and self[index].depth == depth):
            index -= 1
        return index

    def separates(self, last: int, first: int, fillers: Callable[[Token], bool]) -> bool:
        """Whether all that lies between two items is what lies between the items of a list."""
        if first - last > 12 or self[last].depth != self[first].depth:
            return False
        gap = [token for token in self.tokens[self.after_brackets(last + 1) : first] if not fillers(token)]
        return 0 < len(gap) <= 2 and all(token.word in SEPARATORS for token in gap)

    def lists(self, runs: Sequence[tuple[int, int]], joins: Callable[[int, int], bool]) -> list[Listed]:
        """`joins` is asked about the last index of one run and the first of the next."""
        groups: list[list[tuple[int, int]]] = []
        for run in runs:
            outer = next((g for g in groups[:-4:-1] if self[g[-1][1]].depth <= self[run[0]].depth), None)
            if outer and joins(outer[-1][1], run[0]):
                outer.append(run)
            else:
                groups.append([run])
        listed = [
            Listed(first, last, group[0][0], group[-1][1], place, len(group))
            for group in groups
            for place, (first, last) in enumerate(group)
        ]
        return sorted(listed, key=lambda item: item.first)

    def name_lists(self, tag: TokenTag) -> list[Listed]:
        def is_filler(token: Token) -> bool:
            return token.tag in (TokenTag.FILLER, TokenTag.WORD, TokenTag.SYSTEM)

        return self.lists([(i, i) for i in self.indices(tag)], lambda a, b: self.separates(a, b, is_filler))

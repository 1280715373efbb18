"""What the choices of a number's benchmarks, baselines and metric have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.extraction.results.features import pairing
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.passage import Listed
from catalog.extraction.results.statements import Statement

_NEAREST = 14


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    features: list[str]
    index: int = 0  # of a baseline's token


class Options:
    """The things in a sentence that a number may belong to, each described for a learnt decision.

    `figures` are those that are results, and `divide` has given each its segment.
    """

    def __init__(self, statement: Statement, figures: Sequence[Figure]) -> None:
        self.statement = statement
        self.passage = statement.passage
        self.figures = figures

    def precedent(self, figure: Figure) -> Figure | None:
        earlier = [other for other in self.figures if other.first < figure.first and other.role != "theirs"]
        return earlier[-1] if earlier else None

    def tie(self, figure: Figure, precedent: Figure | None) -> str:
        """How closely a number continues the one before."""
        if precedent is None:
            return ""
        if figure.leader and figure.leader.first == precedent.first:
            return "led"
        gap = self.passage.tokens[precedent.last : figure.first]
        verbs = [token.word for token in gap if token.tag is TokenTag.VERB]
        return "close" if not verbs else "participle" if all(verb.endswith("ing") for verb in verbs) else "clause"

    def is_taken(self, figure: Figure, item: Listed) -> str:
        """How another number in whose segment the item stands compares with this one."""
        for other in self.figures:
            if other.first != figure.first and other.start <= item.first < other.stop:
                is_alike = (other.is_change, other.quantity.unit) == (figure.is_change, figure.quantity.unit)
                return f"{is_alike}{item.first < other.index}"
        return ""


def candidates(figure: Figure, items: Sequence[Listed]) -> list[Listed]:
    possible = [item for item in items if pairing(figure, item) != "crossed"]
    nearest = sorted(possible, key=lambda item: abs(item.first - figure.index))[:_NEAREST]
    return sorted(nearest, key=lambda item: item.first)


def sides(figure: Figure, items: Sequence[Listed]) -> str:
    return "".join(sorted({"L" if item.first < figure.index else "R" for item in items}))

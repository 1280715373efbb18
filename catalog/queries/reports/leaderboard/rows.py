"""A leaderboard's row: one system in one setting, with what each paper reports for it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property

from catalog.queries.reports.leaderboard.numbers import Naming, Number


@dataclass(frozen=True)
class Score:
    """All numbers for one system, setting and metric."""

    ranking: Number  # that of the system's own paper, or else the most reported
    numbers: list[Number]

    @cached_property
    def by_paper(self) -> dict[int, list[Number]]:
        papers: dict[int, list[Number]] = defaultdict(list, {self.ranking.paper: []})
        for number in self.numbers:
            papers[number.paper].append(number)
        return dict(papers)

    @cached_property
    def differing(self) -> list[Number]:
        """The nearest number of each paper that has none in common with the paper whose number ranks.

        Several numbers of one paper are of settings that we did not find, so any of them may be the one that is meant.
        """
        own = self.by_paper[self.ranking.paper]
        agreeing = {
            written: any(map(number.agrees_with, own))
            for written, number in {n.written: n for n in self.numbers}.items()
        }
        return [
            min(numbers, key=lambda number: abs(number.value - self.ranking.value))
            for numbers in self.by_paper.values()
            if not any(agreeing[each.written] for each in numbers) and not all(each.is_ablation for each in numbers)
        ]

    @cached_property
    def spread(self) -> tuple[Number, Number] | None:
        """The lowest and the highest, if papers disagree."""
        reported = sorted([self.ranking, *self.differing], key=lambda number: number.value)
        return (reported[0], reported[-1]) if self.differing else None

    @property
    def spread_in_words(self) -> str:
        return " to ".join(each.written for each in self.spread or ())

    @property
    def further(self) -> list[Number]:
        """The other numbers of the paper whose number ranks."""
        numbers = self.by_paper[self.ranking.paper]
        return [each for each in numbers if not each.is_ablation and not each.agrees_with(self.ranking)]

    @property
    def is_checked(self) -> bool:
        return any(each.source.is_checked and each.agrees_with(self.ranking) for each in self.numbers)

    @property
    def setting_is_assumed(self) -> bool:
        """No paper states it for the number that ranks."""
        return all(each.setting_is_assumed for each in self.numbers if each.agrees_with(self.ranking))

    @property
    def reason(self) -> str:
        """Why this number ranks."""
        if self.ranking.naming.is_own:
            return "the authors’ own"
        papers = defaultdict(set)
        for number in self.numbers:
            papers[None if number.agrees_with(self.ranking) else number.value].add(number.paper)
        leading = len(papers.pop(None))
        is_tied = any(len(each) >= leading for each in papers.values())
        return "one of the most reported" if is_tied else "the most reported"


class BoardRow(NamedTuple):
    rank: int | None
    naming: Naming  # the best that any paper has for it
    origin: str  # as in Naming
    setting: str
    scores: list[Score | None]  # one for each column
    leading: Score  # the one that it is ranked by, or else its first
    is_for_reference: bool = False  # such as people or an oracle. It has no rank

    @property
    def name(self) -> str:
        label = self.naming.label or ("The paper’s own" if self.naming.is_own else "Name not found")
        return f"{label} (ensemble)" if self.naming.is_ensemble else label

    @property
    def papers(self) -> list[int]:
        """That report it: the one whose number ranks, then one for each number that differs, then the rest."""
        scores = [score for score in self.scores if score]
        differing = {each.value: each.paper for score in scores for each in reversed(score.differing)}
        others = (paper for score in scores for paper in score.by_paper)
        return list(dict.fromkeys([self.leading.ranking.paper, *differing.values(), *others]))

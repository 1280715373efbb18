"""What became of each record."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

MAX_KEPT_REFUSALS = 1000


class Outcome(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REFUSED = "refused"


@dataclass(frozen=True, slots=True)
class Line:
    outcome: Outcome
    source: str
    place: str  # empty for the file as a whole
    detail: str  # the paper's title, or the cause of a refusal

    def __str__(self) -> str:
        line = f"{', '.join(filter(None, (self.source, self.place)))}: {self.detail}"
        return "".join(c if c.isprintable() else " " for c in line)  # a file's text must not steer the terminal


@dataclass(slots=True)
class Report:
    counts: Counter[Outcome] = field(default_factory=Counter)
    refusals: list[Line] = field(default_factory=list)

    def add(self, line: Line) -> None:
        self.counts[line.outcome] += 1
        if line.outcome == Outcome.REFUSED and len(self.refusals) < MAX_KEPT_REFUSALS:
            self.refusals.append(line)

    @property
    def has_read_records(self) -> bool:
        return self.counts.total() > sum(not line.place for line in self.refusals)

    def __str__(self) -> str:
        return ", ".join(f"{self.counts[outcome]} {outcome}" for outcome in Outcome)

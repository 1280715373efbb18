"""What became of each record."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.utils import dateformat, timezone

from catalog.models import ChangeSet

MAX_KEPT_LINES = 1000
NOTES = "Notes"  # the source of the notice that says who will see a library's notes


class Outcome(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REFUSED = "refused"


class Deletion(NamedTuple):
    paper_id: int
    title: str
    change_set: ChangeSet

    def __str__(self) -> str:
        day = dateformat.format(timezone.localtime(self.change_set.created_at), "j M Y")
        return f"deleted by {self.change_set.actor_name or 'a script'} on {day}"


class ReportLine(NamedTuple):
    outcome: Outcome | None  # None for a notice
    source: str
    place: str  # empty for the file as a whole
    detail: str  # the paper's title, the cause of a refusal, or the notice
    changes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    kept_out: Deletion | None = None
    in_admin: str = ""  # in place of a detail that names a flag

    def __str__(self) -> str:
        line = f"{self.where}: {self.detail}" + (f" ({'; '.join(self.remarks)})" if self.remarks else "")
        # A file's text must not steer the terminal.
        return line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line)

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.source, self.place)))

    @property
    def remarks(self) -> tuple[str, ...]:
        return (f"kept out: {self.kept_out}",) if self.kept_out else (*self.changes[:5], *self.doubts)


@dataclass(slots=True)
class ImportReport:
    """Counts everything, and keeps the first lines of each kind."""

    counts: Counter[Outcome] = field(default_factory=Counter)
    doubtful: int = 0  # new pairs in the duplicates queue
    refusals: list[ReportLine] = field(default_factory=list)
    notices: list[ReportLine] = field(default_factory=list)
    plan: list[ReportLine] = field(default_factory=list)
    kept_out: dict[int, ReportLine] = field(default_factory=dict)  # by the id of each deleted paper, its first record

    def add(self, line: ReportLine) -> None:
        if line.outcome:
            self.counts[line.outcome] += 1
        self.doubtful += len(line.doubts)
        if line.kept_out:
            self.kept_out.setdefault(line.kept_out.paper_id, line)
        kept = self.refusals if line.outcome == Outcome.REFUSED else self.plan if line.outcome else self.notices
        if len(kept) < MAX_KEPT_LINES and (line.outcome != Outcome.UNCHANGED or line.doubts):
            kept.append(line)

    def add_first(self, notices: list[ReportLine]) -> None:
        """Those about the whole import, which no number of others may crowd out."""
        self.notices = [*notices, *self.notices][:MAX_KEPT_LINES]

    def count_as_updated(self, line: ReportLine) -> None:
        """A record that was counted as unchanged."""
        self.counts[Outcome.UNCHANGED] -= 1
        self.add(line)

    @property
    def has_read_records(self) -> bool:
        return bool(self.notices) or self.counts.total() > sum(not line.place for line in self.refusals)

    def __str__(self) -> str:
        return ", ".join(f"{self.counts[outcome]} {outcome}" for outcome in Outcome)

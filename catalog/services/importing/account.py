"""An import's page: its counts and its progress, kept up to date while it runs."""

import time
from typing import Any

from django.utils import timezone

from catalog.models import Import
from catalog.services.history import Changes
from catalog.services.importing.report import Outcome, Report

_MAX_PLAN_LINES = 200
_SECONDS_BETWEEN_WRITES = 0.5


class Account:
    """The command's row is saved only once it has changed something."""

    def __init__(self, row: Import, changes: Changes, report: Report) -> None:
        self.row = row
        self.changes = changes
        self.report = report
        self._written_at = 0.0

    def advance(self, steps: int) -> None:
        self.row.steps_done += steps
        if not self.row.pk or time.monotonic() > self._written_at + _SECONDS_BETWEEN_WRITES:
            self.write()

    def write(self, **values: Any) -> None:
        values |= report_values(self.report) | {"heard_at": timezone.now(), "change_set": self.changes.change_set}
        for name, value in values.items():
            setattr(self.row, name, value)
        if self.row.pk or self.row.change_set:
            self.row.save()
        self._written_at = time.monotonic()


def report_values(report: Report) -> dict[str, Any]:
    plan = report.plan[:_MAX_PLAN_LINES]
    return {
        **{str(outcome): report.counts[outcome] for outcome in Outcome},
        "doubtful": report.doubtful,
        "refusals": [{"where": line.where, "text": _storable(line.detail)} for line in report.refusals],
        "notices": [{"where": line.where, "text": _storable(line.detail)} for line in report.notices],
        "plan": [
            {"outcome": line.outcome, "where": line.where, "text": line.detail, "remarks": line.remarks}
            for line in plan
        ],
    }


def _storable(text: str) -> str:
    """A refusal may quote the very characters that it is about."""
    return text[:1000].replace("\0", " ").encode(errors="replace").decode()

"""An import's page: its counts and its progress, kept up to date while it runs."""

from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from catalog.models import Import
from catalog.services.background.attempts import TakenOver
from catalog.services.history import Changes
from catalog.services.importing.report import ImportReport, Outcome, ReportLine
from catalog.text.storable import storable

_MAX_PLAN_LINES = 200


class ProgressRecorder:
    """The command's row is saved only once it has changed something."""

    def __init__(self, row: Import, changes: Changes, report: ImportReport) -> None:
        self.row = row
        self.changes = changes
        self.report = report
        # What an attempt that was cut short has done, and this one will find unchanged.
        self._earlier = {name: getattr(row, name) for name in ("created", "updated", "doubtful", "plan")}

    def advance(self, steps: int) -> None:
        self.row.steps_done += steps
        self.write()

    def close(self) -> None:
        with transaction.atomic():
            self.write(state=Import.State.FINISHED, finished_at=timezone.now(), holder="")
            if self.row.pk:
                self.row.uploads.all().delete()

    def write(self, **values: Any) -> None:
        values = {"steps_done": self.row.steps_done, "change_set": self.changes.change_set} | values
        values |= report_values(self.report)
        values |= {name: earlier + values[name] for name, earlier in self._earlier.items()}
        values["unchanged"] = max(values["unchanged"] - self._earlier["created"] - self._earlier["updated"], 0)
        if self.row.can_run_again and not self.row.while_held().update(**values):
            raise TakenOver
        for name, value in values.items():
            setattr(self.row, name, value)
        if not self.row.can_run_again and self.row.change_set:
            self.row.save()  # whole, since a command that was thought dead may only have been asleep


def report_values(report: ImportReport) -> dict[str, Any]:
    plan = report.plan[:_MAX_PLAN_LINES]
    return {
        **{str(outcome): report.counts[outcome] for outcome in Outcome},
        "doubtful": report.doubtful,
        "kept_out": len(report.kept_out),
        "deletions": [
            {"where": line.where, "text": deletion.title, "remarks": [str(deletion)], "action": deletion.change_set.pk}
            for line in islice(report.kept_out.values(), _MAX_PLAN_LINES)
            if (deletion := line.kept_out)
        ],
        "refusals": list(map(_message, report.refusals)),
        "notices": list(map(_message, report.notices)),
        "plan": [
            {"outcome": line.outcome, "where": line.where, "text": line.detail, "remarks": line.remarks}
            for line in plan
        ],
    }


def _message(line: ReportLine) -> dict[str, str]:
    return {"where": line.where, "text": _storable(line.in_admin or line.detail)}


def _storable(text: str) -> str:
    """A refusal may quote the very characters that it is about."""
    return storable(text[:1000], nul=" ")

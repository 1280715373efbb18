"""Asking what becomes of the votes for a reason that is no longer on a survey's list."""

from typing import Any

from django import forms

from catalog.models import Survey
from catalog.queries.review.screening import has_hidden_votes, reasons_in_sight
from catalog.services.team.exclusion_reasons import evident_rewordings
from catalog.text.names import digest

_KEEP = "-"  # no reason, since each has a letter or digit


class FormerReasonsForm(forms.Form):
    """A question for each reason that leaves the list without an evident successor, and for each that left earlier."""

    def __init__(self, survey: Survey, reasons: list[str], data: Any = None) -> None:
        """`survey` is as it is stored, and `reasons` is its new list."""
        super().__init__(data, label_suffix="")
        self._evident = evident_rewordings(survey.reasons, reasons)
        self._asked: dict[str, str] = {}
        is_from_page = "seen" in self.data  # a script cannot be asked, so its former reasons keep their words
        in_use = reasons_in_sight(survey)
        if has_hidden_votes(survey):  # to ask only of the reasons that they give would tell them
            in_use.update(survey.reasons)
        choices = [
            (_KEEP, "Keep this reason, and count it separately"),
            *((each, f"Count as “{each}”") for each in reasons),
        ]
        for former in sorted(in_use.difference(reasons, self._evident)):
            name, is_leaving = f"former-{digest(former.encode())[:12]}", former in survey.reasons
            self._asked[name] = former
            self.fields[name] = forms.ChoiceField(
                label=f"Votes for “{former}”, which is no longer on the list",
                choices=[("", "Choose…"), *choices] if is_leaving else choices,
                required=is_leaving and is_from_page,
                error_messages={"required": "Nothing is saved yet. Say what becomes of any such votes."},
            )

    @property
    def rewordings(self) -> dict[str, str]:
        answers = {self._asked[name]: answer for name, answer in self.cleaned_data.items() if answer not in ("", _KEEP)}
        return self._evident | answers

"""What the forms for claims and their numbers share, in the admin and in the queue."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalog.forms.merging import MergingForm
from catalog.text.amounts import amount

_ONE_COMMA = re.compile(r"\s*([-+−]?\d+),(\d+)\s*")


class NumberField(forms.FloatField):
    """Typed as text, since a browser's own number field drops the comma of 71,5 without a word."""

    widget = forms.TextInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal", "autocomplete": "off"}

    def to_python(self, value: Any) -> Any:
        if not (text := str("" if value is None else value).strip()):
            return None
        if found := _ONE_COMMA.fullmatch(text):
            whole, part = found.groups()
            if len(part) == 3 and whole.lstrip("-+−0"):
                raise ValidationError(f"“{text}” can mean two things. Write {whole}{part} or {whole}.{part}.")
            text = f"{whole}.{part}"
        if not text[-1].isdigit() or (number := amount(text)) is None:
            raise ValidationError(f"“{text[:60]}” is not a bare number such as 71.5. The unit has its own field.")
        return number


class BaseResultForm(MergingForm):
    def clean(self) -> dict[str, Any] | None:
        value, high = self.cleaned_data.get("value"), self.cleaned_data.get("high")
        if value is not None and high is not None and high <= value and {"value", "high"} & set(self.changed_fields):
            self.add_error(
                "high",
                f"This is the top of a range, so it must be above {value:g}. "
                "For a score before and after, add two numbers.",
            )
        return super().clean()


class BaseClaimForm(MergingForm):
    """Generated words are not offered for editing, or a small change would make them the paper's."""

    def initial_beyond_the_model(self) -> dict[str, Any]:
        if not (self.instance.quote_is_generated and "quote" in self.fields):
            return {}
        self.fields["quote"].required = False
        self.fields["quote"].widget.attrs["placeholder"] = f"None quoted. Shown as: {self.instance.quote}"
        return {"quote": ""}

    def clean_quote(self) -> str:
        return self.cleaned_data["quote"] or self.instance.quote

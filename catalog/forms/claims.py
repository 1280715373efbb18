"""What the forms for claims and their numbers share, in the admin and in the queue."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalog.forms.merging import MergingForm
from catalog.services import editing
from catalog.services.history import Changes
from catalog.text.amounts import SIGNS, amount, digits

_ONE_COMMA = re.compile(r"\s*([-+−]?\d+),(\d+)\s*")
_MORE_THAN_A_VALUE = re.compile(r"^\+|\.\d*0(?!\d)")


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
    def initial_beyond_the_model(self) -> dict[str, Any]:
        result = self.instance
        if not result.pk:
            return {}
        return (self._stored_digits() if result.written else {}) | {"direction": result.known_direction}

    def _stored_digits(self) -> dict[str, str]:
        numbers = {name: value for name in ("value", "high") if (value := getattr(self.instance, name)) is not None}
        return {name: digits(value, self.instance.written).replace(",", "") for name, value in numbers.items()}

    def clean(self) -> dict[str, Any] | None:
        value, high = self.cleaned_data.get("value"), self.cleaned_data.get("high")
        if value is not None and high is not None and high <= value and {"value", "high"} & set(self.changed_fields):
            self.add_error(
                "high",
                f"This is the top of a range, so it must be above {value:g}. "
                "For a score before and after, add two numbers.",
            )
        direction, sign = self.cleaned_data.get("direction"), str(self["value"].data or "").strip()[:1]
        if direction and self.cleaned_data.get("type") == "level" and "direction" in self.changed_fields:
            self.add_error("direction", "Only a change has a direction.")
        elif direction and self.cleaned_data.get("type") == "change" and SIGNS.get(sign, direction) != direction:
            self.add_error("direction", "The number’s sign says the opposite. Give its size without a sign.")
        if self.instance._state.adding and not self.errors:
            self.instance.written = self._as_typed()
        return super().clean()

    def store(self, changes: Changes) -> None:
        is_retyped = not self.instance._state.adding and {"value", "high"} & set(self.changed_fields)
        super().store(changes)
        if is_retyped:
            # The direction that the form showed may have come from a sign in the words that are now replaced.
            direction = self.cleaned_data.get("direction", "") if self.instance.type == "change" else ""
            changes.update(self.instance, written=self._as_typed(), offset=None, direction=direction)
            editing.save(changes, self.instance)  # for the words that are made of it

    def _as_typed(self) -> str:
        """Nothing, unless the stored numbers would lose a plus sign or the zeros of 2.00."""
        kept = {name: text for name, text in self._stored_digits().items() if name not in self.changed_fields}
        typed = [kept.get(name) or str(self[name].data or "").strip() for name in ("value", "high")]
        typed = [_ONE_COMMA.sub(r"\1.\2", text) if _ONE_COMMA.fullmatch(text) else text for text in typed if text]
        words = "–".join(typed) + "%" * (self.cleaned_data.get("unit") == "%")
        return words[:100] if _MORE_THAN_A_VALUE.search(words) else ""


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

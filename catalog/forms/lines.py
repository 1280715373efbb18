"""Lists that are stored as JSON, edited one item a line."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from catalog.formats.authors import author
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.text.markup import is_web_address
from catalog.text.names import slug_key


def check_name(name: str) -> None:
    if not slug_key(name) or len(name) > MAX_NAME_LENGTH:
        raise ValidationError(f"“{name[:60]}” needs a letter or digit, and at most {MAX_NAME_LENGTH} characters.")


class LinesField(forms.CharField):
    keeps_repeats = False

    def __init__(self, help_text: str = "One a line.", **options: Any) -> None:
        options = {"required": False, "widget": forms.Textarea({"rows": 4}), **options}
        super().__init__(help_text=help_text, **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self.line, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines() if line.strip()]
        return [self.item(line) for line in (lines if self.keeps_repeats else dict.fromkeys(lines))]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (self.prepare_value(initial) or "").splitlines() != (data or "").strip().splitlines()

    def line(self, item: Any) -> str:
        return str(item)

    def item(self, line: str) -> Any:
        return line


class LabelsField(LinesField):
    def item(self, line: str) -> str:
        check_name(line)
        return line


class LinksField(LinesField):
    def item(self, line: str) -> str:
        if not is_web_address(line):
            raise ValidationError(f"“{line[:60]}” is not an address that starts with http:// or https://.")
        return line


class AuthorsField(LinesField):
    keeps_repeats = True  # two authors of one paper can share a name

    def line(self, item: dict[str, str]) -> str:
        return item["name"]

    def item(self, line: str) -> dict[str, str]:
        parsed = author(line)
        if not parsed.name:
            raise ValidationError(f"“{line[:60]}” is not a name.")
        return {"name": parsed.name, "family": parsed.family}


def with_stored_families(field: forms.BoundField, authors: list[dict[str, str]]) -> list[dict[str, str]]:
    """What an AuthorsField has cleaned. A line that was left alone keeps the family name that its file gave."""
    stored = {each["name"]: each for each in field.initial or ()}
    lines = [" ".join(line.split()) for line in (field.data or "").splitlines() if line.strip()]
    return [stored.get(line, each) for line, each in zip(lines, authors, strict=True)]

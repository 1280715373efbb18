"""Filter fields that take several values, without listing thousands of choices."""

from typing import Any

import django_filters
from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import Truncator

from catalog.formats.record import MAX_YEAR, MIN_YEAR
from catalog.models import Named

_MAX_VALUES = 50


class _ValuesField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Any]:
        texts = [text.strip() for text in value or () if text.strip()]
        if len(texts) > _MAX_VALUES:
            raise ValidationError(f"Give at most {_MAX_VALUES} values.")
        return list(dict.fromkeys(map(self.parse, texts)))

    def parse(self, text: str) -> Any:
        raise NotImplementedError


def _quoted(text: str) -> str:
    return f"“{Truncator(text).chars(60)}”"


class _NamesField(_ValuesField):
    def __init__(self, *, model: type[Named], **options: Any) -> None:
        super().__init__(**options)
        self.model = model

    def parse(self, text: str) -> Named:
        if row := self.model.named(text):
            return row
        raise ValidationError(f"No {self.model._meta.verbose_name} in this catalog is called {_quoted(text)}.")


class _YearsField(_ValuesField):
    def parse(self, text: str) -> int:
        if len(text) == 4 and text.isdecimal() and MIN_YEAR <= int(text) <= MAX_YEAR:
            return int(text)
        raise ValidationError(f"{_quoted(text)} is not a year. Write it like 2026.")


class _ChoicesField(_ValuesField):
    def __init__(self, *, values: list[str], **options: Any) -> None:
        super().__init__(**options)
        self.values = values

    def parse(self, text: str) -> str:
        if text.lower() in self.values:
            return text.lower()
        raise ValidationError(f"{_quoted(text)} is none of {', '.join(self.values)}.")


class NamesFilter(django_filters.Filter):
    """Slugs, names or aliases."""

    field_class = _NamesField

    def __init__(self, model: type[Named], **options: Any) -> None:
        super().__init__(model=model, **options)


class YearsFilter(django_filters.Filter):
    field_class = _YearsField


class ChoicesFilter(django_filters.Filter):
    field_class = _ChoicesField

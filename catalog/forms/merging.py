"""Forms that two people can have open at once. Each one's changes are kept, and a clash on a field is reported."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from catalog.forms.lines import AuthorsField, with_stored_families
from catalog.services import editing
from catalog.services.history import Changes
from catalog.text.names import digest


class MergingForm(forms.ModelForm):
    # A digest of each field's value when the page was drawn.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.clashes: dict[str | None, str] = {}
        self.warnings: list[str] = []  # for whoever saved it, once it is stored
        self.initial.update(self.initial_beyond_the_model())
        self._own_fields = [name for name in self.fields if name != "seen"]
        seen = self._digests_seen()
        if self.instance._state.adding:
            return
        self.initial["seen"] = _joined({name: _digest(self._stored(name)) for name in self._own_fields})
        if seen and seen != _split(self.initial["seen"]):
            self._merge(seen)

    def initial_beyond_the_model(self) -> dict[str, Any]:
        return {}

    @property
    def changed_fields(self) -> list[str]:
        """Unlike `changed_data`, blind to the line ends that a browser changes."""
        return [name for name in self._own_fields if _digest(self._sent(name)) != _digest(self._stored(name))]

    def has_changed(self) -> bool:
        return bool(self.changed_fields)

    def clean(self) -> dict[str, Any] | None:
        for name, message in self.clashes.items():
            self.add_error(name, message)
        for name, value in self.cleaned_data.items():
            if isinstance(self.fields[name], AuthorsField):
                self.cleaned_data[name] = with_stored_families(self[name], value)
        return super().clean()

    def store(self, changes: Changes) -> None:
        """In place of `save`."""
        row, options = self.instance, self.instance._meta
        changed = set(self.changed_fields)
        if not row._state.adding:
            # Read again: an earlier form of this request may have changed the row as a side effect.
            row = type(row).objects.get(pk=row.pk)
            for field in options.fields:
                if field.name in changed:
                    setattr(row, field.name, getattr(self.instance, field.name))
        editing.save(changes, row)
        for field in options.many_to_many:
            if field.name in changed:
                editing.set_related(changes, row, field.name, self.cleaned_data[field.name])
        self.instance.refresh_from_db()

    def _merge(self, seen: dict[str, str]) -> None:
        data = self._writable_data()
        for name in self._own_fields:
            stored, sent = self._stored(name), self._sent(name)
            if name not in seen or _digest(stored) in (seen[name], _digest(sent)):
                continue
            if _digest(sent) == seen[name]:
                data.setlist(self.add_prefix(name), stored)
            else:
                self.clashes[name] = (
                    f"While you were editing, this became “{self._in_words(name)}”. Save again to replace it."
                )
        data[self.add_prefix("seen")] = self.initial["seen"]

    def stand_in_for_deleted_row(self) -> None:
        """The row was deleted after the page was drawn. Only someone who edited it needs to know."""
        sent = {name: _digest(self._sent(name)) for name in self._own_fields}
        if self._digests_seen() in (sent, {}):
            self._own_fields = []
        else:
            self.clashes[None] = "This was deleted while you were editing it. Save again to go on without it."
            self._writable_data()[self.add_prefix("seen")] = _joined(sent)
        self.empty_permitted = True

    def _digests_seen(self) -> dict[str, str]:
        return _split(self.data.get(self.add_prefix("seen"), ""))

    def _writable_data(self) -> QueryDict:
        assert isinstance(self.data, QueryDict)
        self.data = self.data.copy()
        return self.data

    def _stored(self, name: str) -> list[str]:
        field = self.fields[name]
        return _as_sent(field.prepare_value(self.get_initial_for_field(field, name)))

    def _sent(self, name: str) -> list[str]:
        return _as_sent(self.fields[name].widget.value_from_datadict(self.data, self.files, self.add_prefix(name)))

    def _in_words(self, name: str) -> str:
        field, stored = self.fields[name], self._stored(name)
        if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
            stored = [str(row) for row in field.queryset.filter(**{f"{field.to_field_name or 'pk'}__in": stored})]
        return Truncator(", ".join(stored)).chars(300)


def fields_as_drawn(data: QueryDict) -> set[str]:
    """The fields of forms, and the cells of a grid, that come back as they were shown."""
    names = {name for name in data if data.get(f"{name}-seen") == data[name]}
    for seen in (name for name in data if name.rpartition("-")[2] == "seen"):
        digests = {seen.removesuffix("seen") + field: each for field, each in _split(data.get(seen, "")).items()}
        names.update(
            name for name, each in digests.items() if name in data and _digest(_as_sent(data.getlist(name))) == each
        )
    return names


def _as_sent(value: Any) -> list[str]:
    values = value if isinstance(value, list | tuple) else [value]
    texts = (str(item).replace("\r\n", "\n").replace("\r", "\n").strip() for item in values if item is not None)
    return sorted(filter(None, texts))


def _digest(values: list[str]) -> str:
    return digest(repr(values).encode())[:12]


def _joined(digests: dict[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in digests.items())


def _split(joined: str) -> dict[str, str]:
    return {name: value for name, _, value in (pair.partition("=") for pair in joined.split())}

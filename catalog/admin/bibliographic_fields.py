"""The stored fields of a paper or an appearance, on their forms."""

from typing import Any

from django import forms
from django.db import models
from django.http import HttpRequest
from unfold.widgets import UnfoldAdminExpandableTextareaWidget

from catalog.formats.bibliographic import BibliographicField
from catalog.formats.record import Author
from catalog.forms.lines import AuthorsField, LinesField

_LIST_FIELDS: dict[type, type[LinesField]] = {str: LinesField, Author: AuthorsField}


def editable(fields: tuple[BibliographicField, ...]) -> list[str]:
    return [field.name for field in fields if field.in_admin]


class BibliographicAdminMixin:
    """Lists are edited one item a line."""

    bibliographic_fields: tuple[BibliographicField, ...]

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **options: Any) -> forms.Field | None:
        for field in self.bibliographic_fields:
            if field.name == db_field.name and field.list_type and field.item_type in _LIST_FIELDS:
                return _LIST_FIELDS[field.item_type](widget=UnfoldAdminExpandableTextareaWidget)
        return super().formfield_for_dbfield(db_field, request, **options)  # type: ignore[misc]

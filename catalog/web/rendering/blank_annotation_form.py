"""The fields of a new annotation. Their widgets take a fifth of a paper's page, and only its claims ever differ."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from catalog.models import Claim, Paper
from catalog.web.forms import THE_WHOLE_PAPER, AnnotationForm, claim_label

_PLACE_OF_THE_OPTIONS = "<!-- options -->"


class _SelectWithoutOptions(forms.Select):
    def optgroups(self, *args: Any, **options: Any) -> list[Any]:
        return []

    def render(self, *args: Any, **options: Any) -> SafeString:
        return mark_safe(super().render(*args, **options).replace("</select>", f"{_PLACE_OF_THE_OPTIONS}</select>"))


def blank_annotation_fields(claims: Iterable[Claim], chosen: str = "") -> SafeString:
    """As an unbound AnnotationForm would be drawn. `chosen` is the public id of a claim."""
    choices = [("", THE_WHOLE_PAPER), *((claim.public_id, claim_label(claim)) for claim in claims)]
    options = ((value, " selected" * (value == chosen), label) for value, label in choices)
    html = format_html_join("", '<option value="{}"{}>{}</option>', options)
    return mark_safe(_without_options().replace(_PLACE_OF_THE_OPTIONS, html))


@cache
def _without_options() -> str:
    form = AnnotationForm(Paper(pk=0))
    form.fields["claim"].widget = _SelectWithoutOptions()
    return render_to_string("catalog/parts/fields.html", {"form": form, "layout": "field-grid"})

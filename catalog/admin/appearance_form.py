"""An appearance on its paper's form: venue, year and decision, with the details of its citation folded away."""

from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from catalog.admin.formsets import MergingInlineForm
from catalog.formats import work_types
from catalog.formats.bibliographic import DETAIL_FIELDS, has_details
from catalog.models import Appearance
from catalog.services.history import Changes
from catalog.text.markup import is_web_address

_TYPES = [("", "Judge by the venue"), *((name, kind.label) for name, kind in work_types.WORK_TYPES.items())]
_UNFOLDED = ("venue", "year", "decision", "citation", "seen", "id", "paper", "DELETE")


class FoldedDetails(forms.BoundField):
    """Draws the form's other fields. A template for each of two dozen would slow the page."""

    def as_widget(self, *args: Any, **options: Any) -> SafeString:
        fields = [field for field in self.form if field.name not in _UNFOLDED]
        rows = ((each.auto_id, each.label, _control(each), each.errors or "", each.help_text) for each in fields)
        said = self.form.initial
        summary = [dict(_TYPES[1:]).get(said.get("work_type", "")), *map(said.get, ("container", "volume", "pages"))]
        return format_html(
            '<details class="citation-details"{}><summary>{}</summary><div>{}</div></details>',
            " open" * any(field.errors for field in fields),
            ", ".join(filter(None, summary)) or "Type, volume, pages, publisher and more",
            format_html_join("", '<div><label for="{}">{}</label>{}{}<small>{}</small></div>', rows),
        )

    @property
    def id_for_label(self) -> str:
        return ""


class AppearanceForm(MergingInlineForm):
    citation = forms.Field(required=False, bound_field_class=FoldedDetails)
    work_type = forms.ChoiceField(label="Type", choices=_TYPES, required=False)

    def clean_link(self) -> str:
        link: str = self.cleaned_data["link"]
        if link and not is_web_address(link):
            raise forms.ValidationError("Give an address that starts with http:// or https://.")
        return link

    def clean_bibtex_type(self) -> str:
        name: str = self.cleaned_data["bibtex_type"].lstrip("@").lower()
        if name and not work_types.from_bibtex(name):
            raise forms.ValidationError("Neither BibTeX nor BibLaTeX has this type.")
        return name

    def store(self, changes: Changes) -> None:
        changed = set(self.changed_fields)
        former = Appearance.objects.filter(pk=self.instance.pk).first() if changed & {"venue", "year"} else None
        super().store(changes)
        if former and has_details(former) and "container" not in changed:
            self.warnings.append(_warning(self.instance, former))


def _control(field: forms.BoundField) -> str:
    value = "" if field.value() is None else field.value()
    named: tuple[Any, ...] = (field.html_name, field.auto_id)
    if field.name == "work_type":
        options = ((name, " selected" * (name == value), label) for name, label in _TYPES)
        listed = format_html_join("", '<option value="{}"{}>{}</option>', options)
        return format_html('<select name="{}" id="{}">{}</select>', *named, listed)
    if isinstance(field.field.widget, forms.Textarea):
        return format_html('<textarea name="{}" id="{}" rows="2">\n{}</textarea>', *named, value)
    kind = "number" if isinstance(field.field, forms.IntegerField) else "text"
    return format_html('<input type="{}" name="{}" id="{}" value="{}">', kind, *named, value)


def _warning(row: Appearance, former: Appearance) -> str:
    names = [field.name for field in DETAIL_FIELDS if getattr(row, field.name) and field.name != "container"]
    kept = ", ".join(str(getattr(Appearance, name).field.verbose_name) for name in names)
    if row.container:
        told = f"{row} is still cited as in “{row.container}”."
    elif former.container:
        told = f"{row} is no longer cited as in “{former.container}”."
    else:
        told = f"the venue or year of a citation changed, to {row}."
    return capfirst(told) + (f" Check its citation details: {kept}." if kept else "")

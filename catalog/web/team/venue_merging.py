"""Merging at once all the venues that are probably one."""

from typing import Any

from django import forms

from catalog.models import Named, Venue
from catalog.queries.taxonomy.venues import long_forms
from catalog.text.venues import known_venue


class LongFormsForm(forms.Form):
    """A box for each long form of the venue that `row` is or stands for. It has none for other names."""

    usual = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, row: Named, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.offered: dict[str, Venue] = {}
        spellings = [row.name, *row.aliases] if isinstance(row, Venue) else []
        if not (known := next(filter(None, map(known_venue, spellings)), None)):
            return
        ids = [pk for pk, each in long_forms().items() if each == known]
        self.offered = {f"venue-{venue.pk}": venue for venue in Venue.objects.filter(pk__in=ids)}
        self.kept = Venue.named(known.acronym) or Venue.named(known.name) or Venue(name=known.name)
        self.acronym = self.initial["usual"] = known.acronym
        for name, venue in self.offered.items():
            self.fields[name] = forms.BooleanField(label=venue.name, required=False, initial=True)

    @property
    def chosen(self) -> list[Venue]:
        return [venue for name, venue in self.offered.items() if self.cleaned_data.get(name)]

    def clean(self) -> None:
        if not self.chosen:
            raise forms.ValidationError("Tick at least one. Those that were merged meanwhile are no longer listed.")

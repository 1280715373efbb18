"""Choosing the papers that mean something else by a method's or benchmark's name."""

from typing import Any

from django import forms

from catalog.index.ids import among
from catalog.models import Paper, Qualified
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.taxonomy.name_uses import introductions, mentions, papers_with_numbers_on
from catalog.services.taxonomy.namesakes import namesake_for_split

_MAX_OFFERED = 300


class SplitForm(forms.Form):
    papers = forms.TypedMultipleChoiceField(
        label="The papers that mean something else", coerce=int, widget=forms.CheckboxSelectMultiple
    )
    apart = forms.CharField(
        label="What distinguishes it",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Such as its long name. If an entry of the same name already has this, the papers move to it.",
    )

    def __init__(self, row: Qualified, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.row = row
        introducers = {use.paper for use in introductions(type(row), [row.pk])}
        ids = introducers | {use.paper for use in mentions(type(row), [row.pk])} | papers_with_numbers_on(row)
        papers = Paper.objects.filter(pk__in=among(ids)).order_by("-year", "title_key")
        choices = [
            (pk, f"{title}{f' ({year})' if year else ''}{', which introduces it' * (pk in introducers)}")
            for pk, title, year in papers.values_list("pk", "plain_title", "year")
        ]
        choices.sort(key=lambda choice: choice[0] not in introducers)
        self.offered, self.left_out = choices[:_MAX_OFFERED], max(len(choices) - _MAX_OFFERED, 0)
        field: Any = self.fields["papers"]
        field.choices = self.offered
        if row.qualifier:
            self.fields["apart"].help_text += f" Leave it empty to move them to the plain “{row.name}”."

    def clean_apart(self) -> str:
        self.target = namesake_for_split(self.row, self.cleaned_data["apart"])
        return str(self.cleaned_data["apart"])

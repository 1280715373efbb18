"""Choosing or renewing a paper's citation key on its form."""

from typing import Any

from django import forms
from django.utils.html import format_html
from unfold.widgets import UnfoldAdminTextInputWidget, UnfoldBooleanWidget

from catalog.forms.merging import MergingForm
from catalog.queries.papers.citation_keys import keys_of_papers
from catalog.services.history import Changes
from catalog.services.papers import citing

KEY_FIELDS = ["citation_key", "renew_citation_key"]


class CitationKeyForm(MergingForm):
    citation_key = forms.CharField(
        required=False,
        widget=UnfoldAdminTextInputWidget({"placeholder": "Made at the first export", "spellcheck": "false"}),
        help_text="If you change it, the old key stays as an alias, so manuscripts that cite it still compile.",
    )
    renew_citation_key = forms.BooleanField(
        required=False,
        label="Make a new key from the first author, year and title",
        widget=UnfoldBooleanWidget,
    )

    def initial_beyond_the_model(self) -> dict[str, Any]:
        pk = self.instance.pk
        key, *aliases = (pk and keys_of_papers([pk]).get(pk)) or [""]
        if aliases and (field := self.fields.get("citation_key")):
            # The admin prints a help text as HTML.
            field.help_text = format_html("{} Its aliases: {}", field.help_text, ", ".join(aliases))
        return {"citation_key": key, "renew_citation_key": False}

    def clean_citation_key(self) -> str:
        """Empty unless a new one was typed."""
        key: str = self.cleaned_data["citation_key"]
        if key in ("", self.initial["citation_key"]):
            return ""
        if cause := citing.why_not_chosen(self.instance, key):
            raise forms.ValidationError(cause)
        return key

    def clean_renew_citation_key(self) -> bool:
        renews: bool = self.cleaned_data["renew_citation_key"]
        if renews and self.cleaned_data.get("citation_key"):
            raise forms.ValidationError("Either type a key or have one made.")
        return renews

    def store_key(self, changes: Changes) -> str:
        """After all else, since a new key is made of that. Gives the key if one was asked for."""
        if not (self.cleaned_data["citation_key"] or self.cleaned_data["renew_citation_key"]):
            return ""
        self.instance.refresh_from_db()
        if key := self.cleaned_data["citation_key"]:
            citing.choose_key(changes, self.instance, key)
            return str(key)
        return citing.renew_key(changes, self.instance)

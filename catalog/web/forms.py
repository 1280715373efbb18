from typing import Any
from urllib.parse import unquote

from django import forms
from django.db.models import Q
from django.urls import Resolver404, resolve

from catalog.models import LIVE, Annotation, Paper, SavedSearch
from catalog.models.names import MAX_NAME_LENGTH
from catalog.text.names import slug_key

_PAGES_WITH_FILTERS = (
    *("papers", "claims", "overview", "similar", "compare"),
    *("benchmarks", "topics", "methods", "benchmark", "topic", "method"),
)


class TagForm(forms.Form):
    names = forms.CharField(label="Add tags", max_length=1000, error_messages={"required": "Type a tag's name."})

    def clean_names(self) -> list[str]:
        names = [name.strip() for name in self.cleaned_data["names"].split(",") if name.strip()]
        if not names or not all(map(slug_key, names)):
            raise forms.ValidationError("A tag needs at least one letter or digit.")
        if max(map(len, names)) > MAX_NAME_LENGTH:
            raise forms.ValidationError(f"A tag has at most {MAX_NAME_LENGTH} characters.")
        return names


class AnnotationForm(forms.ModelForm):
    claim: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, to_field_name="public_id", empty_label="The paper", label="About"
    )

    class Meta:
        model = Annotation
        fields = ["body", "kind", "claim", "quote"]
        labels = {"body": "Annotation", "quote": "Phrase"}
        error_messages = {"body": {"required": "Write something first."}}
        widgets = {
            "body": forms.Textarea({"rows": 4, "placeholder": "What should the team know? Markdown works."}),
            "quote": forms.TextInput({"placeholder": "Optional. Select words in the abstract, or paste them."}),
        }

    def __init__(self, paper: Paper, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.label_suffix = ""
        self.instance.paper = paper
        field: Any = self.fields["claim"]
        field.queryset = paper.claims.filter(Q(status__in=LIVE) | Q(pk=self.instance.claim_id))
        if self.instance.claim:
            self.initial["claim"] = self.instance.claim.public_id


class SavedSearchForm(forms.ModelForm):
    class Meta:
        model = SavedSearch
        fields = ["name", "address"]
        error_messages = {"name": {"required": "Give the search a name."}}

    def clean_address(self) -> str:
        """Whoever opens the search is sent there, so it must be one of our pages with filters."""
        address = self.cleaned_data["address"]
        try:
            page = resolve(unquote(address.partition("?")[0])).url_name if address.isprintable() else None
        except Resolver404:
            page = None
        if page not in _PAGES_WITH_FILTERS:
            raise forms.ValidationError("This is not the address of a list in this catalog.")
        return str(address)

from typing import Any
from urllib.parse import unquote

from django import forms
from django.urls import Resolver404, resolve

from catalog.forms.lines import check_name
from catalog.forms.merging import MergingForm
from catalog.models import Annotation, Paper, SavedSearch
from catalog.services.team import annotating

_PAGES_WITH_FILTERS = (
    *("papers", "claims", "overview", "similar", "compare", "table", "grid", "annotations"),
    *("benchmarks", "topics", "methods", "benchmark", "topic", "method"),
)


class TagForm(forms.Form):
    names = forms.CharField(label="Add tags", max_length=1000, error_messages={"required": "Type a tag's name."})

    def clean_names(self) -> list[str]:
        names = [name.strip() for name in self.cleaned_data["names"].split(",") if name.strip()]
        for name in names or [self.cleaned_data["names"]]:
            check_name(name)
        return names


class AnnotationForm(MergingForm):
    near = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)  # where the phrase was selected
    claim: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, to_field_name="public_id", empty_label="The paper", label="About"
    )

    shares_replies = forms.BooleanField(required=False)

    class Meta:
        model = Annotation
        fields = ["body", "kind", "claim", "rating", "confidence", "quote", "is_private"]
        labels = {
            "body": "Annotation",
            "quote": "Phrase",
            "rating": "Rating, 1 to 5",
            "confidence": "Your confidence",
            "is_private": "Private: only you see it",
        }
        error_messages = {"body": {"required": "Write something first."}}
        widgets = {
            "body": forms.Textarea({"rows": 4, "placeholder": "What should the team know? Markdown works."}),
            "quote": forms.TextInput({"placeholder": "Optional. Select words in the abstract, or paste them."}),
        }

    def __init__(self, paper: Paper, *args: Any, **options: Any) -> None:
        self.paper = paper
        super().__init__(*args, label_suffix="", **options)

    def initial_beyond_the_model(self) -> dict[str, Any]:
        annotation = self.instance
        annotation.paper = self.paper
        if annotation.reply_to_id:
            self.fields = {name: self.fields[name] for name in ("body", "seen")}
            return {}
        if replies := annotating.replies_to_share(annotation):
            self.fields["shares_replies"].label = f"If it is shared, share its {replies} too"
        else:
            del self.fields["shares_replies"]
        for name in ("rating", "confidence"):
            scale: Any = self.fields[name]
            scale.choices = [(value, label if value else "Not given") for value, label in scale.choices]
        field: Any = self.fields["claim"]
        # An annotation that was begun on one often says why it was then rejected.
        field.queryset = self.paper.claims.all()
        field.label_from_instance = lambda claim: f"Rejected: {claim}" if claim.is_rejected else str(claim)
        return {"claim": annotation.claim.public_id} if annotation.claim else {}

    def clean(self) -> dict[str, Any] | None:
        if not self.instance.pk:
            self.instance.surroundings = {"near": self.cleaned_data.get("near") or 0}
        if "shares_replies" in self.fields and not (
            self.cleaned_data["is_private"] or self.cleaned_data["shares_replies"]
        ):
            self.add_error("shares_replies", "Replies go with their note. Tick this, or delete them first.")
        return super().clean()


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

from typing import Any
from urllib.parse import unquote

from django import forms
from django.urls import Resolver404, resolve

from catalog.forms.lines import check_name
from catalog.forms.merging import MergingForm
from catalog.models import Annotation, Claim, Document, Paper, PaperTable, SavedSearch
from catalog.pdf.layout import TableCell
from catalog.services.team import annotating
from catalog.text import anchors
from catalog.web.rendering.page_words import PageWords

THE_WHOLE_PAPER = "The paper"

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


def claim_label(claim: Claim) -> str:
    return f"Rejected: {claim}" if claim.is_rejected else str(claim)


class AnnotationForm(MergingForm):
    near = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)  # where the phrase was selected
    claim: forms.ModelChoiceField = forms.ModelChoiceField(
        None, required=False, to_field_name="public_id", empty_label=THE_WHOLE_PAPER, label="About"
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
        if annotation.is_in_pdf:  # which is what it is about
            del self.fields["claim"]
            if annotation.pk or annotation.table_id:
                del self.fields["quote"]
            return {}
        field: Any = self.fields["claim"]
        # An annotation that was begun on one often says why it was then rejected.
        field.queryset = self.paper.claims.all()
        field.label_from_instance = claim_label
        return {"claim": annotation.claim.public_id} if annotation.claim else {}

    def clean(self) -> dict[str, Any] | None:
        if not self.instance.pk:
            self.instance.surroundings = {"near": self.cleaned_data.get("near") or 0}
        if "shares_replies" in self.fields and not (
            self.cleaned_data["is_private"] or self.cleaned_data["shares_replies"]
        ):
            self.add_error("shares_replies", "Replies go with their note. Tick this, or delete them first.")
        return super().clean()


class TableAnnotationForm(AnnotationForm):
    """A new one, on a table or on one of its cells."""

    def __init__(self, table: PaperTable, cell: TableCell | None, *args: Any) -> None:
        box = cell.box if cell else table.box
        place = {"document": table.document, "page": table.page, "boxes": [list(box)] if box else []}
        annotation = Annotation(table=table, place=place)
        if cell:
            annotation.quote, annotation.place = cell.text, place | {"row": cell.row, "column": cell.column}
        super().__init__(table.paper, *args, instance=annotation)


class PageAnnotationForm(AnnotationForm):
    """A new one, on a page of a PDF or on some of its words."""

    def __init__(self, document: Document, number: int, words: PageWords, *args: Any) -> None:
        self.words = words
        place = {"document": document.sha256, "page": number, "boxes": []}
        super().__init__(document.paper, *args, instance=Annotation(place=place))
        self.fields["quote"].widget.attrs["placeholder"] = "Optional. Select words on the page, or type them."
        self.fields["body"].widget.attrs["placeholder"] = "What should the team know?"  # its column is narrow

    def clean(self) -> dict[str, Any] | None:
        """A scan has no words to compare with, so what is typed for it is taken on trust."""
        quote = self.cleaned_data["quote"] = " ".join(self.cleaned_data.get("quote", "").split())
        if quote and self.words.text:
            if span := anchors.nearest(quote, self.words.text, self.cleaned_data.get("near") or 0):
                self.instance.place["boxes"] = [[round(at, 1) for at in box] for box in self.words.boxes_of([span])]
            else:
                self.add_error("quote", "These words are not on this page. Select them there, or leave this empty.")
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

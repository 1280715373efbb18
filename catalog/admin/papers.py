from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from unfold.contrib.filters.admin import AutocompleteSelectFilter
from unfold.widgets import UnfoldAdminExpandableTextareaWidget

from catalog.admin import paper_inlines
from catalog.admin.base import changes_of
from catalog.admin.bibliographic_fields import BibliographicAdminMixin, editable
from catalog.admin.citation_keys import KEY_FIELDS, CitationKeyForm
from catalog.admin.filters import FiledUnderFilter, NeedsFilter
from catalog.admin.paper_actions import ACTIONS
from catalog.admin.searching import IndexedAdmin
from catalog.formats.bibliographic import PAPER_FIELDS
from catalog.formats.cleaning import MAX_ABSTRACT_LENGTH, MAX_TITLE_LENGTH
from catalog.formats.et_al import split_others
from catalog.forms.lines import AuthorsField, LinesField, LinksField, with_stored_families
from catalog.forms.merging import MergingForm
from catalog.models import Annotation, Claim, Identifier, Paper, PaperTag, Status
from catalog.queries.filtering.selection import PaperSelection
from catalog.services import editing
from catalog.services.importing.hand_added import doubt_duplicates

_IDENTIFYING = {"title", "abstract", "authors", "links"}


class PaperForm(CitationKeyForm):
    title = forms.CharField(
        required=False,
        max_length=MAX_TITLE_LENGTH,
        widget=UnfoldAdminExpandableTextareaWidget,
        help_text="May hold Markdown and TeX. Left empty, a provisional title is made from the abstract.",
    )
    abstract = forms.CharField(
        required=False,
        max_length=MAX_ABSTRACT_LENGTH,
        widget=UnfoldAdminExpandableTextareaWidget,
        help_text="Saving a new text finds its claims, benchmarks and topics. What people decided is kept.",
    )
    authors = AuthorsField(
        "One a line: “Ada Quill”, or “van der Reed, Bo” to say which is the family name.",
        widget=UnfoldAdminExpandableTextareaWidget,
    )
    links = LinksField(widget=UnfoldAdminExpandableTextareaWidget)
    code_links = LinksField(widget=UnfoldAdminExpandableTextareaWidget)
    keywords = LinesField(widget=UnfoldAdminExpandableTextareaWidget)

    def initial_beyond_the_model(self) -> dict[str, Any]:
        paper = self.instance
        if paper.title_is_provisional and "title" in self.fields:
            self.fields["title"].widget.attrs["placeholder"] = f"Provisional: {paper.title}"
        if paper.text and paper.text.is_summary and "abstract" in self.fields:
            self.fields["abstract"].widget.attrs["placeholder"] = (
                "A model-written summary stands in. Paste the abstract here."
            )
        title = "" if paper.title_is_provisional else paper.title
        return {**super().initial_beyond_the_model(), "abstract": paper.abstract, "title": title}

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

    def clean_authors(self) -> list[dict[str, str]]:
        authors = with_stored_families(self["authors"], self.cleaned_data["authors"])
        if authors and authors != self.instance.authors and split_others(authors[-1]["name"])[1]:
            raise forms.ValidationError("To say that there are more authors, tick “and others” below.")
        return authors

    def clean(self) -> dict[str, Any] | None:
        values = self.cleaned_data
        if not self.instance.pk and not self.errors and not (values["title"] or values["abstract"]):
            raise forms.ValidationError("Give a title or an abstract.")
        return super().clean()


@admin.register(Paper)
class PaperAdmin(BibliographicAdminMixin, IndexedAdmin):
    selection_class = PaperSelection
    form = PaperForm
    bibliographic_fields = PAPER_FIELDS
    fields = ["title", "abstract", "authors", "has_more_authors", *editable(PAPER_FIELDS), *KEY_FIELDS]
    inlines = [
        paper_inlines.AppearanceInline,
        paper_inlines.IdentifierInline,
        paper_inlines.ClaimInline,
        paper_inlines.AnnotationInline,
        paper_inlines.TopicInline,
        paper_inlines.BenchmarkInline,
        paper_inlines.MethodInline,
        paper_inlines.TagInline,
    ]
    actions = ACTIONS
    list_display = ["marked_title", "venue", "year", "decision", "tags", "claims_to_review"]
    list_select_related = ["venue"]
    list_filter = [
        NeedsFilter,
        ("topic_links__topic", FiledUnderFilter),
        ("benchmark_links__benchmark", FiledUnderFilter),
        ("tag_links__tag", FiledUnderFilter),
        ("venue", AutocompleteSelectFilter),
        "year",
        "decision",
    ]
    search_fields = ["plain_title"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Paper]:
        waiting = Claim.objects.filter(paper=OuterRef("pk"), status=Status.SUGGESTED).order_by().values("paper")
        return (
            super()
            .get_queryset(request)
            .annotate(waiting=Subquery(waiting.annotate(count=Count("pk")).values("count")))
            .prefetch_related(Prefetch("tag_links", PaperTag.objects.select_related("tag")))
        )

    def get_fields(self, request: HttpRequest, obj: Paper | None = None) -> list[Any]:
        is_read_only = obj and not self.has_change_permission(request, obj)
        return [name for name in super().get_fields(request, obj) if not (is_read_only and name in KEY_FIELDS)]

    def get_inlines(self, request: HttpRequest, obj: Paper | None) -> list[Any]:
        """Claims, and annotations on them, can only point into a text that is saved."""
        later = () if obj else (Claim, Annotation)
        return [inline for inline in self.inlines if inline.model not in later]

    def save_related(self, request: HttpRequest, form: MergingForm, formsets: list[Any], change: bool) -> None:
        super().save_related(request, form, formsets, change)
        paper = form.instance
        paper.refresh_from_db()
        if "abstract" in form.changed_fields:
            editing.set_abstract(changes_of(request), paper, form.cleaned_data["abstract"])
        editing.finish_editing(changes_of(request), paper)
        if isinstance(form, CitationKeyForm) and (key := form.store_key(changes_of(request))):
            self.message_user(request, f"Its citation key is {key}.")
        identifies = _IDENTIFYING.intersection(form.changed_fields) or any(
            formset.model is Identifier and formset.has_changed() for formset in formsets
        )
        for pair in doubt_duplicates(changes_of(request), paper) if identifies else ():
            other = pair.second if pair.first_id == paper.pk else pair.first
            link = reverse("admin:catalog_doubtfulpair_change", args=[pair.pk])
            warning = format_html(
                'This may be “{}”. <a class="in-message" href="{}">Compare them, and merge if so</a>.', other, link
            )
            self.message_user(request, warning, messages.WARNING)

    @admin.display(description="title", ordering="title_key")
    def marked_title(self, paper: Paper) -> str:
        return (
            format_html('{} <span class="mark">provisional</span>', paper) if paper.title_is_provisional else str(paper)
        )

    def tags(self, paper: Paper) -> str:
        return ", ".join(link.tag.name for link in paper.tag_links.all())

    @admin.display(description="claims to review", ordering="waiting")
    def claims_to_review(self, paper: Paper) -> int | str:
        return vars(paper)["waiting"] or ("awaits extraction" if paper.awaits_extraction else 0)

"""The lists that a survey takes its papers from. A survey knows each by its address."""

from urllib.parse import unquote_plus

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from catalog.models import Survey
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.services.history import Changes
from catalog.services.team import screening
from catalog.text.plurals import counted
from catalog.web.addresses import ListAddress


class SourceForm(forms.Form):
    source = forms.CharField(
        label="Papers",
        max_length=8000,
        help_text="The address of a list of papers. “Screen”, above any such list, fills it in.",
        widget=forms.TextInput({"placeholder": "/papers/?topic=…"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"source": request.GET.get("source")}, label_suffix="")
        self.viewer = request.user

    def clean_source(self) -> PaperFilter:
        return self._list_at(self.cleaned_data["source"])

    def _list_at(self, address: str) -> PaperFilter:
        path = address.partition("?")[0]
        if "=" not in path and not path.rstrip("/").endswith("/papers"):
            raise ValidationError("This is not the address of a list of papers, which begins with /papers/.")
        try:
            filterset = PaperFilter.of_query(address)
        except InvalidFilter as error:
            raise ValidationError(str(error)) from error
        if filterset.paper_ids != PaperFilter.of_query(address, self.viewer).paper_ids:
            raise ValidationError("This list depends on your private notes, and the team would see it. Tag it instead.")
        return filterset

    def reach(self) -> str:
        """Which papers, and how many. Nothing for an address that would be refused."""
        try:
            filterset = self._list_at(self.fields["source"].clean(self["source"].value()))
        except ValidationError:
            return ""
        return f"{counted(len(filterset.paper_ids))} · {_filters_in_words(filterset)}"

    def add_to(self, changes: Changes, survey: Survey) -> int:
        filterset = self.cleaned_data["source"]
        return screening.add_papers(changes, survey, filterset.paper_ids, ListAddress("", filterset).on("papers"))


def in_words(address: str) -> str:
    try:
        return _filters_in_words(PaperFilter.of_query(address))
    except InvalidFilter:  # it names a tag, say, that was deleted since
        return unquote_plus(address.partition("?")[2])


def _filters_in_words(filterset: PaperFilter) -> str:
    return "; ".join(f"{each.label}: {each.value}" for each in ListAddress("", filterset).active) or "The whole catalog"

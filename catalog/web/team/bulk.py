"""Tagging the papers of a list, or fetching their PDFs: those on its page, or all that match."""

from typing import Any, Self

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from catalog.forms.lines import check_name
from catalog.models import Paper, Role, Tag, Topic, Viewer
from catalog.queries.filtering.filtersets import ClaimFilter, InvalidFilter, PaperFilter
from catalog.services.background import pdf_jobs
from catalog.services.background.bulk_edits import start_tagging
from catalog.services.background.queueing import MAX_AT_ONCE
from catalog.services.history import Changes
from catalog.services.taxonomy import tagging
from catalog.text.plurals import counted
from catalog.web.writing import page_change_set, posted_from, tell_with_undo


class BulkForm(forms.Form):
    address = forms.CharField(max_length=8000)
    shown = forms.CharField(required=False, max_length=2000)  # public ids
    total = forms.IntegerField()
    reach = forms.ChoiceField(choices=[("shown", ""), ("all", "")])
    action = forms.ChoiceField(
        choices=[(each, each.replace(" ", " the ").capitalize()) for each in tagging.BULK_ACTIONS]
    )
    name = forms.CharField(validators=[check_name], error_messages={"required": "Type a name."})

    viewer: Viewer = None

    @classmethod
    def for_list(cls, address: str, shown: list[str], total: int) -> Self:
        values = {"address": address, "shown": " ".join(dict.fromkeys(shown)), "total": total, "reach": "shown"}
        return cls(initial=values)

    @property
    def shown_ids(self) -> list[str]:
        return [each for each in (self["shown"].value() or "").split() if each.isalnum()]

    def clean_address(self) -> str:
        address = self.cleaned_data["address"]
        lists = {reverse("papers"): PaperFilter, reverse("claims"): ClaimFilter}
        if not (filter_class := lists.get(address.partition("?")[0])) or not address.isprintable():
            raise forms.ValidationError("This is not the address of a list of papers or claims.")
        try:
            self.matching = filter_class.of_query(address, self.viewer).paper_ids
        except InvalidFilter as error:
            raise forms.ValidationError(str(error)) from error
        return str(address)

    def clean(self) -> None:
        values = self.cleaned_data
        if self.errors:
            return
        self.model: Any = Tag if values["action"].endswith("tag") else Topic
        if values["action"] != "add tag" and not self.model.named(values["name"]):
            self.add_error("name", f"There is no {self.model._meta.verbose_name} “{values['name']}”.")
        self.check_total()

    def check_total(self) -> None:
        values = self.cleaned_data
        if values["reach"] == "all" and len(self.matching) != values["total"]:
            self.data = {**self.data.dict(), "total": len(self.matching)}  # type: ignore[attr-defined]
            self.add_error(None, f"The list has changed, to {counted(len(self.matching))}. Apply again to go on.")

    @property
    def paper_ids(self) -> list[int]:
        shown = Paper.objects.filter(public_id__in=self.shown_ids).values_list("pk", flat=True)
        return self.matching if self.cleaned_data["reach"] == "all" else list(shown)

    @property
    def can_fetch(self) -> bool:
        return bool(settings.ARXIV_PDF)

    def apply(self, changes: Changes) -> None:
        values, paper_ids = self.cleaned_data, self.paper_ids
        name = tagging.name_called(changes, self.model, values["name"])
        act = start_tagging if len(paper_ids) > MAX_AT_ONCE else tagging.in_bulk
        act(changes, values["action"], paper_ids, name)


class FetchForm(BulkForm):
    """The same choice of papers, sent by the form's other button."""

    def clean(self) -> None:
        for name in ("action", "name"):
            self.errors.pop(name, None)
        if not self.errors:
            self.check_total()
            self.wanted = pdf_jobs.fetchable(self.paper_ids)
            if cause := pdf_jobs.why_not_fetched(self.wanted):
                self.add_error(None, cause)

    def apply(self, changes: Changes) -> None:
        pdf_jobs.start_fetching(changes, self.wanted)


@posted_from("papers", Role.CURATOR)
def file_papers(request: HttpRequest) -> HttpResponse:
    form = (FetchForm if "fetch" in request.POST else BulkForm)(request.POST)
    form.viewer = request.user
    with page_change_set(request, "") as changes:
        if form.is_valid():
            form.apply(changes)
    if form.errors:
        return render(request, "catalog/team/bulk.html", {"bulk_form": form}, status=400)
    if changes.job:
        return redirect(changes.job)
    tell_with_undo(request, changes)
    return redirect(form.cleaned_data["address"])

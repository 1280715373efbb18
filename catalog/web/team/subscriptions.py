"""The administrators' page of arXiv subscriptions."""

from datetime import date
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from catalog.models import ArxivSubscription, FetchedPaper, Process, Role
from catalog.services.subscriptions import editing
from catalog.services.subscriptions.runs import start_run
from catalog.text import arxiv_query
from catalog.text.names import slug_key
from catalog.web.access import requires
from catalog.web.writing import gone, page_change_set, posted_from

_FIRST_DAY_OF_ARXIV = date(1991, 8, 1)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = ArxivSubscription
        fields = ["tag", "daily_limit"]
        labels = {"tag": "Tag for what arrives (optional)", "daily_limit": "Most new papers a day"}

    def clean_tag(self) -> str:
        if (tag := " ".join(self.cleaned_data["tag"].split())) and not slug_key(tag):
            raise ValidationError("A tag needs at least one letter or digit.")
        return tag


class SubscriptionForm(SettingsForm):
    categories = forms.CharField(
        required=False, max_length=arxiv_query.MAX_LENGTH, widget=forms.TextInput({"placeholder": "cs.CL, cs.IR"})
    )
    query = forms.CharField(
        required=False,
        max_length=arxiv_query.MAX_LENGTH,
        widget=forms.TextInput({"placeholder": 'abs:"dense retrieval"'}),
    )
    field_order = ["categories", "query", "tag", "since"]

    class Meta(SettingsForm.Meta):
        fields = ["tag", "since", "daily_limit"]
        labels = SettingsForm.Meta.labels | {"since": "Submitted since"}
        widgets = {"since": forms.DateInput({"type": "date"}, "%Y-%m-%d")}

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.fields["since"].required = self.fields["daily_limit"].required = False

    def clean_since(self) -> date:
        since = self.cleaned_data["since"] or self.instance.since
        if not _FIRST_DAY_OF_ARXIV <= since <= timezone.now().date():
            raise ValidationError("Choose a day between August 1991 and today.")
        return since

    def clean_daily_limit(self) -> int:
        limit = self.cleaned_data["daily_limit"]
        return self.instance.daily_limit if limit is None else limit

    def clean(self) -> None:
        if {"categories", "query"} <= self.cleaned_data.keys():
            try:
                self.instance.query = arxiv_query.query_of(self.cleaned_data["categories"], self.cleaned_data["query"])
            except ValueError as error:
                raise ValidationError(str(error)) from None


@requires(Role.ADMINISTRATOR)
def subscriptions(request: HttpRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with page_change_set(request, "") as changes:
                editing.subscribe(changes, form.instance)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, f"{changes.summary}.")
            return redirect("subscriptions")
    return _page(request, form)


@posted_from("subscriptions", Role.ADMINISTRATOR)
def change_subscription(request: HttpRequest, pk: int) -> HttpResponse:
    with page_change_set(request, "") as changes:
        if not (subscription := ArxivSubscription.objects.filter(pk=pk).first()):
            return gone(request, "subscription")
        named = f"the arXiv subscription to {subscription}"
        if "run" in request.POST:
            refusal = "It is paused. Resume it to run it." if subscription.is_paused else "It is running already."
            messages.info(request, "Its run has begun." if start_run(pk) else refusal)
            return redirect("subscriptions")
        if "delete" in request.POST:
            changes.summary = f"Deleted {named}"
            editing.unsubscribe(changes, subscription)
        elif "pause" in request.POST or "resume" in request.POST:
            changes.summary = f"{'Paused' if 'pause' in request.POST else 'Resumed'} {named}"
            editing.change(changes, subscription, is_paused="pause" in request.POST)
        elif (form := _settings_form(subscription, request.POST)).is_valid():
            changes.summary = f"Changed {named}"
            editing.change(changes, subscription, **form.cleaned_data)
        else:
            return _page(request, SubscriptionForm(), {pk: form})
    messages.success(request, f"{changes.summary}.")
    return redirect("subscriptions")


def _settings_form(subscription: ArxivSubscription, data: Any = None) -> SettingsForm:
    """Not bound to the row, which a model form would change before the history has seen it."""
    initial = {name: getattr(subscription, name) for name in SettingsForm.Meta.fields}
    return SettingsForm(data, initial=initial, label_suffix="", auto_id=f"%s-{subscription.pk}")


def _page(request: HttpRequest, form: SubscriptionForm, refused: dict[int, SettingsForm] | None = None) -> HttpResponse:
    rows = ArxivSubscription.objects.select_related("job", "last_import__change_set")
    rows = rows.annotate(has_matched=Exists(FetchedPaper.objects.filter(subscription=OuterRef("pk"))))
    context = {
        "form": form,
        "rows": [(row, (refused or {}).get(row.pk) or _settings_form(row)) for row in rows],
        "address": settings.ARXIV_API,
        "has_a_worker": Process.has_a_worker(),
    }
    return render(request, "catalog/team/subscriptions.html", context, status=400 if form.errors or refused else 200)

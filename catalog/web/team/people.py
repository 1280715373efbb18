"""An administrator's page of accounts and invitations."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache

from catalog.models import Invitation, Role, Survey, role_of
from catalog.queries.access import is_loopback
from catalog.queries.review.screening import absent_reviewers
from catalog.services.team import accounts
from catalog.web.access import requires
from catalog.web.writing import page_change_set, posted_from


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["label", "role"]
        error_messages = {"label": {"required": "Say whom the link is for."}}


@requires(Role.ADMINISTRATOR)
@never_cache
def people(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = InvitationForm(request.POST, label_suffix="")
    if not form.is_valid():
        return _page(request, form=form)
    return _invite(request, f"Invited someone as {form.instance.role}", form.instance.label, form.instance.role)


@posted_from("people", Role.ADMINISTRATOR)
def change_person(request: HttpRequest, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    if "link" in request.POST:
        role = role_of(person) or Role.READER
        return _invite(request, f"Made a sign-in link for {person}", person.username, role, person)
    role_given = "" if "remove" in request.POST else request.POST.get("role")
    if role_given is None or ("remove" not in request.POST and (role_given not in Role.values or not person.is_active)):
        raise BadRequest(f"The role must be one of {', '.join(Role.values)}, and the account active.")
    summary = f"Gave {person} the role of {role_given}" if role_given else f"Removed the account {person}"
    try:
        with page_change_set(request, summary) as changes:
            accounts.set_role(changes, User.objects.get(pk=pk), role_given)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("people")
    messages.success(request, f"{summary}.")
    _warn_of_surveys(request, person)
    return redirect("home" if person == request.user else "people")


@posted_from("people", Role.ADMINISTRATOR)
def withdraw_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    with page_change_set(request, "Withdrew an invitation") as changes:
        accounts.close_invitations(changes, Invitation.open_ones().filter(pk=pk))
    messages.success(request, "That link no longer works.")
    return redirect("people")


def _warn_of_surveys(request: HttpRequest, person: User) -> None:
    """Of those that can no longer be finished as they were set up."""
    for survey in Survey.objects.filter(Q(lead=person) | Q(pk__in=person.surveys.all())):
        if survey.lead == person and survey.lacks_lead:
            words = '{} led “{}”. Curators settle its conflicts until you <a href="{}">choose a new lead</a>.'
        elif person in absent_reviewers(survey):
            words = 'Papers wait for {} in “{}”. <a href="{}">Choose who reviews them</a>.'
        else:
            continue
        messages.warning(request, format_html(words, person, survey, reverse("survey-settings", args=[survey.slug])))


def _invite(request: HttpRequest, summary: str, label: str, role: str, account: User | None = None) -> HttpResponse:
    with page_change_set(request, summary) as changes:
        secret = accounts.invite(changes, label, role, account)
    link = request.build_absolute_uri(reverse("join", args=[secret]))
    return _page(request, invited=label, link=link, link_is_local=is_loopback(urlsplit(link).hostname or ""))


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    everyone = User.objects.select_related("membership").order_by("-is_active", "username")
    shown = {
        "form": InvitationForm(label_suffix=""),
        "people": [(person, role_of(person)) for person in everyone],
        "roles": Role.choices,
        "invitations": Invitation.open_ones(),
        "days": accounts.INVITATION_LIFETIME.days,
        "public_reading": settings.PUBLIC_READING,
    }
    return render(request, "catalog/team/people.html", shown | context, status=400 if "form" in context else 200)

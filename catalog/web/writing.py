"""What the pages that write have in common."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

from catalog.forms.once import form_change_set
from catalog.models import ChangeSet, Role
from catalog.services.history import Changes
from catalog.web.access import View, requires


def actor_of(request: HttpRequest) -> User:
    return cast(User, request.user)


def page_changes(request: HttpRequest, summary: str) -> Changes:
    return Changes(summary, actor_of(request), ChangeSet.Entrance.PAGE)


def page_change_set(request: HttpRequest, summary: str) -> AbstractContextManager[Changes]:
    return form_change_set(request, summary, ChangeSet.Entrance.PAGE)


def posted_from(page: str, role: Role = Role.REVIEWER) -> Callable[[View], View]:
    """Signing in leads back here with a GET, which goes on to the page that has the form."""

    def decorate(view: View) -> View:
        @requires(role)
        @wraps(view)
        def checked(request: HttpRequest, **options: Any) -> HttpResponse:
            if request.method == "POST":
                return view(request, **options)
            return redirect(page, *(value for name, value in options.items() if name != "pk"))

        return checked

    return decorate


def local_address(address: str, fallback: str) -> str:
    """Where a form leads back to: the address that it carries if that is on this site, or else the named page."""
    is_ours = address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else reverse(fallback)


def gone(request: HttpRequest, noun: str, field: str = "") -> HttpResponse:
    """For a form whose subject was deleted while it was open. It shows all that was typed, whichever `field`."""
    return render(request, "catalog/team/gone.html", {"noun": noun}, status=404)


def tell_with_undo(request: HttpRequest, changes: Changes) -> None:
    if changes.change_set:
        link = reverse("undo", args=[changes.change_set.pk])
        messages.success(request, format_html('{}. <a href="{}">Undo</a>', changes.summary, link))
    else:
        messages.info(request, "That changed nothing.")

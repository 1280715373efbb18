"""A form that arrives after its sign-in has expired is carried through signing in, and then sent again."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.csrf import csrf_failure as plain_csrf_failure

from catalog.forms.once import is_a_drawn_form
from catalog.forms.unsaved import UnsavedForm
from catalog.web.addresses import path_of
from catalog.web.middleware.request_log import Handler
from catalog.web.team.account import SignIn


def keep_unsaved_forms(get_response: Handler) -> Handler:
    """The redirect to a sign-in page would drop what was sent."""

    def kept(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        leads_to = urlsplit(response.get("Location", "")).path
        if leads_to in (path_of("sign-in"), path_of("admin:login")) and (unsaved := _worth_keeping(request)):
            return _ask_to_sign_in(request, unsaved)
        return response

    return kept


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in anew, in any tab, outdates the tokens of all open pages.

    Only our own pages' forms are offered again: another site's would be a forgery that takes one click.
    """
    is_ours = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if not (is_ours and (unsaved := _worth_keeping(request))):
        typed = getattr(UnsavedForm.of(request), "typed", None)
        return render(request, "403_csrf.html", status=403) if typed else plain_csrf_failure(request, reason)
    if not request.user.is_authenticated:
        return _ask_to_sign_in(request, unsaved)
    return render(request, "catalog/unsaved.html", {"unsaved": unsaved}, status=403)


def _worth_keeping(request: HttpRequest) -> UnsavedForm | None:
    signs_out = request.path in (path_of("sign-out"), path_of("admin:logout"))
    return UnsavedForm.of(request) if is_a_drawn_form(request) and not signs_out else None


def _ask_to_sign_in(request: HttpRequest, unsaved: UnsavedForm) -> HttpResponse:
    context = {"form": SignIn.form_class(request), "unsaved": unsaved}
    return render(request, SignIn.template_name, context, status=403)

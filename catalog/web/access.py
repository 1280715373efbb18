"""Who may read, and which role a page needs."""

import ipaddress
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from catalog.models import Role, has_role

View = Callable[..., HttpResponse]


class ReadingAccessMiddleware(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        is_open = _is_from_this_machine(request) if settings.PUBLIC_READING is None else settings.PUBLIC_READING
        return None if is_open else super().process_view(request, view_func, view_args, view_kwargs)


def check_role(request: HttpRequest, role: Role) -> None:
    if not has_role(request.user, role):
        raise PermissionDenied(f"This needs the role of {role}. An administrator can give you that.")


def requires(role: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
            check_role(request, role)
            return view(request, *args, **options)

        return checked

    return decorate


def rights(request: HttpRequest) -> dict[str, Any]:
    """For templates: `may.review` and `may.curate`."""
    roles = {"review": Role.REVIEWER, "curate": Role.CURATOR}
    return {"may": {verb: partial(has_role, getattr(request, "user", None), role) for verb, role in roles.items()}}


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _is_from_this_machine(request: HttpRequest) -> bool:
    return is_loopback(request.META.get("REMOTE_ADDR", ""))

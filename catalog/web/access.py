"""Who may read, and which role a page needs."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from catalog.models import Role, has_role
from catalog.queries.access import is_open_to

View = Callable[..., HttpResponse]


class ReadingAccessMiddleware(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        is_open = is_open_to(request.META.get("REMOTE_ADDR", ""))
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

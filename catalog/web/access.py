"""Who may read. Writing always needs an account."""

import ipaddress
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase


class ReadingAccessMiddleware(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        is_open = _is_from_this_machine(request) if settings.PUBLIC_READING is None else settings.PUBLIC_READING
        return None if is_open else super().process_view(request, view_func, view_args, view_kwargs)


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _is_from_this_machine(request: HttpRequest) -> bool:
    return is_loopback(request.META.get("REMOTE_ADDR", ""))

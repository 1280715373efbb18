"""A form is applied once, however often a double click or a reload sends it.

Django masks the CSRF token anew for each page that it draws, so the token and the values together name one submission.
That name is stored in the transaction of the form's changes.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils.deprecation import MiddlewareMixin

from catalog.index.triggers import write_lock
from catalog.models import Submission
from catalog.services.history import Changes, change_set
from catalog.text.names import digest
from catalog.text.storable import storable

TOKEN_FIELD = "csrfmiddlewaretoken"
_SECONDS_FOR_THE_FIRST_ANSWER = 1


class AlreadyApplied(Exception):
    pass


def is_a_drawn_form(request: HttpRequest) -> bool:
    """Not so a script's request, which sends the token in a header or as its cookie has it, and may mean a repeat."""
    return request.method == "POST" and len(request.POST.get(TOKEN_FIELD, "")) == CSRF_TOKEN_LENGTH


@contextmanager
def form_change_set(request: HttpRequest, summary: str, entrance: str) -> Iterator[Changes]:
    """A form that changes nothing, as when it is refused, can be sent again."""
    with (
        change_set(summary, cast(User, request.user), entrance) as changes,
        applied_once(request, lambda: bool(changes.count or changes.job)),
    ):
        yield changes


@contextmanager
def applied_once(request: HttpRequest, was_applied: Callable[[], bool] = lambda: True) -> Iterator[None]:
    """For a write that is not in the history. Raises AlreadyApplied, which the middleware answers."""
    key = _key(request)
    with write_lock():
        if key and Submission.objects.filter(key=key).exists():
            raise AlreadyApplied
        yield
        if key and was_applied():
            Submission.objects.create(key=key)


class RepeatedFormMiddleware(MiddlewareMixin):
    """A browser shows the answer to the last request, so a repeat leads where the first one did."""

    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> HttpResponse | None:
        """Before the view, which might refuse the repeat for what the first has done."""
        key = "" if getattr(view, "csrf_exempt", False) else _key(request)
        return _answer_repeat(request) if key and Submission.objects.filter(key=key).exists() else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _answer_repeat(request) if isinstance(error, AlreadyApplied) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code in (200, 302) and (key := _key(request)):
            unanswered = Submission.objects.filter(key=key, location="")
            if unanswered.exists():
                unanswered.update(location=response.get("Location", request.get_full_path()))
        return response


def _key(request: HttpRequest) -> str:
    if not is_a_drawn_form(request):
        return ""
    files = [(file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    values = [(name, [digest(storable(value).encode()) for value in each]) for name, each in request.POST.lists()]
    return digest(ascii((request.get_full_path(), sorted(values), files)).encode())


def _answer_repeat(request: HttpRequest) -> HttpResponse:
    locations = Submission.objects.filter(key=_key(request)).values_list("location", flat=True)
    deadline = time.monotonic() + _SECONDS_FOR_THE_FIRST_ANSWER
    while not (location := locations.first()) and time.monotonic() < deadline:
        time.sleep(0.05)
    messages.info(request, "That was saved already, so it was not saved a second time.")
    return HttpResponseRedirect(location or request.get_full_path())

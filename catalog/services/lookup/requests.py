"""The one place where Claimbook reaches out: to the configured addresses, within their rate limits."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import BaseHandler, HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.utils import timezone

from catalog.models import RateLimit

_TIMEOUT = 20  # seconds
_MAX_REPLY_SIZE = 20_000_000
_ATTEMPTS = 3
_LONGEST_WAIT = timedelta(minutes=5)
_LONGEST_RETRY_AFTER = 24 * 3600

_deadline: ContextVar[float] = ContextVar("deadline", default=float("inf"))


class LookupFailed(Exception):
    """The service gives no answers at the moment. The message is for the curator."""


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    setting: str
    pause: float  # seconds from the end of one request to the start of the next
    accept: str = "*/*"  # arXiv may answer 406 to a request without this header


# Its terms: one request every three seconds, on one connection.
ARXIV = Service("arXiv", "ARXIV_API", 3, "application/atom+xml, */*;q=0.5")
ARXIV_PDF = Service("arXiv", "ARXIV_PDF", 3, "application/pdf, */*;q=0.5")  # by its name, it takes turns with the API
OPENALEX = Service("OpenAlex", "OPENALEX_API", 0.1, "application/json")  # it allows 100 a second


def get(service: Service, path: str, query: Mapping[str, object]) -> bytes | None:
    """None if the service knows no such thing."""
    status, content = answer(service, path, query)
    return None if status in (400, 404) else content


def answer(service: Service, path: str, query: Mapping[str, object]) -> tuple[int, bytes]:
    """The status and body of a success, a 400 or a 404. A busy service is asked again when it says that we may."""
    path += f"?{urlencode(query)}" if query else ""
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            with opened(service, path, reads_refusals=True) as reply:
                status, content = reply.status, reply.read(_MAX_REPLY_SIZE + 1)
            break
        except (OSError, HTTPException) as error:
            is_busy = isinstance(error, HTTPError) and error.code in (429, 503) and "Retry-After" in error.headers
            if not (attempts_left and is_busy):  # the next turn waits
                raise failure(service, error) from None
    if len(content) > _MAX_REPLY_SIZE:
        raise LookupFailed(f"{service.name} sent more than {_MAX_REPLY_SIZE // 10**6} MB, which is no answer to this.")
    return status, content


@contextmanager
def opened(
    service: Service, path: str, seconds_to_read: float = 0, reads_refusals: bool = False
) -> Iterator[HTTPResponse]:
    """It is the service's turn until the block ends."""
    base = getattr(settings, service.setting)
    if not base:
        raise LookupFailed(f"Asking {service.name} is switched off on this server (CLAIMBOOK_{service.setting}).")
    request = Request(base + path, headers={"User-Agent": "Claimbook", "Accept": service.accept})
    opener = build_opener(_SameOriginRedirects, *[_RefusalsAsReplies] * reads_refusals)
    with _turn(service, seconds_to_read), opener.open(request, timeout=_TIMEOUT) as reply:
        yield reply


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """For a web request, which cannot wait minutes for its turn as a task can."""
    token = _deadline.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def failure(service: Service, error: OSError | HTTPException) -> LookupFailed:
    """The address is left out of these messages because its query may hold a key."""
    if isinstance(error, HTTPError) and error.code == 401 and service.name == OPENALEX.name:
        lack = "does not accept this server's API key" if settings.OPENALEX_KEY else "asks for an API key"
        return LookupFailed(f"OpenAlex {lack} (HTTP 401). An administrator sets it in CLAIMBOOK_OPENALEX_KEY.")
    if isinstance(error, HTTPError):
        advice = "asks us to slow down" if error.code in (403, 429) else "answered with an error"
        return LookupFailed(f"{service.name} {advice} (HTTP {error.code}). Try again later.")
    reason = getattr(error, "reason", error)
    cause = getattr(reason, "strerror", None) or reason
    return LookupFailed(
        f"{service.name} cannot be reached at {urlsplit(getattr(settings, service.setting)).hostname}: {cause}. "
        "This server may be offline. Try again later, or import a file."
    )


def retry_after(error: HTTPError) -> float:
    """The seconds that the answer asks us to wait, or 0."""
    value, seconds = error.headers.get("Retry-After", "").strip(), 0.0
    with suppress(ValueError, TypeError):
        seconds = float(value) if value.isdecimal() else (parsedate_to_datetime(value) - timezone.now()).total_seconds()
    return min(max(seconds, 0), _LONGEST_RETRY_AFTER)


class _RefusalsAsReplies(BaseHandler):
    """Their bodies say what is wrong with the question."""

    def http_error_400(self, request: Request, reply: HTTPResponse, *rest: object) -> HTTPResponse:
        return reply

    http_error_404 = http_error_400


class _SameOriginRedirects(HTTPRedirectHandler):
    """OpenAlex redirects from a work that it has merged into another."""

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        is_same_origin = urlsplit(newurl)[:2] == urlsplit(req.full_url)[:2]
        return super().redirect_request(req, fp, code, msg, headers, newurl) if is_same_origin else None


@contextmanager
def _turn(service: Service, seconds_to_read: float = 0) -> Iterator[None]:
    RateLimit.objects.get_or_create(service=service.name)
    turn, pause = RateLimit.objects.filter(service=service.name), service.pause
    lease = timedelta(seconds=2 * _TIMEOUT + seconds_to_read)  # runs out by itself if this process dies
    while not turn.filter(not_before__lte=timezone.now()).update(not_before=timezone.now() + lease):
        if later := turn.filter(not_before__gt=timezone.now() + _LONGEST_WAIT).first():
            raise LookupFailed(f"{service.name} has asked us to wait. Try again after {later.not_before:%H:%M} UTC.")
        if time.monotonic() > _deadline.get():
            raise LookupFailed(f"{service.name} is busy at the moment.")
        time.sleep(0.1)
    try:
        yield
    except HTTPError as error:
        error.close()
        pause = max(pause, retry_after(error))
        raise
    finally:
        turn.update(not_before=timezone.now() + timedelta(seconds=pause))

"""The one place where Claimbook reaches out: to the two configured addresses, within their rate limits."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from django.conf import settings
from django.utils import timezone

from catalog.models import RateLimit

_TIMEOUT = 20  # seconds
_MAX_REPLY_SIZE = 20_000_000


class LookupFailed(Exception):
    """The service gives no answers at the moment. The message is for the curator."""


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    setting: str
    pause: float  # seconds from the end of one request to the start of the next


ARXIV = Service("arXiv", "ARXIV_API", 3)  # its terms: one request every three seconds, on one connection
OPENALEX = Service("OpenAlex", "OPENALEX_API", 0.1)  # it allows 100 a second


def get(service: Service, path: str, query: Mapping[str, object]) -> bytes | None:
    """None if the service knows no such thing."""
    base = getattr(settings, service.setting)
    if not base:
        raise LookupFailed(f"Asking {service.name} is switched off on this server (CLAIMBOOK_{service.setting}).")
    request = Request(base + path + (f"?{urlencode(query)}" if query else ""), headers={"User-Agent": "Claimbook"})
    # The address is left out of these messages because its query may hold a key.
    try:
        with _turn(service), build_opener(_SameOriginRedirects).open(request, timeout=_TIMEOUT) as reply:
            content: bytes = reply.read(_MAX_REPLY_SIZE + 1)
    except HTTPError as error:
        error.close()
        if error.code in (400, 404):
            return None
        advice = "asks us to slow down" if error.code in (403, 429) else "answered with an error"
        raise LookupFailed(f"{service.name} {advice} (HTTP {error.code}). Try again later.") from None
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        cause = getattr(reason, "strerror", None) or reason
        raise LookupFailed(
            f"{service.name} cannot be reached at {urlsplit(base).hostname}: {cause}. "
            "This server may be offline. Try again later, or import a file."
        ) from None
    if len(content) > _MAX_REPLY_SIZE:
        raise LookupFailed(f"{service.name} sent more than {_MAX_REPLY_SIZE // 10**6} MB, which is no answer to this.")
    return content


class _SameOriginRedirects(HTTPRedirectHandler):
    """OpenAlex redirects from a work that it has merged into another."""

    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        is_same_origin = urlsplit(newurl)[:2] == urlsplit(req.full_url)[:2]
        return super().redirect_request(req, fp, code, msg, headers, newurl) if is_same_origin else None


@contextmanager
def _turn(service: Service) -> Iterator[None]:
    RateLimit.objects.get_or_create(service=service.name)
    turn = RateLimit.objects.filter(service=service.name)
    lease = timedelta(seconds=2 * _TIMEOUT)  # runs out by itself if this process dies
    while not turn.filter(not_before__lte=timezone.now()).update(not_before=timezone.now() + lease):
        time.sleep(0.1)
    try:
        yield
    finally:
        turn.update(not_before=timezone.now() + timedelta(seconds=service.pause))

"""A line for a request. Its query is left out, since a search may quote a private annotation."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

Handler = Callable[[HttpRequest], HttpResponse]

_SECONDS_OF_A_SLOW_ONE = 5

logger = logging.getLogger("catalog.requests")


def log_requests(get_response: Handler) -> Handler:
    def logged(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - started
        user = getattr(request, "user", None)  # the API puts a token's owner there
        if type(user) is SimpleLazyObject:  # asking anew would need the database, which may be away
            user = getattr(request, "_cached_user", None)
        logger.log(
            logging.WARNING if seconds > _SECONDS_OF_A_SLOW_ONE else logging.INFO,
            "%s %s %s %s %s %.0f ms",
            *(request.META.get("REMOTE_ADDR"), getattr(user, "username", "") or "-", request.method, request.path),
            *(response.status_code, 1000 * seconds),
        )
        return response

    return logged

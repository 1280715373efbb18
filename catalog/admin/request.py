from collections.abc import Sequence
from typing import cast

from django.http import HttpRequest

from catalog.services.history import Changes


class AdminRequest(HttpRequest):
    """What the admin's hooks hand to each other. Django passes them nothing else that lasts for one request."""

    changes: Changes  # of a POST
    ranking: Sequence[int]  # the ids that a search found, best first, unless a column orders the list


def admin_request(request: HttpRequest) -> AdminRequest:
    return cast(AdminRequest, request)

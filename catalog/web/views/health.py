"""What the server says when it is well, and when it is not."""

import sys
from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache

from catalog.health import vital_signs
from catalog.outages import outage_behind
from catalog.schema import schema_fault


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    faults = vital_signs.faults()
    lines = faults or ["ok", *vital_signs.warnings()]
    return HttpResponse("\n".join([*lines, ""]), content_type="text/plain", status=503 if faults else 200)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception. It must answer without the database too."""
    cause = str(outage_behind(sys.exception()) or "")
    with suppress(Error):
        cause = cause or schema_fault()
    options: dict[str, Any] = {"status": 503, "headers": {"Retry-After": "10"}} if cause else {"status": 500}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause or "Something went wrong. The cause is in the server's log."}, **options)
    return HttpResponse(render_to_string("500.html", {"cause": cause, "was_sent": request.method == "POST"}), **options)

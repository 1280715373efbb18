"""Checks an uploaded manuscript. Nothing of it, not even its name, outlasts the request."""

import logging
import traceback
from base64 import b64encode
from contextlib import ExitStack
from threading import BoundedSemaphore
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods

from catalog.exports.audit import FORMATS
from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.reading import read_uploads
from catalog.outages import outage_behind
from catalog.queries.audit import outline
from catalog.queries.audit.privacy import confidential
from catalog.queries.audit.report import Report, audit
from catalog.seed_vocabulary import seed_vocabulary
from catalog.text.storable import storable
from catalog.web.manuscript_uploads import MAX_MANUSCRIPT_SIZE, MAX_MANUSCRIPTS

MAX_AUDITS = 2  # at once, so that they leave time and memory for the other pages
_SECONDS_TO_WAIT = 60
_BUSY = "Other manuscripts are being checked just now. Send yours again in a minute."
_FAILED = (
    "Claimbook failed on this manuscript, and has kept nothing of it. Its other form, PDF or LaTeX, may still work."
)

logger = logging.getLogger(__name__)
_places, _turns = BoundedSemaphore(MAX_MANUSCRIPTS), BoundedSemaphore(MAX_AUDITS)


@csrf_exempt  # it writes nothing. Without a token, it is also no form that is kept through signing in
@never_cache
@sensitive_post_parameters()
@sensitive_variables()
@require_http_methods(["GET", "HEAD", "POST"])
def audit_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    with ExitStack() as held:
        for limit, seconds in ((_places, 0), (_turns, _SECONDS_TO_WAIT)):
            if not limit.acquire(timeout=seconds):
                response = _page(request, 503, problem=_BUSY)
                response["Retry-After"] = "60"
                return response
            held.callback(limit.release)
        request.FILES  # noqa: B018 - a damaged form is answered as on any page
        return _answer_or_refuse(request)


def _answer_or_refuse(request: HttpRequest) -> HttpResponse:
    try:
        with confidential():
            return _answer(request)
    except BadManuscript as error:
        return _page(request, 400, problem=storable(str(error)))
    except Exception as error:
        if outage_behind(error):
            raise
        # Where it was raised, without its message, which may quote the manuscript.
        frames = traceback.extract_tb(error.__traceback__)
        places = ", ".join(f"{frame.filename}:{frame.lineno}" for frame in frames[-10:])
        logger.error("An audit failed with %s at %s", type(error).__name__, places)
        return _page(request, 500, problem=_FAILED)


def _answer(request: HttpRequest) -> HttpResponse:
    name = request.POST.get("format") or request.GET.get("format")
    if name and name not in FORMATS:
        raise BadManuscript(f"The format is one of {', '.join(FORMATS)}.")
    report = audit(read_uploads(_files(request)), request.user, seed_vocabulary())
    site = request.build_absolute_uri("/").removesuffix("/")
    if not name:
        return _page(request, **_shown(report, site))
    wanted = FORMATS[name]
    headers = {"Content-Disposition": content_disposition_header(True, wanted.file_name)}
    return HttpResponse(wanted.write(report, site), content_type=wanted.media_type, headers=headers)


def _files(request: HttpRequest) -> dict[str, bytes]:
    uploads = [upload for field in request.FILES for upload in request.FILES.getlist(field)]
    if not uploads:
        raise BadManuscript("Choose a PDF, a zip, or the .tex and .bib files.")
    files: dict[str, bytes] = {}
    for upload in uploads:
        name, content = upload.name or "", upload.read()
        if files.setdefault(name, content) != content:
            raise BadManuscript(f"Two files are named {name}. Send the project as a zip, which keeps its folders.")
    return files


def _shown(report: Report, site: str) -> dict[str, Any]:
    """The downloads are inside the page, since the server keeps nothing to make them from."""
    sections = outline.sections(report)
    return {
        "report": report,
        "summary": outline.summary(report),
        "what_was_read": outline.what_was_read(report),
        "sections": [each for each in sections if each.findings],
        "empty_sections": [each for each in sections if not each.findings],
        "downloads": [
            (each, f"data:{each.media_type};base64,{b64encode(each.write(report, site).encode()).decode()}")
            for each in FORMATS.values()
        ],
    }


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    context |= {"max_size": MAX_MANUSCRIPT_SIZE, "max_megabytes": MAX_MANUSCRIPT_SIZE // 10**6}
    return render(request, "catalog/audit.html", context, status=status)

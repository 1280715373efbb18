"""Downloads of a list, and the links to them."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog import exports
from catalog.queries.filtering.filtersets import InvalidFilter
from catalog.web.addresses import Pair, path_of, with_query
from catalog.web.download_access import KEY, refusal_of
from catalog.web.views.download_limit import MAX_DOWNLOADS, begin_download

_SECONDS_TO_WAIT = 30


class DownloadLinks(NamedTuple):
    heading: str
    links: list[tuple[str, str]]  # a format's label, and its address


@login_not_required  # since it also takes tokens, it checks for itself
@require_safe
@never_cache
def download(request: HttpRequest, name: str, extension: str) -> HttpResponseBase:
    exported = exports.every_list().get(name)
    if refusal := refusal_of(request, needs_account=bool(exported and exported.needs_account)):
        return refusal
    by_extension = {exports.FORMATS[each].extension: each for each in exported.formats} if exported else {}
    if not exported or extension not in by_extension:
        raise Http404
    filters = request.GET.copy()
    filters.pop(KEY, None)
    try:
        filterset = exported.filterset_class(filters, viewer=request.user).checked()
        if request.method == "GET" and not begin_download(request):
            return _try_again(request)
        pieces = exported.write(by_extension[extension], filterset)
    except InvalidFilter as error:
        return render(request, "catalog/not_exported.html", {"cause": str(error)}, status=400)
    headers = {
        "Content-Type": exports.FORMATS[by_extension[extension]].content_type,
        "Content-Disposition": content_disposition_header(True, f"{name}.{extension}"),
    }
    return StreamingHttpResponse(exports.encoded(pieces) if request.method == "GET" else (), headers=headers)


def _try_again(request: HttpRequest) -> HttpResponseBase:
    cause = f"The server sends {MAX_DOWNLOADS} downloads at a time, and that many are under way."
    response = render(request, "catalog/not_exported.html", {"cause": cause, "may_try_again": True}, status=503)
    response["Retry-After"] = _SECONDS_TO_WAIT
    return response


def offers(name: str, pairs: list[Pair], heading: str = "") -> list[DownloadLinks]:
    """For one of the lists of `exports`, with these filters."""

    def links(formats: Any) -> list[tuple[str, str]]:
        chosen = (exports.FORMATS[each] for each in formats)
        return [(each.label, with_query(path_of("export", args=(name, each.extension)), pairs)) for each in chosen]

    exported = exports.every_list()[name]
    own = DownloadLinks(heading or name.capitalize(), links(exported.writers))
    return [own, DownloadLinks("The papers that it cites", links(exports.CITATIONS))] if exported.cited else [own]

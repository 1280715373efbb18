"""Every address of a paper or claim that was merged into another leads there."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.urls import reverse

from catalog.models import MergedClaim, MergedPaper


class MergedRedirectMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        match = request.resolver_match
        if response.status_code != 404 or not match or "public_id" not in match.kwargs:
            return response
        former = match.kwargs["public_id"]
        successor = (
            MergedPaper.objects.filter(public_id=former).values_list("paper__public_id", flat=True).first()
            or MergedClaim.objects.filter(public_id=former).values_list("claim__public_id", flat=True).first()
        )
        if not successor:
            return response
        address = reverse(match.view_name, kwargs=match.kwargs | {"public_id": successor}, query=request.GET)
        is_form = request.method not in ("GET", "HEAD")  # which must go on with what was typed in it
        return HttpResponsePermanentRedirect(address, preserve_request=is_form)

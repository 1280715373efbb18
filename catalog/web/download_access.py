"""Who asks for a download: a browser with a session, a script with a token, or Overleaf with a file's key."""

import re

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from catalog.models import SavedSearch
from catalog.queries.access import is_open_to
from catalog.queries.filtering.addresses import lists_papers
from catalog.services.team import api_tokens

KEY = "key"
_BIBLIOGRAPHY = ("papers", "bib")


def bibliography_address(search: SavedSearch, sharer: User | None = None) -> str:
    """Empty if it lists no papers. With `sharer`, it opens this one file without an account."""
    if not lists_papers(search.address):
        return ""
    key = {KEY: _key(search.public_id, sharer)} if sharer else {}
    return reverse("export", args=_BIBLIOGRAPHY, query={"search": search.public_id, **key})


def refusal_of(request: HttpRequest, needs_account: bool) -> HttpResponse | None:
    """Sets the request's user to a token's owner. A wrong token or key is an error, since a program
    would follow a redirect and keep the sign-in page as its file.
    """
    if KEY in request.GET:
        request.user = AnonymousUser()  # so that nobody's private notes choose the papers
        return (
            None
            if _has_key(request)
            else _plain("This link is not valid, or no longer. Copy a new one from /searches/.", 403)
        )
    if (secret := api_tokens.secret_in(request.headers.get("Authorization", "").encode(errors="replace"))) is not None:
        if token := api_tokens.use(secret):
            request.user = token.owner
        elif not request.user.is_authenticated:  # beside a session, it is meant for a proxy
            return _plain(api_tokens.REFUSAL, 401, {"WWW-Authenticate": "Bearer"})
    if request.user.is_authenticated or (not needs_account and is_open_to(request.META.get("REMOTE_ADDR", ""))):
        return None
    return redirect_to_login(request.get_full_path())


def _has_key(request: HttpRequest) -> bool:
    searches = request.GET.getlist("search")
    if request.path != reverse("export", args=_BIBLIOGRAPHY) or len(request.GET) != 2 or len(searches) != 1:
        return False
    given = re.fullmatch(r"([0-9]{1,9})-\w+", request.GET[KEY])
    sharer = User.objects.filter(pk=given[1], is_active=True).first() if given else None
    is_right = bool(sharer and constant_time_compare(request.GET[KEY], _key(searches[0], sharer)))
    return is_right and SavedSearch.objects.filter(public_id=searches[0]).exists()


def _key(search_id: str, sharer: User) -> str:
    """A new password ends it, as it ends a session."""
    signed = salted_hmac(__name__, f"{sharer.pk} {sharer.password} {search_id}", algorithm="sha256")
    return f"{sharer.pk}-{signed.hexdigest()[:32]}"


def _plain(text: str, status: int, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(f"{text}\n", "text/plain; charset=utf-8", status, headers=headers)

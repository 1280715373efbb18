"""How large a request may be, and the answer to one that cannot be served."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core import exceptions
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path, reverse

from catalog.models import Annotation, Role, has_role
from catalog.pdf import limits
from catalog.queries.access import is_open_to
from catalog.web.addresses import path_of
from catalog.web.manuscript_uploads import MAX_MANUSCRIPT_SIZE, InMemoryUploadHandler
from catalog.web.middleware.request_log import Handler

MAX_ADDRESS_LENGTH = 16_000  # Django redirects to none much longer, and docs/deploy/nginx.conf has room for that
MAX_FORM_SIZE = 2_621_440  # Django's default

_SIGN_IN_PAGES = ("sign-in", "admin:login")  # their addresses hold another


class AddressTooLong(exceptions.SuspiciousOperation):
    pass


def limit_requests(get_response: Handler) -> Handler:
    """Django has one limit for all forms, which must let a curator's paste through. This holds the rest to less."""

    def limited(request: HttpRequest) -> HttpResponse:
        if len(request.get_full_path()) > MAX_ADDRESS_LENGTH and request.path not in map(reverse, _SIGN_IN_PAGES):
            raise AddressTooLong(f"An address of more than {MAX_ADDRESS_LENGTH:,} characters")
        if _is_audit(request):
            request.upload_handlers = [InMemoryUploadHandler(request)]
        if _size(request) > MAX_FORM_SIZE and not _may_be_large(request):
            raise exceptions.RequestDataTooBig(f"A request of {_size(request):,} bytes")
        return get_response(request)

    return limited


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler400. Its page is made without the request, whose host or query may be what cannot be read."""
    is_signed_out = hasattr(request, "user") and not request.user.is_authenticated
    if isinstance(exception, exceptions.DisallowedRedirect) and is_signed_out:
        return redirect(settings.LOGIN_URL)  # the address, encoded once more, did not fit into that of the sign-in page
    if isinstance(exception, exceptions.RequestDataTooBig) and _is_audit(request) and not _may_read(request):
        return redirect_to_login(request.path)
    cause, status = _cause(request, exception), 414 if isinstance(exception, AddressTooLong) else 400
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=status)
    return HttpResponse(render_to_string("400.html", {"cause": cause, "was_sent": _size(request) > 0}), status=status)


def _cause(request: HttpRequest, error: Exception) -> str:
    match error:
        case exceptions.DisallowedHost():
            return "If you reached Claimbook by a new host name, add that name to CLAIMBOOK_ALLOWED_HOSTS."
        case AddressTooLong():
            length = len(request.get_full_path())
            return f"An address has at most {MAX_ADDRESS_LENGTH:,} characters, and this has {length:,}."
        case exceptions.RequestDataTooBig():
            return _too_large(request)
        case exceptions.TooManyFilesSent() if _is_audit(request):
            return f"One upload takes {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. Send them as a zip."
        case exceptions.TooManyFilesSent():
            limit = f"One upload takes {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files."
            return f"{limit} Send them in parts, or give their folder to `claimbook import_seeds`."
        case exceptions.TooManyFieldsSent():
            return f"A form or an address has at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        case exceptions.DisallowedRedirect():
            return f"This leads to an address of more than {MAX_ADDRESS_LENGTH:,} characters, which is the limit."
        case MultiPartParserError():
            return "The form arrived damaged or cut off."
    return "The request is not one that this page understands."


def _too_large(request: HttpRequest) -> str:
    size = f"this has {_size(request) / 10**6:,.1f} MB"
    if _is_pdf_upload(request):
        return f"A reviewer who is signed in can add a PDF of up to {limits.MAX_SIZE // 10**6} MB, and {size}."
    if _is_audit(request):
        return f"A manuscript has at most {MAX_MANUSCRIPT_SIZE // 10**6} MB, and {size}. Its figures can be left out."
    if not _is_import(request):
        limit = f"A request has at most {MAX_FORM_SIZE / 10**6:.1f} MB, and {size}."
        of_a_annotation = f"A note has at most {Annotation._meta.get_field('body').max_length:,} characters."
        return f"{of_a_annotation} {limit}" if "/annotations/" in request.path else limit
    if not _may_import(request):
        return f"Only a curator who is signed in can send more than {MAX_FORM_SIZE / 10**6:.1f} MB, and {size}."
    limit = f"A paste has at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 10**6} MB, and {size}."
    return f"{limit} Save it as a file and gzip that, or use `claimbook import_seeds`."


def _size(request: HttpRequest) -> int:
    """As Django reads it, which takes no more of the body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH", ""))
    except (TypeError, ValueError):
        return 0


def _may_be_large(request: HttpRequest) -> bool:
    if _is_pdf_upload(request):
        return has_role(request.user, Role.REVIEWER) and _size(request) <= limits.MAX_SIZE + MAX_FORM_SIZE
    if _is_audit(request):
        return _may_read(request) and _size(request) <= MAX_MANUSCRIPT_SIZE + MAX_FORM_SIZE
    return _is_import(request) and _may_import(request)


def _is_pdf_upload(request: HttpRequest) -> bool:
    match = is_valid_path(request.path_info)
    return bool(match and match.url_name == "paper-pdfs" and request.content_type == "multipart/form-data")


def _is_audit(request: HttpRequest) -> bool:
    return request.content_type == "multipart/form-data" and request.path == path_of("audit")


def _may_read(request: HttpRequest) -> bool:
    return request.user.is_authenticated or is_open_to(request.META.get("REMOTE_ADDR", ""))


def _is_import(request: HttpRequest) -> bool:
    return request.path == reverse("admin:catalog_import_add")


def _may_import(request: HttpRequest) -> bool:
    return request.user.has_perm("catalog.add_import")

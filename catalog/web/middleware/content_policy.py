"""The Content-Security-Policy. Even if a paper's text got through as markup, it could run nothing and send nothing."""

from django.http import HttpRequest, HttpResponse

from catalog.web.middleware.request_log import Handler

_PAGES = {
    "default-src": "'self'",
    "img-src": "'self' data:",
    "style-src-attr": "'unsafe-inline'",  # the lengths of bars
    "object-src": "'none'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}
_WITH_STYLE_ELEMENTS = _PAGES | {"style-src": "'self' 'unsafe-inline'"}
_BY_NAMESPACE = {
    "admin": _WITH_STYLE_ELEMENTS | {"script-src": "'self' 'unsafe-eval'"},  # its theme is built on Alpine.js
    "api": _WITH_STYLE_ELEMENTS,  # Swagger UI
}


def add_content_policy(get_response: Handler) -> Handler:
    def with_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        policy = _BY_NAMESPACE.get(request.resolver_match.namespace if request.resolver_match else "", _PAGES)
        response.setdefault("Content-Security-Policy", "; ".join(map(" ".join, policy.items())))
        return response

    return with_policy

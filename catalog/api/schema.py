"""What the OpenAPI schema cannot see for itself: the lists' filters, and the refusals."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from catalog.api.serializers import RefusalSerializer
from catalog.queries.filtering.fields import OneOf, dimension_of

_CAUSES = {
    400: "A filter or a field cannot be used.",
    401: "It needs a token, or the token is not valid.",
    403: "Your role does not allow it.",
    404: "There is no such row or page.",
}
_CONFLICT = {409: "It was changed after the version that was sent."}


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        view: Any = self.view
        if view.action != "list":
            return [OpenApiParameter(view.lookup_field, str, "path")] if view.detail else []
        own = getattr(view, "own_filters", None)
        taken = own().fields if own else ()
        return [own] * bool(own) + [
            OpenApiParameter(
                name,
                str,
                many=not each.is_single or None,
                description=each.label,
                enum=each.parser.values if isinstance(each.parser, OneOf) else None,
            )
            for name, each in sorted(view.list_filter.base_filters.items(), key=lambda f: f[0] != dimension_of(f[0]))
            if name not in taken
        ]

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        causes = _CAUSES | (_CONFLICT if self.method == "PATCH" else {})
        return super()._get_response_bodies(direction) | {
            str(code): self._get_response_for_code(OpenApiResponse(RefusalSerializer, cause), str(code))
            for code, cause in causes.items()
        }

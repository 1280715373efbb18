"""What the OpenAPI schema cannot see for itself: the lists' filters, the refusals, and the choice of fields."""

from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from catalog.api.field_choice import FIELDS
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
        # A list under another row's address, such as a benchmark's evidence, has that row in its path.
        address = [OpenApiParameter(name, str, "path") for name in [view.lookup_field] if f"{{{name}}}" in self.path]
        if view.action != "list":
            return address
        own = getattr(view, "own_filters", None)
        taken = own().fields if own else ()
        return [*address, *[own] * bool(own)] + [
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


def add_choice_of_fields(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """A hook. Every GET takes `fields`, and its rows are then a partial kind, of which no field is required."""
    schemas = result["components"]["schemas"]
    rows: dict[int, tuple[dict[str, Any], str]] = {}  # each once, though several addresses share a kind of page
    for operation in (each["get"] for each in result["paths"].values() if "get" in each):
        answer = operation["responses"]["200"]["content"]["application/json"]["schema"]
        page = schemas.get(_name_of(answer), {}).get("properties", {})
        row = page["results"]["items"] if "next" in page else answer.get("items", answer)
        name = rows.setdefault(id(row), (row, _name_of(row)))[1]
        schemas[f"Partial{name}"] = {"type": "object", "properties": schemas[name]["properties"]}
        names = {"type": "array", "items": {"type": "string", "enum": list(schemas[name]["properties"])}}
        choice = {"in": "query", "name": FIELDS, "schema": names, "style": "form", "explode": False}
        operation.setdefault("parameters", []).append(choice | {"description": "Only these fields. All by default."})
    for row, name in rows.values():
        whole = row.pop("$ref")
        row["anyOf"] = [{"$ref": whole}, {"$ref": f"{whole.removesuffix(name)}Partial{name}"}]
    return result


def _name_of(schema: dict[str, Any]) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]

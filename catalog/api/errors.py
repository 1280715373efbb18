"""Every refusal as JSON, with its cause in `detail`."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import exceptions as django
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, parsers, status
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error

from catalog.queries.filtering.filtersets import InvalidFilter


class Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT
    default_detail = "Someone changed this after you read it. Read it again, and send its new version."


class JsonParser(parsers.JSONParser):
    def parse(self, *args: Any, **options: Any) -> Any:
        try:
            return super().parse(*args, **options)
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


def as_json(error: Exception, context: dict[str, Any]) -> Response | None:
    # That module imports the parser from this one, so at the top it would matter which is imported first.
    from rest_framework.views import exception_handler

    if isinstance(error, InvalidFilter | django.RequestDataTooBig):
        error = exceptions.ParseError(str(error))
    if isinstance(error, exceptions.ValidationError | django.ValidationError):
        fields = as_serializer_error(error)
        detail = " ".join(f"{name}: {message}" for name, messages in fields.items() for message in messages)
        body = {"detail": detail.replace("non_field_errors: ", ""), "field_errors": fields}
        return Response(body, status.HTTP_400_BAD_REQUEST)
    return exception_handler(exceptions.NotFound() if isinstance(error, Http404) else error, context)


@login_not_required
@csrf_exempt
def no_such_address(request: HttpRequest) -> JsonResponse:
    detail = "The API has no such address. Each ends with a slash, and /api/v1/ lists them."
    return JsonResponse({"detail": detail}, status=status.HTTP_404_NOT_FOUND)

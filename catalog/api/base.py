"""What the API's views share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, ClassVar

from django.http import Http404, QueryDict
from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.errors import Conflict
from catalog.api.field_choice import FIELDS, ChoiceOfFields
from catalog.models import ChangeSet, Row
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.services.history import Changes, change_set

MAX_PAGE_SIZE = 1000


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    page_size_query_description = f"From 1 to {MAX_PAGE_SIZE}."

    def get_page_size(self, request: Request) -> int:
        size = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE)
        try:
            return size.run_validation(request.query_params.get("page_size") or self.page_size)
        except serializers.ValidationError as error:
            raise serializers.ValidationError({"page_size": error.detail}) from None


class FilteredViewSet(ChoiceOfFields):
    """One of the lists, and its rows."""

    list_filter: ClassVar[type[CatalogFilter]]
    filterset: CatalogFilter | None = None  # of a request for the list
    pagination_class = Pagination
    lookup_value_regex = "[^/\0]+"

    def load(self, ids: Sequence[int]) -> Sequence[Any]:
        """In their order, for the serializer."""
        raise NotImplementedError

    def find(self, key: str) -> Any:
        """The row at this address, or None."""
        raise NotImplementedError

    def list(self, request: Request) -> Response:
        self.filterset = self.list_filter(filters_in(request), viewer=request.user).checked()
        ids: Any = self.filterset.ordered
        return self.get_paginated_response(self._shown(self.paginate_queryset(ids) or []))

    def retrieve(self, request: Request, **address: str) -> Response:
        return self.answer(self.get_object())

    def get_object(self) -> Any:
        if not (row := self.find(self.kwargs[self.lookup_field])):
            raise Http404
        return row

    def answer(self, row: Row, status: int = 200) -> Response:
        if not (shown := self._shown([row.pk])):
            raise Http404
        return Response(shown[0], status)

    def writing(self, summary: str) -> AbstractContextManager[Changes]:
        actor: Any = self.request.user
        return change_set(summary, actor, ChangeSet.Entrance.API)

    def _shown(self, ids: Sequence[int]) -> Any:
        return self.get_serializer(self.load(ids), many=True).data


def filters_in(request: Request, *others: str) -> QueryDict:
    """The query without what is meant for the API itself."""
    data = request.query_params.copy()
    for name in ("page", "page_size", FIELDS, *others):
        data.pop(name, None)
    return data


def valid(serializer_class: type[serializers.Serializer], request: Request, **options: Any) -> dict[str, Any]:
    """A field that it does not know is refused, or a slip would look like a change that was made."""
    serializer = serializer_class(data=request.data, **options)
    serializer.is_valid(raise_exception=True)
    if unknown := sorted(set(request.data) - set(serializer.fields)):
        message = f"It cannot be set here. These can: {', '.join(serializer.fields)}."
        raise serializers.ValidationError({name: [message] for name in unknown[:10]})
    return dict(serializer.validated_data)


def check_version(row: Row, version: int | None) -> None:
    if version not in (None, row.version):
        raise Conflict

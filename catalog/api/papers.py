"""Papers, what their PDFs hold, and their tags."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api import adding
from catalog.api.base import FilteredViewSet, filters_in, valid
from catalog.api.paper_loading import loaded_papers
from catalog.api.serializers import PaperSerializer
from catalog.api.similar import Limit, SimilarPaperSerializer, similar_papers
from catalog.api.table_serializers import DocumentSerializer, ReferenceSerializer, TableSerializer
from catalog.formats import json_lines
from catalog.models import Paper, Role, Tag
from catalog.models.tables import cell_url
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.queries.papers import records, table_entries
from catalog.queries.papers.citation_keys import paper_known_as
from catalog.services.importing import Outcome
from catalog.services.taxonomy import tagging


class NewTag(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, help_text="The tag is made if there is none.")


@extend_schema_view(
    list=extend_schema(summary="Search and filter papers"),
    retrieve=extend_schema(summary="A paper, by its id or a citation key"),
)
class Papers(FilteredViewSet):
    list_filter = PaperFilter
    serializer_class = PaperSerializer
    lookup_field = "id"
    least_roles = {"create": Role.CURATOR}  # as for any import

    def load(self, ids: Sequence[int]) -> Sequence[Any]:
        return list(loaded_papers(self, ids).values())

    def find(self, key: str) -> Paper | None:
        return paper_known_as(key)

    @extend_schema(
        summary="Add a paper",
        description="By its fields, or by an identifier that is looked up. It needs the role of curator. "
        "A paper that the catalog has is not added again, and the answer is then 200.",
        request=adding.NewPaper,
        responses=adding.RESPONSES,
    )
    def create(self, request: Request) -> Response:
        added = adding.add(request, self.writing)
        assert added.paper
        paper = self.answer(added.paper).data
        told = {"outcome": added.outcome, "changes": added.changes, "doubts": added.doubts}
        headers = {"Location": request.build_absolute_uri(reverse("api:paper-detail", args=[paper["id"]]))}
        return Response(paper | told, 201 if added.outcome == Outcome.CREATED else 200, headers=headers)

    @extend_schema(
        summary="The papers most like a paper", parameters=[Limit], responses=SimilarPaperSerializer(many=True)
    )
    @action(["get"], detail=True, pagination_class=None, serializer_class=SimilarPaperSerializer)
    def similar(self, request: Request, **address: str) -> Response:
        if unknown := sorted(filters_in(request, "limit")):
            raise InvalidFilter(f'There is no filter "{unknown[0]}" here. It takes limit and fields.')
        return similar_papers(self, PaperFilter(within={"paper": [self.get_object()]}))

    @extend_schema(summary="A paper's PDFs", responses=DocumentSerializer(many=True))
    @action(["get"], detail=True, pagination_class=None, serializer_class=DocumentSerializer)
    def documents(self, request: Request, **address: str) -> Response:
        return Response(self.get_serializer(self._of_pdfs("documents", table_entries.documents), many=True).data)

    @extend_schema(summary="A paper's tables, but for the rejected ones", responses=TableSerializer(many=True))
    @action(["get"], detail=True, pagination_class=None, serializer_class=TableSerializer)
    def tables(self, request: Request, **address: str) -> Response:
        tables = self._of_pdfs("tables", table_entries.references, table_entries.tables)
        for table in tables:
            table["url"] = request.build_absolute_uri(reverse("paper-table", args=[table["id"]]))
            for result in table["results"]:
                result["url"] = request.build_absolute_uri(cell_url(table["id"], result["row"], result["column"]))
        return Response(self.get_serializer(tables, many=True).data)

    @extend_schema(summary="A paper's references", responses=ReferenceSerializer(many=True))
    @action(["get"], detail=True, pagination_class=None, serializer_class=ReferenceSerializer)
    def references(self, request: Request, **address: str) -> Response:
        return Response(self.get_serializer(self._of_pdfs("references", table_entries.references), many=True).data)

    def _of_pdfs(self, field: str, *parts: records.Part) -> list[Any]:
        found = records.records([self.get_object().pk], parts).values()
        return [entry for record in found for entry in json_lines.fields_of(record)[field]]

    @extend_schema(summary="Tag a paper", request=NewTag)
    @action(["post"], detail=True)
    def tags(self, request: Request, **address: str) -> Response:
        name = valid(NewTag, request)["name"]
        with self.writing("Changed a paper's tags") as changes:
            paper = self.get_object()
            tagging.add_tag(changes, [paper.pk], tagging.name_called(changes, Tag, name))
        return self.answer(paper)

    @extend_schema(
        summary="Take a tag off a paper",
        parameters=[OpenApiParameter("tag", str, "path", description="Its name or slug.")],
        responses={200: PaperSerializer},
    )
    @action(["delete"], detail=True, url_path="tags/(?P<tag>.+)")
    def untag(self, request: Request, tag: str, **address: str) -> Response:
        with self.writing("Changed a paper's tags") as changes:
            paper = self.get_object()
            if not (unwanted := Tag.named(tag)):
                raise Http404
            tagging.remove_tag(changes, [paper.pk], unwanted)
        return self.answer(paper)

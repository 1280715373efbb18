"""The papers most like one paper, or like those that filters choose."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import filters_in
from catalog.api.field_choice import ChoiceOfFields
from catalog.api.paper_loading import loaded_papers
from catalog.api.serializers import PaperSerializer
from catalog.queries.filtering.filtersets import InvalidFilter, PaperFilter
from catalog.queries.searching.similar import similar_to


class Limit(s.Serializer):
    limit = s.IntegerField(min_value=1, max_value=100, default=25, help_text="Fewer come if few are alike.")


class Likeness(s.Serializer):
    score = s.FloatField(help_text="It orders one answer, and means nothing beyond it.")
    terms = s.ListField(child=s.CharField(), help_text="Rare words that they share.")
    topics = s.ListField(child=s.CharField())
    benchmarks = s.ListField(child=s.CharField())


class SimilarPaperSerializer(PaperSerializer):
    likeness = Likeness()


class Similar(ChoiceOfFields):
    own_filters = Limit
    list_filter = PaperFilter
    serializer_class = SimilarPaperSerializer
    pagination_class = None

    @extend_schema(
        summary="The papers most like a set of papers",
        description="The filters choose the examples, which are never in the answer.",
    )
    def list(self, request: Request) -> Response:
        examples = self.list_filter(filters_in(request, "limit"), viewer=request.user).checked()
        if not examples.chosen.keys() - {"sort"}:
            raise InvalidFilter('Choose the examples by a filter, as in "tag=to-read".')
        return similar_papers(self, examples)


def similar_papers(view: ChoiceOfFields, examples: PaperFilter) -> Response:
    limit = Limit(data=view.request.query_params)
    limit.is_valid(raise_exception=True)
    neighbours = similar_to(examples.facet_index, examples.selection.mask, limit.validated_data["limit"])
    papers = loaded_papers(view, [each.pk for each in neighbours])
    for each in neighbours:
        if each.pk in papers:
            papers[each.pk]["likeness"] = {
                "score": round(each.score, 3),
                "terms": each.terms,
                "topics": [name.name for name in each.topics],
                "benchmarks": [name.name for name in each.benchmarks],
            }
    return Response(view.get_serializer(list(papers.values()), many=True).data)

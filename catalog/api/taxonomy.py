"""Benchmarks, topics, methods and tags: the values that filters take."""

from collections.abc import Sequence
from typing import Any, ClassVar

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers as s

from catalog.api.base import FilteredViewSet
from catalog.models import Method, Named, Qualified
from catalog.queries.filtering import filtersets
from catalog.queries.papers import prefetching


class NameSerializer(s.Serializer):
    slug = s.CharField(help_text="What filters take.")
    url = s.URLField(help_text="Its page.")
    name = s.CharField()
    aliases = s.ListField(child=s.CharField())
    paper_count = s.IntegerField(help_text="Among the papers that the filters leave.")


class QualifiedNameSerializer(NameSerializer):
    qualifier = s.CharField(allow_blank=True, help_text="What tells it from its namesakes, if it has any.")
    namesakes = s.ListField(child=s.CharField(), help_text="The slugs of unrelated ones with this name.")


class MethodSerializer(QualifiedNameSerializer):
    kind = s.ChoiceField(Method.Kind.choices)


class _Names(FilteredViewSet):
    serializer_class: Any = NameSerializer
    lookup_field = "slug"
    list_filter: ClassVar[type[filtersets.NameFilter]]
    filterset: filtersets.NameFilter | None = None

    def load(self, ids: Sequence[int]) -> Sequence[Any]:
        filterset = self.filterset or self.list_filter()
        return [
            {
                **{field: getattr(row, field) for field in ("slug", "name", "aliases")},
                "url": self.request.build_absolute_uri(row.get_absolute_url()),
                "paper_count": filterset.paper_counts[row.pk],
                **(_identity(row, filterset) if isinstance(row, Qualified) else {}),
            }
            for row in prefetching.in_order(filterset.queryset, ids)
        ]

    def find(self, key: str) -> Named | None:
        return self.list_filter._meta.model.named(key)


def _identity(row: Qualified, filterset: filtersets.NameFilter) -> dict[str, Any]:
    names = filterset.facet_index.names[str(row._meta.model_name)]
    namesakes = [other.slug for other in names.namesakes_of(name)] if (name := names.rows.get(row.pk)) else []
    return {"qualifier": row.qualifier, "namesakes": namesakes} | (
        {"kind": row.kind} if isinstance(row, Method) else {}
    )


def _described(noun: str) -> Any:
    return extend_schema_view(
        list=extend_schema(summary=f"{noun.capitalize()}s", description="`q` searches their names."),
        retrieve=extend_schema(summary=f"A {noun}, by its slug, name or alias"),
    )


@_described("benchmark")
class Benchmarks(_Names):
    list_filter = filtersets.BenchmarkFilter
    serializer_class = QualifiedNameSerializer


@_described("topic")
class Topics(_Names):
    list_filter = filtersets.TopicFilter


@_described("method")
class Methods(_Names):
    list_filter = filtersets.MethodFilter
    serializer_class = MethodSerializer


@_described("tag")
class Tags(_Names):
    list_filter = filtersets.TagFilter

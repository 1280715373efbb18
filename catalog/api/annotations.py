"""Annotations and replies. Someone else's private one is not found, exactly as one that never was."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import FilteredViewSet, check_version, valid
from catalog.models import Annotation, Claim
from catalog.queries.filtering.filtersets import AnnotationFilter
from catalog.queries.papers import prefetching
from catalog.queries.papers.citation_keys import paper_known_as
from catalog.services import editing
from catalog.services.history import Changes
from catalog.services.team import annotating

_WRITTEN = ("body", "kind", "claim", "quote", "rating", "confidence", "is_private")


class AnnotationSerializer(s.ModelSerializer):
    url = s.SerializerMethodField(help_text="Its place on its paper's page.")
    paper = s.CharField(source="paper.public_id")
    claim = s.CharField(source="claim.public_id", allow_null=True)
    author = s.CharField(source="author.username")
    resolved_by = s.CharField(source="resolved_by.username", allow_null=True)
    table = s.CharField(source="table.public_id", allow_null=True)
    place = s.DictField(help_text="In a PDF: `document`, `page`, `boxes`, and for a cell its `row` and `column`.")

    class Meta:
        model = Annotation
        fields = [
            *("id", "url", "version", "paper", "author", "created_at", *_WRITTEN),
            *("reply_to", "resolved_by", "table", "place"),
        ]

    def get_url(self, annotation: Annotation) -> str:
        return self.context["request"].build_absolute_uri(annotation.get_absolute_url())


class _Written(s.ModelSerializer):
    claim = s.CharField(required=False, allow_null=True, help_text="The id of one of the paper's claims.")


class NewAnnotation(_Written):
    paper = s.CharField(help_text="Its id, or a citation key.")

    class Meta:
        model = Annotation
        fields = ["paper", *_WRITTEN]


class AnnotationChange(_Written):
    is_resolved = s.BooleanField(required=False, help_text="Any reviewer may set this. The rest is the author's.")
    version = s.IntegerField(required=False, help_text="If given, the annotation must still have it.")
    shares_replies = s.BooleanField(required=False, help_text="Must be true to share a note that has private replies.")

    class Meta:
        model = Annotation
        fields = [*_WRITTEN, "is_resolved", "version", "shares_replies"]


class Reply(s.ModelSerializer):
    class Meta:
        model = Annotation
        fields = ["body"]


@extend_schema_view(
    list=extend_schema(summary="Search and filter annotations", description="The team's, and your private ones."),
    retrieve=extend_schema(summary="An annotation"),
)
class Annotations(FilteredViewSet):
    list_filter = AnnotationFilter
    serializer_class = AnnotationSerializer
    lookup_field = "id"
    lookup_value_regex = "[0-9]{1,18}"

    def load(self, ids: Sequence[int]) -> Sequence[Any]:
        annotations = Annotation.seen_by(self.request.user)
        annotations = annotations.select_related("paper", "claim", "author", "resolved_by", "table")
        return prefetching.in_order(annotations.defer("table__cells"), ids)

    def find(self, key: str) -> Annotation | None:
        return Annotation.seen_by(self.request.user).filter(pk=key).first()

    @extend_schema(summary="Annotate a paper", request=NewAnnotation, responses={201: AnnotationSerializer})
    def create(self, request: Request) -> Response:
        values = valid(NewAnnotation, request)
        with self.writing("Annotated a paper") as changes:
            if not (paper := paper_known_as(values.pop("paper"))):
                raise s.ValidationError({"paper": ["No paper in this catalog has this id or citation key."]})
            _store(changes, annotation := Annotation(paper=paper), values)
        return self.answer(annotation, 201)

    @extend_schema(summary="Change, resolve or reopen an annotation", request=AnnotationChange)
    def partial_update(self, request: Request, **address: str) -> Response:
        values = valid(AnnotationChange, request, partial=True)
        version, is_resolved = values.pop("version", None), values.pop("is_resolved", None)
        shares_replies = values.pop("shares_replies", False)
        verb = "Changed" if values else "Resolved" if is_resolved else "Reopened"
        with self.writing(f"{verb} an annotation") as changes:
            annotation = self._own_note() if values else self.get_object()
            check_version(annotation, version)
            if annotation.reply_to_id and (values.keys() - {"body"} or is_resolved is not None):
                raise s.ValidationError("Of a reply, only the body can be changed.")
            if (
                values.get("is_private") is False
                and (replies := annotating.replies_to_share(annotation))
                and not shares_replies
            ):
                raise s.ValidationError(
                    {"shares_replies": [f"This would share its {replies} too. Set it to true if so."]}
                )
            if values:
                _store(changes, annotation, values)
            if is_resolved is not None:
                annotating.set_resolved(changes, annotation, is_resolved)
        return self.answer(annotation)

    @extend_schema(summary="Delete your annotation", description="Its replies stay.")
    def destroy(self, request: Request, **address: str) -> Response:
        with self.writing("Deleted an annotation") as changes:
            editing.delete(changes, [self._own_note()])
        return Response(status=204)

    @extend_schema(summary="Reply to an annotation", request=Reply, responses={201: AnnotationSerializer})
    @action(["post"], detail=True)
    def replies(self, request: Request, **address: str) -> Response:
        body = valid(Reply, request)["body"]
        with self.writing("Replied to an annotation") as changes:
            reply = annotating.reply(changes, self.get_object(), body)
        return self.answer(reply, 201)

    def _own_note(self) -> Annotation:
        annotation = self.get_object()
        annotating.check_author(annotation, self.request.user)
        return annotation


def _store(changes: Changes, annotation: Annotation, values: dict[str, Any]) -> None:
    if public_id := values.get("claim"):
        claim = values["claim"] = Claim.with_public_id(public_id)
        if not claim or (claim.is_rejected and claim != annotation.claim):
            raise s.ValidationError({"claim": ["No claim has this id, or it was rejected."]})
    for name, value in values.items():
        setattr(annotation, name, value)
    annotation.clean()
    editing.save(changes, annotation)

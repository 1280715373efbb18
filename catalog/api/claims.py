"""Claims, and decisions on them."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.urls import reverse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.api.base import FilteredViewSet, check_version, valid
from catalog.api.serializers import ClaimSerializer
from catalog.index.ids import among
from catalog.index.journal import read_snapshot
from catalog.models import Claim, Status
from catalog.queries.filtering.filtersets import ClaimFilter
from catalog.queries.papers.claim_entries import claim_entries
from catalog.services.claims.decisions import decide

_OF_THE_PAPER = {
    "id": "public_id",
    "venue": "venue__name",
    **{name: name for name in ("title", "title_is_provisional", "year")},
}


class DecisionSerializer(serializers.Serializer):
    status = serializers.ChoiceField(Status.choices, help_text="`suggested` takes a decision back.")
    version = serializers.IntegerField(required=False, help_text="If given, the claim must still have it.")


@extend_schema_view(
    list=extend_schema(summary="Search and filter claims", description="Rejected ones only with `status=rejected`."),
    retrieve=extend_schema(summary="A claim"),
)
class Claims(FilteredViewSet):
    list_filter = ClaimFilter
    serializer_class = ClaimSerializer
    lookup_field = "id"

    def load(self, ids: Sequence[int]) -> Sequence[Any]:
        return loaded_claims(self.request, ids, self.wants("benchmarks", "compared_with", "results"))

    def find(self, key: str) -> Claim | None:
        return Claim.with_public_id(key)

    @extend_schema(summary="Confirm, reject or reopen a claim", request=DecisionSerializer)
    def partial_update(self, request: Request, **address: str) -> Response:
        decision = valid(DecisionSerializer, request)
        with self.writing("Decided on a claim") as changes:
            claim = self.get_object()
            if claim.status != decision["status"]:
                check_version(claim, decision.get("version"))
                decide(changes, [claim], decision["status"])
        return self.answer(claim)


def loaded_claims(request: Request, ids: Sequence[int], with_evidence: bool) -> list[dict[str, Any]]:
    claims = Claim.objects.filter(pk__in=among(ids))
    with read_snapshot():
        entries = claim_entries(claims, with_evidence)
        rows = claims.values_list("pk", "version", *(f"paper__{path}" for path in _OF_THE_PAPER.values()))
        shown = {
            pk: msgspec.to_builtins(entries[pk].entry)
            | {
                "url": request.build_absolute_uri(reverse("claim", args=[entries[pk].entry.id])),
                "version": version,
                "paper": dict(zip(_OF_THE_PAPER, paper, strict=True)),
            }
            for pk, version, *paper in rows
        }
    return [shown[pk] for pk in ids if pk in shown]

"""Stored claims as the entries that file formats write."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from catalog.formats.curation import ClaimEntry, ComparisonEntry, ResultEntry
from catalog.index.ids import among
from catalog.models import FROM_THE_ABSTRACT, Claim, Comparison, Result
from catalog.queries.prepared import prepared
from catalog.queries.whole_rows import values_of

_DECISION = ("status", "origin", "confidence", "decided_by__username", "decided_at", "edited_fields")
JUDGEMENT = (*_DECISION, "extractor", "document")
_JUDGED_AS = tuple(name.removesuffix("__username") for name in _DECISION)
_OF_A_RESULT = (
    *("value", "high", "unit", "type", "bound", "direction"),
    *("metric", "system", "condition", "written", "offset"),
)


class StoredClaim(NamedTuple):
    entry: ClaimEntry
    paper: int
    earlier_text: int | None  # the one that it quotes, unless that is the paper's current text
    results: dict[int, ResultEntry]  # by id


def judgement(values: Sequence[Any]) -> dict[str, Any]:
    """From the values of JUDGEMENT."""
    *judged, extractor, document = values
    fields = dict(zip(_JUDGED_AS, judged, strict=True))
    if extractor and extractor != FROM_THE_ABSTRACT.extractor:
        fields["extractor"] = extractor
    if document:
        fields["document"] = document
    return fields


def claim_entries(claims: QuerySet[Claim], with_evidence: bool = True) -> dict[int, StoredClaim]:
    """By id, in the order of the text. Call it within one moment. Evidence is benchmarks, baselines and results."""
    found = {}
    own = (
        "pk",
        "paper",
        "public_id",
        "kind",
        "quote",
        "quote_is_generated",
        "source",
        "text",
        "text__kind",
        "paper__text",
    )
    rows: Any = claims.values_list(*own, *JUDGEMENT)
    for pk, paper, public_id, kind, quote, is_generated, source, text, text_kind, current, *judged in rows:
        quoted_from: Any = "generated" if is_generated else text_kind
        entry = ClaimEntry(
            id=public_id, kind=kind, quote=quote, source=source or None, quoted_from=quoted_from, **judgement(judged)
        )
        found[pk] = StoredClaim(entry, paper, text if text != current else None, {})
    if not with_evidence:
        return found
    ids = among(found)
    for pk, name in _names(ids, model=Claim, field="benchmarks"):
        found[pk].entry.benchmarks.append(name)
    compared = values_of(Comparison, "claim", ids, "claim", "method__name", "method__slug", "outcome")
    for pk, method, slug, outcome in compared:
        found[pk].entry.compared_with.append(ComparisonEntry(method=method, outcome=outcome, slug=slug))

    results = {}
    for pk, claim, *values in values_of(Result, "claim", ids, "pk", "claim", *_OF_A_RESULT):
        # Unknown is None in a file, where the database has an empty text.
        fields: Any = {name: None if value == "" else value for name, value in zip(_OF_A_RESULT, values, strict=True)}
        results[pk] = found[claim].results[pk] = ResultEntry(**fields)
        found[claim].entry.results.append(results[pk])
    for field in ("benchmarks", "baselines"):
        for pk, name in _names(among(results), model=Result, field=field):
            getattr(results[pk], field).append(name)
    return found


@prepared
def _names(ids: RawSQL, model: Any, field: str) -> QuerySet:
    """Of a many-to-many field: pairs of an owner's id and a name."""
    relation = model._meta.get_field(field)
    owner, target = relation.m2m_field_name(), relation.m2m_reverse_field_name()
    pairs = relation.remote_field.through.objects.filter(**{f"{owner}__in": ids})
    return pairs.order_by(f"{target}__key").values_list(owner, f"{target}__name")

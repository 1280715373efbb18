"""Papers for their serializer, with only the queries that the chosen fields need."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from django.urls import reverse

from catalog.api.field_choice import ChoiceOfFields
from catalog.formats import json_lines
from catalog.queries.papers import records

_PARTS = {
    records.methods: ("methods", "introduces"),
    records.topics: ("topics",),
    records.benchmarks: ("benchmarks",),
    records.tags: ("tags",),
    records.columns: ("columns",),
    records.claims: ("claims",),
}
_BIBLIOGRAPHIC = {
    "appearances": ("appearances", "venue", "year", "decision"),
    "identifiers": ("identifiers",),
    "keys": ("citation_key", "citation_aliases"),
}


def loaded_papers(view: ChoiceOfFields, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
    """By id, in the order given."""
    parts = [part for part, fields in _PARTS.items() if view.wants(*fields)]
    without = [name for name, fields in _BIBLIOGRAPHIC.items() if not view.wants(*fields)]
    papers = {pk: json_lines.fields_of(record) for pk, record in records.records(ids, parts, without).items()}
    listed_at = view.request.build_absolute_uri(reverse("papers"))
    for paper in papers.values() if view.wants("url") else ():
        paper["url"] = f"{listed_at}{quote(paper['id'])}/"
    return papers

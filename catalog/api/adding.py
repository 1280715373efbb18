"""Adding one paper. Only its bibliographic fields are taken, so nobody's notes or decisions can come with it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from drf_spectacular.utils import OpenApiResponse, extend_schema_field
from rest_framework import exceptions, status
from rest_framework import serializers as s
from rest_framework.request import Request

from catalog.api.base import valid
from catalog.api.errors import Conflict
from catalog.api.serializers import PaperSerializer, RefusalSerializer
from catalog.formats import json_lines
from catalog.formats.cleaning import MAX_ABSTRACT_LENGTH, MAX_ENTRY_LENGTH
from catalog.formats.record import BadRecord, Record
from catalog.services.history import Changes
from catalog.services.importing import Outcome
from catalog.services.importing.one_paper import Added, UnknownPaper, add_paper, looked_up, match_of
from catalog.services.lookup.papers import identifier_in
from catalog.services.lookup.requests import LookupFailed
from catalog.text import identifiers

_AUTHOR = {"type": "object", "properties": {name: {"type": "string"} for name in ("name", "given", "family")}}


class NotLookedUp(exceptions.APIException):
    status_code = status.HTTP_502_BAD_GATEWAY


@extend_schema_field(
    {"anyOf": [{"type": "string"}, {"type": "array", "items": {"anyOf": [{"type": "string"}, _AUTHOR]}}]}
)
class _Authors(s.JSONField):
    pass


def _text(help_text: str | None = None, max_length: int = MAX_ENTRY_LENGTH) -> s.CharField:
    return s.CharField(required=False, allow_null=True, allow_blank=True, max_length=max_length, help_text=help_text)


class NewPaper(s.Serializer):
    identifier = _text("An arXiv id, a DOI, or a link to either.")
    title = _text("Without this and the abstract, the paper is looked up by its identifier or link.")
    abstract = _text(max_length=MAX_ABSTRACT_LENGTH)
    authors = _Authors(required=False, allow_null=True)
    url = _text("An OpenReview, arXiv or DOI link gives the identifier.")
    venue = _text()
    year = s.IntegerField(required=False, allow_null=True)
    doi = _text()
    arxiv = _text()

    def get_fields(self) -> dict[str, s.Field]:
        """The rarer ones are checked by the reader of JSON Lines."""
        fields = super().get_fields()
        rest = sorted(json_lines.PLAIN_KEYS - fields.keys())
        return fields | {
            name: s.JSONField(required=False, help_text="As in JSON Lines.", allow_null=True) for name in rest
        }

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        for scheme, label in (("doi", "DOI"), ("arxiv", "arXiv id")):
            if values.get(scheme) and not identifiers.normalise(scheme, values[scheme]):
                raise s.ValidationError({scheme: [f"This is no {label}."]})
        if text := values.pop("identifier", None):
            if not (found := identifier_in(text)):
                message = "Only arXiv ids and DOIs are looked up. For any other paper, give its title and url."
                raise s.ValidationError({"identifier": [message]})
            if not values.get(found[0]):
                values[found[0]] = found[1]
        return values


class AddedPaperSerializer(PaperSerializer):
    outcome = s.ChoiceField([each.value for each in Outcome if each != Outcome.REFUSED])
    changes = s.ListField(child=s.CharField(), help_text="To a paper that was there, in words.")
    doubts = s.ListField(child=s.CharField(), help_text="Papers that it may be the same as. A curator decides.")


RESPONSES = {
    200: OpenApiResponse(AddedPaperSerializer, "The catalog had it."),
    201: OpenApiResponse(AddedPaperSerializer, "It is new."),
    409: OpenApiResponse(RefusalSerializer, "A person deleted it, so it stays out."),
    502: OpenApiResponse(RefusalSerializer, "arXiv or OpenAlex gave no answer, or asking it is switched off."),
}


def add(request: Request, writing: Callable[[str], AbstractContextManager[Changes]]) -> Added:
    try:
        given = json_lines.record_of(valid(NewPaper, request))
        found = _looked_up(given)
        with writing("Added a paper") as changes:
            added = add_paper(changes, found or given)
            if found and added.paper:  # for what was given beside the identifier, such as a venue
                again = add_paper(changes, given)
                added = again if added.outcome == Outcome.UNCHANGED else replace(added, paper=again.paper)
    except BadRecord as error:
        raise s.ValidationError(f"This paper cannot be added: {error}.") from None
    except UnknownPaper as error:
        raise s.ValidationError({"identifier": [str(error)]}) from None
    except LookupFailed as error:
        raise NotLookedUp(str(error)) from None
    if not added.paper:
        raise Conflict(f"This paper was {added.kept_out or 'deleted'}. Undoing that in the history brings it back.")
    return added


def _looked_up(given: Record) -> Record | None:
    """None if there is nothing to look up, or no need."""
    words = [*(value for scheme, value in given.identifiers if scheme in ("arxiv", "doi")), *given.links]
    if given.title or given.abstract or not (identifier := min(filter(None, map(identifier_in, words)), default=None)):
        return None
    known = match_of(given)
    is_whole = known.paper and known.paper.abstract and not known.paper.title_is_provisional
    return None if is_whole or known.deletion else looked_up(identifier)

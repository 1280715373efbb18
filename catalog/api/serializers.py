"""What the API says of papers and claims. The names are those of JSON Lines."""

from typing import Any

from rest_framework import serializers as s

from catalog.api.dict_serializer import DictSerializer
from catalog.formats import record
from catalog.formats.bibliographic import APPEARANCE_FIELDS, DETAIL_FIELDS, PAPER_FIELDS, BibliographicField
from catalog.models import Claim, Column, Comparison, Decision, Origin, PaperBenchmark, Result, Status


def _text(**options: Any) -> s.CharField:
    return s.CharField(allow_null=True, **options)


def _texts(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(), **options)


class JudgedSerializer(DictSerializer):
    status = s.ChoiceField(Status.choices)
    origin = s.ChoiceField(Origin.choices)
    confidence = s.FloatField(allow_null=True)
    decided_by = _text()
    decided_at = s.DateTimeField(allow_null=True)


class _NameOfPaper(JudgedSerializer):
    name = s.CharField()
    aliases = _texts()


class MethodOfPaper(_NameOfPaper):
    slug = s.CharField(help_text="Differs between namesakes.")


class TopicOfPaper(_NameOfPaper):
    path = _texts(help_text="From the top of the tree.")


class BenchmarkOfPaper(MethodOfPaper):
    mention = _text(help_text="As the paper spells it.")
    role = s.ChoiceField(PaperBenchmark.Role.choices)


class ComparisonOfClaim(DictSerializer):
    method = s.CharField()
    slug = s.CharField(help_text="Of the method. It differs between namesakes.")
    outcome = s.ChoiceField(Comparison.Outcome.choices)


class ResultOfClaim(DictSerializer):
    value = s.FloatField()
    high = s.FloatField(allow_null=True, help_text="The top of a range.")
    unit = _text()
    type = s.ChoiceField(Result.Type.choices)
    bound = s.ChoiceField(Result.Bound.choices, allow_null=True)
    direction = s.ChoiceField(Result.Direction.choices, allow_null=True, help_text="Of a change, where it is known.")
    metric = _text()
    benchmarks = _texts()
    baselines = _texts()
    system = _text(help_text="Whose number it is, if not the paper's own.")
    condition = _text()
    written = _text(help_text="The number as it stands in the quote.")


class ClaimOfPaper(JudgedSerializer):
    id = s.CharField()
    kind = s.ChoiceField(Claim.Kind.choices)
    quote = s.CharField()
    quoted_from = s.ChoiceField(
        ["abstract", "summary", "generated"],
        allow_null=True,
        help_text="A summary is model-written. Generated words are put together from the numbers, and are no quote.",
    )
    source: Any = _text(help_text="A page or table that it stands in.")
    benchmarks = _texts()
    compared_with = ComparisonOfClaim(many=True)
    results = ResultOfClaim(many=True)


class PaperInBrief(DictSerializer):
    id = s.CharField()
    title = s.CharField(help_text="May hold Markdown and TeX.")
    title_is_provisional = s.BooleanField()
    venue = _text()
    year = s.IntegerField(allow_null=True)


class ClaimSerializer(ClaimOfPaper):
    url = s.URLField(help_text="Its page.")
    version = s.IntegerField()
    paper = PaperInBrief()


class AuthorSerializer(DictSerializer):
    name = s.CharField()
    family = s.CharField()


def _bibliographic(fields: tuple[BibliographicField, ...]) -> dict[str, s.Field]:
    kinds: dict[type, Any] = {
        str: s.CharField,
        int: s.IntegerField,
        float: s.FloatField,
        record.Author: AuthorSerializer,
    }
    return {
        field.name: s.ListField(child=kinds[field.item_type](), required=field not in DETAIL_FIELDS)
        if field.list_type
        else kinds[field.item_type](allow_null=True, required=field not in DETAIL_FIELDS)
        for field in fields
    }


class AppearanceSerializer(DictSerializer):
    venue = _text()
    year = s.IntegerField(allow_null=True)
    decision = s.ChoiceField(Decision.choices, allow_null=True)

    def get_fields(self) -> dict[str, s.Field]:
        return super().get_fields() | _bibliographic(APPEARANCE_FIELDS)

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        """Details that are not filled are left out, as in JSON Lines."""
        return {name: value for name, value in super().to_representation(instance).items() if name in instance}


class ColumnOfPaper(DictSerializer):
    name = s.CharField()
    kind = s.ChoiceField(Column.Kind.choices)
    value = s.CharField()


class PaperSerializer(PaperInBrief):
    url = s.URLField(help_text="Its page.")
    citation_key = _text(help_text="Null until the paper is first exported.")
    citation_aliases = _texts()
    decision = s.ChoiceField(Decision.choices, allow_null=True)
    appearances = AppearanceSerializer(many=True)
    authors = AuthorSerializer(many=True)
    has_more_authors = s.BooleanField(required=False, help_text="Only there if the list of authors is cut short.")
    abstract = _text(help_text="As it was imported.")
    summary = _text(help_text="Model-written, until the abstract arrives.")
    identifiers = s.DictField(child=_text())
    tags = _texts()
    columns = ColumnOfPaper(many=True)
    introduces = _texts()
    methods = MethodOfPaper(many=True)
    topics = TopicOfPaper(many=True)
    benchmarks = BenchmarkOfPaper(many=True)
    claims = ClaimOfPaper(many=True)

    def get_fields(self) -> dict[str, s.Field]:
        return super().get_fields() | _bibliographic(PAPER_FIELDS)


class RefusalSerializer(s.Serializer):
    detail = s.CharField()
    field_errors = s.DictField(child=_texts(), required=False, help_text="What is wrong with each field.")

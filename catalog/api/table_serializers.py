"""What the API says of PDFs, their tables and their references. The names are those of JSON Lines."""

from typing import Any

from rest_framework import serializers as s

from catalog.api.serializers import JudgedSerializer, PaperInBrief
from catalog.models import PaperTable, Status


def _text(help_text: str | None = None) -> s.CharField:
    return s.CharField(allow_null=True, help_text=help_text)


def _box(**options: Any) -> s.ListField:
    help_text = "Left, top, right and bottom, in points from the top left of the page."
    return s.ListField(child=s.FloatField(), help_text=help_text, **options)


class DocumentSerializer(s.Serializer):
    sha256 = s.CharField()
    name = s.CharField(help_text="Of the file when it was added.")
    pages = s.IntegerField()
    size = s.IntegerField(help_text="In bytes.")
    arxiv_version = s.IntegerField(allow_null=True)
    is_current = s.BooleanField(help_text="True for the one whose tables and references count.")
    is_supplement = s.BooleanField()
    failure = _text("Why only a person can read it.")
    created_at = s.DateTimeField()


class ReferenceSerializer(s.Serializer):
    title = _text()
    paper = _text("The id of the catalog's paper, if it has the one that is cited.")
    text = _text("The whole entry.")
    first_author = _text("The family name.")
    year = s.IntegerField(allow_null=True)
    arxiv = _text()
    doi = _text()


class _Number(s.Serializer):
    url = s.URLField(help_text="The page of the PDF, with its cell outlined.")
    value = s.FloatField()
    written = _text("As printed, without ± or marks.")
    error = _text("What follows the ±.")
    unit = _text()
    system = _text("Whose number it is, as the table calls it.")
    own = s.BooleanField(help_text="True for the paper's own method, or a variant of it.")
    method = _text("The catalog's name for the system, if it has one.")
    method_slug = _text()
    benchmarks = s.ListField(child=s.CharField(), help_text="One, or none if it is unknown or an average.")
    benchmark_slug = _text()
    metric = _text()
    condition = _text("The setting, such as a split or a model size.")
    is_ablation = s.BooleanField()
    row = s.IntegerField(help_text="From 0, with the header's rows.")
    column = s.IntegerField()
    part = s.IntegerField(help_text="From 0, where a cell has several numbers.")
    edited_fields = s.ListField(child=s.CharField(), help_text="What a person set.")


class ResultOfTable(_Number):
    reference = s.IntegerField(allow_null=True, help_text="Which of the paper's references it cites, from 0.")


class CellOfTable(s.Serializer):
    row = s.IntegerField()
    column = s.IntegerField()
    text = s.CharField()
    box = _box()
    row_span = s.IntegerField(default=1)
    column_span = s.IntegerField(default=1)
    marks = s.CharField(default="", help_text="Superscripts, such as † and *.")
    is_bold = s.BooleanField(default=False)
    is_underlined = s.BooleanField(default=False)


class TableInBrief(s.Serializer):
    id = s.CharField()
    number = s.CharField(help_text="As printed.")
    page = s.IntegerField(help_text="From 1.")
    kind = s.ChoiceField(PaperTable.Kind.choices)
    status = s.ChoiceField(Status.choices)


class TableSerializer(TableInBrief, JudgedSerializer):
    url = s.URLField(help_text="Its page.")
    caption = _text()
    document = _text("The sha256 of the PDF that it stands in.")
    systems_are_columns = s.BooleanField()
    header_rows = s.IntegerField()
    box = _box(allow_null=True)
    results = ResultOfTable(many=True)
    cells = CellOfTable(many=True)


class TableResultSerializer(_Number):
    table = TableInBrief()
    paper = PaperInBrief()

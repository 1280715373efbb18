"""What the API says of a leaderboard's rows, and of the claims that compare with a method."""

from typing import Any

from rest_framework import serializers as s

from catalog.api.serializers import ClaimSerializer, PaperInBrief
from catalog.models import Comparison, Result
from catalog.queries.reports.evidence_entries import MAX_OTHER_REPORTS

UNSTATED = "unstated"  # the outcome of a claim that gives only a number against the method


class _Link(s.URLField):
    def to_representation(self, path: str) -> str:
        return str(self.context["request"].build_absolute_uri(path))


class ReportedNumber(s.Serializer):
    metric = s.CharField(allow_null=True)
    metric_is_assumed = s.BooleanField(help_text="True if it is only the benchmark's usual one.")
    value = s.FloatField()
    written = s.CharField(help_text="With the paper's digits.")
    unit = s.CharField(allow_null=True)
    type = s.ChoiceField(Result.Type.choices)
    bound = s.ChoiceField(Result.Bound.choices, allow_null=True)
    direction = s.ChoiceField(Result.Direction.choices, allow_null=True, help_text="Of a change, where it is known.")
    baselines = s.ListField(child=s.CharField())
    is_own = s.BooleanField(allow_null=True, help_text="Whether the system is this paper's. Null outside a board.")
    is_checked = s.BooleanField(help_text="True if a person confirmed its table or claim.")
    source: Any = s.CharField(allow_null=True, help_text="Where it stands, such as `Table 2` or `abstract`.")
    quote = s.CharField(allow_null=True, help_text="Null for a table's cell.")
    quoted_from = s.CharField(allow_null=True, help_text="As for a claim.")
    url = _Link(help_text="Its cell, or its claim.")
    paper = PaperInBrief()


class NumberOfRow(ReportedNumber):
    spread = s.ListField(child=s.FloatField(), allow_null=True, help_text="Lowest and highest, if papers disagree.")
    report_count = s.IntegerField(help_text="How often papers report this system, setting and metric.")
    other_reports = ReportedNumber(many=True, help_text=f"Up to {MAX_OTHER_REPORTS}, those that differ first.")


class EvidenceRowSerializer(s.Serializer):
    benchmark = s.CharField(help_text="Its slug.")
    group = s.CharField(help_text="The key of its table. Only rows of one table compare.")
    rank = s.IntegerField(allow_null=True, help_text="Within its table. Settings can differ.")
    system = s.CharField(allow_null=True)
    system_is_assumed = s.BooleanField()
    split = s.CharField(allow_null=True)
    setting = s.CharField(allow_null=True, help_text="Null if we found none.")
    setting_is_assumed = s.BooleanField(help_text="True if it, or the split, is taken from equal numbers elsewhere.")
    is_ablation = s.BooleanField()
    numbers = NumberOfRow(many=True, help_text="One for each metric that it has.")


class EvidenceGroupSerializer(s.Serializer):
    benchmark = s.CharField(help_text="Its slug.")
    group = s.CharField(help_text="Its key.")
    heading = s.CharField()
    ranked_by = s.CharField(allow_null=True, help_text="The metric. Null if it is not ranked.")
    higher_is_better = s.BooleanField(allow_null=True)
    count = s.IntegerField(help_text="Of its rows, on all pages.")
    url = _Link(help_text="Its page.")


class EvidencePageSerializer(s.Serializer):
    count = s.IntegerField()
    next = s.URLField(allow_null=True)
    previous = s.URLField(allow_null=True)
    results = EvidenceRowSerializer(many=True)
    groups = EvidenceGroupSerializer(many=True, help_text="The tables that the rows of all pages stand in.")


class ComparisonSerializer(ClaimSerializer):
    outcome = s.ChoiceField(
        [*Comparison.Outcome.values, UNSTATED], help_text="Of the claim's paper against the method."
    )
    is_checked = s.BooleanField(help_text="True if a person confirmed the claim.")

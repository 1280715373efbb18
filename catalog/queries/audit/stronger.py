"""Results that beat a manuscript's own best, in papers that it does not cite."""

from collections.abc import Collection, Mapping

from django.urls import reverse

from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark, Paper
from catalog.queries.audit.acknowledged import Acknowledged
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.joint_scores import joint_scores
from catalog.queries.audit.paper_names import named
from catalog.queries.audit.rivals import Rival, Rivals
from catalog.queries.audit.table_numbers import TableNumbers
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim
from catalog.queries.reports.usual_metrics import UsualMetric

MOST_FOR_A_BENCHMARK = 3


def stronger_results(
    manuscript: Manuscript, cited: Mapping[int, Paper], numbers: TableNumbers, itself: Collection[Paper] = ()
) -> list[Finding]:
    facet_index, known = current_facet_index(), Acknowledged(manuscript, cited, itself)
    findings = []
    for benchmark in dict.fromkeys(n.benchmark for n in numbers.numbers if n.benchmark and n.result.is_own):
        usual = UsualMetric.of(benchmark, facet_index.metrics)
        rivals = Rivals(joint_scores(facet_index, usual, manuscript, numbers, itself), usual, known)
        chosen = rivals.best(MOST_FOR_A_BENCHMARK)
        papers = Paper.objects.select_related("venue").in_bulk([each.number.paper for each in chosen])
        for each in (each for each in chosen if each.number.paper in papers):
            place = manuscript.place(numbers.numbers[each.own.pk].table)
            findings.append(_finding(each, benchmark, papers[each.number.paper], place))
    return findings


def _finding(rival: Rival, benchmark: Benchmark, paper: Paper, place: str) -> Finding:
    number, own = rival.number, rival.own
    system = (number.naming.label or "its own system") + " (ensemble)" * number.naming.is_ensemble
    setting = number.setting.words + " (assumed)" * number.setting_is_assumed
    whose = "" if number.naming.is_own or isinstance(number.source, SourceClaim) else ", another paper’s system"
    message = (
        f"{named(paper)} is not cited, and reports {number.figure} for {system}{whose}, in {number.measure.metric}"
        f" on {benchmark}{f' ({setting})' if setting else ''}. The manuscript’s best is {own.written}"
        f"{', and lower is better' if number.value < own.value else ''}. {' '.join(_caveats(rival))}"
    )
    return Finding(
        "stronger",
        message,
        paper=paper,
        url=number.cell_url or reverse("claim", args=[number.claim]),
        is_checked=number.source.is_checked,
        place=place,
        system=system,
        benchmark=str(benchmark),
        metric=number.measure.metric,
        written=own.written,
        value=own.value,
        catalog_written=number.figure,
        catalog_value=number.value,
        catalog_place=str(number.source),
        setting=setting,
    )


def _caveats(rival: Rival) -> list[str]:
    """How far the two numbers are known to be alike."""
    number, own = rival.number, rival.own
    said = []
    if number.setting.key != own.setting.key:
        said.append(f"The settings differ: {_parts(number)} there, and {_parts(own)} in the manuscript.")
    if not rival.has_same_split:
        said.append("A split was not found for both, so the splits may differ.")
    elif number.setting_is_assumed or own.setting_is_assumed:
        said.append("The split or setting is assumed from equal numbers in other tables.")
    if number.metric_is_assumed or own.metric_is_assumed:
        said.append("The metric is assumed to be the benchmark’s usual one.")
    if rival.shared_baseline:
        said.append(f"Both tables have the same number for {rival.shared_baseline}.")
    return [*said, "Training data and model size were not compared."]


def _parts(number: Number) -> str:
    return f"“{', '.join(number.setting.parts)}”" if number.setting.parts else "none found"

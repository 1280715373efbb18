"""Results that beat a manuscript's own best, in papers that it does not cite."""

from collections.abc import Collection, Mapping
from itertools import islice

from django.urls import reverse

from catalog.extraction.tables.surroundings import MAX_CAPTION
from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark, Paper, PaperTable
from catalog.queries.audit.acknowledged import Acknowledged
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.joint_scores import joint_scores
from catalog.queries.audit.paper_names import named
from catalog.queries.audit.rivals import Rival, Rivals, split_of
from catalog.queries.audit.table_numbers import TableNumbers
from catalog.queries.audit.tasks import has_hidden_tests, may_be_one_task
from catalog.queries.reports.leaderboard.numbers import Number, SourceClaim, SourceTable
from catalog.queries.reports.usual_metrics import UsualMetric

MOST_FOR_A_BENCHMARK = 3
_MOST_WEIGHED = 200


def stronger_results(
    manuscript: Manuscript, cited: Mapping[int, Paper], numbers: TableNumbers, itself: Collection[Paper] = ()
) -> list[Finding]:
    facet_index, known = current_facet_index(), Acknowledged(manuscript, cited, itself)
    findings = []
    for benchmark in dict.fromkeys(n.benchmark for n in numbers.numbers if n.benchmark and n.result.is_own):
        usual = UsualMetric.of(benchmark, facet_index.metrics)
        rivals = Rivals(joint_scores(facet_index, usual, manuscript, numbers, itself), usual, known)
        found = list(islice(rivals.ranked(), _MOST_WEIGHED))
        papers = Paper.objects.select_related("venue").in_bulk({each.number.paper for each in found})
        papers = {pk: paper for pk, paper in papers.items() if not known.has_paper(paper)}
        found = _of_same_task([each for each in found if each.number.paper in papers], papers, manuscript, numbers)
        for each in _chosen(found):
            place = manuscript.place(numbers.numbers[each.own.pk].table)
            findings.append(_finding(each, benchmark, papers[each.number.paper], place))
    return findings


def _of_same_task(
    rivals: list[Rival], papers: Mapping[int, Paper], manuscript: Manuscript, numbers: TableNumbers
) -> list[Rival]:
    tables = {each.number.source.pk for each in rivals if isinstance(each.number.source, SourceTable)}
    captions = dict(PaperTable.objects.filter(pk__in=tables).values_list("pk", "caption"))

    def fits(rival: Rival) -> bool:
        number, layout = rival.number, manuscript.layout
        own = layout.tables[numbers.numbers[rival.own.pk].table].caption[:MAX_CAPTION]
        caption = captions.get(number.source.pk, "") if isinstance(number.source, SourceTable) else number.source.place
        if not split_of(number) and has_hidden_tests(caption) and (split_of(rival.own) or not has_hidden_tests(own)):
            return False
        return may_be_one_task(
            (f"{own} {rival.own.setting.words}", layout.header.title[:MAX_CAPTION]),
            (f"{caption} {number.setting.words}", str(papers[number.paper])),
        )

    return [each for each in rivals if each.shared_baseline or fits(each)]


def _chosen(rivals: list[Rival]) -> list[Rival]:
    """One for each paper and system. Those whose split is in doubt stand in only if there are no others."""
    chosen: list[Rival] = []
    for rival in [each for each in rivals if each.is_sure] or rivals:
        if all(rival.number.paper != each.number.paper and rival.system != each.system for each in chosen):
            chosen.append(rival)
            if len(chosen) == MOST_FOR_A_BENCHMARK:
                break
    return chosen


def _finding(rival: Rival, benchmark: Benchmark, paper: Paper, place: str) -> Finding:
    number, own = rival.number, rival.own
    system = (number.naming.label or "its own system") + " (ensemble)" * number.naming.is_ensemble
    setting = number.setting.words + " (assumed)" * number.setting_is_assumed
    whose = "" if number.naming.is_own or isinstance(number.source, SourceClaim) else ", another paper’s system"
    message = (
        f"{named(paper)} is not cited, and reports {number.figure} for {system}{whose}, in {number.measure.metric}"
        f" on {benchmark}{f' ({setting})' if setting else ''}. The manuscript’s own best is {own.written}"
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
        there, here = (f"“{split}”" if (split := split_of(each)) else "none found" for each in (number, own))
        splits = "none was found for either" if there == here else f"{there} there, and {here} in the manuscript"
        said.append(f"The splits may differ: {splits}.")
    elif number.setting_is_assumed or own.setting_is_assumed:
        said.append("The split or setting is assumed from equal numbers in other tables.")
    if number.metric_is_assumed or own.metric_is_assumed:
        said.append("The metric is assumed to be the benchmark’s usual one.")
    if rival.shared_baseline:
        said.append(f"Both tables have the same number for {rival.shared_baseline}.")
    return [*said, "Training data and model size were not compared."]


def _parts(number: Number) -> str:
    return f"“{', '.join(number.setting.parts)}”" if number.setting.parts else "none found"

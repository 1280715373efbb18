"""Whether a table holds results, an ablation, or neither."""

from catalog.extraction.tables import words
from catalog.extraction.tables.findings import TableKind
from catalog.extraction.tables.structure import Axis, Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.system_axis import Meanings
from catalog.extraction.tables.systems import System


def kind_of_table(
    structure: Structure, meanings: Meanings, axis: Axis | None, systems: list[System], around: Surroundings
) -> TableKind:
    if not structure.entries or _evidence(structure, meanings, axis, systems, around) <= 0:
        return "other"
    cited = sum(system.is_cited for system in systems)
    removals = sum(system.is_removal for system in systems)
    if words.ABLATION.search(around.opening):
        return "ablation" if cited < 3 else "results"
    is_varied = words.VARIATION.search(around.opening) or 2 * removals >= len(systems)
    is_said = words.ABLATION.search(around.section) and any(words.ABLATION.search(near) for _, near in around.mentions)
    return "ablation" if (is_varied or is_said) and cited < 2 else "results"


def _evidence(
    structure: Structure, meanings: Meanings, axis: Axis | None, systems: list[System], around: Surroundings
) -> float:
    """Above 0 for results."""
    labels = {label: each for other, of_axis in meanings.items() if other != axis for label, each in of_axis.items()}
    scores = [each for each in labels.values() if each.metric and not words.STATISTIC.search(each.metric)]
    counted = [
        label
        for of_axis in meanings.values()
        for label, each in of_axis.items()
        if words.STATISTIC.search(label) and not each.metric
    ]
    numbers = [number for entry in structure.entries for number in entry.numbers]
    whole = sum("." not in number.written and number.unit != "%" for number in numbers) / len(numbers)
    against = words.NO_RESULTS_CAPTION.search(around.opening)
    in_favour = words.RESULTS_CAPTION.search(around.opening)
    measured = around.paper.labels.metrics.find(around.opening)
    first_in_favour = min([in_favour.start() if in_favour else 1000, *(each.start for each in measured)])
    evidence = 2.0 * bool(scores) + 1.5 * bool(measured) + 1.0 * bool(in_favour) + 0.5
    evidence += 1.0 * any(system.is_own or system.is_others for system in systems)
    evidence += 0.5 * any(entry.cell.is_bold for entry in structure.entries)
    evidence -= 2.0 * (whole > 0.5) + 0.75 * min(len(counted), 2)
    if against and against.start() < first_in_favour:
        evidence -= 4.0 if words.STATISTICS_CAPTION.search(around.opening) else 2.5
    return evidence

"""Whether a table holds results, an ablation, or neither."""

from catalog.extraction.tables import label_words, prose_words
from catalog.extraction.tables.findings import TableKind
from catalog.extraction.tables.structure import Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.systems import System
from catalog.extraction.tables.table_labels import TableLabels


def kind_of_table(structure: Structure, table: TableLabels, systems: list[System], around: Surroundings) -> TableKind:
    if not structure.entries or _evidence(structure, table, systems, around) <= 0:
        return "other"
    others = sum(system.is_others and not system.is_own for system in systems)
    if prose_words.ABLATION.search(around.opening):
        return "ablation" if sum(system.is_cited for system in systems) < 3 else "results"
    is_varied = prose_words.VARIATION.search(around.opening) or 2 * sum(system.is_removal for system in systems) >= len(
        systems
    )
    is_said = prose_words.ABLATION.search(around.section) and not prose_words.COMPARISON.search(around.opening)
    return "ablation" if (is_varied or is_said) and others < 3 and 2 * others <= len(systems) else "results"


def _evidence(structure: Structure, table: TableLabels, systems: list[System], around: Surroundings) -> float:
    """Above 0 for results."""
    labels = dict(table.all())
    has_metric = any(each.metric and not label_words.STATISTIC.search(each.metric) for each in labels.values())
    texts = [*(label for label, each in labels.items() if not each.metric), *(system.name for system in systems)]
    counted = sum(bool(label_words.STATISTIC.search(text)) for text in texts)
    numbers = [number for entry in structure.entries for number in entry.numbers]
    whole = sum("." not in number.written and number.unit != "%" for number in numbers) / len(numbers)
    in_favour, measured = (
        prose_words.RESULTS_CAPTION.search(around.opening),
        around.paper.labels.metrics.find(around.opening),
    )
    evidence = 0.5 + 2.0 * has_metric + 1.5 * bool(measured) + 1.0 * bool(in_favour)
    evidence += 1.0 * any(system.is_own or system.is_others for system in systems)
    evidence += 0.5 * any(entry.cell.is_bold for entry in structure.entries)
    evidence -= (
        3.0 * structure.is_prose + 2.0 * (whole > 0.5) + min(0.75 * counted, 6 * counted / max(len(texts), 1), 1.5)
    )
    against = prose_words.NO_RESULTS_CAPTION.search(around.opening)
    if against and all(
        against.start() < start
        for start in [*(each.start for each in measured), *([in_favour.start()] if in_favour else [])]
    ):
        evidence -= 4.0 if prose_words.STATISTICS_CAPTION.search(around.opening) else 2.5
    return evidence

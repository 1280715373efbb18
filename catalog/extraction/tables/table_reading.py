"""One table on its way to results. The steps are apart because each learns from the paper's other tables."""

from collections import Counter, defaultdict
from typing import NamedTuple

from catalog.extraction.tables import label_words, metric_words, owners, system_words
from catalog.extraction.tables.completing import Completer
from catalog.extraction.tables.findings import FoundTable, FoundTableResult
from catalog.extraction.tables.kinds import kind_of_table
from catalog.extraction.tables.measurements import Measurement, MeasurementReader
from catalog.extraction.tables.numbers import CellNumber
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.paper_subjects import only
from catalog.extraction.tables.settings import condition_of
from catalog.extraction.tables.structure import Entry, Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.system_axis import system_axis
from catalog.extraction.tables.systems import System, mark_ensembles, read_systems
from catalog.extraction.tables.table_labels import TableLabels
from catalog.text.names import name_key


class Reading(NamedTuple):
    entry: Entry
    number: CellNumber
    system: System
    measurement: Measurement


class TableReading:
    def __init__(self, structure: Structure, around: Surroundings, own: OwnMethods) -> None:
        self.around, self.own = around, own
        self.axis = system_axis(structure, around.paper.labels, own, own.citations)
        self._has_systems_above = bool(self.axis and self.axis.kind == "header")
        self.labels = TableLabels(structure, self.axis, around)
        subjects = {label for label, each in self.labels.all() if (each.benchmark or each.metric) and not each.rest}
        of_entries, self.systems = read_systems(structure, self.axis, own.citations, subjects)
        mark_ensembles(self.systems, around.caption)
        owners.decide_by_name(self.systems, own)
        self.kind = kind_of_table(structure, self.labels, self.systems, around)
        self.readings = [] if self.kind == "other" else self._readings(structure.entries, of_entries)
        self._decide_owners()
        self._share()

    def _decide_owners(self) -> None:
        """By more than their names."""
        systems, own, caption = self.systems, self.own, self.around.opening
        if self.kind == "results" and self.axis:
            owners.decide_by_caption(systems, caption, own)
            owners.decide_by_plain_words(systems, self.around.caption, own)
            if self._repeats_own_scores() and owners.has_no_rivals(systems, caption, own):
                self.kind = "ablation"
        if self.kind == "results":
            owners.decide_by_place(systems, own)
        elif self.kind == "ablation":
            owners.decide_by_removals(systems, own)

    def _repeats_own_scores(self) -> bool:
        """One of several systems mostly has scores that an earlier table gives the paper's method."""
        earlier = self.around.paper.own_scores
        repeated = Counter(each.system for each in self.readings if each.number.written in earlier)
        numbers = Counter(each.system for each in self.readings)
        is_repeated = any(count > 1 and 2 * count >= numbers[system] for system, count in repeated.items())
        return is_repeated and len(repeated) < len(numbers)

    def _readings(self, entries: list[Entry], systems: list[System]) -> list[Reading]:
        """Without differences. A negative number is one where its row or column has numbers with a plus."""
        signed = [entry.cell for entry in entries if entry.numbers[0].has_plus]
        rows, columns = {cell.row for cell in signed}, {cell.column for cell in signed}
        no_systems = {
            system for system in self.systems if system_words.NO_SYSTEM.fullmatch(system.name) and not system.is_cited
        }
        readings, measurements = [], MeasurementReader(self.labels, self.around, self.own)
        for entry, system in zip(entries, systems, strict=True):
            is_deviation = not system.name and entry.cell.text.startswith("(")
            may_be_difference = entry.cell.row in rows or entry.cell.column in columns or system.is_removal
            for number in () if is_deviation or system in no_systems else entry.numbers:
                is_difference = number.has_plus or (may_be_difference and number.value < 0)
                if not is_difference and (measurement := measurements.from_labels(entry, number)):
                    readings.append(Reading(entry, number, system, measurement))
        return readings

    def _share(self) -> None:
        """Tells the paper what this table names."""
        if not self.readings:
            return
        paper, around = self.around.paper, self.around
        paper.systems.update(name_key(system.name) for system in self.systems)
        of_caption, in_caption = only(around.caption_benchmarks), only(around.caption_metrics)
        for _, number, system, measurement in self.readings:
            benchmark, metric = measurement.benchmark or of_caption, measurement.metric or in_caption
            if system.is_own:
                paper.add_own_score(number, benchmark, metric)
            if benchmark:
                paper.in_tables.add(benchmark)
            if metric and not metric_words.is_cost(metric):
                paper.metrics_in_tables[benchmark].add(metric)

    def finish(self) -> FoundTable:
        if not self.readings:
            return FoundTable()
        owners.decide_by_name(self.systems, self.own)
        owners.decide_by_heading(self.systems, self.own)
        if not self.axis:
            varies_numbers = any(char.isdigit() for each in self.readings for char in "".join(each.measurement.variant))
            owners.name_from_caption(self.systems[0], self.around.opening, self.own, varies_numbers)
        owners.complete(self.systems, self.own, self.kind == "ablation")
        if not self.axis:
            self._name_variants()
        own_rows = defaultdict(list)
        for each in self.readings:
            if each.system.is_own:
                own_rows[each.entry.cell.column if self._has_systems_above else each.entry.cell.row].append(each.number)
        self.around.note_scores(own_rows.values())
        completer = Completer(self.labels, self.systems, self.around, self.own)
        for _, number, system, measurement in self.readings:
            completer.complete(measurement, system, number.value)
            if system.is_own:
                self.around.paper.add_own_score(number, measurement.benchmark, measurement.metric)
        metrics = {each.measurement.metric for each in self.readings}
        self.around.paper.metrics_so_far |= {name for name in metrics if name and not metric_words.is_cost(name)}
        _tell_apart(self.readings)
        return FoundTable(self.kind, tuple(map(_result, self.readings)), self._has_systems_above)

    def _name_variants(self) -> None:
        variants = {tuple(each.measurement.variant) for each in self.readings}
        systems = {variant: owners.variant_of(self.systems[0], ", ".join(variant)) for variant in variants}
        self.readings = [each._replace(system=systems[tuple(each.measurement.variant)]) for each in self.readings]


def _tell_apart(readings: list[Reading]) -> None:
    """Adds details to the settings until different numbers have different ones, as far as the table allows."""
    details = [each.measurement.details | {"marks": each.entry.marks} for each in readings]
    last = {key: detail for each in details for key, detail in each.items()}
    for key in sorted(last, key=lambda key: _says_little(last[key]) + 2 * (key == "marks")):
        alike: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at, (_, _, system, each) in enumerate(readings):
            alike[system.name, each.benchmark, each.metric, *each.settings].append(at)
        if len(alike) == len(readings):
            return
        told = [at for group in alike.values() if len({details[at].get(key) for at in group}) > 1 for at in group]
        for at in range(len(readings)) if 2 * len(told) > len(readings) else told:
            if detail := details[at].get(key):
                readings[at].measurement.settings.append(detail)


def _says_little(detail: str) -> bool:
    """A row's number, or a speed-up, which follows from the setting."""
    return detail.isdigit() or bool(label_words.FACTOR.fullmatch(detail.rpartition(" ")[2]))


def _result(reading: Reading) -> FoundTableResult:
    entry, number, system, measurement = reading
    return FoundTableResult(
        row=entry.cell.row,
        column=entry.cell.column,
        value=number.value,
        written=number.written,
        part=number.part,
        error=number.error,
        unit=number.unit,
        system=system.name,
        is_own=system.is_own,
        benchmark=measurement.benchmark,
        metric=measurement.metric,
        condition=condition_of(tuple(measurement.settings)),
        is_ablation=system.is_own and system.is_removal,
        reference=system.reference,
    )

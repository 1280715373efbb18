"""One table on its way to results. The steps are apart because each learns from the paper's other tables."""

from collections import defaultdict

from catalog.extraction.tables import words
from catalog.extraction.tables.findings import FoundTable, FoundTableResult
from catalog.extraction.tables.kinds import kind_of_table
from catalog.extraction.tables.measurements import Measurement, MeasurementReader
from catalog.extraction.tables.numbers import CellNumber
from catalog.extraction.tables.settings import condition_of, kind_of
from catalog.extraction.tables.structure import Entry, Structure
from catalog.extraction.tables.surroundings import Surroundings
from catalog.extraction.tables.system_axis import system_axis
from catalog.extraction.tables.systems import System, SystemReader, different

Reading = tuple[Entry, CellNumber, System, Measurement]


class TableReading:
    def __init__(self, structure: Structure, around: Surroundings, system_reader: SystemReader) -> None:
        self.around, self.system_reader = around, system_reader
        own, labels = system_reader.own, around.paper.labels
        meanings = {axis: labels.among(each, structure.titles.get(axis, "")) for axis, each in structure.axes().items()}
        self.axis = system_axis(meanings, structure.titles, own, system_reader.citations)
        of_entries = system_reader.read(structure, self.axis)
        self.systems = different(of_entries)
        system_reader.decide_by_name(self.systems)
        self.kind = kind_of_table(structure, meanings, self.axis, self.systems, around)
        self.measurements = MeasurementReader(structure, meanings, self.axis, around)
        self.readings: list[Reading] = []
        if self.kind == "other":
            return
        for entry, system in zip(structure.entries, of_entries, strict=True):
            if _is_no_system(system, entry):
                continue
            for number in entry.numbers:
                if not number.has_plus and (measurement := self.measurements.from_labels(entry, number)):
                    self.readings.append((entry, number, system, measurement))
        self._drop_signed_columns(structure)

    def _drop_signed_columns(self, structure: Structure) -> None:
        """A negative number is a difference where its row or column has numbers with a plus."""
        signed = [entry.cell for entry in structure.entries if entry.numbers[0].has_plus]
        rows, columns = {cell.row for cell in signed}, {cell.column for cell in signed}
        self.readings = [
            (entry, number, system, measurement)
            for entry, number, system, measurement in self.readings
            if number.value > 0
            or not (entry.cell.row in rows or entry.cell.column in columns or (system.is_removal and number.value < 0))
        ]

    def share(self) -> None:
        """Tells the paper what this table names."""
        paper, around = self.around.paper, self.around
        for *_, measurement in self.readings:
            benchmark = measurement.benchmark or "".join(
                around.caption_benchmarks[:1] * (len(around.caption_benchmarks) == 1)
            )
            metric = measurement.metric or "".join(around.caption_metrics[:1] * (len(around.caption_metrics) == 1))
            if benchmark:
                paper.in_tables[benchmark] += 1
            if metric and not words.COST.search(metric):
                paper.metrics_in_tables.setdefault(benchmark, set()).add(metric)

    def finish(self) -> FoundTable:
        if not self.readings:
            return FoundTable()
        is_ablation = self.kind == "ablation"
        self.system_reader.decide_by_place(self.systems, is_ablation)
        if not self.axis:
            self.system_reader.name_from_caption(self.systems[0], self.around.opening)
        self.system_reader.complete(self.systems, is_ablation)
        for _, number, system, measurement in self.readings:
            stated = set(map(kind_of, system.settings))
            measurement.settings = [
                *system.settings,
                *(each for each in measurement.settings if kind_of(each) not in stated),
            ]
            is_stated = bool(measurement.metric)
            self.measurements.complete(measurement)
            if not is_stated and not 0 <= number.value <= 100 and words.PERCENTAGE.search(measurement.metric):
                measurement.metric = ""
        _tell_apart(self.readings)
        results = tuple(_result(*reading) for reading in self.readings)
        return FoundTable(self.kind, results, bool(self.axis and self.axis.kind == "header"))


def _is_no_system(system: System, entry: Entry) -> bool:
    """A row of gains, or of deviations under their means."""
    if not system.name and entry.cell.text.startswith("("):
        return True
    return bool(words.ONLY_DIFFERENCE.fullmatch(system.name))


def _tell_apart(readings: list[Reading]) -> None:
    """Adds details to the settings until different numbers have different ones, as far as the table allows."""
    for entry, _, _, measurement in readings:
        measurement.details["marks"] = entry.marks
    for detail in dict.fromkeys(key for *_, measurement in readings for key in measurement.details):
        alike: dict[tuple[str, ...], list[Measurement]] = defaultdict(list)
        for _, _, system, each in readings:
            alike[system.name, each.benchmark, each.metric, *each.settings].append(each)
        if len(alike) == len(readings):
            return
        told = [each for group in alike.values() if len({m.details.get(detail) for m in group}) > 1 for each in group]
        for each in [reading[3] for reading in readings] if 2 * len(told) > len(readings) else told:
            each.settings.append(each.details.get(detail, ""))


def _result(entry: Entry, number: CellNumber, system: System, measurement: Measurement) -> FoundTableResult:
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
        condition=condition_of(measurement.settings),
        is_ablation=system.is_own and system.is_removal,
        reference=system.reference,
    )

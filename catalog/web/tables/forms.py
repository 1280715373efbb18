"""Correcting what the numbers of a row, a column, a cell or a whole table were read as."""

import copy
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from catalog.extraction.tables.numbers import CellNumber, numbers_in
from catalog.forms.lines import check_name
from catalog.forms.merging import MergingForm
from catalog.models import PaperTable, TableResult
from catalog.models.taxonomy import MAX_NAME_LENGTH
from catalog.queries.review.table_regions import READINGS, Region, counting, shared_readings, values_of
from catalog.services.history import Changes
from catalog.services.tables import correcting
from catalog.services.tables.unread_numbers import unread_numbers
from catalog.web.tables.position import TablePosition

_NONE = "-"  # where the numbers differ, an empty field leaves them as they are
_LONGEST_NUMBER = 30
_OF_SYSTEM, _OF_MEASURE = ["system", "role"], ["benchmark", "metric", "condition"]
_STORED_AS = {"role": "is_own"}


def _name_field(label: str, **attributes: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", **attributes})
    return forms.CharField(label=label, required=False, max_length=MAX_NAME_LENGTH, widget=widget)


class RegionForm(MergingForm):
    """It shows what the numbers share. Only the fields that were changed are applied to them."""

    number = forms.CharField(max_length=_LONGEST_NUMBER, widget=forms.TextInput({"autocomplete": "off"}))
    system = _name_field("System")
    role = forms.ChoiceField(
        label="Own or baseline",
        required=False,
        choices=[("own", "The paper’s own"), ("baseline", "A baseline"), ("ablation", "An ablation")],
    )
    benchmark = _name_field("Benchmark", **{"data-names": "benchmark"})
    metric = _name_field("Metric")
    condition = _name_field("Setting")
    systems_are_columns = forms.TypedChoiceField(
        label="Systems are in", choices=[(False, "Rows"), (True, "Columns")], coerce=lambda text: text == "True"
    )

    class Meta:
        model = PaperTable
        fields = ["kind", "systems_are_columns"]

    def __init__(self, place: TablePosition, region: Region, data: QueryDict | None) -> None:
        self.place = place
        stored = region.among(place.results)
        if region.cell and region.part is None:
            region = Region.of_cell(*region.cell, stored[0].part if stored else 0)
            stored = region.among(stored)
        self.region = region
        self.has_results = bool(counting(stored))
        self.numbers = counting(stored) or stored or unread_numbers(place.printed, place.results, region)
        self.shared = shared_readings(self.numbers)
        super().__init__(data, instance=copy.copy(place.table), label_suffix="", use_required_attribute=False)

    def initial_beyond_the_model(self) -> dict[str, Any]:
        self.fields = {name: self.fields[name] for name in (*self._wanted_fields(), "seen")}
        next(iter(self.fields.values())).widget.attrs["autofocus"] = True
        for name in READINGS.keys() & self.fields.keys():
            if len(values := values_of(self.numbers, name)) > 1 and not self.shared.get(name):
                self._say_that_it_varies(name, values)
        return self.shared | {"number": _typed(self.numbers[0]) if self.numbers else ""}

    def _wanted_fields(self) -> list[str]:
        if self.region.cell:
            return ["number", *_OF_SYSTEM, *_OF_MEASURE]
        if self.region == Region():
            return [*_OF_MEASURE, "role", "kind", "systems_are_columns"]
        names_systems = bool(self.region.columns) == self.place.table.systems_are_columns
        return [*_OF_SYSTEM, *_OF_MEASURE] if names_systems else [*_OF_MEASURE, *_OF_SYSTEM]

    def _say_that_it_varies(self, name: str, values: list[str]) -> None:
        field: Any = self.fields[name]
        if name == "role":
            field.choices = [("", "Varies"), *field.choices]
            return
        field.widget.attrs["placeholder"] = Truncator(f"Varies: {', '.join(filter(None, values))}").chars(60)
        field.widget.attrs["title"] = (
            "What you type is added to each number’s own setting."
            if name == "condition"
            else f"Leave it empty to keep each number’s own, or type {_NONE} for none."
        )

    def clean_number(self) -> CellNumber:
        if len(found := numbers_in(self.cleaned_data["number"])) != 1:
            raise forms.ValidationError("Type one number, such as 76.4, 76.4% or 76.4 ± 0.2.")
        return found[0]

    def clean_benchmark(self) -> str:
        if (name := self.cleaned_data["benchmark"]) not in ("", _NONE):
            check_name(name)
        return str(name)

    def clean(self) -> dict[str, Any] | None:
        if not self.numbers and not self.region.cell and self.region != Region():
            self.add_error(None, "There are no numbers here. The table may have been read anew.")
        if self.data.get("version", self.place.stamp) != self.place.stamp:
            self._report_unseen_corrections()
        return super().clean()

    def _report_unseen_corrections(self) -> None:
        """MergingForm compares what a field shows, and that says nothing where the numbers differ."""
        for name in (READINGS.keys() & self.changed_fields) - self.shared.keys() - self.clashes.keys():
            if any(_STORED_AS.get(name, name) in result.edited_fields for result in self.numbers):
                values = Truncator(", ".join(value or "none" for value in values_of(self.numbers, name))).chars(200)
                self.clashes[name] = f"While you were editing, these became “{values}”. Save again to replace them."

    def store(self, changes: Changes) -> None:
        table, changed, values = self.place.table, self.changed_fields, self.cleaned_data
        if "systems_are_columns" in changed:
            correcting.set_direction(changes, table, values["systems_are_columns"])
        if "kind" in changed:
            correcting.set_kind(changes, table, values["kind"])
        if "_as_results" in self.data:
            correcting.count_as_results(changes, table, self.region)
        if "number" in changed:
            correcting.correct_number(changes, table, self.region, values["number"])
        typed = {name: " ".join(values[name].split()) for name in READINGS if name in changed}
        readings = {name: "" if text == _NONE else text for name, text in typed.items() if text or name != "role"}
        correcting.correct(changes, table, self.region, readings)


def _typed(result: TableResult) -> str:
    return f"{result.written}{result.unit}" + (f" ± {result.error}" if result.error else "")

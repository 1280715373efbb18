"""Carrying what people did to a table over to another reading of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from catalog.extraction.tables.numbers import CellNumber
from catalog.models import PaperTable, Status, TableResult
from catalog.services.history import Changes
from catalog.services.tables.matching import Grid, match_cells
from catalog.services.tables.readings import Place, Reading, copy_of, fitted, place_of

_OF_THE_TABLE = ("kind", "systems_are_columns")
_DECISION = ("status", "origin", "decided_by_id", "decided_at")
_PRINTED = ("value", "written", "error", "unit")
_OF_A_SYSTEM = ("system", "is_own", "is_ablation")
_OF_A_MEASURE = ("benchmark", "metric", "condition")
_LABELS = (*_OF_A_SYSTEM, *_OF_A_MEASURE)


class Revision:
    """From an old reading of a table to a new one. `carry_over` changes the new one, which must not be stored."""

    def __init__(self, old: Reading, new: Reading) -> None:
        self.old, self.new = old, new
        self.before, self.after = Grid(old.table), Grid(new.table)
        self.cells = match_cells(self.before, self.after)
        self.is_same_file = old.table.document == new.table.document
        self.pairs = self._pair_numbers()  # by the new place, the old number

    @property
    def successors(self) -> dict[int, Place]:
        return {result.pk: place for place, result in self.pairs.items()}

    @property
    def is_worse(self) -> bool:
        """It reads the same PDF, and has lost numbers that a person has checked. Then the old reading stays."""
        if not self.is_same_file:
            return False
        paired = set(map(id, self.pairs.values()))
        is_lost = (id(each) not in paired for each in self.old.results if each.edited_fields or self._was_confirmed)
        return any(is_lost) or (self.old.has_corrected_numbers and not self.new.results)

    @property
    def _was_confirmed(self) -> bool:
        return self.old.table.status == Status.CONFIRMED

    def carry_over(self) -> None:
        old, table = self.old.table, self.new.table
        if not self.old.is_checked:
            return
        is_turned = "systems_are_columns" in old.edited_fields and old.systems_are_columns != table.systems_are_columns
        has_own_corrections = self.new.is_checked  # as when two papers are merged. They stay
        _take(table, old, _DECISION)
        _take_edits(table, old, old.edited_fields)
        if self._was_confirmed and not has_own_corrections and self._has_same_numbers():
            _take(table, old, _OF_THE_TABLE)
            self.new.results = [self._moved(result, place) for place, result in sorted(self.pairs.items())]
            return
        if self._was_confirmed:  # the edited status keeps the table, whatever comes later
            table.status, table.decided_by_id, table.decided_at = Status.SUGGESTED, None, None
            table.edited_fields = sorted({*table.edited_fields, "status"})
        self._carry_numbers(is_turned)

    def move_annotations(self, changes: Changes, table: PaperTable) -> None:
        """To this stored table. One whose cell is gone stays where it was printed, and on the table."""
        for annotation in self.old.annotations:
            changes.update(annotation, table=table, place=self.new_place(annotation.place))

    def new_place(self, place: dict[str, Any]) -> dict[str, Any]:
        """From and to that of an Annotation."""
        table = self.after.table
        page = {"document": table.document, "page": table.page}
        if place.get("row") is None:
            is_of_whole_table = place.get("document") == self.before.table.document and (
                not place.get("boxes") or _is_near(place["boxes"], self.before.table.box)
            )
            return place | page | ({"boxes": [table.box]} if place.get("boxes") else {}) if is_of_whole_table else place
        if at := self.cells.get((place["row"], place.get("column", 0))):
            return place | page | {"row": at[0], "column": at[1], "boxes": [list(self.after.cells[at].box)]}
        return {name: value for name, value in place.items() if name not in ("row", "column")}

    def _pair_numbers(self) -> dict[Place, TableResult]:
        if not self.before.cells:  # a file gave its numbers alone
            places = {(each.value, each.system): place_of(each) for each in self.new.results}
            return {places[key]: each for each in self.old.results if (key := (each.value, each.system)) in places}
        pairs: dict[Place, TableResult] = {}
        for result in self.old.results:
            if not (at := self.cells.get((result.row, result.column))):
                continue
            part, numbers = result.part, self.after.numbers.get(at, [])
            if self.before.cells[result.row, result.column].text != self.after.cells[at].text:
                printed = self.before.number_at(*place_of(result))
                if len(numbers) != len(self.before.numbers.get((result.row, result.column), ())) and printed:
                    part = next((each.part for each in numbers if each.written == printed.written), part)
                if printed and not self.after.number_at(*at, part):
                    continue
            pairs.setdefault((*at, part), result)
        return pairs

    def _is_printed_alike(self, result: TableResult, place: Place) -> bool:
        if not self.before.cells:
            return True
        before, after = self.before.number_at(*place_of(result)), self.after.number_at(*place)
        if before and after:
            return (before.written, before.error) == (after.written, after.error)
        return self.before.cells[result.row, result.column].text == self.after.cells[place[:2]].text

    def _has_same_numbers(self) -> bool:
        return (
            len(self.pairs) == len(self.old.results)
            and all(self._is_printed_alike(result, place) for place, result in self.pairs.items())
            and (self.old.table.cells == self.new.table.cells or self.before.all_written == self.after.all_written)
        )

    def _moved(self, result: TableResult, place: Place) -> TableResult:
        return copy_of(result, row=place[0], column=place[1], part=place[2])

    def _carry_numbers(self, is_turned: bool) -> None:
        found = {place_of(result): result for result in self.new.results}
        as_read = {place: copy_of(result) for place, result in found.items()}
        # What a person confirmed stands against the reader, unless the caption now says something else.
        is_vouched_for = self._was_confirmed and self.old.table.caption == self.new.table.caption
        unread = []
        for place, old in self.pairs.items():
            is_alike = self._is_printed_alike(old, place)
            # A corrected value was a misreading of what the PDF printed then.
            edited = [name for name in old.edited_fields if is_alike or self.is_same_file or name not in _PRINTED]
            if result := found.get(place):
                vouched = (name for name in _LABELS if is_vouched_for and _get(old, name) != _get(result, name))
                _take_edits(result, old, [*edited, *vouched])
            elif old.edited_fields or is_vouched_for or (self.old.has_corrected_numbers and not found):
                result = self._moved(old, place)
                result.edited_fields = edited or ["system"]
                if not is_alike and (number := self.after.number_at(*place)):
                    _set_printed(result, number)
                unread.append(result)
        if unread and not found and "kind" not in self.new.table.edited_fields:
            _take_edits(self.new.table, self.old.table, ["kind"])
        self._spread_corrections(found, as_read, is_turned)
        self.new.results = sorted([*found.values(), *unread, *self._beside(unread, found)], key=place_of)

    def _lines_of(self, place: Place) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
        """That of its system, and that of its measure. Each is a row or a column."""
        row, column = ("row", place[0]), ("column", place[1])
        system, measure = (column, row) if self.new.table.systems_are_columns else (row, column)
        return system, (*measure, place[2])

    def _spread_corrections(
        self, found: dict[Place, TableResult], as_read: dict[Place, TableResult], is_turned: bool
    ) -> None:
        """A new number takes the correction that most of its column or row has, of those that were read as it was."""
        if not (newcomers := [place for place in found if place not in self.pairs]):
            return
        votes: dict[tuple[Any, ...], Counter[Any]] = defaultdict(Counter)

        def ballots(place: Place) -> Iterable[tuple[str, int, tuple[Any, ...]]]:
            """A field, how many corrections make a rule of it, and where they are counted."""
            system, measure = self._lines_of(place)
            ways = [(name, 1, system) for name in _OF_A_SYSTEM] + [(name, 1, measure) for name in _OF_A_MEASURE]
            ways += [(name, 2, system) for name in (*_OF_A_MEASURE, "is_rejected")] + [("is_rejected", 2, measure)]
            return ((name, least, (name, line, is_turned or _get(as_read[place], name))) for name, least, line in ways)

        for place in found.keys() & self.pairs.keys():
            for name, _, key in ballots(place):
                votes[key][(_get(found[place], name),) if name in found[place].edited_fields else None] += 1
        for place in newcomers:
            result = found[place]
            for name, least, key in ballots(place):
                correction, count = next(iter(votes[key].most_common(1)), (None, 0))
                if (
                    correction
                    and count >= least
                    and 2 * count > votes[key].total()
                    and name not in result.edited_fields
                ):
                    _correct(result, name, correction[0])
            if is_turned and "system" not in result.edited_fields:
                _correct(result, "system", self._system_at(place))

    def _beside(self, unread: list[TableResult], found: dict[Place, TableResult]) -> list[TableResult]:
        """The new rows' numbers in the columns that only a person took for results."""
        models = {self._lines_of(place_of(result))[1]: result for result in unread}
        known, added = set(self.cells.values()), []
        for at, numbers in self.after.numbers.items() if models and self.before.cells else ():
            for number in numbers if at not in known else ():
                place = (*at, number.part)
                if place not in found and (model := models.get(self._lines_of(place)[1])):
                    result = self._moved(model, place)
                    result.is_own = result.is_ablation = False
                    result.cited_key, result.method_id = "", None
                    _set_printed(result, number)
                    _correct(result, "system", self._system_at(place))
                    added.append(result)
        return added

    def _system_at(self, place: Place) -> str:
        return fitted(self.after.heading_of(place[0], place[1], self.new.table.systems_are_columns))


def _attribute(name: str) -> str:
    return f"{name}_id" if name in ("benchmark", "method") else name


def _get(row: TableResult, name: str) -> Any:
    return getattr(row, _attribute(name))


def _correct(result: TableResult, name: str, value: Any) -> None:
    setattr(result, _attribute(name), value)
    result.edited_fields = sorted({*result.edited_fields, name})


def _take(row: Any, source: Any, names: Iterable[str]) -> None:
    for name in names:
        setattr(row, _attribute(name), getattr(source, _attribute(name)))


def _take_edits(row: Any, source: Any, names: list[str]) -> None:
    """A file may mark anything as edited, but only what a person can correct is taken."""
    correctable = _OF_THE_TABLE if isinstance(row, PaperTable) else (*_PRINTED, *_LABELS, "method", "is_rejected")
    _take(row, source, (name for name in correctable if name in names and name not in row.edited_fields))
    row.edited_fields = sorted({*row.edited_fields, *names})


def _set_printed(result: TableResult, number: CellNumber) -> None:
    result.value, result.written = number.value, fitted(number.written, 40)
    result.error, result.unit = fitted(number.error, 40), number.unit


def _is_near(boxes: list[list[float]], box: list[float]) -> bool:
    return len(boxes) == 1 and all(abs(one - other) < 1 for one, other in zip(boxes[0], box, strict=False))

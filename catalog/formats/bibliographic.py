"""The fields of Record and AppearanceEntry that are marked as Stored, for all that carries them unnamed."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from catalog.formats.record import AppearanceEntry, Author, Merge, Record, Stored, union


@dataclass(frozen=True, slots=True)
class BibliographicField:
    """It has one name in a record, on its model, in JSON Lines and in the API."""

    name: str
    annotation: Any
    item_type: type  # of its value, or of each one in a list: str, int, float or Author
    list_type: type | None  # list or tuple, if it holds several
    max_length: int | None  # of a text
    merge: Merge
    in_admin: bool

    @property
    def is_text(self) -> bool:
        return self.item_type is str and not self.list_type

    @property
    def is_set(self) -> bool:
        """Merging it loses nothing of either side."""
        return self.merge is union

    @property
    def empty(self) -> Any:
        return self.list_type() if self.list_type else "" if self.is_text else None

    def for_model(self, value: Any) -> Any:
        if not self.list_type:
            return value
        return list(msgspec.to_builtins(value) if self.item_type is Author else value)

    def for_record(self, stored: Any) -> Any:
        if self.item_type is Author:
            stored = [Author(**each) for each in stored]
        return tuple(stored) if self.list_type is tuple else stored

    def for_json(self, value: Any) -> Any:
        return value or None if self.is_text else self.for_model(value)


_ITEM_TYPES: dict[type, type] = {inspect.StrType: str, inspect.IntType: int, inspect.FloatType: float}
_LIST_TYPES: dict[type, type] = {inspect.ListType: list, inspect.VarTupleType: tuple}


def _declared_on(owner: type) -> tuple[BibliographicField, ...]:
    return tuple(
        _field(name, annotation, mark)
        for name, annotation in get_type_hints(owner, include_extras=True).items()
        if get_origin(annotation) is Annotated
        for mark in get_args(annotation)
        if isinstance(mark, Stored)
    )


def _field(name: str, annotation: Any, mark: Stored) -> BibliographicField:
    whole: Any = inspect.type_info(annotation)
    list_type = _LIST_TYPES.get(type(whole))
    item = whole.item_type if list_type else whole.types[0] if isinstance(whole, inspect.UnionType) else whole
    item_type = Author if getattr(item, "cls", None) is Author else _ITEM_TYPES.get(type(item))
    if item_type is None or (item_type is Author and not list_type):
        raise TypeError(f"The stored field {name} must be a text, a number, or a list of texts, numbers or authors.")
    max_length = getattr(item, "max_length", None)
    return BibliographicField(name, annotation, item_type, list_type, max_length, mark.merge, mark.in_admin)


PAPER_FIELDS = _declared_on(Record)
APPEARANCE_FIELDS = _declared_on(AppearanceEntry)
# What a citation says beyond venue and year. A further detail is declared between these two.
_NAMES = [field.name for field in APPEARANCE_FIELDS]
DETAIL_FIELDS = APPEARANCE_FIELDS[_NAMES.index("work_type") : _NAMES.index("bibtex_type") + 1]
details_of = attrgetter(*(field.name for field in DETAIL_FIELDS))  # an AppearanceEntry or an Appearance
_LISTS_OF_APPEARANCE = [field for field in APPEARANCE_FIELDS if field.list_type]


def model_values(source: Record | AppearanceEntry) -> dict[str, Any]:
    if isinstance(source, Record):
        return {field.name: field.for_model(getattr(source, field.name)) for field in PAPER_FIELDS}
    values = msgspec.structs.asdict(source)  # far quicker than asking each of its many fields
    del values["venue"], values["year"], values["decision"]
    for field in _LISTS_OF_APPEARANCE:
        values[field.name] = field.for_model(values[field.name]) if values[field.name] else []
    return values


def has_details(appearance: object) -> bool:
    return any(details_of(appearance))


def record_values(fields: tuple[BibliographicField, ...], row: object) -> dict[str, Any]:
    """`row` has the fields as attributes, with the values that the model stores."""
    return {field.name: field.for_record(getattr(row, field.name)) for field in fields}

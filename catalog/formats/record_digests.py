"""The digest by which an import knows a record that it has read before. Catalogs store it, so it must never change.

A field that is added to a record, or to any part of one, counts only where it differs from its default.
"""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from catalog.formats import curation
from catalog.formats.bibliographic import DETAIL_FIELDS, PAPER_FIELDS, has_details
from catalog.formats.record import AppearanceEntry, Author, FirstListing, Record
from catalog.text import names

_JUDGED = "status origin confidence decided_by decided_at edited_fields"
# The fields of the first release, which count in this order even when they are empty. Never add to these.
FIRST_FIELDS: dict[type, list[str]] = {
    part: fields.split()
    for part, fields in {
        Record: "place title abstract authors listings identifiers links code_links keywords summary fingerprint "
        "curation",
        Author: "name family",
        AppearanceEntry: "venue year decision review_scores mean_score",
        curation.Curation: "id citation_key citation_aliases provisional_title copied_fields edited_fields "
        "earlier_texts methods topics benchmarks claims tags annotations columns",
        curation.EarlierText: "kind text",
        curation.NameEntry: f"{_JUDGED} name aliases",
        curation.MethodEntry: f"{_JUDGED} name aliases",
        curation.TopicEntry: f"{_JUDGED} name aliases path",
        curation.BenchmarkEntry: f"{_JUDGED} name aliases mention role",
        curation.ClaimEntry: f"{_JUDGED} id kind quote quoted_from source benchmarks compared_with results",
        curation.ComparisonEntry: "method outcome",
        curation.ResultEntry: "value high unit type bound metric benchmarks baselines system condition written offset",
        curation.AnnotationEntry: "author body quote kind claim created_at surroundings rating confidence resolved_by "
        "reply_to",
        curation.Surroundings: "before after occurrences",
        curation.CellEntry: "name kind value",
    }.items()
}
_CORE_FIELDS = {*FIRST_FIELDS[Record], *(field.name for field in PAPER_FIELDS)} - {"has_more_authors"}
_NO_DETAILS = {field.name: field.empty for field in DETAIL_FIELDS}


class _Layout(NamedTuple):
    first: list[str]
    added: dict[str, Any]  # the default of each, in order of name
    nested: list[str]  # those that hold parts with a layout of their own
    get_added: Callable[[Any], Any]  # all at once, since most records have none of them
    defaults: Any


def record_digest(record: Record) -> str:
    uncounted = record.place, record.former_title
    record.place = record.former_title = ""
    content = msgspec.json.encode(_counted(record))
    record.place, record.former_title = uncounted
    return names.digest(content)


def core_of(record: Record) -> Record:
    """What the first release read of it: without the details of its citation, and without what a library adds."""
    listings = [msgspec.structs.replace(at, **_NO_DETAILS) if has_details(at) else at for at in record.listings]
    if listings and (misread := record.misread_listing) is not None:
        listings[0] = msgspec.structs.replace(listings[0], venue=misread.venue, year=misread.year)
    core = Record(**{name: getattr(record, name) for name in _CORE_FIELDS})
    core.title, core.listings = record.former_title or record.title, list(filter(None, listings))
    return core


def is_own_core(record: Record) -> bool:
    """A quick test that holds for most records. If it fails, `core_of` may still give the same."""
    layout = _layout(Record)
    if not layout or layout.get_added(record) != layout.defaults:
        return False
    return all(record.listings) and not any(map(has_details, record.listings))


def _counted(value: Any) -> Any:
    kind: type = AppearanceEntry if type(value) is FirstListing else type(value)
    if kind in (list, tuple):
        return list(map(_counted, value))
    if not (layout := _layout(kind)):
        return value
    fields = {name: getattr(value, name) for name in layout.first}
    if layout.added and layout.get_added(value) != layout.defaults:
        fields |= {name: given for name, default in layout.added.items() if (given := getattr(value, name)) != default}
    for name in layout.nested:
        if fields.get(name) is not None:
            fields[name] = _counted(fields[name])
    return fields


@cache
def _layout(part: type) -> _Layout | None:
    """None if nothing in it has changed since the first release, and it can be encoded as it is."""
    fields = {field.name: field for field in getattr(inspect.type_info(part), "fields", ())}
    first = FIRST_FIELDS.get(part, [])
    nested = [name for name, field in fields.items() if any(map(_layout, _parts_in(field.type)))]
    if list(fields) == first and not nested:
        return None
    added = {name: _default(fields[name]) for name in sorted(fields.keys() - first)}
    get_added = attrgetter(*added) if added else bool
    return _Layout(first, added, nested, get_added, get_added(SimpleNamespace(**added)))


def _parts_in(annotation: Any) -> Iterator[type]:
    if isinstance(annotation, inspect.DataclassType | inspect.StructType):
        yield annotation.cls
    elif isinstance(annotation, inspect.CollectionType):
        yield from _parts_in(annotation.item_type)
    elif isinstance(annotation, inspect.UnionType):
        for each in annotation.types:
            yield from _parts_in(each)


def _default(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return field.default_factory()
    return msgspec.UNSET if field.default is msgspec.NODEFAULT else field.default

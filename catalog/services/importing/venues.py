"""The row that each spelling of a venue means."""

from collections.abc import Collection, Iterable

from catalog.formats.appearances import VENUE_SPELLINGS
from catalog.formats.cleaning import MAX_VENUE_LENGTH
from catalog.models import Venue
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text.names import slug_key
from catalog.text.venues import KnownVenue, known_venue

_ALIASES = {name: others for name, *others in VENUE_SPELLINGS}


def venues_named(changes: Changes, spellings: Iterable[str], exact: Collection[str] = ()) -> NameIndex[Venue]:
    """A name or alias that the catalog has comes first, and then the main venue that the spelling is a long form of.

    The `exact` ones are a catalog's own names, from its export, and are never taken for long forms.
    """
    given = [spelling if spelling in exact else _closed(spelling) for spelling in dict.fromkeys(spellings)]
    known = {spelling: None if spelling in exact else known_venue(spelling) for spelling in given}
    names = {*known, *(name for each in known.values() if each for name in (each.name, each.acronym))}
    index = NameIndex(Venue, (spelling for name in names for spelling in (name, *_ALIASES.get(name, ()))))
    long_forms = {name: each for name, each in known.items() if each and slug_key(name) != slug_key(each.acronym)}
    for name in known:
        if name not in long_forms:
            index.add(name, _ALIASES.get(name, ()))
    rows = {
        name: _usual_row(index, each) or index.add(name) for name, each in long_forms.items() if not index.get(name)
    }
    index.save(changes)
    for name, row in rows.items():
        if row:
            index.add_alias(changes, row, name)
    return index


def _closed(spelling: str) -> str:
    """A record has "Linked Data (LDAC" for "Linked Data (LDAC 2018)", and its digest keeps it so. Both find one row."""
    is_open = spelling.rfind("(") > spelling.rfind(")")
    return f"{spelling})" if is_open and len(spelling) < MAX_VENUE_LENGTH - 1 else spelling  # else it was cut short


def _usual_row(index: NameIndex[Venue], known: KnownVenue) -> Venue | None:
    """None if a person deleted it."""
    return index.get(known.acronym) or index.add(known.name, [known.acronym, *_ALIASES.get(known.name, ())])

"""Venues that stand in the catalog under several names, or only under a long one."""

from catalog.index.facet_index import current_facet_index
from catalog.text.venues import KnownVenue, known_venue


def long_forms() -> dict[int, KnownVenue]:
    """By the id of each row that is probably a main venue, but not the one that its acronym or title finds."""
    names = current_facet_index().names["venue"]
    found = ((row, known_venue(row.name)) for row in names.rows.values())
    return {
        row.pk: known
        for row, known in found
        if known and row != (names.named(known.acronym) or names.named(known.name))
    }

"""An appearance that an earlier release stored wrongly is corrected when its file comes again, not doubled."""

from catalog.formats.record import AppearanceEntry
from catalog.models import Appearance, Removal, Venue
from catalog.services.history import Changes
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text.names import slug_key


def correct_misread(changes: Changes, known: KnownPaper, misread: AppearanceEntry, new: Appearance) -> bool:
    """Whether `new` should still be merged into the paper. What a person did to the misread one stands."""
    if any((at.venue_id, at.year) == (new.venue_id, new.year) for at in known.appearances):
        return True
    if not (venue := NameIndex(Venue, [misread.venue]).get(misread.venue)):
        return True
    stored = next((at for at in known.appearances if (at.venue_id, at.year) == (venue.pk, misread.year)), None)
    if stored is None:
        gone = Appearance(paper=known.paper, venue=venue, year=misread.year)
        return not Removal.objects.filter(model="appearance", key__in=gone.removal_keys).exists()
    is_renamed = venue != new.venue and venue.key != slug_key(misread.venue)
    if is_renamed or not new.venue_id or {"venue", "year"}.intersection(stored.edited_fields):
        new.venue, new.year = venue, stored.year
    else:
        changes.update(stored, venue=new.venue, year=new.year)
    return True

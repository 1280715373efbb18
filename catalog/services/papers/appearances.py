"""Which of a paper's appearances stands for it in lists, and when two are one."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch, Q

from catalog.batching import batches
from catalog.formats.appearances import leading
from catalog.formats.bibliographic import APPEARANCE_FIELDS
from catalog.formats.record import DECISIONS, AppearanceEntry
from catalog.models import Appearance, Paper, Venue
from catalog.services.history import Changes
from catalog.text.names import slug_key
from catalog.text.venues import known_venue, year_in_name


def leading_appearance(appearances: Sequence[Appearance]) -> Appearance | None:
    if len(appearances) == 1:
        return appearances[0]
    listings = [AppearanceEntry(str(at.venue or ""), at.year, at.decision) for at in appearances]
    listing = leading(listings)
    return appearances[listings.index(listing)] if listing is not None else None


def leading_values(appearances: Sequence[Appearance]) -> dict[str, Any]:
    at = leading_appearance(appearances) or Appearance()
    return {"venue_id": at.venue_id, "year": at.year, "decision": at.decision}


def refresh_leading(changes: Changes, paper: Paper) -> None:
    changes.update(paper, **leading_values(list(Appearance.objects.filter(paper=paper))))


def counterpart(new: Appearance, appearances: Sequence[Appearance]) -> Appearance | None:
    """The one that tells of the same event. A year without a venue is no event of its own."""
    tests = (
        lambda at: (at.venue_id, at.year) == (new.venue_id, new.year),
        lambda at: _agree(at.venue_id, new.venue_id) and _agree(at.year, new.year),
        lambda at: _agree(at.year, new.year) and _are_one_venue(at.venue, new.venue),
        lambda at: not (at.venue_id or at.decision),
        lambda at: not (new.venue_id or new.decision) and at is leading_appearance(appearances),
    )
    return next((at for test in tests for at in appearances if test(at)), None)


def absorb(changes: Changes, stored: Appearance, new: Appearance) -> None:
    """What a person set in either is kept."""
    values = {
        "venue": stored.venue or new.venue,
        "year": (stored.year or new.year) if stored.venue_id else (new.year or stored.year),
        # Conference sites list an oral a second time, as a poster.
        "decision": min(stored.decision, new.decision, key=(*DECISIONS, "").index),
        **{each.name: each.merge(getattr(stored, each.name), getattr(new, each.name)) for each in APPEARANCE_FIELDS},
    }
    values |= {name: getattr(new, name) for name in new.edited_fields}
    values = {name: value for name, value in values.items() if name not in stored.edited_fields}
    changes.update(stored, **values, edited_fields=sorted({*stored.edited_fields, *new.edited_fields}))


def move_appearances(changes: Changes, kept: Venue, absorbed: Venue) -> None:
    """Twins become one, unless people set different things in them."""
    papers = Paper.objects.filter(Q(pk__in=absorbed.appearances.values("paper")) | Q(venue=absorbed))
    for ids in batches(list(papers.values_list("pk", flat=True)), 500):
        doomed = []
        listed = Prefetch("appearances", Appearance.objects.select_related("venue"), "listed")
        for paper in Paper.objects.filter(pk__in=ids).prefetch_related(listed):
            staying: list[Appearance] = vars(paper)["listed"]
            for at in [at for at in staying if at.venue_id == absorbed.pk]:
                year = at.year if "year" in at.edited_fields else at.year or year_lost(absorbed.name, kept)
                changes.update(at, venue=kept, year=year)
                if twin := counterpart(at, [other for other in staying if _may_be_twins(at, other)]):
                    absorb(changes, twin, at)
                    staying.remove(at)
                    doomed.append(at)
            changes.update(paper, **leading_values(staying))
        changes.delete(doomed)


def year_lost(spelling: str, venue: Venue) -> int | None:
    """The one in "2019 IEEE Conference on…", if that goes under another name."""
    return None if slug_key(spelling) == venue.key else year_in_name(spelling)


def _may_be_twins(one: Appearance, other: Appearance) -> bool:
    set_in_both = set(one.edited_fields) & set(other.edited_fields)
    is_same_event = one is not other and one.venue_id == other.venue_id and _agree(one.year, other.year)
    return is_same_event and all(getattr(one, name) == getattr(other, name) for name in set_in_both)


def _are_one_venue(ours: Venue | None, theirs: Venue | None) -> bool:
    """Under two names that no curator has merged yet."""
    return bool(ours and theirs and (known := known_venue(ours.name)) and known == known_venue(theirs.name))


def _agree(ours: int | None, theirs: int | None) -> bool:
    return ours == theirs or ours is None or theirs is None

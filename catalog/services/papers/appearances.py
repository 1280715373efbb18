"""Which of a paper's appearances stands for it in lists, and when two are one."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch, Q

from catalog.batching import batches
from catalog.formats import work_types
from catalog.formats.appearances import is_name_of, is_preprint, leading
from catalog.formats.bibliographic import APPEARANCE_FIELDS, DETAIL_FIELDS, has_details
from catalog.formats.record import DECISIONS, AppearanceEntry
from catalog.models import Appearance, Paper, Venue
from catalog.services.history import Changes
from catalog.text.names import slug_key
from catalog.text.venues import known_venue, year_in_name

_SCORES = [field for field in APPEARANCE_FIELDS if field not in DETAIL_FIELDS]
_UNPUBLISHED = (work_types.OTHER, work_types.WEB_PAGE, work_types.MANUSCRIPT)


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
    candidates = [at for at in appearances if not (_stands_apart(at, new) or _stands_apart(new, at))]
    return next((at for test in tests for at in candidates if test(at)), None)


def _stands_apart(one: Appearance, other: Appearance) -> bool:
    """A book, thesis or report has no venue, and yet is not the article or preprint of the same title."""
    is_other_type = other.work_type not in ("", work_types.OTHER, one.work_type) or _is_preprint(other)
    return not one.venue_id and one.work_type in work_types.WHOLE_WORKS and is_other_type


def merged_details(stored: Appearance, new: Appearance) -> dict[str, Any]:
    """Those of two versions of a paper, such as its preprint and its article, are never mixed."""
    if not (has_details(stored) or has_details(new)):
        return {}
    if _are_one_version(stored, new):
        values = {each.name: each.merge(getattr(stored, each.name), getattr(new, each.name)) for each in DETAIL_FIELDS}
        if stored.work_type == work_types.OTHER and new.work_type:
            values["work_type"] = new.work_type
        if stored.work_type == values["work_type"]:  # an empty one means the usual one
            values["bibtex_type"] = stored.bibtex_type
        if stored.month and stored.month != new.month:
            values["day"] = stored.day
        return values
    kept = max(stored, new, key=lambda at: (bool(at.venue_id), not _is_preprint(at)))
    return {each.name: getattr(kept, each.name) for each in DETAIL_FIELDS}


def _are_one_version(one: Appearance, other: Appearance) -> bool:
    if not all(at.venue_id or has_details(at) for at in (one, other)):
        return True
    if _is_preprint(one) != _is_preprint(other):
        return False
    if one.venue_id and other.venue_id:
        return True
    types = {one.work_type, other.work_type} - {""}
    if one.venue_id or other.venue_id:  # a web page or a manuscript came before the paper at that venue
        return _agree(one.year, other.year) and len(types) < 2 and types.isdisjoint(_UNPUBLISHED)
    return _agree(one.year, other.year) and len(types - {work_types.OTHER}) < 2


def _is_preprint(at: Appearance) -> bool:
    return is_preprint(str(at.venue or ""), at.work_type, at.publisher)


def absorb(changes: Changes, stored: Appearance, new: Appearance) -> None:
    """What a person set in either is kept."""
    values = {
        "venue": stored.venue or new.venue,
        "year": (stored.year or new.year) if stored.venue_id else (new.year or stored.year),
        # Conference sites list an oral a second time, as a poster.
        "decision": min(stored.decision, new.decision, key=(*DECISIONS, "").index),
        **{each.name: each.merge(getattr(stored, each.name), getattr(new, each.name)) for each in _SCORES},
        **merged_details(stored, new),
    }
    values |= {name: getattr(new, name) for name in new.edited_fields}
    values = {name: value for name, value in values.items() if name not in stored.edited_fields}
    changes.update(stored, **values, edited_fields=sorted({*stored.edited_fields, *new.edited_fields}))


def outdated_details(moved: Appearance, former: Appearance) -> dict[str, Any]:
    """The empty values of those that would still cite the former venue."""
    if moved.venue_id == former.venue_id:
        return {}
    if _is_preprint(former) and not is_preprint(str(moved.venue or "")):
        return {each.name: each.for_model(each.empty) for each in DETAIL_FIELDS}
    if not former.venue_id or (moved.venue and is_name_of(former.container, moved.venue.name)):
        return {}
    return {"container": ""}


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

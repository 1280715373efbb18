"""Which of a paper's appearances stands for it in lists."""

from collections.abc import Sequence
from typing import Any

from catalog.formats.listings import leading
from catalog.formats.record import Listing
from catalog.models import Appearance, Paper
from catalog.services.history import Changes


def leading_appearance(appearances: Sequence[Appearance]) -> Appearance | None:
    by_listing = {Listing(str(at.venue_id or ""), at.year, at.decision): at for at in reversed(appearances)}
    listing = leading(list(reversed(by_listing)))
    return by_listing[listing] if listing is not None else None


def leading_values(appearances: Sequence[Appearance]) -> dict[str, Any]:
    at = leading_appearance(appearances) or Appearance()
    return {"venue_id": at.venue_id, "year": at.year, "decision": at.decision}


def refresh_leading(changes: Changes, paper: Paper) -> None:
    changes.update(paper, **leading_values(list(Appearance.objects.filter(paper=paper))))

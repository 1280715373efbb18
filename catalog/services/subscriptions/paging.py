"""Finding the papers of a query that are not known yet, though arXiv's pages may be short, empty or shifted."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from catalog.services.lookup.arxiv_search import Entry, Page, page_of
from catalog.services.lookup.requests import LookupFailed

PAGE_SIZE = 200
MAX_RESULTS_A_PERIOD = 2000  # deep pages are slow and fail often, so a fuller period is halved

_TRIES = 3  # of a page, and of a period whose pages do not add up
_MINUTE = timedelta(minutes=1)


class TooMany(Exception):
    def __init__(self, at_least: int) -> None:
        self.at_least = at_least


class Period(NamedTuple):
    """Whole minutes. Neighbours share one, since the manual does not say whether the last one counts."""

    first: datetime
    last: datetime

    def halves(self) -> "list[Period]":
        """None of a period that is too short."""
        middle = self.first + (self.last - self.first) // (2 * _MINUTE) * _MINUTE
        return [Period(self.first, middle), Period(middle, self.last)] if middle > self.first else []


class Search:
    """What it has found stays valid when a method raises LookupFailed."""

    def __init__(
        self,
        query: str,
        since: datetime,
        known: Mapping[str, datetime | None],
        limit: int,
        before_request: Callable[[int], object],
    ) -> None:
        """`known` has each paper's submission, or None if arXiv last did not list it."""
        self.query, self.since, self.known, self.limit = query, since, known, limit
        self.before_request = before_request
        self.new: dict[str, Entry] = {}
        self.corrected: dict[str, datetime | None] = {}  # for `known`
        self.shortfall = 0  # papers that arXiv counts, and did not give
        self._by_date = sorted((moment, arxiv_id) for arxiv_id, moment in known.items() if moment)

    def read(self, period: Period) -> None:
        """Every page of it."""
        page = self._page(period, 0, PAGE_SIZE, doubts_none=True)
        if not _reaches_past(page, period):
            if (unknown := page.total - len(self._known_in(period))) > self.limit:
                raise TooMany(unknown)
            if page.total > MAX_RESULTS_A_PERIOD and period.halves():
                for half in period.halves():
                    self.read(half)
                return
        listed: set[str] = set()
        for tries_left in reversed(range(_TRIES)):
            totals = self._read_pages(period, page, listed)
            # If the total has changed, papers have moved from one page to another.
            if len(totals) == 1 and len(listed) >= max(totals):
                inside = self._known_in(Period(period.first + _MINUTE, period.last - _MINUTE))
                self.corrected |= dict.fromkeys(each for each in inside if each not in listed)
                return
            if tries_left:
                page = self._page(period, 0, PAGE_SIZE, doubts_none=True)
        self.shortfall += max(max(totals) - len(listed), 1)

    def compare(self, period: Period) -> None:
        """Reads only the parts where arXiv counts other papers than are known. Mostly that takes one request."""
        known = len(self._known_in(period))
        total = self._page(period, 0, 1, doubts_none=bool(known)).total
        if total == known:
            return
        if total > PAGE_SIZE and known and period.halves():
            for half in period.halves():
                self.compare(half)
        else:
            self.read(period)

    def _read_pages(self, period: Period, page: Page, listed: set[str]) -> set[int]:
        """From the first one on. Gives the totals that they state."""
        start, totals = 0, set()
        while True:
            totals.add(page.total)
            listed.update(entry.arxiv_id for entry in page.entries)
            self._take(page)
            if _reaches_past(page, period):
                return {len(listed)}
            start += page.size  # which may be less than was asked for
            if start >= min(page.total, 2 * min(totals) + PAGE_SIZE):  # also if the total never stops growing
                return totals
            page = self._page(period, start, PAGE_SIZE, doubts_none=True)

    def _take(self, page: Page) -> None:
        for entry in page.entries:
            if entry.arxiv_id not in self.known:
                if entry.submitted_at >= self.since:
                    self.new[entry.arxiv_id] = entry
            elif self.corrected.get(entry.arxiv_id, self.known[entry.arxiv_id]) != entry.submitted_at:
                self.corrected[entry.arxiv_id] = entry.submitted_at
        if len(self.new) > self.limit:
            raise TooMany(len(self.new))

    def _page(self, period: Period, start: int, size: int, doubts_none: bool) -> Page:
        """A failing arXiv also says that nothing matches, so with `doubts_none` it must say so twice."""
        for _ in range(_TRIES):
            self.before_request(len(self.new))
            page = page_of(self.query, *period, start, size)
            if page and (page.size or 0 < page.total <= start):
                return page
            if page and not page.total and not start:
                if not doubts_none:
                    return page
                doubts_none = False
        raise LookupFailed(f"arXiv sent an empty or incomplete page {_TRIES} times.")

    def _known_in(self, period: Period) -> list[str]:
        first, end = (bisect_left(self._by_date, (moment,)) for moment in (period.first, period.last + _MINUTE))
        return [arxiv_id for _, arxiv_id in self._by_date[first:end]]


def _reaches_past(page: Page, period: Period) -> bool:
    """Then the dates of the query were ignored, and the total says nothing."""
    return bool(page.entries) and page.entries[-1].updated_at < period.first - timedelta(days=1)

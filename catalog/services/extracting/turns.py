"""How many papers' findings are stored in one transaction. Telling namesakes apart can take seconds for a batch."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from catalog.extraction.parallel import ExtractionOutput
from catalog.index.upkeep import after_a_batch
from catalog.services.history import Changes
from catalog.visitors import has_visitors, pause_if_pages_queue

_SECONDS_OF_A_TURN = 0.25
_FEWEST_PAPERS = 6  # with fewer, most of a turn would go into what every turn costs


class Turns:
    """While people use the catalog, a turn takes as many papers as the last one suggests will be stored quickly."""

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.papers = _FEWEST_PAPERS

    def parts(self, outcomes: Sequence[ExtractionOutput]) -> Iterator[tuple[Sequence[ExtractionOutput], bool]]:
        """Each with whether it is the last."""
        while has_visitors() and len(outcomes) > self.papers:
            part, outcomes = outcomes[: self.papers], outcomes[self.papers :]
            yield part, False
        yield outcomes, True

    @contextmanager
    def turn(self, papers: int) -> Iterator[None]:
        with self.changes.transaction():
            started = time.perf_counter()
            yield
        seconds = time.perf_counter() - started
        if papers >= self.papers or seconds > _SECONDS_OF_A_TURN:  # a batch's quick remainder says little
            self.papers = max(min(int(papers * _SECONDS_OF_A_TURN / seconds), 2 * self.papers), _FEWEST_PAPERS)
        after_a_batch()
        pause_if_pages_queue(papers)

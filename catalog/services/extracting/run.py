"""Extracting from stored papers. The database is locked only while a batch's findings are stored."""

from collections.abc import Callable, Sequence

from catalog.batching import batches
from catalog.extraction.parallel import Job, extract_batches
from catalog.models import Paper
from catalog.processes import usable_cores
from catalog.services.extracting.storing import store
from catalog.services.history import Changes
from catalog.services.naming import Aliases
from catalog.services.vocabulary import current_vocabulary

_BATCH_SIZE = 100
_PAPERS_WORTH_A_WORKER = 300
# Each worker holds its own models, and beyond this many the one process that stores their findings is the limit.
_MAX_WORKERS = 8


def extract_papers(changes: Changes, paper_ids: Sequence[int], on_progress: Callable[[int], object] = int) -> int:
    """Returns how many papers changed. `on_progress` is told how many more are done."""
    if not paper_ids:
        return 0
    workers = max(1, min(usable_cores(), _MAX_WORKERS, len(paper_ids) // _PAPERS_WORTH_A_WORKER))
    changed, aliases = 0, Aliases()
    for outcomes in extract_batches(current_vocabulary(), map(_jobs, batches(paper_ids, _BATCH_SIZE)), workers):
        with changes.transaction():
            changed += store(changes, outcomes, aliases)
        on_progress(len(outcomes))
    return changed


def extract_paper(changes: Changes, paper: Paper) -> None:
    extract_papers(changes, [paper.pk])
    paper.refresh_from_db()


def _jobs(paper_ids: list[int]) -> list[Job]:
    rows = (
        Paper.objects.filter(pk__in=paper_ids)
        .order_by("pk")
        .values_list("pk", "text_id", "plain_title", "title_is_provisional", "text__source", "text__plain")
    )
    return [
        Job(pk, text_id, "" if is_provisional else title, source or "", plain or "")
        for pk, text_id, title, is_provisional, source, plain in rows
    ]

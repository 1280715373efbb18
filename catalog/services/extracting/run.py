"""Extracting from stored papers. The database is locked only while a batch's findings are stored."""

from collections.abc import Callable, Generator, Iterable, Sequence

from catalog.batching import batches
from catalog.extraction.parallel import ExtractionInput, ExtractionOutput, extract_batches
from catalog.models import Paper
from catalog.processes import usable_cores
from catalog.services.extracting.storing import store
from catalog.services.extracting.turns import Turns
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.services.taxonomy.vocabulary import current_vocabulary

BATCH_SIZE = 100
_PAPERS_WORTH_A_CORE = 300
# Each has its own copy of the models, and beyond this many the one process that stores their findings is the limit.
_MAX_CORES = 8


def extract_papers(changes: Changes, paper_ids: Sequence[int], on_progress: Callable[[int], object] = int) -> int:
    """Returns how many papers changed. `on_progress` is told how many more are done."""
    if not paper_ids:
        return 0
    changed, aliases, turns = 0, Aliases(), Turns(changes)
    for outcomes in outcomes_of(batches(paper_ids, BATCH_SIZE), len(paper_ids)):
        for part, _ in turns.parts(outcomes):
            with turns.turn(len(part)):
                changed += store(changes, part, aliases)
        on_progress(len(outcomes))
    return changed


def extract_paper(changes: Changes, paper: Paper) -> None:
    extract_papers(changes, [paper.pk])
    paper.refresh_from_db()


def outcomes_of(id_batches: Iterable[list[int]], paper_count: int) -> Generator[list[ExtractionOutput], None, None]:
    """Batch by batch, on as many cores as so many papers are worth."""
    cores = max(1, min(usable_cores(), _MAX_CORES, paper_count // _PAPERS_WORTH_A_CORE))
    return extract_batches(current_vocabulary(), map(_jobs, id_batches), cores)


def _jobs(paper_ids: list[int]) -> list[ExtractionInput]:
    rows = (
        Paper.objects.filter(pk__in=paper_ids)
        .order_by("pk")
        .values_list("pk", "text_id", "plain_title", "title_is_provisional", "text__source", "text__plain")
    )
    return [
        ExtractionInput(pk, text_id, "" if is_provisional else title, source or "", plain or "")
        for pk, text_id, title, is_provisional, source, plain in rows
    ]

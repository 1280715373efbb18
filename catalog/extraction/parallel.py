"""Extraction on all cores."""

import multiprocessing
import pickle
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

from catalog.extraction.extractor import Extractor
from catalog.extraction.findings import Findings
from catalog.extraction.titles import provisional_title
from catalog.extraction.vocabulary import Vocabulary
from catalog.garbage_collection import freeze_loaded_objects, tune_for_bulk_work
from catalog.processes import end_with_parent, lower_priority
from catalog.text import markup


@dataclass(frozen=True, slots=True)
class ExtractionInput:
    paper_id: int
    text_id: int | None
    title: str  # plain, and empty if provisional
    source: str
    plain: str


@dataclass(frozen=True, slots=True)
class ExtractionOutput:
    paper_id: int
    text_id: int | None
    title: str
    findings: Findings
    provisional_title: str


def extract_batches(
    vocabulary: Vocabulary, batches: Iterable[list[ExtractionInput]], workers: int = 1
) -> Generator[list[ExtractionOutput], None, None]:
    """In the order given, reading only a few batches ahead."""
    if workers == 1:
        yield from (_extract(_extractor(vocabulary), batch) for batch in batches)
        return
    # Spawned, because a forked worker would share the parent's database connection.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    # With each batch, as starting a process with large arguments never returns if that process dies first.
    pickled = pickle.dumps(vocabulary)
    try:
        running: deque[Future[list[ExtractionOutput]]] = deque()
        for batch in batches:
            running.append(pool.submit(_extract_in_worker, pickled, batch))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenExecutor as error:
        if unread := vars(pool).get("_call_queue"):  # before 3.11.5, Python goes on writing to it for ever
            unread._reader.close()
        raise ChildProcessError("A process that extracts has died, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)


@lru_cache(maxsize=1)
def _extractor(vocabulary: Vocabulary) -> Extractor:
    return Extractor(vocabulary)


def _extract(extractor: Extractor, jobs: list[ExtractionInput]) -> list[ExtractionOutput]:
    # Of the markup only links are read.
    abstracts = [markup.parse_as(j.source, j.plain) if "/" in j.source else markup.StyledText(j.plain) for j in jobs]
    outcomes = []
    for job, findings in zip(jobs, extractor.extract_all(abstracts, [job.title for job in jobs]), strict=True):
        title = provisional_title(job.plain, findings) if job.plain and not job.title else ""
        outcomes.append(ExtractionOutput(job.paper_id, job.text_id, job.title, findings, title))
    return outcomes


def _start_worker() -> None:
    end_with_parent()
    lower_priority(holds_locks=False)
    tune_for_bulk_work()


@lru_cache(maxsize=1)
def _worker_extractor(pickled_vocabulary: bytes) -> Extractor:
    extractor = Extractor(pickle.loads(pickled_vocabulary))
    freeze_loaded_objects()  # the models live as long as the worker
    return extractor


def _extract_in_worker(pickled_vocabulary: bytes, jobs: list[ExtractionInput]) -> list[ExtractionOutput]:
    return _extract(_worker_extractor(pickled_vocabulary), jobs)

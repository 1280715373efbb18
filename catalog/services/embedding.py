"""Embedding the papers that wait, and forgetting the vectors that no paper has any more."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import timedelta

import numpy as np
from django.db.models import F, Q
from django.db.models.functions import Now

from catalog.batching import batches
from catalog.embedding.encoder import EncodedText, Encoder
from catalog.index.ids import among
from catalog.index.triggers import write_lock
from catalog.index.vector_index import VectorIndex, current_vector_index
from catalog.models import Embedding, Paper
from catalog.text.names import text_digest

_BATCH_SIZE = 16  # for each thread
_SECONDS_BETWEEN_LOOKS = 0.25
_KEPT_UNUSED = timedelta(days=7)

_Batch = tuple[int, dict[int, Future[EncodedText]]]  # its number of papers, and its texts by their digests


def waiting_papers(vectors: VectorIndex) -> list[int]:
    """The newest first."""
    papers = Paper.objects.filter(pk__in=among(np.flatnonzero(vectors.is_waiting)))
    return list(papers.order_by(F("year").desc(nulls_last=True), "-pk").values_list("pk", flat=True))


def embed_papers(
    encoder: Encoder,
    paper_ids: Sequence[int],
    threads: int,
    must_stop: Callable[[], bool] = lambda: False,
    at_thread_start: Callable[[], None] | None = None,
) -> Iterator[int]:
    """After each batch, its number of papers. `must_stop` is asked several times a second, however slow the threads."""
    pool = ThreadPoolExecutor(threads, "embedding", at_thread_start)
    upcoming = batches(paper_ids, _BATCH_SIZE * threads)
    begun: deque[_Batch] = deque()
    try:
        while True:
            while len(begun) < 2 and (ids := next(upcoming, None)):  # the threads go on while a batch is stored
                texts = _texts_to_embed(encoder, ids).items()
                under_way = {digest for _, others in begun for digest in others}
                begun.append((len(ids), {d: pool.submit(encoder.text, *t) for d, t in texts if d not in under_way}))
            if not begun:
                return
            count, encoded = begun.popleft()
            while wait(encoded.values(), _SECONDS_BETWEEN_LOOKS).not_done and not must_stop():
                pass
            _store(encoder, {digest: each.result() for digest, each in encoded.items() if each.done()})
            yield count
            if must_stop():
                return
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def forget_unused_vectors() -> None:
    """Not those of the last week, which may be for a server that has another model, or for a change being tried."""
    if not Embedding.objects.exists() or not (vectors := current_vector_index()):
        return
    unused = vectors.stored.digests[~np.isin(vectors.stored.digests, vectors.digests)]
    own = Q(model=vectors.encoder.key)
    is_any_gone = False
    for rows in (Embedding.objects.filter(own, text_digest__in=among(unused)), Embedding.objects.exclude(own)):
        ids = rows.filter(created_at__lt=Now() - _KEPT_UNUSED).values_list("pk", flat=True)
        for batch in batches(list(ids), 2000):
            Embedding.objects.filter(pk__in=among(batch)).delete()
            is_any_gone = True
    if is_any_gone:  # every process reads the table anew once its last row is not the one that it knew
        Embedding.objects.filter(pk__in=Embedding.objects.order_by("-pk").values("pk")[:1]).update(created_at=Now())


def _texts_to_embed(encoder: Encoder, paper_ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    rows = Paper.objects.filter(pk__in=among(paper_ids)).values_list("plain_title", "text__plain")
    texts = {text_digest(title, abstract or ""): (title, abstract or "") for title, abstract in rows}
    stored = Embedding.objects.filter(model=encoder.key, text_digest__in=among(texts))
    for digest in stored.values_list("text_digest", flat=True):
        del texts[digest]
    return texts


def _store(encoder: Encoder, encoded: dict[int, EncodedText]) -> None:
    if not encoded:
        return
    rows = [Embedding(model=encoder.key, text_digest=d, vector=e.vector, phrases=e.phrases) for d, e in encoded.items()]
    with write_lock():  # so that ids are in the order of their commits, which is how the indexes read them
        Embedding.objects.bulk_create(rows, ignore_conflicts=True)

"""Every paper's vector in memory. It holds what has been embedded so far, and no request waits for the rest."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.embedding.encoder import Encoder
from catalog.index import array_file, journal, text_search, text_store
from catalog.index.array_file import ArrayFile
from catalog.index.embedding_model import current_encoder, model_files
from catalog.index.ids import Array, Mask, among
from catalog.models import Embedding

UNRELATED = 0.3  # below this cosine two texts have little in common, with the default model

FILE = ArrayFile("vectors.zip")

_ROWS_READ_AT_ONCE = 2000
_ROWS_MULTIPLIED_AT_ONCE = 256  # as floats they stay in the processor's cache, so bytes cost no time and save memory
_MAX_WAITING = 0.1
_SECONDS_OF_PATIENCE = 5  # with another thread that is loading them


@dataclass(frozen=True)
class StoredVectors:
    """One model's rows of the table, in the order of their ids."""

    newest: tuple[Any, ...] | None = None  # of the whole table, when it was read
    digests: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    lengths: Array = field(default_factory=lambda: np.zeros(0, np.float32))
    # With room for more rows, which later states fill without disturbing those who read this one.
    matrix: Array = field(default_factory=lambda: np.zeros((0, 0), np.int8))

    def caught_up(self, encoder: Encoder) -> "StoredVectors":
        if (newest := _newest()) == self.newest:
            return self
        if self.newest and not (newest and _newest(pk=self.newest[0]) == self.newest):  # as after a restore or a purge
            return StoredVectors().caught_up(encoder)
        rows = Embedding.objects.filter(pk__lte=newest[0] if newest else 0).order_by("pk")
        last, count, matrix = self.newest[0] if self.newest else 0, len(self.digests), self.matrix
        digests, lengths = [self.digests], [self.lengths]
        if (most := count + rows.filter(pk__gt=last).count()) > len(matrix):
            matrix = np.empty((2 * most, encoder.dimensions), np.int8)  # what is not written takes no memory
            matrix[:count] = self.matrix[:count].reshape(count, encoder.dimensions)
        # Of every model, since a condition on that would have the database sort all its rows for each batch.
        listed = rows.values_list("pk", "model", "text_digest", "vector")
        while batch := list(listed.filter(pk__gt=last)[:_ROWS_READ_AT_ONCE]):
            own = [row for row in batch if row[1] == encoder.key]
            vectors = np.frombuffer(b"".join(row[3] for row in own), np.int8).reshape(len(own), encoder.dimensions)
            matrix[count : count + len(own)] = vectors
            digests.append(np.array([row[2] for row in own], np.int64))
            lengths.append(np.linalg.norm(vectors.astype(np.float32), axis=1))
            last, count = batch[-1][0], count + len(own)
        return StoredVectors(newest, np.concatenate(digests), np.concatenate(lengths), matrix)

    def rows_of(self, digests: Array) -> Array:
        """-1 for one that is not stored."""
        if not len(self.digests):
            return np.full(len(digests), -1, np.int32)
        rows = self._order.take(self.digests.searchsorted(digests, sorter=self._order), mode="clip")
        return np.where(self.digests[rows] == digests, rows, -1).astype(np.int32)

    @cached_property
    def _order(self) -> Array:
        return np.argsort(self.digests)


@dataclass(frozen=True)
class VectorIndex:
    encoder: Encoder
    position: journal.Position | None = None
    stored: StoredVectors = field(default_factory=StoredVectors)
    # By the id of a paper: the digest of its text or 0, and its row of the matrix or -1.
    digests: Array = field(default_factory=lambda: np.zeros(1, np.int64))
    rows: Array = field(default_factory=lambda: np.full(1, -1, np.int32))

    @cached_property
    def is_waiting(self) -> Mask:
        return (self.digests != 0) & (self.rows < 0)

    @cached_property
    def waiting(self) -> int:
        return int(np.count_nonzero(self.is_waiting))

    @cached_property
    def embedded(self) -> int:
        return int(np.count_nonzero(self.rows >= 0))

    @property
    def is_nearly_whole(self) -> bool:
        return self.waiting <= _MAX_WAITING * self.embedded

    def cosines(self, vector: Array, size: int) -> Array:
        """By the id of a paper, up to `size`. NaN where there is no vector."""
        count, step = len(self.stored.digests), _ROWS_MULTIPLIED_AT_ONCE
        vector = vector.astype(np.float32)
        by_row, matrix = np.full(count + 1, np.nan, np.float32), self.stored.matrix[:count]
        for start in range(0, count, step):
            block = matrix[start : start + step].astype(np.float32)
            by_row[start : start + len(block)] = block @ vector
        by_row[:count] /= self.stored.lengths
        by_id = np.full(size, np.nan, np.float32)
        by_id[: len(self.rows)] = by_row[self.rows[:size]]
        return by_id

    def vectors_of(self, ids: Array) -> Array:
        """Of those that have one, each of length 1."""
        rows = self.rows[ids[ids < len(self.rows)]]
        rows = rows[rows >= 0]
        return (self.stored.matrix[rows] / self.stored.lengths[rows, None]).reshape(len(rows), self.encoder.dimensions)

    def phrases_of(self, ids: Iterable[int]) -> dict[int, bytes]:
        """By id. They are too large to keep in memory."""
        digests = {pk: int(self.digests[pk]) for pk in ids if pk < len(self.digests)}
        rows = Embedding.objects.filter(model=self.encoder.key, text_digest__in=among(digests.values()))
        stored = dict(rows.values_list("text_digest", "phrases"))
        return {pk: bytes(stored[digest]) for pk, digest in digests.items() if digest in stored}


_latest: VectorIndex | None = None
_updating = threading.Lock()


def current_vector_index(patience: float = _SECONDS_OF_PATIENCE) -> VectorIndex | None:
    """None without a model. While another thread takes longer to load them, it is the one before, if any."""
    global _latest
    if not ((files := model_files()) and files.stamp()):
        return None
    if not _updating.acquire(timeout=patience):
        return _latest
    try:
        encoder = current_encoder()
        if encoder and not (_latest and _latest.encoder is encoder):
            _latest = None  # to free its memory first
            _latest = _updated(stored_vector_index(encoder) or VectorIndex(encoder))
            _store(_latest)
        else:
            _latest = _updated(_latest) if encoder and _latest else None
        return _latest
    finally:
        _updating.release()


def store_vector_index() -> None:
    """Brings the file up to date if it is far behind."""
    if vectors := current_vector_index():
        _store(vectors)


def _store(vectors: VectorIndex) -> None:
    stored, count = vectors.stored, len(vectors.stored.digests)
    if count < array_file.MIN_PAPERS or journal.is_in_a_transaction():
        return
    header = FILE.header()
    has_most = header and count - header["count"] < _ROWS_READ_AT_ONCE and _fits(header, vectors.encoder)
    if header and has_most and not journal.is_far_behind(tuple(header["position"])):
        return
    FILE.write(
        {"model": vectors.encoder.key, "newest": stored.newest, "count": count, "position": vectors.position},
        {"digests": stored.digests, "lengths": stored.lengths, "matrix": stored.matrix[:count]}
        | {"papers/digests": vectors.digests, "papers/rows": vectors.rows},
    )


def stored_vector_index(encoder: Encoder) -> VectorIndex | None:
    """That of the file, as it was written."""
    if not (found := FILE.read()):
        FILE.delete()  # if only its arrays are damaged, it would pass for recent
        return None
    header, arrays = found
    if not _fits(header, encoder):
        return None
    stored = StoredVectors(tuple(header["newest"]), arrays["digests"], arrays["lengths"], arrays["matrix"])
    return VectorIndex(encoder, tuple(header["position"]), stored, arrays["papers/digests"], arrays["papers/rows"])


def _fits(header: dict[str, Any], encoder: Encoder) -> bool:
    """Whether the table still has the file's rows."""
    last = header["newest"][0]
    if header["model"] != encoder.key or _newest(pk=last) != tuple(header["newest"]):
        return False
    return Embedding.objects.filter(model=encoder.key, pk__lte=last).count() == header["count"]


def _digests_since(position: journal.Position | None, digests: Array) -> Array:
    """Those of the papers' texts, by id, brought up to date. The same array if none has changed."""
    touched = journal.touched_since(position)
    paper_ids = None if touched is None else touched.get(journal.PAPER, [])
    if paper_ids == []:
        return digests
    ids, theirs = text_store.ask(lambda store: text_search.text_digests(store, paper_ids))
    new = np.zeros(max(len(digests), ids.max(initial=0) + 1), np.int64)
    if paper_ids:
        new[: len(digests)] = digests
        new[[pk for pk in paper_ids if pk < len(new)]] = 0
    new[ids] = theirs
    return digests if np.array_equal(new, digests) else new


def _updated(old: VectorIndex) -> VectorIndex:
    position, stored = journal.head(), old.stored.caught_up(old.encoder)
    digests = old.digests if position == old.position else _digests_since(old.position, old.digests)
    if stored is old.stored and digests is old.digests:
        return old if position == old.position else replace(old, position=position)
    return VectorIndex(old.encoder, position, stored, digests, stored.rows_of(digests))


def _newest(**conditions: Any) -> tuple[Any, ...] | None:
    """Its time tells it from a row that had its id before a restore."""
    row = Embedding.objects.filter(**conditions).order_by("-pk").values_list("pk", "created_at").first()
    return (row[0], row[1].isoformat()) if row else None

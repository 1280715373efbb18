"""Whether the files of arrays say what the database says, for `doctor`."""

from collections.abc import Iterator

import numpy as np

from catalog.index import facet_file, journal, vector_index
from catalog.index.array_file import ArrayFile
from catalog.index.embedding_model import current_encoder
from catalog.index.facet_index import FacetIndex, caught_up, read_whole, stored_facet_index
from catalog.index.facet_specs import FACETS, INDEXED_NAMES
from catalog.index.ids import Array
from catalog.index.relation import Relation


def files_amiss() -> list[ArrayFile]:
    """Those that a process would start from, and should not. A write that no trigger saw leaves such a file."""
    checks = ((facet_file.FILE, _facets_agree), (vector_index.FILE, _vectors_agree))
    return [file for file, agrees in checks if file.path.exists() and not agrees()]


def same_facets(one: FacetIndex, other: FacetIndex) -> bool:
    if any(one.names[kind].rows != other.names[kind].rows for kind in INDEXED_NAMES):
        return False
    pairs = zip(_contents(one, other), _contents(other, other), strict=True)
    return all(np.array_equal(*pair, equal_nan=True) for pair in pairs)


def _contents(facet_index: FacetIndex, numbering: FacetIndex) -> Iterator[Array]:
    """Without what depends on the order of writes: the ids of deleted rows, and which number a metric has."""
    metrics = np.zeros(facet_index.names["metric"].size, np.int64)
    theirs = numbering.metrics.state()["numbers"]
    for spelling, number in facet_index.metrics.state()["numbers"].items():
        metrics[number] = theirs.get(spelling, metrics[number])
    for table in (getattr(facet_index, name) for name in facet_file.TABLES):
        yield (ids := np.flatnonzero(table.everything))
        for name, column in sorted(table.columns.items()):
            yield metrics[column[ids]] if name == "metric" else column[ids]
        for name, relation in sorted(table.relations.items()):
            is_of_metrics = name in FACETS and FACETS[name].names == "metric"
            ordered = Relation.of(relation.owners, metrics[relation.values] if is_of_metrics else relation.values)
            yield from (ordered.values, ordered.owners)


def _facets_agree() -> bool:
    with journal.read_snapshot():
        stored = caught_up(stored_facet_index())
        return stored is None or same_facets(stored, read_whole())


def _vectors_agree() -> bool:
    if not (encoder := current_encoder()) or not (stored := vector_index.stored_vector_index(encoder)):
        return True
    with journal.read_snapshot():
        one, other = stored.stored.caught_up(encoder), vector_index.StoredVectors().caught_up(encoder)
    count = len(one.digests)
    return np.array_equal(one.digests, other.digests) and np.array_equal(one.matrix[:count], other.matrix[:count])

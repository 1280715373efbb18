"""The facet index as a file, from which a process starts instead of reading every paper."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from catalog.index import array_file, journal
from catalog.index.array_file import ArrayFile
from catalog.index.facet_specs import INDEXED_NAMES
from catalog.index.ids import Array
from catalog.index.metrics import Metrics
from catalog.index.name_table import Name, Names
from catalog.index.relation import Relation
from catalog.index.table import Table

if TYPE_CHECKING:
    from catalog.index.facet_index import FacetIndex

FILE = ArrayFile("facets.zip")
TABLES = ("papers", "claims", "results")


def position() -> journal.Position | None:
    """That of the file, if this code wrote it."""
    header = FILE.header()
    return tuple(header["position"]) if header else None


def read() -> dict[str, Any] | None:
    """The fields of a FacetIndex, if the journal leads from them to the present."""
    if not journal.reaches(position()) or not (found := FILE.read()):
        return None
    header, arrays = found
    texts = json.loads(arrays["names"].tobytes())
    metrics = Metrics()
    metrics.restore(texts["metrics"])
    names = {kind: _names(columns) for kind, columns in texts["names"].items()} | {"metric": metrics.names()}
    tables = {name: _table(name, header[name], arrays) for name in TABLES}
    return {"position": tuple(header["position"]), "names": names, "metrics": metrics, **tables}


def write(facet_index: "FacetIndex") -> None:
    if facet_index.papers.size <= array_file.MIN_PAPERS:
        return
    names = {kind: list(zip(*facet_index.names[kind].rows.values(), strict=True)) for kind in INDEXED_NAMES}
    texts = json.dumps({"names": names, "metrics": facet_index.metrics.state()})
    header: dict[str, Any] = {"position": facet_index.position}
    arrays = {"names": np.frombuffer(texts.encode(), np.uint8)}
    for name in TABLES:
        table = getattr(facet_index, name)
        header[name] = {"columns": list(table.columns), "relations": list(table.relations)}
        arrays |= {f"{name}/{key}": column for key, column in table.columns.items()}
        for key, relation in table.relations.items():
            arrays |= {f"{name}/{key}/values": relation.values, f"{name}/{key}/owners": relation.owners}
    FILE.write(header, arrays)


def _names(columns: list[list[Any]]) -> Names:
    return Names({row[0]: Name._make(row) for row in zip(*columns, strict=True)})


def _table(name: str, keys: dict[str, list[str]], arrays: dict[str, Array]) -> Table:
    return Table(
        {key: arrays[f"{name}/{key}"] for key in keys["columns"]},
        {key: Relation(arrays[f"{name}/{key}/values"], arrays[f"{name}/{key}/owners"]) for key in keys["relations"]},
    )

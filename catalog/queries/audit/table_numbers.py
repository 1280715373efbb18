"""The numbers in a manuscript's tables, each with the catalog's row for its benchmark."""

from dataclasses import dataclass
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from catalog.extraction.tables.findings import FoundTableResult, TableFindings
from catalog.extraction.tables.reader import TableReader
from catalog.extraction.vocabulary import Vocabulary
from catalog.formats.manuscript.content import Manuscript
from catalog.index.facet_index import current_facet_index
from catalog.models import Benchmark


class ManuscriptNumber(NamedTuple):
    table: int  # which of the layout's
    result: FoundTableResult
    benchmark: Benchmark | None  # if the catalog has one of that name


@dataclass(frozen=True)
class TableNumbers:
    findings: TableFindings
    numbers: tuple[ManuscriptNumber, ...]  # in the order of the tables


@lru_cache(maxsize=1)
def _reader(vocabulary: Vocabulary) -> TableReader:
    return TableReader(vocabulary)


def read_numbers(manuscript: Manuscript, vocabulary: Vocabulary) -> TableNumbers:
    findings = _reader(vocabulary).read(manuscript.layout)
    found = [(at, each) for at, table in enumerate(findings.tables) for each in table.results if isfinite(each.value)]
    names = current_facet_index().names["benchmark"]
    ids = {name: row.pk for name in {each.benchmark for _, each in found} if name and (row := names.named(name))}
    rows = Benchmark.objects.in_bulk(ids.values())
    numbers = (ManuscriptNumber(at, each, rows.get(ids.get(each.benchmark))) for at, each in found)
    return TableNumbers(findings, tuple(numbers))

"""Every filtered list as a file, for its page and for the command."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from catalog.exports import (
    annotations,
    claim_links,
    claims,
    comparison,
    evidence,
    grid,
    method_table,
    papers,
    taxonomy,
    votes,
)
from catalog.formats.writing import delimited, latex_tables, markdown, workbook
from catalog.formats.writing.tables import PrintedTable, Sheet
from catalog.queries.filtering import filtersets
from catalog.queries.filtering.export_filters import LinkFilter, SavedPaperFilter
from catalog.queries.reports.method_table.filterset import TableFilter
from catalog.text.storable import storable

T = TypeVar("T")
Pieces = Iterator[str] | Iterator[bytes]
Writer = Callable[[Any], Pieces]  # of what its list's `rows` gives

_CHUNK_SIZE = 65_536


class ExportFormat(NamedTuple):
    label: str
    extension: str
    content_type: str


FORMATS = {
    "bibtex": ExportFormat("BibTeX", "bib", "application/x-bibtex; charset=utf-8"),
    "ris": ExportFormat("RIS", "ris", "application/x-research-info-systems; charset=utf-8"),
    "csl": ExportFormat("CSL-JSON", "json", "application/vnd.citationstyles.csl+json"),
    "csv": ExportFormat("CSV", "csv", "text/csv; charset=utf-8"),
    "xlsx": ExportFormat("Excel", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "jsonl": ExportFormat("JSON Lines", "jsonl", "application/jsonl; charset=utf-8"),
    "markdown": ExportFormat("Markdown", "md", "text/markdown; charset=utf-8"),
    "latex": ExportFormat("LaTeX", "tex", "application/x-tex; charset=utf-8"),
}


def _sheets(sheet: Callable[[Any], Sheet]) -> dict[str, Writer]:
    return {"csv": lambda rows: delimited.write(sheet(rows)), "xlsx": lambda rows: workbook.write(sheet(rows))}


def _printed(tables: Callable[[Any], Iterable[PrintedTable]]) -> dict[str, Writer]:
    return {
        "markdown": lambda rows: markdown.write(tables(rows)),
        "latex": lambda rows: latex_tables.write(tables(rows)),
    }


CITATIONS: dict[str, Writer] = {"bibtex": papers.bibtex, "ris": papers.ris, "csl": papers.csl}
PAPER_WRITERS = CITATIONS | _sheets(papers.sheet) | {"jsonl": papers.json_lines}


@dataclass(frozen=True, slots=True)
class ExportableList:
    """A list. `rows` raises InvalidFilter before anything is written."""

    filterset_class: type[filtersets.CatalogFilter]
    rows: Callable[[Any], Any]  # of its FilterSet
    writers: dict[str, Writer]
    cited: Callable[[Any], Sequence[int]] | None = None  # the papers of its rows, for a bibliography to go with them
    needs_account: bool = False  # also where anyone may read

    @property
    def formats(self) -> list[str]:
        return [*self.writers, *(CITATIONS if self.cited else ())]

    def write(self, format_name: str, filterset: filtersets.CatalogFilter) -> Pieces:
        rows = self.rows(filterset)
        if self.cited and format_name in CITATIONS:
            return CITATIONS[format_name](self.cited(rows))
        return self.writers[format_name](rows)


def encoded(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    """In chunks that are worth sending. The first piece goes at once, and the response's headers with it."""
    chunk = bytearray()
    for number, piece in enumerate(pieces):
        chunk += storable(piece).encode() if isinstance(piece, str) else piece
        if number == 0 or len(chunk) >= _CHUNK_SIZE:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _itself(rows: T) -> T:
    return rows


def _ids(filterset: filtersets.CatalogFilter) -> Sequence[int]:
    return filterset.ordered[:]


LISTS = {
    "papers": ExportableList(SavedPaperFilter, _ids, PAPER_WRITERS),
    "grid": ExportableList(filtersets.PaperFilter, _ids, _printed(grid.tables), _itself),
    "claims": ExportableList(
        filtersets.ClaimFilter, _itself, _sheets(claims.sheet) | _printed(claims.tables), lambda f: f.paper_ids
    ),
    "evidence": ExportableList(
        filtersets.PaperFilter, evidence.chosen, _sheets(evidence.sheet) | _printed(evidence.tables), evidence.cited
    ),
    "comparison": ExportableList(
        filtersets.PaperFilter, comparison.chosen, _sheets(comparison.sheet) | _printed(comparison.tables), _itself
    ),
    "table": ExportableList(
        TableFilter,
        method_table.chosen,
        {"latex": method_table.latex, "markdown": method_table.markdown} | _sheets(method_table.sheet),
        method_table.cited,
    ),
    "annotations": ExportableList(
        filtersets.AnnotationFilter, annotations.chosen, _sheets(annotations.sheet) | {"markdown": annotations.document}
    ),
    "benchmarks": ExportableList(filtersets.BenchmarkFilter, _itself, _sheets(taxonomy.sheet)),
    "topics": ExportableList(filtersets.TopicFilter, _itself, _sheets(taxonomy.sheet)),
    "methods": ExportableList(filtersets.MethodFilter, _itself, _sheets(taxonomy.sheet)),
}
# The team's judgements on pairs of claims and in surveys, which a catalog may have none of.
REVIEW_LISTS = {
    "links": ExportableList(
        LinkFilter, claim_links.chosen, _sheets(claim_links.sheet) | _printed(claim_links.tables), claim_links.papers_of
    ),
    "votes": ExportableList(
        filtersets.PaperFilter,
        votes.chosen,
        _sheets(votes.sheet) | _printed(votes.tables),
        votes.papers_of,
        needs_account=True,
    ),
}


def every_list() -> dict[str, ExportableList]:
    return LISTS | REVIEW_LISTS

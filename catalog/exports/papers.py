"""Papers, given by their ids."""

from collections import Counter
from collections.abc import Iterator, Sequence

from catalog.batching import batches
from catalog.exports.wording import listed
from catalog.formats import appearances, authors
from catalog.formats import json_lines as json_lines_format
from catalog.formats.bibliographic import DETAIL_FIELDS, details_of
from catalog.formats.curation import Curation, NameEntry, live
from catalog.formats.et_al import ET_AL
from catalog.formats.record import Author, Record
from catalog.formats.tables import columns, exported
from catalog.formats.writing import bibtex as bibtex_format
from catalog.formats.writing import csl as csl_format
from catalog.formats.writing import ris as ris_format
from catalog.formats.writing.citation import name_parts
from catalog.formats.writing.tables import Sheet, Value
from catalog.index.ids import among
from catalog.models import LIVE, Appearance, Claim, Column
from catalog.queries.papers import records
from catalog.queries.papers.table_entries import batches_with_tables
from catalog.services.papers.citing import give_keys
from catalog.text import identifiers
from catalog.text.names import name_key

_BATCH_SIZE = 1000
_HEADERS = (
    *(exported.OWN_ID, "citation_key", "title", "authors", "year", "venue", "decision", "tags", "topics", "benchmarks"),
    *("introduces", "claims", "keywords", "doi", "arxiv", "url", "code", "provisional_title", "abstract"),
)


def bibtex(ids: Sequence[int]) -> Iterator[str]:
    return bibtex_format.write(_citable(ids))


def ris(ids: Sequence[int]) -> Iterator[str]:
    return ris_format.write(_citable(ids))


def csl(ids: Sequence[int]) -> Iterator[str]:
    return csl_format.write(_citable(ids))


def json_lines(ids: Sequence[int]) -> Iterator[str]:
    """It copies the catalog as it is, and so gives out no keys."""
    for batch in batches_with_tables(ids, _BATCH_SIZE):
        yield from json_lines_format.write(records.records(batch, records.EVERYTHING).values())


def sheet(ids: Sequence[int]) -> Sheet:
    own = list(Column.objects.values_list("name", flat=True))
    details = exported.DETAIL_HEADERS if _has_details() else []
    headers = [*_HEADERS, *(_header_of_own(name, details) for name in own), exported.CHECK, *details]
    return Sheet("Papers", headers, _rows(ids, own, bool(details)))


def _has_details() -> bool:
    """Of the whole catalog, so that its tables have the same columns whatever their filter."""
    empty = {field.name: field.for_model(field.empty) for field in DETAIL_FIELDS}
    return Appearance.objects.exclude(**empty).exists()


def _citable(ids: Sequence[int]) -> Iterator[Record]:
    for batch in batches(ids, _BATCH_SIZE):
        give_keys(batch)
        yield from records.records(batch).values()


def _header_of_own(name: str, details: list[str]) -> str:
    """So that an import does not take the team's "Year" or "Code" for the paper's."""
    is_taken = columns.field_of(name, {}) or name_key(name) in map(name_key, (*_HEADERS, exported.CHECK, *details))
    return f"{name} (ours)" if is_taken else name


def _rows(ids: Sequence[int], own_columns: list[str], with_details: bool) -> Iterator[list[Value]]:
    for batch in batches(ids, _BATCH_SIZE):
        give_keys(batch)
        claims = Claim.objects.filter(paper__in=among(batch), status__in=LIVE).order_by()
        claim_counts = Counter(claims.values_list("paper", flat=True))
        for pk, record in records.records(batch, [records.tagging]).items():
            curation = record.curation or Curation()
            cells = {cell.name: cell.value for cell in curation.columns}
            values = _values(record, curation, claim_counts[pk])
            check = exported.check_of(dict(zip(_HEADERS, values, strict=True)))
            yield [*values, *map(cells.get, own_columns), check, *(_details(record) if with_details else ())]


def _details(record: Record) -> list[Value]:
    listing = appearances.leading_of(record)
    return [listed(map(_name, value)) if isinstance(value, tuple) else value for value in details_of(listing)]


def _values(record: Record, curation: Curation, claim_count: int) -> list[Value]:
    listing, first = appearances.leading_of(record), record.first_identifiers
    unlisted = [pair for pair in record.identifiers if pair != ("doi", first.get("doi"))]
    return [
        *(curation.id, "; ".join(curation.citation_keys), record.title, _authors(record)),
        *(listing.year, listing.venue, listing.decision, listed(curation.tags)),
        *(_names(curation.topics), _names(curation.benchmarks), _names(curation.methods)),
        *(claim_count, listed(record.keywords), first.get("doi")),
        f"arXiv:{first['arxiv']}" if "arxiv" in first else None,  # a spreadsheet would take the bare id for a number
        " ".join([*(identifiers.url(*pair) for pair in unlisted), *record.links]),
        *(" ".join(record.code_links), curation.provisional_title, record.abstract),
    ]


def _names(entries: Sequence[NameEntry]) -> str:
    return listed(entry.name for entry in live(list(entries)))


def _authors(record: Record) -> str:
    return listed([*map(_name, record.authors), *[ET_AL] * record.has_more_authors])


def _name(author: Author) -> str:
    """As printed, unless that would hide which part is the family name."""
    is_plain = authors.author(author.name) == author and not (author.name == author.family and " " in author.name)
    return author.name if is_plain else name_parts(author).inverted

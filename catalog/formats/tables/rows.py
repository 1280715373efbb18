"""From the rows of a table, whichever file they came from, to records."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from msgspec.structs import replace

from catalog.formats import appearances, authors
from catalog.formats.library.fields import add_from_zotero_csv
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import Author, BadFile, BadRecord, Item, Notice, Record, Refusal, attempt
from catalog.formats.ris import RUN_ON_TAG
from catalog.formats.tables import citations
from catalog.formats.tables.cells import Cells
from catalog.formats.tables.columns import IGNORED, ColumnMap
from catalog.formats.tables.exported import READ_APART, as_exported
from catalog.formats.tables.formulas import as_typed
from catalog.formats.tables.header import Header, best_header
from catalog.formats.tables.known_exports import RAYYAN
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers
from catalog.text.names import fold, name_key

MAX_ROWS_ABOVE_HEADER = 30
_OF_ONE_VALUE = ("doi", "pubmed", "issn", "volume", "issue", "pages")
_TOTAL = re.compile(r"(?:grand |sub)?(?:total|sum|count|average)s?(?: papers)?[: ]*\d*", re.IGNORECASE)


@dataclass(slots=True)
class InputRow:
    place: str
    cells: list[str]


class NoHeader(BadFile):
    def __init__(self, cells: Sequence[str]) -> None:
        shown = ", ".join(cell[:30] for cell in cells[:20] if cell.strip())
        cause = f"no column is known to hold the title or abstract; its first row has: {shown}. Say which is which"
        pair = _pair_for_title(cells)
        super().__init__(f'{cause} with --map, as in --map "{pair}", or --map 1=title if it has no header')
        self.in_admin = f"{cause} under “Column map”, as in “{pair}”, or “1=title” if it has no header"


def _pair_for_title(cells: Sequence[str]) -> str:
    """An example that works as it stands: with the first header that can be named, or else with a number."""
    headers = (" ".join(cell.replace("=", " ").replace('"', " ").split()) for cell in cells if len(cell) < 100)
    return f"{next((each for each in headers if name_key(each) and not name_key(each).isdecimal()), 1)}=title"


def read_rows(rows: Iterator[InputRow | Refusal], mapping: ColumnMap) -> Iterator[Item]:
    """Raises NoHeader before it gives anything."""
    filled = (row for row in rows if isinstance(row, Refusal) or any(map(str.strip, row.cells)))
    top = list(islice(filled, MAX_ROWS_ABOVE_HEADER))
    cells = [row.cells if isinstance(row, InputRow) else [] for row in top]
    if not top:
        return
    if not (found := best_header(cells, mapping)):
        raise NoHeader(max(cells[:5], key=lambda row: sum(map(bool, row))))
    index, header = found
    yield from _notices(header, top[index].place)
    unused = UnusedFields("column")
    for row in chain(top[index + bool(header.score) :], filled):  # without a score, --map gave the columns by number
        if isinstance(row, Refusal):
            yield row
        elif _is_total(row.cells):
            yield Notice(row.place, "the row was taken for a total, and left out")
        elif not header.score or [cell.strip() for cell in row.cells] != header.cells:  # exports pasted together
            yield attempt(row.place, row_record, row.cells, header, unused)
    yield from unused.notices()


def _is_total(cells: list[str]) -> bool:
    label, *others = filter(None, map(str.strip, cells))
    return bool(_TOTAL.fullmatch(label)) and not any(character.isalpha() for cell in others for character in cell)


def _notices(header: Header, place: str) -> Iterator[Notice]:
    for cell, field in header.guesses.items():
        guess, pair = f'the column "{cell}" was taken for the {field}', f"{cell}={IGNORED}"
        yield Notice(
            place, f'{guess}; --map "{pair}" leaves it out', f"{guess}; “{pair}” under “Column map” leaves it out"
        )
    if "title" not in header.columns and len(header.cells) > sum(map(len, header.columns.values())):
        taken = set(chain.from_iterable(header.columns.values()))
        pair = _pair_for_title([cell for index, cell in enumerate(header.cells) if index not in taken])
        lack = "no column is known to hold the title; if one does, name it"
        yield Notice(place, f'{lack} with --map "HEADER=title"', f"{lack} under “Column map”, as in “{pair}”")


def row_record(row: list[str], header: Header, unused: UnusedFields) -> Record:
    if header.export is RAYYAN:
        row = _without_stray_tags(row, header)
    cells = Cells(row, header)
    record = _record(cells)
    if header.is_own:
        unused.add(name for name in cells.unused() if name not in READ_APART)
        return as_exported(record, {key: as_typed(cell.strip()) for key, cell in zip(header.keys, row, strict=False)})
    record.citation_key = citations.citation_key(cells)
    if "itemtype" in header.keys:
        add_from_zotero_csv(record, cells)
    unused.add(cells.unused())
    return cleaned(record) if header.is_of_publisher else record


def _without_stray_tags(row: list[str], header: Header) -> list[str]:
    """Rayyan leaves the RIS tags that it does not know in the value before them."""
    single = {index for field in _OF_ONE_VALUE for index in header.columns.get(field, ())}
    return [RUN_ON_TAG.split(cell, 1)[0] if index in single else cell for index, cell in enumerate(row)]


def _record(cells: Cells) -> Record:
    first, every = cells.first, cells.every
    year = appearances.year(first("year")) or appearances.year_in(first("date"))
    listing = appearances.listing(first("venue"), year, first("decision"))
    if cells.header.has_details:
        listing = citations.with_details(listing, cells)
    scores = appearances.scores(re.sub(r"[\[\]]|,\s+", ";", first("scores")))
    mean = next(iter(appearances.scores(fold(first("mean_score")).replace(",", "."))), None)
    schemes = ("doi", "arxiv", "openreview", "pubmed")
    record = Record(
        title=first("title"),
        abstract=first("abstract"),
        authors=_authors(first("authors")),
        listings=[replace(listing, review_scores=scores, mean_score=mean)],
        identifiers=[*((scheme, first(scheme)) for scheme in schemes), *identifiers.arxiv_in(first("venue"))],
        # A column of arXiv links holds other links too, where a paper is not there.
        links=[link for field in ("url", *schemes) for cell in every(field) for link in cell.split()],
        code_links=[link for cell in every("code") for link in cell.split()],
        keywords=[
            keyword
            for cell in every("keywords")
            for keyword in re.split("[;|\n]" if re.search("[;|]", cell) else "[,\n]", cell)
        ],
    )
    if re.fullmatch(r"\d{4}\.\d{1,4}", preprint := first("arxiv")) and not _has_all_digits(preprint):
        raise BadRecord(f'its arXiv id "{preprint}" has lost a zero; format the column as text, or give links')
    return record


def _authors(cell: str) -> list[Author]:
    """Scopus adds its ids, and Google Scholar ends a list that it has cut with dots."""
    cell = re.sub(r" \(\d{6,}\)", "", cell)
    whole = cell.removesuffix("...").removesuffix("…")
    return (
        authors.authors(cell) if whole == cell else [*authors.authors(whole.rstrip(", ")), Author("others", "others")]
    )


def _has_all_digits(arxiv_id: str) -> bool:
    month, number = arxiv_id.split(".")
    return month < "1501" and len(number) == 4

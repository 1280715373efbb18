"""From the rows of a table, whichever file they came from, to records."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from msgspec.structs import replace

from catalog.formats import appearances, authors
from catalog.formats.publisher_html import cleaned
from catalog.formats.record import BadFile, BadRecord, Item, Notice, Record, Refusal, attempt
from catalog.formats.tables.columns import IGNORED, ColumnMap, field_of, guess_of, rank_of
from catalog.formats.tables.exported import OWN_ID, as_exported
from catalog.formats.tables.formulas import as_typed
from catalog.text import identifiers
from catalog.text.names import fold, name_key

MAX_ROWS_ABOVE_HEADER = 30
_NAMING_A_PAPER = frozenset({"title", "abstract", "doi", "arxiv", "openreview", "url"})
_OF_PUBLISHERS = frozenset({"itemtype", "eid", "documentidentifier", "sourcetitle", "publicationtitle"})
_TOTAL = re.compile(r"(?:grand |sub)?(?:total|sum|count|average)s?(?: papers)?[: ]*\d*", re.IGNORECASE)
_EMPTY = frozenset({"-", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "[no author name available]"})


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


class Header:
    def __init__(self, cells: Sequence[str], mapping: ColumnMap) -> None:
        self.cells = [cell.strip() for cell in cells]
        self.columns: dict[str, list[int]] = defaultdict(list)
        self.guesses: dict[str, str] = {}
        for index, cell in sorted(enumerate(self.cells), key=lambda column: rank_of(column[1], mapping)):
            if field := field_of(cell, mapping):
                self.columns[field].append(index)
        self.score = len(self.columns)
        for number, field in mapping.items():
            if number.isdecimal() and 0 < int(number) <= len(cells):
                self.columns[field].insert(0, int(number) - 1)
        taken = set(chain.from_iterable(self.columns.values()))
        for index, cell in enumerate(self.cells):
            if self.score and (field := guess_of(cell)) and field not in self.columns and index not in taken:
                self.columns[field], self.guesses[cell] = [index], field
        self.columns.pop(IGNORED, None)
        self.is_usable = not _NAMING_A_PAPER.isdisjoint(self.columns)
        self.keys = list(map(name_key, self.cells))
        self.is_of_publisher = not _OF_PUBLISHERS.isdisjoint(self.keys)


def best_header(rows: Sequence[Sequence[str]], mapping: ColumnMap) -> tuple[int, Header] | None:
    headers = [(index, header) for index, cells in enumerate(rows) if (header := Header(cells, mapping)).is_usable]
    return max(headers, key=lambda found: found[1].score, default=None)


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
    for row in chain(top[index + bool(header.score) :], filled):  # without a score, --map gave the columns by number
        if isinstance(row, Refusal):
            yield row
        elif _is_total(row.cells):
            yield Notice(row.place, "the row was taken for a total, and left out")
        elif not header.score or [cell.strip() for cell in row.cells] != header.cells:  # exports pasted together
            yield attempt(row.place, _record, row.cells, header)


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


def _record(cells: list[str], header: Header) -> Record:
    def every(field: str) -> list[str]:
        found = (as_typed(cells[index].strip()) for index in header.columns.get(field, ()) if index < len(cells))
        return [cell for cell in found if cell and (len(cell) > 30 or cell.lower() not in _EMPTY)]

    def first(field: str) -> str:
        return next(iter(every(field)), "")

    year = appearances.year(first("year")) or appearances.year_in(first("date"))
    listing = appearances.listing(first("venue"), year, first("decision"))
    scores = appearances.scores(re.sub(r"[\[\]]|,\s+", ";", first("scores")))
    mean = next(iter(appearances.scores(fold(first("mean_score")).replace(",", "."))), None)
    schemes = ("doi", "arxiv", "openreview", "pubmed")
    record = Record(
        title=first("title"),
        abstract=first("abstract"),
        authors=authors.authors(re.sub(r" \(\d{6,}\)", "", first("authors"))),  # Scopus adds its ids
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
    if name_key(OWN_ID) in header.keys:
        return as_exported(record, {key: as_typed(cell.strip()) for key, cell in zip(header.keys, cells, strict=False)})
    return cleaned(record) if header.is_of_publisher else record


def _has_all_digits(arxiv_id: str) -> bool:
    month, number = arxiv_id.split(".")
    return month < "1501" and len(number) == 4

"""A table in a reading list. Its cells hold links and badges, and may hold a whole entry."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from catalog.formats import appearances
from catalog.formats.reading_lists import links
from catalog.formats.reading_lists.blocks import Block, Line, Span, text_of
from catalog.formats.reading_lists.entries import Entry, entry_of
from catalog.formats.reading_lists.phrases import listing_in, without_emoji
from catalog.formats.record import AppearanceEntry, Record, Refusal, attempt
from catalog.formats.tables.columns import ColumnMap, field_of, guess_of
from catalog.formats.tables.header import Header
from catalog.formats.tables.rows import row_record
from catalog.formats.unused import UnusedFields
from catalog.text import identifiers
from catalog.text.names import name_key

_LINK_FIELDS = ("url", "code", "doi", "arxiv", "openreview", "pubmed")
_USUAL_HEADERS = {"pub": "venue", "publication": "venue", "conf": "venue", "time": "date", "releasedate": "date"}
_USUAL_HEADERS |= {"venueyear": "venue", "pubdate": "date", "publish": "venue", "where": "venue", "source": "venue"}


def table_entries(
    rows: Sequence[Block], mapping: ColumnMap, unused: UnusedFields
) -> Iterator[tuple[int, Entry] | Refusal]:
    """Each with the number of its line."""
    has_header = not any(links.is_paper(span.href) for cell in rows[0].cells for line in cell for span in line)
    names = [without_emoji(text_of(*cell)).strip() for cell in rows[0].cells] if has_header else []
    body = rows[has_header:]
    if (column := _title_column(names, body, mapping)) is None:
        yield from ((row.number, Entry(Record(title=text_of(*row.cells[0])))) for row in body)
        return
    names += [""] * (max(len(row.cells) for row in body) - len(names))
    usual = {key: _USUAL_HEADERS[key] for key in map(name_key, names) if key in _USUAL_HEADERS}
    # A "Summary" or "Description" is the list's own words, and not the paper's abstract.
    header = Header(names, {**usual, **mapping, name_key(names[column]) or str(column + 1): "title"})
    for guessed in header.guesses.values():
        del header.columns[guessed]
    is_declared = field_of(names[column], mapping) == "title" or "paper" in names[column].lower()
    for row in body:
        if column < len(row.cells):
            found = _row_entry(row, column, header, is_declared, unused)
            yield found if isinstance(found, Refusal) else (row.number, found)


def _title_column(names: list[str], rows: Sequence[Block], mapping: ColumnMap) -> int | None:
    """The one that is named so, or else the one with the longest titles among those that may hold them."""
    fields = [mapping.get(str(index + 1)) or field_of(name, mapping) for index, name in enumerate(names)]
    if "title" in fields and rows:
        return fields.index("title")
    lengths: dict[int, float] = {}
    for row in rows[:30]:
        for index, cell in enumerate(row.cells):
            name = names[index].lower() if index < len(names) else ""
            is_named = "title" in name or "paper" in name or guess_of(name) == "title" or name in ("model", "method")
            if is_named or any(
                links.is_paper(span.href) and not links.is_label(span.text) for line in cell for span in line
            ):
                words = len(entry_of(cell).record.title.split()) or 0.5 * (not links.is_label(text_of(*cell)))
                lengths[index] = lengths.get(index, 0) + words
    return max(lengths, key=lengths.__getitem__) if any(lengths.values()) else None


def _row_entry(row: Block, column: int, header: Header, is_declared: bool, unused: UnusedFields) -> Entry | Refusal:
    fields = {index: field for field, indexes in header.columns.items() for index in indexes}
    texts = [text_of(*cell) for cell in row.cells]
    lines = list(row.cells[column])
    is_plain = not any(span.href or span.style or span.image for line in lines for span in line) and len(lines) == 1
    for index, cell in enumerate(row.cells):
        linked = [span for line in cell for span in line if span.href]
        field = fields.get(index, "")
        if index != column and linked and field not in ("authors", "abstract") and index not in header.ignored:
            lines.append(_labelled(linked, field))
            texts[index] = texts[index] if field and field not in _LINK_FIELDS else ""
        elif field == "year" and not appearances.year_in(texts[index]):
            short = re.fullmatch(r"['’]?([0-4]\d)(?:[./-]\d\d?)?", texts[index])
            unused.add([header.cells[index]] if not short and any(map(str.isalnum, texts[index])) else [])
            texts[index] = f"20{short[1]}" if short else ""
    entry = entry_of(lines)
    found = entry.record
    texts[column] = without_emoji(texts[column]) if is_plain or not found.title else found.title
    record = attempt(f"line {row.number}", row_record, texts, header, unused)
    if isinstance(record, Refusal):
        return record
    if not is_plain and links.is_label(record.title):
        record.title = ""
    record.links = [*found.links, *record.links]
    record.code_links = [*found.code_links, *record.code_links]
    record.authors = record.authors or ([] if is_plain else found.authors)
    venue = next((texts[index] for index in header.columns.get("venue", ()) if index < len(texts)), "")
    record.listings = [_listing(record.listings[0], venue, *([] if is_plain else found.listings))]
    has_identifier = any(identifiers.normalise(*pair) for pair in record.identifiers)
    entry.is_scholarly |= has_identifier or any(map(links.is_scholarly, record.links))
    is_divider = len(row.cells) > 1 and not found.links and sum(map(bool, texts)) == 1 and not is_plain
    entry.has_paper_link |= entry.is_scholarly or (is_declared and not is_divider)
    entry.record, entry.is_sentence = record, False
    return entry


def _labelled(spans: Line, field: str) -> Line:
    """The column says what a link is, whatever its own words are."""
    label = "code" if field == "code" else ""
    return [
        Span(label or (span.text if links.is_label(span.text) else ""), span.href, image=span.image) for span in spans
    ]


def _listing(of_columns: AppearanceEntry, venue: str, of_title: AppearanceEntry | None = None) -> AppearanceEntry:
    """A column of venues may write "CVPR'23", and a title's cell may name what no column does."""
    other = listing_in(venue) or (None if of_columns.venue else of_title)
    if not other:
        return of_columns
    year = other.year or of_columns.year
    return replace(of_columns, venue=other.venue, year=year, decision=of_columns.decision or other.decision)

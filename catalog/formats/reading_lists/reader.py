"""Which blocks of a reading list make an entry, and which entries are papers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from catalog.formats.reading_lists import links
from catalog.formats.reading_lists.blocks import MIN_ABSTRACT_WORDS, Block, Line, blocks_of, text_of
from catalog.formats.reading_lists.entries import Entry, entry_of
from catalog.formats.reading_lists.recognition import is_reading_list
from catalog.formats.reading_lists.sections import Section
from catalog.formats.reading_lists.tables import table_entries
from catalog.formats.record import NO_PAPERS, AppearanceEntry, BadFile, Item, Notice, Record, Refusal
from catalog.formats.source import MAX_PARSED_LENGTH, TOO_LONG, Source
from catalog.formats.tables.columns import ColumnMap
from catalog.formats.unused import UnusedFields, shortened

_MAX_LINES_OF_AN_ENTRY = 40
_FENCED = re.compile(r"\A\s*```(?:markdown|md)?[ \t]*\n(.*)\n```\s*\Z", re.DOTALL)


class ReadingLists:
    def __init__(self, mapping: ColumnMap) -> None:
        self.mapping = mapping

    def recognises(self, source: Source) -> bool:
        return is_reading_list(source.head)

    def read(self, source: Source) -> Iterator[Item]:
        with source.text() as file:
            text = file.read(MAX_PARSED_LENGTH + 1).lstrip("\ufeff")
        if len(text) > MAX_PARSED_LENGTH:
            raise BadFile(f"it is a Markdown list, and {TOO_LONG}; split it")
        reader = _Reader(self.mapping)
        yield from reader.items(blocks_of(_FENCED.sub(r"\n\1", text)))
        if not reader.has_papers:
            raise BadFile(f"{NO_PAPERS}: no entry of this Markdown file has a title with a link to a paper or a venue")
        if passed := reader.passed_over:
            shown = ", ".join(f"“{shortened(title, 40)}” (line {number})" for number, title in passed[:5])
            count = "1 entry was" if len(passed) == 1 else f"{len(passed):,} entries were"
            yield Notice("", f"{count} passed over as no paper: {shown}" + " and more" * (len(passed) > 5))
        yield from reader.unused_columns.notices()
        yield from reader.unused_parts.notices()


@dataclass(slots=True)
class _Group:
    """A block, and the lines of those that say more about it."""

    head: Block
    lines: list[Line]
    is_complete: bool  # the head is a paper by itself
    rows: list[Block] = field(default_factory=list)


def _groups(blocks: Sequence[Block]) -> Iterator[_Group]:
    group: _Group | None = None
    for block in (part for each in blocks for part in _split(each)):
        if block.kind == "row":
            if not group or not group.rows or group.head.level != block.level:
                yield from filter(None, [group])
                group = _Group(block, [], False)
            group.rows.append(block)
            continue
        entry = entry_of(block.lines[:_MAX_LINES_OF_AN_ENTRY])
        if group and _continues(group, block, entry):
            group.lines += block.lines
        else:
            yield from filter(None, [group])
            group = _Group(block, list(block.lines), entry.is_paper)
    yield from filter(None, [group])


def _split(block: Block) -> list[Block]:
    """A paragraph may hold several papers, without bullets or blank lines between them."""
    if block.kind != "paragraph" or len(block.lines) < 2:
        return [block]
    entries = [entry_of([line]) for line in block.lines]
    starts = [index for index, entry in enumerate(entries) if entry.is_paper and entry.has_paper_link]
    if len(starts) < 2:
        return [block]
    bounds = zip([0, *starts[1:]], [*starts[1:], len(entries)], strict=True)
    return [Block("paragraph", block.number + start, block.level, block.lines[start:end]) for start, end in bounds]


def _continues(group: _Group, block: Block, entry: Entry) -> bool:
    head = group.head
    if group.rows or block.kind == "heading" or len(group.lines) >= _MAX_LINES_OF_AN_ENTRY:
        return False
    has_title = len(entry.record.title.split()) > 2
    is_own = entry.is_paper and not entry.is_sentence and (has_title or entry.is_marked or not group.is_complete)
    if head.kind == "item":
        is_nested = block.level > head.level if block.kind == "item" else block.level >= head.level
        has_links = bool(entry.record.links or entry.record.code_links)
        return not is_own and (is_nested or (block.kind == "paragraph" and has_links and not entry.record.title))
    is_bare_link = block.kind == "item" and not group.is_complete and text_of(*block.lines).startswith("http")
    if is_own or is_bare_link or (entry.is_marked and has_title):
        return False
    if group.is_complete or not entry.record.title:
        return True
    # What follows the heading of a section, or a sentence about it, are entries of their own.
    return block.kind == "paragraph" and len(text_of(*block.lines).split()) >= MIN_ABSTRACT_WORDS


class _Reader:
    def __init__(self, mapping: ColumnMap) -> None:
        self.mapping = mapping
        self.has_papers = False
        self.passed_over: list[tuple[int, str]] = []
        self.unused_columns, self.unused_parts = UnusedFields("column"), UnusedFields("part")

    def items(self, blocks: Sequence[Block]) -> Iterator[Record | Refusal]:
        for section, found in groupby(self._entries(blocks), lambda each: each[0]):
            entries = [each[1] for each in found]
            listed = [each for each in entries if not isinstance(each, Refusal)]
            is_of_papers = 2 * sum(entry.is_paper for _, entry in listed) >= len(listed)
            for each in entries:
                if isinstance(each, Refusal):
                    yield each
                elif _is_paper(each[1], section, is_of_papers):
                    yield self._record(*each, section)
                elif (record := each[1].record).title and not section.is_about_the_list:
                    self.passed_over.append((each[0], record.title))

    def _entries(self, blocks: Sequence[Block]) -> Iterator[tuple[Section, tuple[int, Entry] | Refusal]]:
        section = Section()
        levels = [block.level for block in blocks if block.kind == "heading"]
        is_title = levels[:1] == [1] or (len(levels) > 1 and levels[0] < min(levels[1:]))  # of the whole list
        for group in _groups(blocks):
            head = group.head
            if group.rows:
                yield from ((section, each) for each in table_entries(group.rows, self.mapping, self.unused_columns))
                continue
            entry = entry_of(group.lines[:_MAX_LINES_OF_AN_ENTRY])
            if head.kind == "heading":
                heading, title = text_of(*head.lines), entry.record.title
                names_paper = entry.is_paper and title in heading and (group.is_complete or len(title.split()) > 2)
                names_paper &= not is_title or len(levels) == 1 or (levels.count(1) > 1 and group.is_complete)
                names_list = is_title and not Section().under(1, heading).listing
                section, is_title = section.under(head.level, "" if names_paper or names_list else heading), False
                if not names_paper:
                    continue
                _take_abstract(entry, group.lines[1:])
            elif head.kind == "paragraph" and (entry.is_sentence or not entry.is_paper):
                continue
            if not any(span.href.startswith("#") for span in head.lines[0]) or entry.is_paper:  # not of the contents
                entry.record.title = entry.record.title or ("" if entry.is_scholarly else text_of(head.lines[0]))
                yield section, (head.number, entry)

    def _record(self, number: int, entry: Entry, section: Section) -> Record:
        record, above = entry.record, section.listing
        own = next(iter(record.listings), AppearanceEntry())
        if not own.venue and own.year in (None, above.year):
            own = replace(own, venue=above.venue)
        record.listings = [replace(own, year=own.year or above.year)]
        record.place, record.tags = f"line {number}", section.tags
        self.unused_parts.add(entry.unused)
        self.has_papers = True
        return record


def _take_abstract(entry: Entry, lines: Sequence[Line]) -> None:
    longest = max((text_of(line) for line in lines), key=len, default="")
    if not entry.record.abstract and len(longest.split()) >= MIN_ABSTRACT_WORDS and not entry.record.authors:
        entry.record.abstract = longest
        entry.unused = [name for name in entry.unused if name != "descriptions"]


def _is_paper(entry: Entry, section: Section, is_among_papers: bool) -> bool:
    record = entry.record
    if section.is_about_the_list and not (entry.is_scholarly and entry.is_marked and not entry.is_sentence):
        return False
    if entry.is_scholarly:
        return not entry.is_sentence or entry.is_marked
    if section.is_of_other_things or entry.is_sentence:
        return False
    is_plausible = len(record.title.split()) > 2 and all(map(links.may_be_paper, record.links))
    is_cited = bool(record.links or record.authors or record.listings)
    return entry.is_paper or (is_among_papers and is_plausible and is_cited)

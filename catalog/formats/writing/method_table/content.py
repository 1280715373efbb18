"""What a table of methods holds, on its page and in every format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from string import ascii_lowercase
from textwrap import shorten
from typing import NamedTuple

from catalog.formats.writing.tables import UNCHECKED_MEANS, sources_in_words

CitationKeys = Mapping[int, str]  # by the id of a paper

UNCHECKED, METRIC_ASSUMED, SYSTEM_ASSUMED, NOTHING = "†", "‡", "§", "–"
REPORTED = "Other systems, as the cited paper reports them"
_PRINTED_LENGTH = 200


class Entry(NamedTuple):
    """A number, an outcome or a value of the team's. A cell can hold several."""

    text: str
    claim_id: str = ""
    note: str = ""  # its setting, and whatever else it must be read with
    is_unchecked: bool = False
    metric_is_assumed: bool = False
    system_is_assumed: bool = False
    is_best: bool = False
    cell_url: str = ""  # in place of a claim

    @property
    def marks(self) -> str:
        return (
            UNCHECKED * self.is_unchecked
            + METRIC_ASSUMED * self.metric_is_assumed
            + SYSTEM_ASSUMED * self.system_is_assumed
        )

    @property
    def printed(self) -> str:
        """No page has room for an essay in a cell."""
        if len(self.text) <= _PRINTED_LENGTH:
            return self.text
        return f"{shorten(self.text, _PRINTED_LENGTH, placeholder='') or self.text[:_PRINTED_LENGTH]}…"


class Header(NamedTuple):
    name: str
    measure: str = ""  # below the name, such as "FID ↓"
    is_text: bool = False

    def __str__(self) -> str:
        return f"{self.name}, {self.measure}" if self.measure else self.name


class MethodRow(NamedTuple):
    paper: int
    name: str
    setting: str
    is_reported: bool  # another's system, whose numbers the paper gives
    cells: list[list[Entry]]

    @property
    def claim_ids(self) -> list[str]:
        return list(dict.fromkeys(entry.claim_id for cell in self.cells for entry in cell if entry.claim_id))

    @property
    def sources(self) -> str:
        return sources_in_words(self.claim_ids, [e.cell_url for cell in self.cells for e in cell if e.cell_url])


@dataclass(frozen=True, slots=True)
class MethodTable:
    headers: list[Header]
    rows: list[MethodRow]  # the reported ones come last
    left_out: int = 0  # numbers for its columns whose system has no row

    @property
    def entries(self) -> Iterator[Entry]:
        return (entry for row in self.rows for cell in row.cells for entry in cell)

    @property
    def note_letters(self) -> dict[str, str]:
        """By a note's words, in the order of reading."""
        notes = dict.fromkeys(entry.note for entry in self.entries if entry.note)
        return {note: _letter(number) for number, note in enumerate(notes)}

    @property
    def blocks(self) -> list[tuple[bool, list[MethodRow]]]:
        return [(is_reported, list(rows)) for is_reported, rows in groupby(self.rows, lambda row: row.is_reported)]

    @property
    def spans(self) -> list[tuple[str, list[Header]]]:
        """Neighbours on one benchmark share its name."""
        runs = groupby(self.headers, lambda header: (header.name, bool(header.measure) or id(header)))
        return [(name, list(headers)) for (name, _), headers in runs]

    @property
    def caption(self) -> str:
        names = list(dict.fromkeys(header.name for header in self.headers if header.measure))
        if not 0 < len(names) <= 4:
            return "The methods, as their papers report them."
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        return f"Results on {listed}, as each paper reports them."

    @property
    def legend(self) -> list[str]:
        """Of the signs that are in use."""
        entries, measures = list(self.entries), " ".join(header.measure for header in self.headers)
        has_gaps = any(not cell for row in self.rows for cell in row.cells)
        meanings = {
            "↑ Higher is better.": "↑" in measures,
            "↓ Lower is better.": "↓" in measures,
            "Δ A change from the paper’s own baseline; without a sign, of unknown direction.": "Δ" in measures,
            "Bold: the best of its column; settings can differ.": any(e.is_best for e in entries),
            f"{UNCHECKED} {UNCHECKED_MEANS}": any(each.is_unchecked for each in entries),
            f"{METRIC_ASSUMED} The benchmark’s usual metric is assumed.": any(e.metric_is_assumed for e in entries),
            f"{SYSTEM_ASSUMED} Assumed to be of the paper’s own method.": any(e.system_is_assumed for e in entries),
            f"{NOTHING} None found; the paper may have one.": has_gaps,
            f"Left out: {self.left_out} number{'s' * (self.left_out > 1)} of other or unnamed systems.": self.left_out,
        }
        return [meaning for meaning, is_used in meanings.items() if is_used]


def _letter(number: int) -> str:
    rest, last = divmod(number, len(ascii_lowercase))
    return (_letter(rest - 1) if rest else "") + ascii_lowercase[last]

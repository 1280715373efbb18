"""One paper as every file format reads and writes it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple

from catalog.formats.curation import Curation
from catalog.formats.curation_fields import Number
from catalog.text.identifiers import Identifier

MIN_YEAR, MAX_YEAR = 1000, 2200
ACCEPTANCES = ("oral", "spotlight", "poster", "accepted")
DECISIONS = (*ACCEPTANCES, "rejected", "withdrawn")  # best first
NO_PAPERS = "it holds no papers"  # begins the refusal of a file that is sound, but empty


_PREPRINT_DOI = re.compile(r"10\.(?:48550/|1101/\d|2139/ssrn|21203/rs\.|36227/|26434/|20944/|312(?:19|34|35)/)", re.I)


class BadFile(Exception):
    """The file, or the rest of it, cannot be read. The message gives the cause."""

    in_admin = ""  # as a Refusal's


class BadRecord(Exception):
    """One record cannot be used. The message gives the cause."""


Merge = Callable[[Any, Any], Any]  # of the stored value and a new one, both as the model holds them


def is_of_preprint(identifier: Identifier) -> bool:
    """A DOI of arXiv, bioRxiv, SSRN and the like."""
    return identifier[0] == "doi" and bool(_PREPRINT_DOI.match(identifier[1]))


def fill_gap(stored: Any, new: Any) -> Any:
    return new if stored in (None, "", [], ()) else stored


def prefer_new(stored: Any, new: Any) -> Any:
    return fill_gap(new, stored)


def prefer_longer(stored: Any, new: Any) -> Any:
    return max(new, stored, key=len)


def union(stored: list[str], new: list[str]) -> list[str]:
    return list(dict.fromkeys([*stored, *new]))


@dataclass(frozen=True, slots=True)
class Stored:
    """Marks a field of Record or AppearanceEntry that Paper or Appearance has under the same name.

    Importing, merging, JSON Lines, the API and the admin follow from it; see bibliographic.py.
    """

    merge: Merge = fill_gap  # when a file or a duplicate brings another value. What a person set is kept
    in_admin: bool = True


class Author(Struct, frozen=True, gc=False):
    name: str  # given names first
    family: str


Short = Annotated[str, Meta(max_length=200)]
Long = Annotated[str, Meta(max_length=1000)]


class AppearanceEntry(Struct, frozen=True, gc=False):
    """Where and when a paper appeared, and what the venue decided."""

    venue: str = ""
    year: int | None = None
    decision: str = ""  # one of DECISIONS
    review_scores: Annotated[tuple[Number, ...], Stored(prefer_longer, in_admin=False)] = ()
    # Where a file gives it in place of each reviewer's.
    mean_score: Annotated[Number | None, Stored(prefer_new, in_admin=False)] = None
    # What a citation of it says. The fields of Appearance explain them.
    work_type: Annotated[Short, Stored()] = ""
    container: Annotated[Long, Stored()] = ""
    volume: Annotated[Short, Stored()] = ""
    issue: Annotated[Short, Stored()] = ""
    pages: Annotated[Short, Stored()] = ""
    month: Annotated[Annotated[int, Meta(ge=1, le=12)] | None, Stored()] = None
    publisher: Annotated[Long, Stored()] = ""
    institution: Annotated[Long, Stored()] = ""
    address: Annotated[Long, Stored()] = ""
    editors: Annotated[tuple[Author, ...], Stored()] = ()
    series: Annotated[Long, Stored()] = ""
    edition: Annotated[Short, Stored()] = ""
    genre: Annotated[Short, Stored()] = ""
    isbn: Annotated[Short, Stored()] = ""
    issn: Annotated[Short, Stored()] = ""
    note: Annotated[Long, Stored()] = ""
    day: Annotated[Annotated[int, Meta(ge=1, le=31)] | None, Stored()] = None
    chapter: Annotated[Short, Stored()] = ""
    howpublished: Annotated[Long, Stored()] = ""
    link: Annotated[Long, Stored()] = ""
    accessed: Annotated[Short, Stored()] = ""
    bibtex_type: Annotated[Short, Stored()] = ""

    def __bool__(self) -> bool:
        return bool(self.venue or self.year or self.decision or self.work_type)


class FirstListing(AppearanceEntry, frozen=True, gc=False):
    """As the first release had it: programs that compare one with what a reader gave know of no details."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AppearanceEntry) and astuple(self)[:5] == astuple(other)[:5]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(AppearanceEntry(*astuple(self)[:5]))


class Note(Struct, frozen=True, gc=False):
    """One that a library's owner wrote."""

    body: str  # Markdown
    quote: str = ""  # the words that it is about
    key: str = ""  # by which the library knows it, whatever its text
    is_arxiv_comment: bool = False  # which Zotero saved as a note; it is only counted


@dataclass
class Record:
    """Title and abstract keep their Markdown and TeX. Whatever the file does not say is empty."""

    place: str = field(default="", repr=False, compare=False)  # "line 12", for messages
    title: str = ""
    abstract: str = ""
    authors: list[Author] = field(default_factory=list)
    listings: list[AppearanceEntry] = field(default_factory=list)
    identifiers: list[Identifier] = field(default_factory=list)
    links: Annotated[list[str], Stored(union)] = field(default_factory=list)
    code_links: Annotated[list[str], Stored(union)] = field(default_factory=list)
    keywords: Annotated[list[str], Stored(union)] = field(default_factory=list)
    summary: str = ""  # model-written, in place of the abstract with this fingerprint
    fingerprint: str = ""
    curation: Curation | None = None
    has_more_authors: bool = False  # the list ends with "and others"
    # What a personal library adds.
    citation_key: str = ""
    tags: list[str] = field(default_factory=list)  # its owner's own, and the collections that it is in
    notes: list[Note] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)  # paths, as the file gives them
    former_title: str = field(default="", repr=False, compare=False)  # as the first release read it, if otherwise

    # The venue and year that earlier releases took for the first listing's, where those were wrong.
    misread_listing: AppearanceEntry | None = field(default=None, repr=False, compare=False)

    @property
    def first_identifiers(self) -> dict[str, str]:
        """By scheme. A publisher's DOI comes before that of a preprint."""
        return dict(sorted(self.identifiers, key=is_of_preprint)[::-1])


@dataclass(frozen=True, slots=True)
class Refusal:
    place: str
    cause: str
    in_admin: str = ""  # in place of a cause that names a flag of the command: the same with the page's own field


@dataclass(frozen=True, slots=True)
class Notice:
    """Something that was guessed or passed over, and that the user should hear of. Nothing was refused."""

    place: str
    text: str
    in_admin: str = ""  # as a Refusal's


@dataclass(frozen=True, slots=True)
class Omission(Notice):
    """Names what a file holds beyond its records. `reading.read` gives these only to a caller that asks."""


@dataclass(frozen=True, slots=True)
class LooseFiles(Notice):
    """Files of a library that are attached to no record."""

    paths: list[str] = field(default_factory=list)


Item = Record | Refusal | Notice


def attempt(place: str, make: Callable[..., Record], *arguments: object) -> Record | Refusal:
    """The record that `make` gives, at its place in the file, or why there is none."""
    try:
        record = make(*arguments)
    except BadRecord as error:
        return Refusal(place, str(error))
    record.place = place
    return record

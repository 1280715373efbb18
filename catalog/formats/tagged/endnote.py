"""EndNote's tagged text (.enw), which Google Scholar, the ACL Anthology and many publishers offer too."""

import re

from catalog.formats import work_types
from catalog.formats.record import Record
from catalog.formats.tagged import details
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.reader import TaggedFormat
from catalog.formats.tagged.records import key_in, record_of, split_authors, split_keywords
from catalog.formats.tagged.references import Syntax

_SYNTAX = Syntax(re.compile(r"\s*(%[0-9A-Z!@#$&()*+<=>?\[\]^~])(?:\s|$)"), start="%0", title="%T")
_TAGS = table(
    type="%0",
    title="%T %Q %!",
    abstract="%X",
    authors="%A",
    venue="%J %B",
    year="%D %8",
    date="%8 %D",
    doi="%R",
    links="%U",
    keywords="%K",
    volume="%V",
    issue="%N",
    pages="%P",
    publisher="%I",
    address="%C",
    editors="%E",
    series="%S",
    edition="%7",
    genre="%9",
    standard_numbers="%@",
)


def _record(fields: Fields) -> Record:
    work_type = details.work_type(fields.first("type")) or work_types.JOURNAL_ARTICLE * bool(fields.peek("%J"))
    if work_type == work_types.CONFERENCE_PAPER and not fields.filled("venue"):  # as the ACL Anthology writes it
        fields.retag(venue="%S", series="", editors="%E %Y")
    record = record_of(fields, work_type)
    record.authors = split_authors(fields.lines("authors"))
    record.keywords = split_keywords(record.keywords)
    record.citation_key = key_in(fields, "%F")
    return record


FORMAT = TaggedFormat((r"[ \t]*%[0A][ \t]+\S", r"[ \t]*%T\s"), _SYNTAX, _TAGS, _record)

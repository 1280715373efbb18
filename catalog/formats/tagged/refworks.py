"""RefWorks' tagged text."""

import re

from catalog.formats.record import Record
from catalog.formats.tagged import details
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.reader import TaggedFormat
from catalog.formats.tagged.records import key_in, record_of, split_authors, split_keywords
from catalog.formats.tagged.references import Syntax

# Wrapped lines are not indented, so only these are tags: "AI is" may begin a line of an abstract.
_KNOWN = (
    "RT SR ID A[1-6] T[1-3] JF JO YR FD VO IS SP OP K1 AB NO ED PB PP SN AV AD AN LA CL SF OT LK DO CN DB DS IP RD ST "
    r"U\d\d? UL SL LL CR WT WV WP OL PMID PMCID"
)
_SYNTAX = Syntax(re.compile(rf"({'|'.join(_KNOWN.split())})(?:\s|$)"), start="RT", title="T1")
_TAGS = table(
    type="RT",
    title="T1 OT ST",
    abstract="AB",
    authors="A1",
    venue="JF T2 JO",
    year="YR FD",
    date="FD",
    doi="DO",
    pubmed="PMID",
    links="UL LK",
    keywords="K1",
    volume="VO",
    issue="IS",
    pages="SP",
    last_page="OP",
    publisher="PB",
    address="PP",
    editors="A2",
    series="T3",
    edition="ED",
    genre="CL",
    standard_numbers="SN",
)


def _record(fields: Fields) -> Record:
    record = record_of(fields, details.work_type(fields.first("type")))
    record.authors = split_authors(fields.lines("authors"))
    record.keywords = split_keywords(record.keywords)
    record.citation_key = key_in(fields, "ID", may_be_number=True)
    return record


FORMAT = TaggedFormat((r"RT\s[A-Z][\w\s,/()]{2,40}$", r"T1\s+\S"), _SYNTAX, _TAGS, _record)

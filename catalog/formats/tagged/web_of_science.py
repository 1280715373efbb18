"""Web of Science's plain text file, which it also saves as .ciw for EndNote."""

import re

from catalog.formats import work_types
from catalog.formats.capitals import in_title_case
from catalog.formats.record import Record
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.reader import TaggedFormat
from catalog.formats.tagged.records import record_of
from catalog.formats.tagged.references import Syntax

_SYNTAX = Syntax(re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"), start="PT", end="ER", outside=("FN", "VR", "EF"))
# GP is the group behind a book or its proceedings, such as IEEE, and so no author of a paper in it.
_TAGS = table(
    title="TI",
    abstract="AB",
    authors="AF AU BF BA",
    groups="CA",
    venue="SO CT JI J9",
    year="PY EA",
    date="PD EA",
    doi="DI",
    pubmed="PM",
    links="UR AW",
    volume="VL",
    issue="IS",
    pages="BP PS",
    last_page="EP",
    article_number="AR",
    publisher="PU",
    address="PI",
    editors="BE ED",
    series="SE",
    standard_numbers="SN EI BN",
)


def _record(fields: Fields) -> Record:
    work_type = work_type_of("".join(fields.of("PT")), " ".join(fields.of("DT")))
    if work_type == work_types.BOOK:  # its source is itself
        fields.retag(title="TI SO", venue="")
    record = record_of(fields, work_type)
    record.listings = [in_title_case(record.listings[0], [*fields.peek("JI"), *fields.peek("CT")])]
    fields.use("AU")
    record.authors = [author for author in record.authors if author.name != "[Anonymous]"]
    record.keywords = " ".join(fields.of("DE")).replace("\n", " ").split(";")
    return record


def work_type_of(publication: str, document: str) -> str:
    """Its document type calls a chapter an "Article" too, so the letter of the publication type leads."""
    document = document.lower()
    if publication == "J":
        return work_types.JOURNAL_ARTICLE
    if publication == "C" or "proceedings paper" in document or "meeting" in document:
        return work_types.CONFERENCE_PAPER
    if publication in ("B", "S"):
        return work_types.BOOK if document == "book" else work_types.CHAPTER
    return work_types.THESIS if "thesis" in document else "patent" * (publication == "P")


FORMAT = TaggedFormat((r"PT [A-Z][ \t]*$", r"(?:TI|AU|AF)\s\S"), _SYNTAX, _TAGS, _record, always_ends=True)

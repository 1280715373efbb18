"""PubMed's own format (MEDLINE), which it saves as .nbib or .txt. ERIC writes it too."""

import re

from catalog.formats import authors, work_types
from catalog.formats.record import Author, Record
from catalog.formats.tagged.fields import Fields, table
from catalog.formats.tagged.reader import TaggedFormat
from catalog.formats.tagged.records import record_of, without_final_stop
from catalog.formats.tagged.references import Syntax
from catalog.text import identifiers

_SYNTAX = Syntax(re.compile(r"(?=[A-Z\s]{4}[-–]|PMID -)([A-Z]{2,4})\s*[-–](?:\s|$)"), start="PMID", title="TI")
# The tags in lower case are taken out of LID and AID, where a label follows each id.
_TAGS = table(
    title="TI TT",
    abstract="AB OAB",
    venue="JT BTI TA",
    year="DP DEP",
    date="DP",
    doi="doi",
    article_number="pii",
    editors="FED ED",
    pubmed="PMID",
    volume="VI",
    issue="IP",
    pages="PG",
    publisher="PB",
    address="PL",
    series="CTI",
    edition="EN",
    standard_numbers="IS ISBN ISSN",
)
_ARTICLE_NUMBER = re.compile(r"([eE]\d{1,8}) \[pii\]")
_INITIALS_LAST = re.compile(r"(.+) ([A-Z]{1,4})(?: (Jr|Sr|\d(?:st|nd|rd|th)))?")


def _record(fields: Fields) -> Record:
    work_type = _work_type(fields)
    if work_type in (work_types.BOOK, work_types.THESIS):  # ERIC's JT is then the publisher or the archive
        fields.retag(title="BTI TI", venue="")
    ids = [_unwrapped(value) for tag in ("LID", "AID") for value in fields.of(tag)]
    for each in ids:
        if each.endswith("[doi]") or "doi.org/" in each:
            fields.add("doi", each.removesuffix("[doi]"))
        elif found := _ARTICLE_NUMBER.fullmatch(each):
            fields.add("pii", found[1])
    record = record_of(fields, work_type)
    fields.use("doi", "pii")
    record.title = without_final_stop(record.title)
    record.authors = _authors(fields)
    record.identifiers += identifiers.arxiv_in(" ".join(ids))
    record.links += [each for each in ids if each.startswith("http")]
    record.links += [f"https://pmc.ncbi.nlm.nih.gov/articles/{number}/" for number in fields.of("PMC")[:1]]
    # A star marks a main subject.
    record.keywords = [_unwrapped(term).replace("*", "") for tag in ("OT", "KW", "MH") for term in fields.of(tag)]
    return record


def _work_type(fields: Fields) -> str:
    kinds = fields.of("PT")
    if fields.peek("BTI"):
        return work_types.CHAPTER if fields.peek("TI") else work_types.BOOK
    if "Preprint" in kinds:
        return work_types.PREPRINT
    if fields.peek("PMID") or any(kind.startswith("Journal Article") for kind in kinds):
        return work_types.JOURNAL_ARTICLE
    if any(kind.startswith("Dissertation") for kind in kinds):
        return work_types.THESIS
    return work_types.BOOK if "Books" in kinds else ""


def _authors(fields: Fields) -> list[Author]:
    """Each person stands as FAU with the full name, then as AU with initials. Old records have only AU."""
    fields.use("FAU", "AU", "CN")
    found, previous = [], ""
    for tag, value in fields.in_order:
        name = _unwrapped(value)
        if tag == "CN":
            found.append(Author(name, name))
        elif tag == "FAU":
            found.append(authors.author(name) if "," in name else Author(name, name))
        elif tag == "AU" and previous != "FAU":
            parts = None if "," in name else _INITIALS_LAST.fullmatch(name)
            found.append(authors.author(", ".join(filter(None, parts.groups())) if parts else name))
        previous = tag
    return found


def _unwrapped(value: str) -> str:
    return " ".join(value.split())


FORMAT = TaggedFormat((r"PMID ?[-–]\s*\d|OWN - ", r"(?:TI\s\s|BTI\s|OWN\s|STAT)[-–]\s"), _SYNTAX, _TAGS, _record)

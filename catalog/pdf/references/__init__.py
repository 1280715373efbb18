"""The entries of a paper's bibliography."""

from collections.abc import Sequence
from itertools import islice

from catalog.pdf.hyphens import vocabulary
from catalog.pdf.layout import ReferenceEntry
from catalog.pdf.pages import Page
from catalog.pdf.references.authors import order_of_names
from catalog.pdf.references.entries import Printed, split_entries
from catalog.pdf.references.fields import parse_entry
from catalog.pdf.references.section import candidate_sections

_MOST_SECTIONS = 6
_CONVINCING = 3  # entries. Fewer may stand under a table's header or in a table of contents
_PAGES_OF_VOCABULARY = 30


def find_references(pages: Sequence[Page]) -> list[ReferenceEntry]:
    known = vocabulary(" ".join(page.text for page in pages[:_PAGES_OF_VOCABULARY]))
    entries: list[Printed] = []
    for lines in islice(candidate_sections(pages), _MOST_SECTIONS):
        entries = max(entries, split_entries(lines, known), key=len)
        if len(entries) >= _CONVINCING:
            break
    order = order_of_names([entry.text for entry in entries])
    references: list[ReferenceEntry] = []
    for entry in entries:
        references.append(parse_entry(entry, order, references[-1].families if references else ()))
    return references

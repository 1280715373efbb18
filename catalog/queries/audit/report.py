"""A manuscript in; all that the catalog has to say about it out."""

from dataclasses import dataclass

from catalog.extraction.vocabulary import Vocabulary
from catalog.formats.manuscript.content import Manuscript
from catalog.models import Paper
from catalog.models.accounts import Viewer
from catalog.queries.audit.citations import citation_findings
from catalog.queries.audit.findings import Finding, Kind
from catalog.queries.audit.keys import with_catalog_entries
from catalog.queries.audit.matching import cited_in, copies_of
from catalog.queries.audit.numbers import check_numbers
from catalog.queries.audit.related import related_papers
from catalog.queries.audit.stronger import stronger_results
from catalog.queries.audit.table_numbers import read_numbers

# What needs attention comes first.
NEEDS_ATTENTION: tuple[Kind, ...] = ("differs", "not-reproduced", "contradicted", "stronger")
KINDS: tuple[Kind, ...] = (*NEEDS_ATTENTION, "published", "related", "agrees", "unchecked", "not-in-catalog")


@dataclass(frozen=True)
class Coverage:
    """How much was read, without which a report with no findings would look like a clean one."""

    tables: int
    numbers: int  # results in those tables
    numbers_on_known_benchmarks: int
    references: int
    references_in_catalog: int
    preprints_in_catalog: int


@dataclass(frozen=True)
class Report:
    title: str
    findings: tuple[Finding, ...]
    coverage: Coverage
    notices: tuple[str, ...] = ()
    itself: tuple[Paper, ...] = ()  # the catalog's copies of the manuscript

    def of_kind(self, kind: Kind) -> list[Finding]:
        return [each for each in self.findings if each.kind == kind]


def audit(manuscript: Manuscript, viewer: Viewer, vocabulary: Vocabulary) -> Report:
    manuscript = with_catalog_entries(manuscript)
    cited = cited_in(manuscript)
    itself = copies_of(manuscript, cited.values())
    numbers = read_numbers(manuscript, vocabulary)
    findings = [
        *check_numbers(manuscript, cited, numbers, itself),
        *stronger_results(manuscript, cited, numbers, itself),
        *related_papers(manuscript, cited, itself),
        *citation_findings(manuscript, cited, viewer, itself),
    ]
    findings.sort(key=lambda each: KINDS.index(each.kind))
    layout = manuscript.layout
    coverage = Coverage(
        tables=len(layout.tables),
        numbers=len(numbers.numbers),
        numbers_on_known_benchmarks=sum(each.benchmark is not None for each in numbers.numbers),
        references=len(layout.references),
        references_in_catalog=len(cited),
        preprints_in_catalog=len(manuscript.preprints.intersection(cited)),
    )
    return Report(layout.header.title, tuple(findings), coverage, manuscript.notices, tuple(itself))

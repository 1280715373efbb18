"""Bringing a paper in line with what was read from its current PDF. Whatever people did to its tables stays."""

from collections.abc import Sequence
from math import isfinite

from catalog.extraction.tables.findings import TableFindings
from catalog.models import Document, DocumentPage, Paper, PaperBenchmark, PaperTable, Reference, TableResult
from catalog.pdf.layout import Layout, ReferenceEntry
from catalog.services import bulk
from catalog.services.claims.claim_benchmarks import note_untied_numbers
from catalog.services.history import Changes
from catalog.services.tables.carrying_over import Revision
from catalog.services.tables.links import link_benchmarks
from catalog.services.tables.matching import match_tables
from catalog.services.tables.methods import MethodFinder, link_citing_rows
from catalog.services.tables.names import NamesOfTables, settled_methods
from catalog.services.tables.readings import (
    Reading,
    fitted,
    insert_readings,
    new_reading,
    new_result,
    overwrite,
    place_of,
    stored_readings,
)
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.text import identifiers
from catalog.text.storable import storable

_MAX_REFERENCE_LENGTH = 5000
_OF_A_REFERENCE = ("position", "text", "title", "first_author", "year", "arxiv", "doi")

Withheld = dict[PaperBenchmark, list[TableResult]]  # by a rejected link, the numbers that would be on its benchmark


def store_tables(
    changes: Changes, document: Document, layout: Layout, findings: TableFindings, aliases: Aliases | None = None
) -> None:
    """Within a transaction. A run over many PDFs is faster with one `aliases` for all of them."""
    # It may have been merged, replaced or removed since it was read.
    stored_now = Document.objects.filter(pk=document.pk)
    if current := stored_now.filter(is_current=True).select_related("paper__text").first():
        _store_pages(current.sha256, layout)
        references = _store_references(changes, current.paper, layout.references)
        _store_tables(changes, current, layout, findings, references, aliases or Aliases())
    stored_now.filter(awaits_extraction=True).update(awaits_extraction=False)
    document.awaits_extraction = False


def _store_pages(digest: str, layout: Layout) -> None:
    columns = ("document", "number", "width", "height", "text")
    pages = [(digest, page.number, page.width, page.height, storable(page.text)) for page in layout.pages]
    stored = DocumentPage.objects.filter(document=digest)
    if (before := list(stored.order_by("number").values_list(*columns))) != pages:
        if before:
            stored.delete()
        bulk.insert_values(DocumentPage, columns, pages)


def _store_references(changes: Changes, paper: Paper, entries: Sequence[ReferenceEntry]) -> list[Reference]:
    new = [_reference(paper, position, entry) for position, entry in enumerate(entries)]
    stored = list(paper.references.all())

    def said(references: list[Reference]) -> list[list[object]]:
        return [[getattr(reference, name) for name in _OF_A_REFERENCE] for reference in references]

    if said(stored) == said(new):
        return stored
    changes.delete(stored)
    changes.create_many(new)
    return new


def _reference(paper: Paper, position: int, entry: ReferenceEntry) -> Reference:
    year = entry.year[:4]
    reference = bulk.new_row(
        Reference,
        paper_id=paper.pk,
        position=position,
        text=fitted(entry.text, _MAX_REFERENCE_LENGTH),
        title=fitted(entry.title, _MAX_REFERENCE_LENGTH),
        first_author=fitted(entry.families[0]) if entry.families else "",
        year=int(year) if year.isdecimal() else None,
        arxiv=fitted(entry.arxiv, identifiers.MAX_LENGTH),
        doi=fitted(entry.doi, identifiers.MAX_LENGTH),
    )
    reference.derive()
    return reference


def _store_tables(
    changes: Changes,
    document: Document,
    layout: Layout,
    findings: TableFindings,
    references: list[Reference],
    aliases: Aliases,
) -> None:
    paper = document.paper
    stored = stored_readings(PaperTable.objects.filter(paper=paper))
    found = [result for table in findings.tables for result in table.results]
    benchmarks = dict.fromkeys(fitted(result.benchmark) for result in found if result.benchmark)
    own_systems = {result.system for result in found if result.is_own}
    own_names = findings.own_methods if own_systems else ()
    names = NamesOfTables(changes, paper, benchmarks, own_names, stored, aliases, own_systems)
    own_methods = names.link_own_method(document.sha256)
    new, withheld = _readings(document, layout, findings, references, names)

    counterparts = match_tables(stored, new)
    revisions = [each for reading, old in counterparts.items() if not (each := Revision(old, reading)).is_worse]
    for revision in revisions:
        revision.carry_over()
    added = [reading for reading in new if reading not in counterparts]
    if results := [result for reading in (*added, *(each.new for each in revisions)) for result in reading.results]:
        finder = MethodFinder(changes, paper, references, "\n".join(page.text for page in layout.pages), aliases)
        finder.set_methods(results, own_methods, settled_methods(paper, stored))

    for revision in revisions:
        revision.move_annotations(changes, revision.old.table)
        overwrite(changes, revision.old, revision.new, revision.successors)
    matched = set(counterparts.values())
    changes.delete([old.table for old in stored if old not in matched and not old.is_touched])
    insert_readings(changes, added)
    for link, numbers in withheld.items():
        note_untied_numbers(changes, link, [n.pk for n in numbers if n.pk and "benchmark" not in n.edited_fields])
    if names.benchmarks or stored:
        spellings = {row.pk: findings.spellings.get(name, ()) for name, row in names.benchmarks.items()}
        link_benchmarks(changes, paper.pk, spellings)
    names.tell_benchmarks_apart()
    link_citing_rows(changes, paper, own_methods)


def _readings(
    document: Document, layout: Layout, findings: TableFindings, references: list[Reference], names: NamesOfTables
) -> tuple[list[Reading], Withheld]:
    rejected = {link.benchmark_id: link for link in names.benchmark_links if link.is_rejected}
    withheld: Withheld = {link: [] for link in rejected.values()}
    readings = []
    for table, found in zip(layout.tables, findings.tables, strict=True):
        readings.append(reading := new_reading(document, table, found))
        for _, number in sorted({place_of(each): each for each in found.results if isfinite(each.value)}.items()):
            reading.results.append(result := new_result(number, references))
            if benchmark := names.benchmarks.get(fitted(number.benchmark)):
                if benchmark.pk in rejected:
                    withheld[rejected[benchmark.pk]].append(result)
                else:
                    result.benchmark_id = benchmark.pk
    return readings, withheld

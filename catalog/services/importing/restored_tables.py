"""PDFs, tables and references from a catalog's own export. The files themselves are not in it.

A paper without a PDF gets all of them. Any other gets what people did to its tables, and only where nobody here has.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.utils import timezone
from msgspec.structs import astuple

from catalog.formats.curation import Curation
from catalog.formats.curation_fields import Judged
from catalog.formats.pdf_entries import CitedEntry, DocumentEntry, TableEntry, TableResultEntry
from catalog.models import Benchmark, Document, Method, Paper, PaperTable, Reference, Status, TableResult
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.services import bulk
from catalog.services.claims.claim_benchmarks import untie_benchmark
from catalog.services.history import Changes
from catalog.services.importing.restored_names import NamesInRecord
from catalog.services.importing.team_work import TableOfAnnotations, aware
from catalog.services.tables.carrying_over import Revision
from catalog.services.tables.links import link_benchmarks
from catalog.services.tables.matching import match_tables
from catalog.services.tables.merging import join
from catalog.services.tables.readings import Reading, insert_readings, stored_readings

_AS_THEY_ARE = ("number", "page", "kind", "systems_are_columns", "header_rows", "rules_above")
_WORDS = ("system", "metric", "condition", "error", "unit")


class NamesInTables(NamedTuple):
    benchmarks: NamesInRecord[Benchmark]
    methods: NamesInRecord[Method]


def restore_tables(
    changes: Changes,
    paper: Paper,
    curation: Curation,
    names: NamesInTables,
    judgement: Callable[[Judged], dict[str, Any]],
    is_new: bool,
) -> dict[str, TableOfAnnotations]:
    """Gives the tables by their ids in the file."""
    if not (curation.documents or curation.tables or curation.references):
        return {}
    current = paper.documents.filter(is_current=True, failure="").first()
    stored = stored_readings(PaperTable.objects.filter(paper=paper))
    references = [_reference(paper, at, entry) for at, entry in enumerate(curation.references)]
    digest = next((entry.sha256 for entry in reversed(curation.documents) if entry.is_current), "")
    is_anothers = Document.objects.filter(sha256=digest).exclude(paper=paper).exists()  # its numbers count there
    takes_all = not is_anothers and (not current or (current.sha256 == digest and not stored))
    _restore_documents(changes, paper, curation.documents, "" if current else digest, is_new)
    if takes_all and not paper.references.exists():
        changes.create_many(references)

    read = {}
    for entry in curation.tables:
        table = _table(paper, entry, judgement(entry), digest)
        results = [_result(at, result, names, references) for at, result in enumerate(entry.results)]
        read[Reading(table, results)] = entry
    counterparts = {old: here for here, old in match_tables(list(read), stored).items()}
    annotated = {annotation.table for annotation in curation.annotations}
    added, tables = [], {}
    for reading, entry in read.items():
        if here := counterparts.get(reading):
            revision = Revision(reading, here) if here.is_checked else join(changes, reading, here)
            tables[entry.id or ""] = TableOfAnnotations(here.table, revision.new_place)
        elif takes_all or reading.is_checked or entry.id in annotated:
            added.append(reading)
            tables[entry.id or ""] = TableOfAnnotations(reading.table, dict)
    _give_ids([(reading.table, read[reading].id) for reading in added])
    insert_readings(changes, added)
    for link in paper.benchmark_links.filter(status=Status.REJECTED):
        untie_benchmark(changes, link)
    if not (is_new and curation.id):  # an export's own links are as its catalog had them
        link_benchmarks(changes, paper.pk)
    return tables


def _restore_documents(
    changes: Changes, paper: Paper, entries: Sequence[DocumentEntry], current: str, is_new: bool
) -> None:
    by_digest = {entry.sha256: entry for entry in entries}
    taken = set(Document.objects.filter(sha256__in=by_digest).values_list("sha256", flat=True))
    if current and current not in taken:
        for scan in paper.documents.filter(is_current=True):
            changes.update(scan, is_current=False)
    changes.create_each(
        [
            Document(
                paper=paper,
                sha256=entry.sha256,
                name=entry.name or f"{entry.sha256[:12]}.pdf",
                size=entry.size or 0,
                pages=entry.pages or 0,
                arxiv_version=entry.arxiv_version,
                is_current=entry.sha256 == current,
                failure=entry.failure or "",
                is_supplement=entry.is_supplement,
                filled_fields=entry.filled_fields * is_new,
                edited_fields=entry.edited_fields,
                awaits_extraction=False,  # until its file arrives
                created_at=aware(entry.created_at) or timezone.now(),
            )
            for entry in by_digest.values()
            if entry.sha256 not in taken
        ]
    )


def _reference(paper: Paper, position: int, entry: CitedEntry) -> Reference:
    words = {name: getattr(entry, name) or "" for name in ("title", "text", "first_author", "arxiv", "doi")}
    reference = bulk.new_row(Reference, paper_id=paper.pk, position=position, year=entry.year, **words)
    reference.derive()
    return reference


def _table(paper: Paper, entry: TableEntry, judged: dict[str, Any], digest: str) -> PaperTable:
    provenance = {
        "extractor": entry.extractor or (TABLE_EXTRACTOR if entry.origin == "extracted" else ""),
        "document": entry.document or digest,
    }
    return PaperTable(
        paper=paper,
        caption=entry.caption or "",
        box=list(entry.box or ()),
        cells=[[list(value) if value is cell.box else value for value in astuple(cell)] for cell in entry.cells],
        **{name: getattr(entry, name) for name in _AS_THEY_ARE},
        **judged | provenance,
    )


def _result(at: int, entry: TableResultEntry, names: NamesInTables, references: list[Reference]) -> TableResult:
    """An average of several benchmarks is on none. A number without its cell gets a row of its own."""
    benchmark = names.benchmarks.get(entry.benchmarks[0], entry.benchmark_slug) if len(entry.benchmarks) == 1 else None
    method = names.methods.get(entry.method, entry.method_slug) if entry.method else None
    return bulk.new_row(
        TableResult,
        row=at if entry.row is None else entry.row,
        column=entry.column or 0,
        part=entry.part,
        value=entry.value,
        written=entry.written or f"{entry.value:.15g}",
        is_own=entry.own,
        is_ablation=entry.is_ablation,
        is_rejected=bool(entry.is_rejected),
        benchmark_id=benchmark.pk if benchmark else None,
        method_id=method.pk if method else None,
        cited_key="" if entry.reference is None else references[entry.reference].title_key,
        edited_fields=entry.edited_fields,
        **{name: getattr(entry, name) or "" for name in _WORDS},
    )


def _give_ids(wanted: list[tuple[PaperTable, str | None]]) -> None:
    ids = [public_id for _, public_id in wanted]
    taken = set(PaperTable.objects.filter(public_id__in=ids).values_list("public_id", flat=True))
    for table, public_id in wanted:
        if public_id and public_id not in taken:
            table.public_id = public_id
            taken.add(public_id)

"""Extracting from papers' PDFs. Their abstracts come first, since the tables are read with the names found there."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q

from catalog.batching import batches
from catalog.extraction.tables.reader import TableReader
from catalog.extraction.vocabulary import Vocabulary
from catalog.models import Document, DocumentPage, Paper, PaperBenchmark, PaperMethod
from catalog.models.base import LIVE, Status
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.pdf.layout import BadPdf, Layout
from catalog.services.documents.layouts import READERS, layout_of, read_ahead
from catalog.services.extracting import extract_papers
from catalog.services.history import Changes
from catalog.services.tables.storing import store_tables
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.services.taxonomy.vocabulary import current_vocabulary


class Extracted(NamedTuple):
    document: Document
    has_changed: bool = False
    failure: str = ""


def readable_documents(paper_ids: Iterable[int], only_waiting: bool = False) -> list[int]:
    """The ids of these papers' current PDFs. One whose file has come after its row waits too."""
    documents = Document.objects.filter(is_current=True, failure="")
    if only_waiting:
        read = DocumentPage.objects.filter(number=1).values("document")
        documents = documents.exclude(awaits_extraction=False, sha256__in=read)
    return [
        pk for ids in batches(paper_ids, 5000) for pk in documents.filter(paper__in=ids).values_list("pk", flat=True)
    ]


def extract_waiting(changes: Changes, paper_ids: Sequence[int]) -> list[Extracted]:
    """For a few papers that have just got a PDF: their abstracts, and then their PDFs."""
    waiting = Paper.objects.filter(pk__in=paper_ids, awaits_extraction=True).order_by("pk")
    extract_papers(changes, list(waiting.values_list("pk", flat=True)))
    return extract_documents(changes, readable_documents(paper_ids, only_waiting=True))


def extract_documents(
    changes: Changes, document_ids: Sequence[int], on_progress: Callable[[int], object] = int
) -> list[Extracted]:
    """Each PDF has a transaction of its own. One that cannot be read keeps what it had."""
    if not document_ids:
        return []
    reader, aliases, done = _reader(current_vocabulary()), Aliases(), []
    with closing(read_ahead(_with_layout, _documents(document_ids), ahead=2 * READERS.count)) as layouts:
        for document, layout in layouts:
            if isinstance(layout, BadPdf):
                done.append(Extracted(document, failure=str(layout)))
            else:
                done.append(_extract(changes, reader, aliases, document, layout))
            on_progress(1)
    return done


def summary_of(extracted: Sequence[Extracted]) -> str:
    changed, failed = sum(done.has_changed for done in extracted), sum(bool(done.failure) for done in extracted)
    counts = f"PDFs: {changed:,} updated, {len(extracted) - changed - failed:,} unchanged"
    return f"{counts}, {failed:,} not read" if failed else counts


def _documents(ids: Sequence[int]) -> Iterator[Document]:
    for batch in batches(ids, 500):
        yield from Document.objects.filter(pk__in=batch, is_current=True, failure="")


def _with_layout(document: Document) -> tuple[Document, Layout | BadPdf]:
    try:
        return document, layout_of(document.sha256)
    except BadPdf as error:
        return document, error


@lru_cache(maxsize=1)
def _reader(vocabulary: Vocabulary) -> TableReader:
    return TableReader(vocabulary)


def _extract(changes: Changes, reader: TableReader, aliases: Aliases, document: Document, layout: Layout) -> Extracted:
    live = {"paper": document.paper_id, "status__in": LIVE}
    # Without what the tables themselves gave, or a second run would read them otherwise than the first.
    others = ~Q(extractor=TABLE_EXTRACTOR, status=Status.SUGGESTED)
    methods = list(PaperMethod.objects.filter(others, **live).values_list("method__name", flat=True))
    benchmarks = list(PaperBenchmark.objects.filter(others, **live).values_list("benchmark__name", flat=True))
    try:
        findings = reader.read(layout, own_methods=methods, benchmarks=benchmarks)
    except Exception as error:  # one paper's odd table must not end the import of a thousand
        return Extracted(
            document, failure=f"its tables could not be read ({type(error).__name__}: {str(error)[:80]!a})"
        )
    count_before = changes.count
    with changes.transaction():
        store_tables(changes, document, layout, findings, aliases)
    return Extracted(document, changes.count > count_before)

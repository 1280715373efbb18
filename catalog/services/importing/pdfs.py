"""PDFs as the entries of an import. They are parsed on all cores, ahead of the process that stores them."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from catalog.formats.entries import ImportBatch, ImportEntry, Overrides, pdf_entry
from catalog.formats.pdf_files import SCAN, PdfFile, is_pdf
from catalog.formats.record import BadFile, Notice, Refusal
from catalog.formats.source import Source
from catalog.models import Document
from catalog.pdf import limits
from catalog.pdf.layout import BadPdf
from catalog.services.documents import files
from catalog.services.documents.layouts import READERS, layout_of, read_ahead

_FILES_AHEAD = 200  # of which only the headers are held


def without_pdfs(sources: Iterable[Source], pdfs: list[Source]) -> Iterable[Source]:
    """They are put into `pdfs`, to be read last: any other file knows its papers better."""

    def others() -> Iterator[Source]:
        for source in sources:
            if is_pdf(source):
                pdfs.append(source)
            else:
                yield source

    return list(others()) if isinstance(sources, Sequence) else others()


def pdf_batches(
    sources: Sequence[Source], overrides: Overrides, keeps_files: bool
) -> Generator[ImportBatch, None, None]:
    """One for each file."""
    with closing(read_pdfs(sources, keeps_files)) as results:
        for source, file in zip(sources, results, strict=True):
            yield _batch(source, file, overrides, keeps_files)


def read_pdfs(
    sources: Sequence[Source], keeps_files: bool, keeps_scans: bool = False
) -> Generator[PdfFile | Refusal, None, None]:
    with files.scratch_folder() as folder:
        read = partial(_read, folder=folder, keeps_files=keeps_files, keeps_scans=keeps_scans)
        results = read_ahead(read, sources, _FILES_AHEAD, partial(READERS.interrupt, folder))
        try:
            yield from results
        finally:
            results.close()


def _read(source: Source, folder: Path, keeps_files: bool, keeps_scans: bool = False) -> PdfFile | Refusal:
    try:
        if source.size > limits.MAX_SIZE:
            raise BadPdf(limits.TOO_LARGE)
        with files.received(chunks_of_source(source), folder) as copy:
            file = PdfFile.of_layout(copy.sha256, source.name, copy.size, layout_of(copy.sha256, copy.path))
            if keeps_files and (keeps_scans or not file.failure):
                files.keep(copy)
            return file
    except (BadPdf, BadFile) as error:
        return Refusal("", str(error))


def chunks_of_source(source: Source) -> Iterator[bytes]:
    with source.binary() as content:
        yield from files.chunks_of(content)


def _batch(source: Source, file: PdfFile | Refusal, overrides: Overrides, keeps_files: bool) -> ImportBatch:
    batch = ImportBatch(source.name, starts_file=True, size=1)
    if isinstance(file, PdfFile) and file.failure:
        file = _scan(source, file, keeps_files)
    if isinstance(file, Refusal):
        batch.messages.append(file)
    else:
        batch.entries.append(entry := pdf_entry(file, overrides))
        batch.messages += [Notice("", text) for text in _notices(entry, file)]
    return batch


def _scan(source: Source, file: PdfFile, keeps_files: bool) -> PdfFile | Refusal:
    """It is taken only if its paper is known."""
    if not (file.header.arxiv or Document.objects.filter(sha256=file.sha256).exists()):
        return Refusal("", f"{SCAN}; add it on its paper's page, where people can read it")
    try:
        if keeps_files:
            files.keep_chunks(chunks_of_source(source))
    except (BadPdf, BadFile) as error:
        return Refusal("", str(error))
    return file


def _notices(entry: ImportEntry, file: PdfFile) -> Iterator[str]:
    yield from file.faults
    if file.failure:
        yield file.failure
    elif not entry.record.title:
        yield "no title was found on its first page"
    elif file.is_bare and not file.is_supplement:
        yield "neither tables nor references were found in it, so it may be no paper"

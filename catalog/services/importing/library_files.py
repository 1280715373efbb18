"""The files that are attached to a library's records. A PDF goes to its record's paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.formats.library.folders import Folder, same_file_key
from catalog.formats.pdf_files import PdfFile, is_pdf
from catalog.formats.record import Refusal
from catalog.formats.source import Source
from catalog.formats.unused import shortened
from catalog.models import Document, Paper
from catalog.pdf.layout import BadPdf
from catalog.services.history import Changes
from catalog.services.importing.attaching import attach_pdf
from catalog.services.importing.removed_parts import removed_from, survivors
from catalog.services.importing.report import ReportLine
from catalog.text.plurals import counted

_MISSING = "not found in the imported folder"
_OUTSIDE = "outside the imported folder, and not read"
_NO_PDF = "left out, since only PDFs are kept"
_MAX_NAMED = 5


@dataclass(slots=True)
class AttachedPdf:
    source: Source
    paper_id: int
    line: ReportLine  # of its record


class AttachedFiles:
    """For one run."""

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        self.pdfs: list[AttachedPdf] = []
        self._added = 0
        self._loose: dict[str, Source] = {}
        self._claimed: set[str] = set()
        self._left_out: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)

    def add(self, folder: Folder, paths: Sequence[str], line: ReportLine, paper_id: int | None) -> None:
        """Those of a record. It has no paper if that was deleted, and then its files stay out too."""
        sources = list(self._find(folder, paths, line))
        if paper_id:  # the last to be added becomes the paper's main PDF, and a library has that first
            self.pdfs += [AttachedPdf(source, paper_id, line) for source in reversed(sources)]

    def add_loose(self, folder: Folder, paths: Sequence[str], line: ReportLine) -> None:
        self._loose |= {same_file_key(source.name): source for source in self._find(folder, paths, line)}

    def others(self, pdfs: list[Source]) -> list[Source]:
        """The PDFs that are to be read as papers."""
        return [*(pdf for pdf in pdfs if same_file_key(pdf.name) not in self._claimed), *self._loose.values()]

    def _find(self, folder: Folder, paths: Sequence[str], line: ReportLine) -> Iterator[Source]:
        for path in paths:
            found, is_named_pdf = folder.find(path), path.lower().endswith(".pdf")
            if found.name:
                self._claimed.add(same_file_key(found.name))
            if found.source and (is_named_pdf or is_pdf(found.source)):
                yield found.source
            else:
                cause = _OUTSIDE if found.is_outside else _MISSING if is_named_pdf else _NO_PDF
                self._left_out[line.source, cause].append((line.place, shortened(path, 150)))

    def attach(self, read: Sequence[tuple[AttachedPdf, PdfFile | Refusal]]) -> Iterator[tuple[AttachedPdf, bool, str]]:
        """Within a transaction. Gives each with whether it is new, and what the user should know of it."""
        now = survivors({pdf.paper_id for pdf, _ in read})
        removed = removed_from(Document, set(now.values()))
        for pdf, file in read:
            pdf.paper_id = now[pdf.paper_id]
            if isinstance(file, Refusal):
                yield pdf, False, f"not attached: {file.cause}"
            elif Document.objects.filter(sha256=file.sha256, paper=pdf.paper_id).exists():
                yield pdf, False, ""
            elif any(values["sha256"] == file.sha256 for values in removed.get(pdf.paper_id, ())):
                yield pdf, False, "a curator removed this PDF, so it stays out; a paper's page takes it again"
            elif paper := Paper.objects.filter(pk=pdf.paper_id).first():
                try:
                    _, remark = attach_pdf(self.changes, paper, file)
                except BadPdf as error:
                    yield pdf, False, f"not attached: {error}"
                else:
                    self._added += 1
                    yield pdf, True, "; ".join(filter(None, (remark, file.failure, *file.faults)))

    def notices(self) -> Iterator[ReportLine]:
        if self._added:
            yield ReportLine(None, "Attached files", "", f"{counted(self._added, 'new PDF')} for the records' papers")
        for (source, cause), files in self._left_out.items():
            if len(files) <= _MAX_NAMED:
                yield from (ReportLine(None, source, place, f"the file {path} is {cause}") for place, path in files)
            else:
                first = ", ".join(path for _, path in files[:3])
                yield ReportLine(None, source, "", f"{len(files):,} attached files are {cause}: {first} and more")

"""A PDF that a person gave to one paper. It is that paper's, whatever its first page says."""

from catalog.formats.entries import ImportEntry, Overrides, pdf_entry
from catalog.formats.pdf_files import PdfFile
from catalog.models import Document, Paper
from catalog.pdf.layout import BadPdf
from catalog.services.documents.versions import add_document
from catalog.services.history import Changes
from catalog.services.importing.from_pdfs import fields_given, for_gaps
from catalog.services.importing.identity import judge
from catalog.services.importing.known_papers import KnownPaper
from catalog.services.importing.matching import Matcher
from catalog.services.importing.updating import Updater
from catalog.services.importing.venues import venues_named
from catalog.text.blocking import likeness
from catalog.text.names import words

_ALIKE_TITLES = 0.3


def attach_pdf(changes: Changes, paper: Paper, file: PdfFile) -> tuple[Document, str]:
    """Also gives what the person should know of it. Raises BadPdf if the file is another paper's."""
    if document := Document.objects.filter(sha256=file.sha256).select_related("paper").first():
        if document.paper_id != paper.pk:
            raise BadPdf(f"it is already the PDF of “{document.paper}”; a curator can remove it there")
        return document, "the paper has it already"
    entry = pdf_entry(file, Overrides())
    entry.prepare()
    parts = (paper.identifiers, paper.appearances, paper.texts, paper.merged)
    known = KnownPaper(paper, *(list(part.all()) for part in parts))  # type: ignore[arg-type]
    for document in paper.documents.all():
        known.add_pdf(document)
    if _has_another_title(entry, known):
        remark = f"added, though its first page has another title, “{entry.plain_title[:200]}”"
        return add_document(changes, paper, file), remark
    gaps = for_gaps(entry, known)
    venues = venues_named(changes, (listing.venue for listing in gaps.record.listings))
    Updater(changes, Matcher([gaps], ()), venues).update(known, gaps)
    return add_document(changes, paper, file, fields_given(gaps, paper.edited_fields)), ""


def _has_another_title(entry: ImportEntry, known: KnownPaper) -> bool:
    """Then it may be the wrong file, which must not give the paper its authors and identifiers."""
    ours, theirs = words(known.paper.own_title), words(entry.plain_title)
    return bool(ours and theirs) and not judge(entry, known) and likeness(["", *ours], ["", *theirs]) < _ALIKE_TITLES

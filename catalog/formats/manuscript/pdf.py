"""A manuscript from a PDF. It goes to the child process through a pipe, and so reaches no disk and no cache."""

import msgspec

from catalog.formats.manuscript.content import BadManuscript, Manuscript
from catalog.formats.manuscript.preprints import cites_preprint
from catalog.formats.pdf_files import SCAN
from catalog.pdf import limits
from catalog.pdf.children import Children
from catalog.pdf.layout import BadPdf, Layout

_READERS = Children(2)  # of their own, so that a manuscript never waits for an import


def read_pdf(name: str, content: bytes) -> Manuscript:
    try:
        if len(content) > limits.MAX_SIZE:
            raise BadPdf(limits.TOO_LARGE)
        layout = msgspec.msgpack.decode(_READERS.ask("layout", content), type=Layout)
    except BadPdf as error:
        raise BadManuscript(f"{name} cannot be read: {error}.") from None
    if layout.is_scan:
        raise BadManuscript(f"{name} cannot be read: {SCAN}. Use its LaTeX, or a PDF that was made from that.")
    notices = [f"In {name}, {fault}." for fault in layout.faults]
    if not layout.references:
        notices.append(f"No list of references was found in {name}, so nothing can be traced to a cited paper.")
    preprints = frozenset(at for at, reference in enumerate(layout.references) if cites_preprint(reference))
    return Manuscript(layout, preprints=preprints, notices=tuple(notices))

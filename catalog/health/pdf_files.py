"""Whether the storage has the PDFs of the catalog's papers."""

from catalog.models import Document
from catalog.pdf.layout import BadPdf
from catalog.services.documents import files
from catalog.text.plurals import counted

_EXAMPLES = 5


def faults() -> list[str]:
    """By their sizes. `backup` checks their content."""
    try:
        missing = [
            document
            for document in Document.objects.select_related("paper").only("sha256", "size", "paper__public_id")
            if (size := files.stored_size(document.sha256)) is None or document.size not in (0, size)
        ]
    except BadPdf as error:
        return [f"{error}."]
    places = " ".join(document.paper.get_absolute_url() for document in missing[:_EXAMPLES])
    advice = "Check CLAIMBOOK_PDFS, import the same files again, or restore a backup"
    return [f"{counted(len(missing), 'file')} missing or cut short. {advice}: {places}"] if missing else []

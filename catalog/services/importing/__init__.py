from catalog.services.importing.deleted import IfDeleted
from catalog.services.importing.files import find_sources
from catalog.services.importing.pipeline import ImportOptions, ProgressListener, import_sources
from catalog.services.importing.report import ImportReport, Outcome

__all__ = [
    "IfDeleted",
    "ImportOptions",
    "ImportReport",
    "Outcome",
    "ProgressListener",
    "find_sources",
    "import_sources",
]

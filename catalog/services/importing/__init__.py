from catalog.services.importing.deleted import IfDeleted
from catalog.services.importing.files import find_sources
from catalog.services.importing.report import Outcome, Report
from catalog.services.importing.run import Options, Progress, import_sources

__all__ = ["IfDeleted", "Options", "Outcome", "Progress", "Report", "find_sources", "import_sources"]

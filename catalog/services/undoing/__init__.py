from catalog.services.undoing.bringing_back import bring_back
from catalog.services.undoing.run import Report, may_undo, preview, summary_of, undo

__all__ = ["Report", "bring_back", "may_undo", "preview", "summary_of", "undo"]

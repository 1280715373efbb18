from catalog.services.undoing.run import UndoReport, may_undo, preview, summary_of, undo
from catalog.services.undoing.undelete_papers import undelete_papers

__all__ = ["UndoReport", "may_undo", "preview", "summary_of", "undelete_papers", "undo"]

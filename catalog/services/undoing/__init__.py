from catalog.services.undoing.run import Report, may_undo, preview, summary_of, undo

__all__ = ["Report", "may_undo", "preview", "summary_of", "undo"]

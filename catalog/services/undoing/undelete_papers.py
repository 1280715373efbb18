"""Taking back the deletion of some papers, as part of another action."""

from collections.abc import Collection

from catalog.models import ChangeSet
from catalog.services.history import Changes
from catalog.services.undoing.reverting import Reverter
from catalog.services.undoing.steps import steps_of_deleted


def undelete_papers(changes: Changes, deletion: ChangeSet, papers: Collection[int]) -> list[str]:
    """Whole, and with their old ids. Gives remarks on what had no place to come back to."""
    reverter = Reverter(changes, deletion)
    reverter.revert_papers(steps_of_deleted(deletion, papers), set())
    reverter.finish([])
    return reverter.remarks

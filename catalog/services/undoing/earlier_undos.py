"""What is left of an action that was undone before, in part or until that was cut short."""

from django.db.models import Max

from catalog.index.ids import among
from catalog.models import Change, ChangeSet
from catalog.models.ownership import name_of_model
from catalog.services.undoing.steps import BETWEEN_PAPERS


def already_undone(change_set: ChangeSet, papers: set[int]) -> set[int]:
    """Of these papers, those for which the last word was an undo of the action, and not a redo."""
    takes_it_back: dict[int, bool] = {}
    generation, is_undo = [change_set.pk], True
    while generation := list(ChangeSet.objects.filter(undoes__in=generation).values_list("pk", flat=True)):
        takes_it_back |= dict.fromkeys(generation, is_undo)
        is_undo = not is_undo
    if not takes_it_back:
        return set()
    changes = Change.objects.filter(paper_id__in=among(papers)).exclude(model__in=map(name_of_model, BETWEEN_PAPERS))
    # Not a condition, or SQLite would read all of a large undo for each batch.
    latest = changes.order_by().values_list("paper_id", "change_set").annotate(last=Max("pk")).order_by("last")
    last_word = {paper: takes_it_back[action] for paper, action, _ in latest if action in takes_it_back}
    return {paper for paper, is_undone in last_word.items() if is_undone}

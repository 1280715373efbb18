"""A survey's reasons to exclude. Votes and outcomes hold a reason's words, and so must follow when those change."""

from collections.abc import Sequence
from difflib import get_close_matches

from catalog.models import Candidate, Survey, Vote
from catalog.services.history import Changes
from catalog.text.names import slug_key


def evident_rewordings(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """The new words of each reason that left the list, where there is no doubt about them."""
    added = [reason for reason in after if reason not in before]
    respelled = {slug_key(reason): reason for reason in added}
    edited = {old: new for old, new in zip(before, after, strict=False) if old != new}
    is_only_edit = len(edited) == 1 and len(before) == len(after)
    found = {}
    for old in (reason for reason in before if reason not in after):
        if slug_key(old) in respelled:
            found[old] = respelled[slug_key(old)]
        elif edited.get(old) in (added if is_only_edit else get_close_matches(old, added, 1)):
            found[old] = edited[old]
    return found


def reword(changes: Changes, survey: Survey, rewordings: dict[str, str]) -> None:
    """The change to a vote is private to its reviewer, as the vote was."""
    for vote in Vote.objects.filter(candidate__survey=survey, reason__in=rewordings).select_related(
        "candidate__survey"
    ):
        changes.update(vote, reason=rewordings[vote.reason])
    for candidate in Candidate.objects.filter(survey=survey, reason__in=rewordings).select_related("survey"):
        changes.update(candidate, reason=rewordings[candidate.reason])

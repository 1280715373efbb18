"""Dealing a survey's papers to its reviewers, their votes, and what comes of two votes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone

from catalog.models import Candidate, Paper, Role, Survey, Vote, has_role
from catalog.services import bulk
from catalog.services.history import Changes

Outcome = Candidate.Outcome

VOTES_STAND = "Both reviewers have decided, so the votes stand. The survey’s lead can change the outcome."
_UNANIMOUS: dict[str, str] = {Vote.Decision.INCLUDE: Outcome.INCLUDED, Vote.Decision.EXCLUDE: Outcome.EXCLUDED}


def able_reviewers(survey: Survey) -> list[User]:
    listed = survey.reviewers.select_related("membership").order_by("pk")
    return [user for user in listed if has_role(user, Role.REVIEWER)]


def add_papers(changes: Changes, survey: Survey, paper_ids: Iterable[int], source: str) -> int:
    """Returns how many are new to it. The load is evened out, and so is who is paired with whom."""
    team = [user.pk for user in able_reviewers(survey)]
    if len(team) < 2:
        raise ValidationError("A survey needs at least two reviewers.")
    present = set(survey.candidates.values_list("paper_id", flat=True))
    new = [
        bulk.new_row(Candidate, survey_id=survey.pk, paper_id=pk, source=source)
        for pk in paper_ids
        if pk not in present
    ]
    changes.create_many(new)
    load = Counter(Vote.objects.filter(candidate__survey=survey, decision="").values_list("reviewer", flat=True))
    together: Counter[frozenset[int]] = Counter()
    votes = []
    for candidate in new:
        first = min(team, key=load.__getitem__)
        others = (pk for pk in team if pk != first)
        second = min(others, key=lambda pk: load[pk] + together[frozenset((first, pk))])
        load.update((first, second))
        together[frozenset((first, second))] += 1
        votes += [bulk.new_row(Vote, candidate_id=candidate.pk, reviewer_id=pk) for pk in (first, second)]
    changes.create_many(votes)
    return len(new)


def deal_again(changes: Changes, survey: Survey) -> None:
    """After reviewers have come or gone. Only votes that are still blank change hands."""
    changes.is_final = True  # a vote that is cast afterwards cannot go back to its former reviewer
    team = [user.pk for user in able_reviewers(survey)]
    votes = Vote.objects.filter(candidate__survey=survey, candidate__outcome=Outcome.WAITING)
    seated = defaultdict(set)
    for candidate_id, reviewer_id in votes.values_list("candidate", "reviewer"):
        seated[candidate_id].add(reviewer_id)
    blank = list(votes.filter(decision="").select_related("candidate__survey"))
    load = Counter(vote.reviewer_id for vote in blank)
    for vote in sorted(blank, key=lambda vote: vote.reviewer_id in team):
        free = [pk for pk in team if pk not in seated[vote.candidate_id]]
        heir = min(free, key=load.__getitem__, default=None)
        if heir and (vote.reviewer_id not in team or load[vote.reviewer_id] > load[heir] + 1):
            seated[vote.candidate_id] ^= {vote.reviewer_id, heir}
            load[vote.reviewer_id] -= 1
            load[heir] += 1
            changes.update(vote, reviewer_id=heir)


def cast(changes: Changes, vote: Vote, decision: str, reason: str = "") -> None:
    """An empty decision takes the vote back. Once both have decided, they see each other, and the votes stand."""
    candidate = vote.candidate
    if candidate.outcome != Outcome.WAITING:
        raise ValidationError(VOTES_STAND)
    changes.is_final = True
    reason = _reason(candidate.survey, reason) if decision == Vote.Decision.EXCLUDE else ""
    changes.update(vote, decision=decision, reason=reason, decided_at=timezone.now() if decision else None)
    votes = list(candidate.votes.order_by("decided_at"))
    if all(each.decision for each in votes):
        is_unanimous = len({each.decision for each in votes}) == 1
        outcome = _UNANIMOUS.get(decision, Outcome.CONFLICT) if is_unanimous else Outcome.CONFLICT
        changes.update(candidate, outcome=outcome, reason=votes[0].reason if outcome == Outcome.EXCLUDED else "")


def settle(changes: Changes, candidate: Candidate, decision: str, reason: str = "") -> None:
    """The lead's word. The votes stay as they were."""
    if candidate.outcome not in Candidate.DECIDED:
        raise ValidationError("A paper can be settled once both reviewers have decided on it.")
    if decision not in _UNANIMOUS:
        raise ValidationError("Settle it as included or as excluded.")
    reason = _reason(candidate.survey, reason) if decision == Vote.Decision.EXCLUDE else ""
    changes.update(candidate, outcome=_UNANIMOUS[decision], reason=reason, settled_by=changes.actor)


def hand_over_candidates(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    """Where a survey has both papers, the one less far along becomes its duplicate, and keeps its votes."""
    own = {each.survey_id: each for each in kept.candidacies.exclude(outcome=Outcome.DUPLICATE)}
    for candidate in absorbed.candidacies.all():
        if (rival := own.get(candidate.survey_id)) and candidate.outcome != Outcome.DUPLICATE:
            duplicate, standing = sorted((candidate, rival), key=_progress)
            if {duplicate.outcome, standing.outcome} == set(_UNANIMOUS.values()):
                changes.update(standing, outcome=Outcome.CONFLICT, reason="", settled_by=None)
            changes.update(duplicate, outcome=Outcome.DUPLICATE)
        changes.update(candidate, paper=kept)


def _progress(candidate: Candidate) -> tuple[bool, int]:
    return candidate.outcome in _UNANIMOUS.values(), candidate.votes.exclude(decision="").count()


def _reason(survey: Survey, reason: str) -> str:
    if reason not in survey.reasons:
        raise ValidationError("To exclude a paper, choose one of the survey’s reasons.")
    return reason

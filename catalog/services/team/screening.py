"""Dealing a survey's papers to its reviewers, their votes, and what comes of the votes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone

from catalog.index.ids import among
from catalog.models import Candidate, Paper, Role, Survey, Viewer, Vote, has_role
from catalog.services import bulk
from catalog.services.history import Changes

Outcome = Candidate.Outcome

VOTES_STAND = "That paper is decided, so the votes stand. To correct your last vote, take it back with Undo."
_UNANIMOUS: dict[str, str] = {Vote.Decision.INCLUDE: Outcome.INCLUDED, Vote.Decision.EXCLUDE: Outcome.EXCLUDED}


def able_reviewers(survey: Survey) -> list[User]:
    listed = survey.reviewers.select_related("membership").order_by("pk")
    return [user for user in listed if has_role(user, Role.REVIEWER)]


def may_settle(user: Viewer, survey: Survey) -> bool:
    """Curators stand in while it lacks a lead."""
    return has_role(user, Role.CURATOR) if survey.lacks_lead else user == survey.lead


def add_papers(changes: Changes, survey: Survey, paper_ids: Iterable[int], source: str) -> int:
    """Returns how many are new to it. The load is evened out, and so is who is paired with whom."""
    team = [user.pk for user in able_reviewers(survey)]
    if not team:
        raise ValidationError("This survey has no reviewer left. Choose one in its settings.")
    present = set(survey.candidates.values_list("paper_id", flat=True))
    new = [
        bulk.new_row(Candidate, survey_id=survey.pk, paper_id=pk, source=source)
        for pk in paper_ids
        if pk not in present
    ]
    changes.create_many(new)
    _fill_seats(changes, survey, team, {candidate.pk: [] for candidate in new})
    return len(new)


def deal_again(changes: Changes, survey: Survey) -> None:
    """After reviewers have come or gone. Only votes that are still blank change hands, and what is decided stays so."""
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
        is_overloaded = heir and load[vote.reviewer_id] > load[heir] + 1 and not vote.blind_decision
        if heir and (vote.reviewer_id not in team or is_overloaded):
            seated[vote.candidate_id] ^= {vote.reviewer_id, heir}
            load[vote.reviewer_id] -= 1
            load[heir] += 1
            changes.update(vote, reviewer_id=heir, blind_decision="")
    # Not when an account is removed: whether to find someone else or to go on alone is the lead's choice.
    if len(team) == survey.reviewers.count() == 1:
        _drop_seats(changes, survey, [vote for vote in blank if vote.reviewer_id not in team])
    else:
        _fill_seats(changes, survey, team, {pk: list(reviewers) for pk, reviewers in seated.items()})


def _fill_seats(changes: Changes, survey: Survey, team: list[int], seated: dict[int, list[int]]) -> None:
    """Up to two reviewers for each candidate, beside those that `seated` gives for its id."""
    load = Counter(Vote.objects.filter(candidate__survey=survey, decision="").values_list("reviewer", flat=True))
    together: Counter[frozenset[int]] = Counter()
    votes = []
    for candidate_id, pair in seated.items():
        while len(pair) < 2 and (free := [pk for pk in team if pk not in pair]):
            _, chosen = min((load[pk] + together[frozenset((*pair, pk))], pk) for pk in free)
            pair.append(chosen)
            load[chosen] += 1
            votes.append(bulk.new_row(Vote, candidate_id=candidate_id, reviewer_id=chosen))
        together[frozenset(pair)] += len(pair) == 2
    changes.create_many(votes)


def _drop_seats(changes: Changes, survey: Survey, blank: list[Vote]) -> None:
    """A vote that only waited for one of these now decides."""
    ids = [vote.candidate_id for vote in blank]
    changes.delete(blank)
    for candidate in survey.candidates.filter(pk__in=among(ids)).exclude(votes__decision=""):
        _conclude(changes, candidate)


def cast(changes: Changes, vote: Vote, decision: str, reason: str = "") -> None:
    """An empty decision makes it blank again. Once the paper is decided, only `take_back` changes a vote."""
    candidate = vote.candidate
    if candidate.outcome != Outcome.WAITING:
        raise ValidationError(why_votes_stand(candidate))
    changes.is_final = True
    reason = _reason(candidate.survey, reason) if decision == Vote.Decision.EXCLUDE else ""
    changes.update(vote, decision=decision, reason=reason, decided_at=timezone.now() if decision else None)
    _conclude(changes, candidate)


def take_back(changes: Changes, vote: Vote) -> None:
    """A decided paper waits again, which all can see. One that the lead has settled is refused."""
    candidate = vote.candidate
    if is_no_longer_blind(vote) and not candidate.settled_by_id:
        changes.update(vote, blind_decision=vote.blind_decision or vote.decision)
    if candidate.outcome in Candidate.DECIDED and not candidate.settled_by_id:
        changes.update(candidate, outcome=Outcome.WAITING, reason="")
    cast(changes, vote, "")


def is_no_longer_blind(vote: Vote) -> bool:
    """Both have voted, or had before one of them took that back."""
    votes = list(vote.candidate.votes.all())
    was_decided = vote.candidate.outcome in Candidate.DECIDED or any(each.blind_decision for each in votes)
    return len(votes) > 1 and was_decided


def why_votes_stand(candidate: Candidate) -> str:
    if candidate.settled_by:
        return f"{candidate.settled_by} has settled that paper, so the votes stand. The lead can change the outcome."
    return VOTES_STAND


def _conclude(changes: Changes, candidate: Candidate) -> None:
    votes = list(candidate.votes.order_by("decided_at"))
    if not all(each.decision for each in votes):
        return
    decisions = {each.decision for each in votes}
    outcome = _UNANIMOUS.get(decisions.pop(), Outcome.CONFLICT) if len(decisions) == 1 else Outcome.CONFLICT
    if outcome != Outcome.CONFLICT and _duplicate_disagrees(candidate, votes[0].decision):
        outcome = Outcome.CONFLICT
    changes.update(candidate, outcome=outcome, reason=votes[0].reason if outcome == Outcome.EXCLUDED else "")


def _duplicate_disagrees(candidate: Candidate, decision: str) -> bool:
    """The conflict that a merge made outlasts a vote that is taken back and cast again."""
    (opposite,) = _UNANIMOUS.keys() - {decision}
    duplicates = Candidate.objects.filter(survey=candidate.survey_id, paper=candidate.paper_id).exclude(pk=candidate.pk)
    return any({vote.decision for vote in each.votes.all()} == {opposite} for each in duplicates)


def settle(changes: Changes, candidate: Candidate, decision: str, reason: str = "") -> None:
    """The lead's word. The votes stay as they were."""
    if candidate.outcome not in Candidate.DECIDED:
        raise ValidationError("A paper can be settled once all its votes are cast.")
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

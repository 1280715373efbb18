"""Where a survey stands, and what each reviewer should read next."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from catalog.index.facet_index import FacetIndex
from catalog.models import Candidate, Role, Survey, Vote, has_role
from catalog.queries.reports.statistics import cohens_kappa
from catalog.queries.searching.similar import likeness

Outcome = Candidate.Outcome


class ReviewerProgress(NamedTuple):
    reviewer: User
    decided: int
    dealt: int


class Agreement(NamedTuple):
    pair: tuple[str, ...]  # empty for all pairs together
    papers: int
    same: int
    kappa: float | None


@dataclass(frozen=True, slots=True)
class Flow:
    sources: list[tuple[str, int]]
    outcomes: Counter[str]
    reasons: list[tuple[str, int]]
    screened_by_one: int = 0

    @property
    def identified(self) -> int:
        return self.outcomes.total()

    @property
    def to_screen(self) -> int:
        return self.identified - self.outcomes[Outcome.DUPLICATE]

    @property
    def screened(self) -> int:
        return self.to_screen - self.outcomes[Outcome.WAITING]


def blank_votes(reviewer: User | AnonymousUser) -> QuerySet[Vote]:
    return Vote.objects.filter(reviewer=reviewer.pk, decision="", candidate__outcome=Outcome.WAITING)


def is_alone(survey: Survey) -> bool:
    """Whether one person does all its screening. Its conflicts are then only papers of which they were unsure."""
    voters = Vote.objects.filter(candidate__survey=survey).order_by().values_list("reviewer").distinct()
    return survey.reviewers.count() == 1 and len(voters[:2]) < 2


def absent_reviewers(survey: Survey) -> list[User]:
    """Those for whom papers wait, though they no longer review."""
    blank = Vote.objects.filter(candidate__survey=survey, candidate__outcome=Outcome.WAITING, decision="")
    awaited = User.objects.filter(pk__in=blank.values("reviewer")).select_related("membership").order_by("username")
    return [user for user in awaited if not has_role(user, Role.REVIEWER)]


def reasons_in_sight(survey: Survey) -> set[str]:
    """Those of outcomes, and of the votes that all may see."""
    votes = _visible_votes(survey)
    used = (rows.order_by().values_list("reason", flat=True).distinct() for rows in (votes, survey.candidates))
    return set[str]().union(*used) - {""}


def candidates_in_sight() -> QuerySet[Candidate]:
    """Those whose votes all may see: the decided ones, and their duplicates on which all had voted."""
    decided = Candidate.objects.filter(
        survey=OuterRef("survey"), paper=OuterRef("paper"), outcome__in=Candidate.DECIDED
    )
    has_blank_vote = Exists(Vote.objects.filter(candidate=OuterRef("pk"), decision=""))
    is_duplicate = Q(Exists(decided), ~has_blank_vote, outcome=Outcome.DUPLICATE)
    return Candidate.objects.filter(Q(outcome__in=Candidate.DECIDED) | is_duplicate)


def has_hidden_votes(survey: Survey) -> bool:
    cast = Vote.objects.filter(candidate__survey=survey).exclude(decision="")
    return cast.exclude(candidate__outcome__in=Candidate.DECIDED).exists()


def revised_votes(survey: Survey) -> QuerySet[Vote]:
    """Those that count in the agreement, and were cast when the other could be seen."""
    return _visible_votes(survey).exclude(blind_decision="")


def papers_to_screen(facet_index: FacetIndex, survey: Survey, reviewer: User) -> list[int]:
    """The likest to those included first. A single vote of someone else's does not count: the order would tell it."""
    waiting = blank_votes(reviewer).filter(candidate__survey=survey).values_list("candidate__paper", flat=True)
    ids = np.fromiter(waiting, np.int64)
    own = Vote.objects.filter(reviewer=reviewer, decision=Vote.Decision.INCLUDE).values("candidate")
    included = survey.candidates.filter(Q(outcome=Outcome.INCLUDED) | Q(outcome=Outcome.WAITING, pk__in=own))
    examples = np.fromiter(included.values_list("paper", flat=True), np.int64)
    return ids[np.argsort(-likeness(facet_index, examples, survey.keywords, ids), kind="stable")].tolist()


def progress_of(survey: Survey) -> list[ReviewerProgress]:
    votes = Vote.objects.filter(candidate__survey=survey).exclude(candidate__outcome=Outcome.DUPLICATE)
    rows = votes.order_by().values_list("reviewer").annotate(Count("decided_at"), dealt=Count("pk"))
    counts = {pk: (decided, dealt) for pk, decided, dealt in rows}
    people = User.objects.filter(Q(pk__in=counts) | Q(pk__in=survey.reviewers.all())).order_by("username")
    return [ReviewerProgress(person, *counts.get(person.pk, (0, 0))) for person in people]


def agreement_of(survey: Survey) -> list[Agreement]:
    """Of papers with two votes, whatever the lead settled. All pairs together come first, each by its names' order."""
    votes = _visible_votes(survey)
    by_pair: dict[tuple[str, ...], list[tuple[str, str]]] = defaultdict(list)
    for _, rows in groupby(
        sorted(votes.values_list("candidate", "reviewer__username", "decision")), lambda row: row[0]
    ):
        _, names, decisions = zip(*rows, strict=True)
        for pair in ((), names) if len(names) == 2 else ():
            by_pair[pair].append(decisions)
    return [
        Agreement(pair, len(each), sum(first == second for first, second in each), cohens_kappa(each))
        for pair, each in sorted(by_pair.items())
    ]


def flow_of(survey: Survey) -> Flow:
    """From one query, so that its counts add up while people vote."""
    sources: Counter[str] = Counter()
    outcomes: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    by_one = 0
    seats = Vote.objects.filter(candidate=OuterRef("pk")).order_by().values("candidate").annotate(count=Count("pk"))
    candidates = survey.candidates.order_by().annotate(seats=Subquery(seats.values("count")))
    rows = candidates.values_list("source", "outcome", "reason", "seats").annotate(Count("pk"))
    for source, outcome, reason, voters, count in rows:
        sources[source] += count
        outcomes[outcome] += count
        if outcome == Outcome.EXCLUDED:
            reasons[reason] += count
        if voters == 1 and outcome in Candidate.DECIDED:
            by_one += count
    return Flow(sources.most_common(), outcomes, reasons.most_common(), by_one)


def _visible_votes(survey: Survey) -> QuerySet[Vote]:
    return Vote.objects.filter(candidate__survey=survey, candidate__outcome__in=Candidate.DECIDED)

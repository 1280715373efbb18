"""Voting on a survey's papers, and settling the votes that disagree."""

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied, ValidationError
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.text import Truncator

from catalog.index.facet_index import current_facet_index
from catalog.models import Candidate, Paper, Role, Survey, Vote
from catalog.queries.review.screening import candidates_in_sight, is_alone, papers_to_screen
from catalog.services.history import Changes
from catalog.services.team import screening
from catalog.text.query import Term
from catalog.web.access import check_role, requires
from catalog.web.rendering import marks
from catalog.web.team.double_clicks import drawn_now, refuse_double_click
from catalog.web.team.surveys import survey_called
from catalog.web.views.exporting import offers
from catalog.web.writing import actor_of, page_change_set

_PAGE_SIZE = 20
_MAX_PUT_OFF = 300


@requires(Role.REVIEWER)
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    """`later` lists the papers that were put off, and `at` names one to show first."""
    survey = survey_called(slug)
    later = list(filter(None, map(_number, request.GET.get("later", "").split("-")[-_MAX_PUT_OFF:])))
    at = _number(request.GET.get("at", ""))
    if request.method == "POST":
        query: dict[str, object] = {"later": _listed(later)} if later else {}
        try:
            refuse_double_click(request)
            with page_change_set(request, f"Screened a paper for “{survey}”") as changes:
                query |= (_take_back if "undo" in request.POST else _vote)(request, changes, survey)
        except ValidationError as error:
            messages.warning(request, error.messages[0])
            query |= {"at": at} if at else {}
        return redirect(reverse("survey-screen", args=[slug], query=query))
    waiting = papers_to_screen(current_facet_index(), survey, actor_of(request))
    places = {pk: place for place, pk in enumerate(later, 1)} | {at: -1}
    first = min(waiting, key=lambda pk: places.get(pk, 0), default=0)
    paper = Paper.objects.filter(pk=first).first()
    terms = [term for term in map(Term, survey.keywords) if term.spelled]
    context = {
        "survey": survey,
        "paper": paper,
        "terms": terms,
        "abstract": paper and paper.text and mark_safe(marks.keywords_html(paper.text, terms)),
        "waiting": len(waiting),
        "decided": _cast_votes(request, survey).count(),
        "last": _cast_votes(request, survey).select_related("candidate__paper", "candidate__settled_by").last(),
        "drawn": drawn_now(),
        "later": _listed([*(pk for pk in later if pk != first and pk in waiting), first]),
    }
    return render(request, "catalog/team/screen.html", context)


def _own_votes(request: HttpRequest, survey: Survey) -> QuerySet[Vote]:
    own = actor_of(request).votes.filter(candidate__survey=survey)
    return own.exclude(candidate__outcome=Candidate.Outcome.DUPLICATE)


def _cast_votes(request: HttpRequest, survey: Survey) -> QuerySet[Vote]:
    return _own_votes(request, survey).exclude(decision="").order_by("decided_at")


def _listed(ids: list[int]) -> str:
    return "-".join(map(str, ids))


def _vote(request: HttpRequest, changes: Changes, survey: Survey) -> dict[str, int]:
    decision, reason = _decision(request)
    if not (
        vote := _own_votes(request, survey).filter(candidate__paper=_number(request.POST.get("paper", ""))).first()
    ):
        raise ValidationError("That paper is not yours to screen. It may have gone to someone else meanwhile.")
    if vote.blind_decision:
        changes.summary = f"Voted “{decision}” in place of “{vote.blind_decision}” in “{survey}”, after both had voted"
    screening.cast(changes, vote, decision, reason)
    # By now the next paper is on the page, so this names the one that was meant.
    title = Truncator(vote.candidate.paper.plain_title).chars(60)
    messages.success(request, f"{vote.get_decision_display()}{f' ({reason})' * bool(reason)}: “{title}”")
    return {}


def _take_back(request: HttpRequest, changes: Changes, survey: Survey) -> dict[str, int]:
    """The page names the vote. Without that, only one that nobody else has seen is taken back, the latest such."""
    if named := request.POST["undo"]:
        if not (vote := _own_votes(request, survey).filter(pk=_number(named)).first()):
            raise ValidationError("That vote is no longer yours to take back.")
    else:
        cast = _cast_votes(request, survey)
        if not (last := cast.last()):
            raise ValidationError("There is nothing to undo.")
        refusal = screening.why_votes_stand(last.candidate)
        if not (vote := cast.filter(candidate__outcome=Candidate.Outcome.WAITING).last()):
            raise ValidationError(refusal)
        if vote != last and "earlier" not in request.GET:
            messages.warning(request, f"{refusal} Undo again for your last vote that is still open.")
            return {"earlier": 1}
    changes.summary = f"Took back a vote in “{survey}”"
    if vote.decision and screening.is_no_longer_blind(vote):
        changes.summary = f"Took back the vote “{vote.decision}” in “{survey}”, after both had voted"
    screening.take_back(changes, vote)
    messages.success(request, "Your vote is taken back.")
    return {"at": vote.candidate.paper_id}


@requires(Role.READER)
def votes(request: HttpRequest, slug: str) -> HttpResponse:
    """Only of papers whose votes are all cast."""
    survey = survey_called(slug)
    outcome = next((each for each in Candidate.DECIDED if each == request.GET.get("outcome")), Candidate.DECIDED[0])
    if request.method == "POST":
        _settle(request, survey)
        query = {name: value for name, value in request.GET.items() if name != "drawn"}
        return redirect(reverse("survey-votes", args=[slug], query=query))
    with_votes = Prefetch("votes", Vote.objects.select_related("reviewer"))
    candidates = survey.candidates.filter(outcome=outcome).select_related("paper__text", "settled_by")
    page = Paginator(candidates.prefetch_related(with_votes), _PAGE_SIZE).get_page(request.GET.get("page"))
    duplicates = candidates_in_sight().filter(survey=survey, outcome=Candidate.Outcome.DUPLICATE)
    context = {
        "survey": survey,
        "outcomes": Candidate.DECIDED,
        "outcome": outcome,
        "page_obj": page,
        "duplicates": duplicates.prefetch_related(with_votes),
        "may_settle": screening.may_settle(request.user, survey),
        "is_alone": is_alone(survey),
        "exports": [
            *offers("votes", [("survey", survey.slug)], "All decided papers, with their votes")[:1],
            *offers("votes", [("survey", f"{survey.slug}:{outcome}")], "Only these")[: bool(page.paginator.count)],
        ],
        "drawn": drawn_now(),
    }
    return render(request, "catalog/team/votes.html", context)


def _settle(request: HttpRequest, survey: Survey) -> None:
    check_role(request, Role.REVIEWER)
    if not screening.may_settle(request.user, survey):
        who = "a curator, while the survey lacks a lead," if survey.lacks_lead else f"the survey’s lead, {survey.lead},"
        raise PermissionDenied(f"Only {who} settles its conflicts.")
    try:
        refuse_double_click(request)
        with page_change_set(request, f"Settled a paper in “{survey}”") as changes:
            if not (candidate := survey.candidates.filter(pk=_number(request.POST.get("candidate", ""))).first()):
                raise ValidationError("That paper is no longer in the survey.")
            screening.settle(changes, candidate, *_decision(request))
            messages.success(request, f"“{candidate.paper}” is {candidate.outcome}.")
    except ValidationError as error:
        messages.warning(request, error.messages[0])


def _decision(request: HttpRequest) -> tuple[str, str]:
    """A button for a reason excludes."""
    if "reason" in request.POST:
        return Vote.Decision.EXCLUDE, request.POST["reason"]
    if request.POST.get("decision") not in Vote.Decision.values:
        raise BadRequest(f"The decision must be one of {', '.join(Vote.Decision.values)}.")
    return request.POST["decision"], ""


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0

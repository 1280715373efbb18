"""What waits for the person who is signed in, and how well the suggestions have held up."""

from itertools import groupby
from operator import attrgetter

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from catalog.index.vector_index import current_vector_index
from catalog.models import Annotation, Candidate, ChangeSet, Role, Survey, role_of
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.queries.reports.quality import quality
from catalog.queries.review.checking import ReviewQueue
from catalog.queries.review.screening import absent_reviewers, blank_votes
from catalog.queries.review.waiting_tables import waiting_tables
from catalog.services.team.screening import may_settle
from catalog.web.access import requires

_SHOWN = 6
_ACTIONS_READ = 200  # a run of the same action, such as votes, takes one line


@requires(Role.READER)
@require_safe
def dashboard(request: HttpRequest) -> HttpResponse:
    user, surveys = request.user, Survey.objects.select_related("lead__membership").in_bulk()
    to_screen = blank_votes(user).order_by().values_list("candidate__survey").annotate(Count("pk"))
    led = [survey for survey in surveys.values() if may_settle(user, survey)]
    conflicts = Candidate.objects.filter(survey__in=led, outcome=Candidate.Outcome.CONFLICT)
    questions = Annotation.seen_by(user).filter(kind=Annotation.Kind.QUESTION, resolved_by=None)
    latest = ChangeSet.seen_by(user)[:_ACTIONS_READ]
    context = {
        "role": role_of(user),
        "to_screen": [(surveys[pk], count) for pk, count in to_screen if pk in surveys],
        "to_settle": [
            (surveys[pk], n)
            for pk, n in conflicts.order_by().values_list("survey").annotate(Count("pk"))
            if pk in surveys
        ],
        "to_staff": [(each, absent) for each in led if (absent := absent_reviewers(each)) or each.lacks_lead],
        "vectors": current_vector_index(patience=0),
        "to_check": len(ReviewQueue(PaperFilter())),
        "tables_to_check": waiting_tables().count(),
        "questions": questions.select_related("author", "paper").order_by("-pk")[:_SHOWN],
        "actions": [list(run) for _, run in groupby(latest, attrgetter("actor_name", "summary"))][:_SHOWN],
    }
    return render(request, "catalog/team/dashboard.html", context)


@require_safe
def quality_page(request: HttpRequest) -> HttpResponse:
    return render(request, "catalog/team/quality.html", {"scores": quality()})

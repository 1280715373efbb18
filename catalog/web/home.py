"""The front page and the health check."""

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.models import LIVE, Annotation, Claim, Paper, Status
from catalog.queries.filtersets import BenchmarkFilter, TopicFilter

_SHOWN = 10


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    benchmarks = BenchmarkFilter.rows()
    context = {
        "paper_count": Paper.objects.count(),
        "claim_count": Claim.objects.filter(status__in=LIVE).count(),
        "checked_count": Claim.objects.filter(status=Status.CONFIRMED).count(),
        "benchmark_count": benchmarks.count(),
        "benchmarks": list(benchmarks[:_SHOWN]),
        "topics": list(TopicFilter.rows().filter(parent__isnull=False)[:_SHOWN]),
        "notes": Annotation.objects.select_related("author", "paper").order_by("-created_at")[:5],
    }
    return render(request, "catalog/home.html", context)


@login_not_required
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Paper.objects.exists()
    except DatabaseError:
        return HttpResponse("The database cannot be read.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")

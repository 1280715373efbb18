"""A job's progress, and then its result."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from catalog.models import BackgroundJob, Role, has_role
from catalog.services.background import large_undos, queueing
from catalog.web.access import requires
from catalog.web.team.activity import report_context


@requires(Role.READER)
def job_page(request: HttpRequest, pk: int) -> HttpResponse:
    """For curators, and for whoever began it. A POST tries a failed job again."""
    jobs = BackgroundJob.objects.defer("arguments")
    job = get_object_or_404(jobs if has_role(request.user, Role.CURATOR) else jobs.filter(actor=request.user.pk), pk=pk)
    is_taken_back = job.change_set and (job.change_set.undone or job.change_set.undo_under_way)
    may_try_again = has_role(request.user, Role.CURATOR) and not is_taken_back
    if request.method == "POST":
        if may_try_again:
            queueing.enqueue_again(job, BackgroundJob.State.FAILED, attempts=0)
        return redirect(job)
    context = {"job": job, "may_try_again": may_try_again}
    if job.undoes and job.state == BackgroundJob.State.FINISHED:
        context |= report_context(large_undos.report_of(job)) | {"is_done": True, "undo": job.change_set}
    return render(request, "catalog/team/job.html", context)

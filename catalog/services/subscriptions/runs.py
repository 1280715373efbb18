"""A subscription's run: a job that finds what is new, and hands it to an ordinary import.

It stores all that it has learnt in one transaction at its end, so one that is cut short can begin again.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

from django.utils import timezone
from django_tasks import TaskContext, task

from catalog.batching import batches
from catalog.models import ArxivSubscription, BackgroundJob, ChangeSet, FetchedPaper, Import
from catalog.models.subscriptions import FIRST_DAYS
from catalog.services.background.attempts import finish, run_job, save_progress
from catalog.services.background.queueing import start_job
from catalog.services.history import Changes
from catalog.services.importing import IfDeleted, ImportOptions, jobs
from catalog.services.lookup.arxiv_search import Entry, QueryRefused, feed_of
from catalog.services.lookup.requests import LookupFailed
from catalog.services.subscriptions.paging import Period, Search, TooMany
from catalog.text.plurals import counted
from catalog.text.storable import storable

_DAY = timedelta(days=1)
_AFTER_A_FAILURE = timedelta(hours=1)
# A paper is listed under the day of its submission, but only once it is announced: days later, or months if it is held.
_READ_AGAIN = timedelta(days=7)
_COUNTED_AGAIN = timedelta(days=360)
_COUNTED_AT_ONCE = timedelta(days=60)
_MAX_DAYS_OF_LIMIT = 60
_ENTRIES_A_FILE = 1000


class _Stopped(Exception):
    """The subscription was paused or deleted meanwhile."""


def has_active_subscriptions() -> bool:
    return ArxivSubscription.objects.filter(is_paused=False).exists()


@task(priority=-20)
def run_due_subscriptions() -> None:
    with Changes("").transaction():
        for subscription in ArxivSubscription.objects.filter(is_paused=False, next_run_at__lte=timezone.now()):
            start_run(subscription.pk)


def start_run(subscription_id: int) -> bool:
    """False if it is paused, or is running already."""
    with Changes("", entrance=ChangeSet.Entrance.ARXIV).transaction() as changes:
        active = ArxivSubscription.objects.filter(pk=subscription_id, is_paused=False)
        if not (subscription := active.first()) or subscription.is_running:
            return False
        job = start_job(changes, fetch_new_papers, f"Ask arXiv for {subscription}", arguments={"id": subscription_id})
        active.update(job=job, next_run_at=timezone.now() + _AFTER_A_FAILURE)  # until it has ended well
        for failed in subscription.failed_imports:
            jobs.try_again(failed)
        return True


@task(takes_context=True, priority=-20)
def fetch_new_papers(context: TaskContext, job_id: int) -> None:
    run_job(context, job_id, _run)


def _run(job: BackgroundJob, changes: Changes) -> None:
    own = ArxivSubscription.objects.filter(pk=job.arguments["id"], job=job, is_paused=False)

    def go_on(found: int) -> ArxivSubscription:
        save_progress(job, changes, steps_done=found)
        if not (subscription := own.first()):
            raise _Stopped
        return subscription

    try:
        subscription, began = go_on(0), timezone.now()
        since = datetime.combine(subscription.since, time(), UTC)
        known = dict(subscription.papers.values_list("arxiv_id", "submitted_at"))
        search = Search(subscription.query, since, known, _limit(subscription, began), go_on)
        failure, pause = _carry_out(search, subscription.last_complete_run_at or since, began)
        with changes.transaction():
            state = _store(go_on(len(search.new)), search) | {"last_run_at": began, "next_run_at": began + pause}
            own.update(failure=failure, **state, **({} if failure else {"last_complete_run_at": began}))
            finish(job, changes, message=f"Found {counted(len(search.new), 'new paper')}. {failure}".rstrip(". "))
    except _Stopped:
        finish(job, changes, message="The subscription was paused or deleted")


def _limit(subscription: ArxivSubscription, now: datetime) -> int:
    """It adds up over the days of an outage, so catching up needs nobody."""
    if subscription.last_complete_run_at:
        days = min(round((now - subscription.last_complete_run_at) / _DAY), _MAX_DAYS_OF_LIMIT)
    else:
        days = min((now.date() - subscription.since).days, FIRST_DAYS)
    return subscription.daily_limit * max(days, 1)


def _carry_out(search: Search, complete_at: datetime, now: datetime) -> tuple[str, timedelta]:
    """Why it is incomplete, if it is, and the time until the next run."""
    recent = max(search.since, _whole_minute(complete_at - _READ_AGAIN))
    try:
        search.read(Period(recent, _whole_minute(max(now, recent) + _DAY)))
        for period in _periods(max(search.since, recent - _COUNTED_AGAIN), recent):
            search.compare(period)
    except TooMany as error:
        search.new.clear()
        return (
            f"At least {error.at_least:,} new papers match, and this run may take {search.limit:,}, so none was added. "
            "Raise the limit, or subscribe to a narrower query."
        ), _DAY
    except LookupFailed as error:
        cause = storable(str(error)).partition(" Try again later")[0]  # which the next run does
        return cause, _DAY if isinstance(error, QueryRefused) else _AFTER_A_FAILURE
    if search.shortfall:
        return f"arXiv's pages lacked {counted(search.shortfall)} that it counts. The next run asks again.", _DAY
    return "", _DAY


def _periods(first: datetime, last: datetime) -> Iterator[Period]:
    while last > first:
        yield Period(max(first, last - _COUNTED_AT_ONCE), last)
        last -= _COUNTED_AT_ONCE


def _whole_minute(moment: datetime) -> datetime:
    return moment.replace(second=0, microsecond=0)


def _store(subscription: ArxivSubscription, search: Search) -> dict[str, object]:
    for arxiv_id, moment in search.corrected.items():
        subscription.papers.filter(arxiv_id=arxiv_id).update(submitted_at=moment)
    if not (entries := sorted(search.new.values(), key=lambda entry: (entry.submitted_at, entry.arxiv_id))):
        return {"last_found": 0}
    run = _begin_import(subscription, entries)
    FetchedPaper.objects.bulk_create(
        FetchedPaper(subscription=subscription, arxiv_id=each.arxiv_id, submitted_at=each.submitted_at, import_run=run)
        for each in entries
    )
    return {"last_found": len(entries), "last_import": run}


def _begin_import(subscription: ArxivSubscription, entries: list[Entry]) -> Import:
    parts = enumerate(batches(entries, _ENTRIES_A_FILE), 1)
    files = ((f"arXiv, part {number}", feed_of(list(part))) for number, part in parts)
    options = ImportOptions(if_deleted=IfDeleted.KEEP_OUT, tag=subscription.tag)
    return jobs.begin_without_preview(f"new papers from arXiv for {subscription}", files, options, len(entries))

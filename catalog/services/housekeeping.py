"""Clearing away what nobody needs any more, and what killed processes have left behind."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db.models.functions import Now
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from catalog.index import journal
from catalog.models import BackgroundJob, Process, Share, Submission
from catalog.pdf.layout import BadPdf
from catalog.services import partial_files
from catalog.services.documents.cache import CACHES
from catalog.services.documents.unused import clear_unused_files
from catalog.services.embedding import forget_unused_vectors

_LONG_AGO = timedelta(hours=6)
_TASKS_KEPT = timedelta(days=7)  # longer than any interval of the schedule, which counts from the last run
_JOBS_KEPT = timedelta(days=30)
_SCRATCH_FOLDERS = ("dry-run-*", "restoring-*", "receiving-*", "models/fetching-*")  # each may be large


@task(priority=-50)
def housekeeping() -> None:
    clear_away()
    with suppress(BadPdf):  # `doctor` tells of a storage that cannot be used
        clear_unused_files()


def clear_away() -> None:
    SessionStore.clear_expired()
    journal.prune()
    Submission.objects.filter(created_at__lt=Now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)).delete()
    Process.objects.filter(heard_at__lt=Now() - _LONG_AGO).delete()
    Share.objects.exclude(owner__in=Process.objects.values("name")).delete()
    DBTaskResult.objects.filter(finished_at__lt=Now() - _TASKS_KEPT).delete()
    BackgroundJob.objects.filter(started_at__lt=Now() - _JOBS_KEPT).exclude(state__in=BackgroundJob.UNDER_WAY).delete()
    forget_unused_vectors()
    partial_files.clear_abandoned()
    for cache in CACHES:
        cache.prune()
    long_ago = time.time() - _LONG_AGO.total_seconds()
    for folder in (folder for pattern in _SCRATCH_FOLDERS for folder in Path(settings.DATA_DIR).glob(pattern)):
        with suppress(OSError):  # its owner has just removed it
            if max(path.stat().st_mtime for path in (folder, *folder.iterdir())) < long_ago:
                shutil.rmtree(folder)

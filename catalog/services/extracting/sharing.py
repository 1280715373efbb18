"""A large extraction, cut into shares, which are also enqueued for other workers to help with.

Its owner waits for nobody. When no share is free, it also extracts those that others have taken and not finished, and
whoever is first stores a share. So a helper may die or hang at any moment.
"""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import timedelta

from django.db import Error, connection
from django.db.models import QuerySet, Sum
from django.utils import timezone
from django_tasks import task

from catalog.batching import batches
from catalog.index.upkeep import after_a_batch
from catalog.models import Share
from catalog.services.background.queueing import is_a_job_waiting
from catalog.services.extracting.run import BATCH_SIZE, extract_papers, outcomes_of
from catalog.services.extracting.storing import store
from catalog.services.extracting.turns import Turns
from catalog.services.heartbeat import others_alive
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases
from catalog.text.plurals import counted

_SHARES_WORTH_HELP = 10  # fewer are done before a helper has loaded its models
_MAX_SHARES_A_TASK = 50
_SHARES_BETWEEN_INDEXING = 15
_DELAY_AFTER_MAKING_WAY = timedelta(seconds=2)

logger = logging.getLogger(__name__)


def extract_with_help(
    changes: Changes, paper_ids: Sequence[int], owner: str, on_progress: Callable[[int], object]
) -> int:
    """As `extract_papers`. The owner is the name of this process, which must be present."""
    if len(paper_ids) < _SHARES_WORTH_HELP * BATCH_SIZE:
        return extract_papers(changes, paper_ids, on_progress)
    shares, told = Share.objects.filter(owner=owner), 0
    with changes.transaction():
        shares.delete()  # of an attempt that lost the database
        made = Share.objects.bulk_create(
            Share(change_set=changes.recorded(), owner=owner, paper_ids=ids) for ids in batches(paper_ids, BATCH_SIZE)
        )
        if connection.vendor == "postgresql":  # on SQLite the owner has all the cores of the one machine at work
            # From the last, since the owner begins with the first.
            for ids in batches([share.pk for share in reversed(made)], min(len(made) // 2, _MAX_SHARES_A_TASK)):
                extract_shares.enqueue(ids)
    try:
        for _ in _work_through(changes, _free_then_unfinished(shares), len(paper_ids)):
            done = min(shares.exclude(changed=None).count() * BATCH_SIZE, len(paper_ids))
            on_progress(done - told)
            told = done
        if (changed := shares.aggregate(changed=Sum("changed"))["changed"]) is None:
            raise ChildProcessError("The extraction stood still for hours, and was given up. Run it again to finish.")
        on_progress(len(paper_ids) - told)
        return changed
    finally:
        with suppress(Error):  # then the housekeeping does it
            shares.delete()


@task(priority=-10)
def extract_shares(share_ids: list[int]) -> None:
    """It makes way for a job that waits, and is enqueued again for the rest."""
    shares = Share.objects.filter(pk__in=share_ids, owner__in=others_alive(""))
    if _help_with(shares.order_by("-pk"), is_a_job_waiting) and shares.filter(is_taken=False).exists():
        extract_shares.using(run_after=timezone.now() + _DELAY_AFTER_MAKING_WAY).enqueue(share_ids)


def help_out(name: str, is_wanted_elsewhere: Callable[[], bool]) -> bool:
    """For a program that helps without being a worker. Returns whether there was an extraction to help with."""
    return _help_with(Share.objects.filter(owner__in=others_alive(name)), is_wanted_elsewhere)


def _help_with(offered: QuerySet[Share], is_wanted_elsewhere: Callable[[], bool]) -> bool:
    if not (first := offered.filter(is_taken=False).select_related("change_set").first()):
        return False
    shares = offered.filter(owner=first.owner, change_set=first.change_set)
    if (count := shares.filter(is_taken=False).count()) < _SHARES_WORTH_HELP // 2:
        return False
    taken = iter(lambda: None if is_wanted_elsewhere() else _take(shares), None)
    if stored := sum(_work_through(Changes.continuing(first.change_set), taken, count * BATCH_SIZE)):
        logger.info("Helped with “%s”: extracted %s", first.change_set, counted(stored))
    return True


def _take(shares: QuerySet[Share]) -> Share | None:
    while share := shares.filter(is_taken=False).first():
        if shares.filter(pk=share.pk, is_taken=False).update(is_taken=True):
            return share
    return None


def _free_then_unfinished(shares: QuerySet[Share]) -> Iterator[Share]:
    own = set()
    while share := _take(shares):
        own.add(share.pk)
        yield share
    yield from (share for share in shares.filter(changed=None) if share.pk not in own)


def _work_through(changes: Changes, shares: Iterable[Share], paper_count: int) -> Iterator[int]:
    """After each share, how many papers this process has stored of it."""
    begun: deque[Share] = deque()

    def id_batches() -> Iterator[list[int]]:
        for share in shares:
            begun.append(share)
            yield share.paper_ids

    aliases, turns = Aliases(), Turns(changes)
    with closing(outcomes_of(id_batches(), paper_count)) as found:
        for number, outcomes in enumerate(found, 1):
            unfinished = Share.objects.filter(pk=begun.popleft().pk, changed=None)
            changed = 0
            for part, is_last in turns.parts(outcomes):
                with turns.turn(len(part)):
                    if not (is_first := unfinished.exists()):
                        break
                    changed += store(changes, part, aliases)
                    if is_last:
                        unfinished.update(changed=changed)
            # Now and then also without visitors, or all cores but one would idle while it is done at the end.
            after_a_batch(is_due=number % _SHARES_BETWEEN_INDEXING == 0)
            yield len(outcomes) if is_first else 0

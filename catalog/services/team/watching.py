"""A person's watches, what they have seen of them, and the secret address of their feed."""

import secrets
from datetime import timedelta

import numpy as np
from django.contrib.auth.models import User
from django.utils import timezone

from catalog.index.ids import Array
from catalog.models import Benchmark, FeedKey, SavedSearch, Watch
from catalog.queries.news import seen
from catalog.services.history import Changes
from catalog.text.names import digest

_PREFIX = "claimbook_feed_"  # by which logs and scanners know it


def watch(changes: Changes, subject: SavedSearch | Benchmark, present: Array) -> None:
    """For the actor. `present` comes from `present_keys`, which is too slow to keep other writers waiting for."""
    assert changes.actor
    if not subject.watches.filter(owner=changes.actor).exists():
        field = "search" if isinstance(subject, SavedSearch) else "benchmark"
        changes.create(Watch(owner=changes.actor, seen=seen.packed(present), **{field: subject}))


def stop_watching(changes: Changes, subject: SavedSearch | Benchmark) -> None:
    changes.delete(list(subject.watches.filter(owner=changes.actor)))


def mark_seen(changes: Changes, watch: Watch, keys: Array) -> None:
    changes.is_final = True
    _add_seen(changes, watch, keys)


def hand_over_watches(changes: Changes, kept: Benchmark, absorbed: Benchmark) -> None:
    """Whoever watched both has seen what they saw of either."""
    of_kept = {each.owner_id: each for each in kept.watches.all()}
    for each in absorbed.watches.all():
        if each.owner_id in of_kept:
            _add_seen(changes, of_kept[each.owner_id], seen.unpacked(each.seen))
        else:
            changes.update(each, benchmark=kept)


def _add_seen(changes: Changes, watch: Watch, keys: Array) -> None:
    known = seen.unpacked(watch.seen)
    if not np.isin(keys, known).all():
        watch.seen = seen.packed(np.concatenate([known, keys]))
        changes.update(watch, seen_at=max(timezone.now(), watch.seen_at + timedelta.resolution))  # clocks can be coarse


def renew_feed_key(changes: Changes) -> str:
    """The actor's. Returns the secret, which cannot be looked up again."""
    assert changes.actor
    end_feed(changes, changes.actor)
    secret = _PREFIX + secrets.token_hex(20)
    changes.create(FeedKey(owner=changes.actor, digest=digest(secret.encode())))
    return secret


def end_feed(changes: Changes, user: User) -> None:
    changes.is_final = True
    changes.delete(list(FeedKey.objects.filter(owner=user)))


def feed_owner(secret: str) -> User | None:
    key = FeedKey.objects.filter(digest=digest(secret.encode()), owner__is_active=True).select_related("owner").first()
    return key.owner if key else None

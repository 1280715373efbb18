"""Pairs of papers that may be one, until a person says."""

from django.db.models import Q

from catalog.models import DoubtfulPair, Paper
from catalog.services.history import Changes


def pair_of(one: Paper, other: Paper) -> DoubtfulPair | None:
    return DoubtfulPair.objects.filter(first_id=min(one.pk, other.pk), second_id=max(one.pk, other.pk)).first()


def doubt(changes: Changes, one: Paper, other: Paper, reason: str) -> DoubtfulPair | None:
    """The new pair. None if it waits already, or was settled."""
    if pair_of(one, other):
        return None
    pair = DoubtfulPair(first_id=min(one.pk, other.pk), second_id=max(one.pk, other.pk), reason=reason)
    changes.create_many([pair])
    return pair


def keep_apart(changes: Changes, pair: DoubtfulPair) -> None:
    changes.update(pair, are_different=True)


def hand_over_pairs(changes: Changes, kept: Paper, absorbed: Paper) -> None:
    """What was doubted or settled about one paper now holds for the one that it is merged into."""
    for pair in DoubtfulPair.objects.filter(Q(first=absorbed) | Q(second=absorbed)):
        other = pair.second if pair.first_id == absorbed.pk else pair.first
        if other.pk != kept.pk:
            handed_over = doubt(changes, kept, other, pair.reason) or pair_of(kept, other)
            if handed_over and pair.are_different:
                keep_apart(changes, handed_over)

"""The authentication backend: it limits failed sign-ins, and gives curators the admin."""

import logging
import math
from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import Permission, User
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpRequest
from django.utils import timezone

from catalog.models import Membership, Role, SignInAttempt, has_role
from catalog.queries.prepared import columns_of, exactly, instance, prepared
from catalog.text.names import digest
from catalog.text.plurals import counted
from catalog.text.storable import storable

WINDOW = timedelta(minutes=15)
TOO_MANY = "too_many_attempts"
# The wider limits are higher, so that one person's slips lock nobody else out.
_FOR_A_NAME_FROM_AN_ADDRESS, _FOR_A_NAME, _FROM_AN_ADDRESS = 5, 30, 50

_USER, _MEMBERSHIP = columns_of(User), columns_of(Membership)

logger = logging.getLogger(__name__)


class TeamBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **options: Any
    ) -> User | None:
        """Past the limit it raises ValidationError, which any sign-in form shows."""
        address = request.META.get("REMOTE_ADDR", "")[:64] if request else ""
        attempt = _admit(digest(storable(username or "").casefold().encode()), address)
        if user := super().authenticate(request, username, password, **options):
            SignInAttempt.objects.filter(name_digest=attempt.name_digest, address=address).delete()
            logger.info("%s signed in from %s", user, address)
        else:  # without the name, where people type their password by mistake
            logger.warning("A sign-in from %s has failed", address)
        return user

    def get_user(self, user_id: Any) -> User | None:
        """With the role, since every page asks for both."""
        if not (rows := _user_with_membership(exactly(user_id))):
            return None
        joined = dict(zip(_MEMBERSHIP, rows[0][len(_USER) :], strict=True))
        membership = instance(Membership, _MEMBERSHIP, joined.values()) if joined["id"] else None
        user = instance(User, _USER, rows[0], membership=membership)
        return user if self.user_can_authenticate(user) else None

    def _get_group_permissions(self, user: User) -> Any:
        if has_role(user, Role.CURATOR):
            return Permission.objects.filter(content_type__app_label="catalog")
        return Permission.objects.none()


@prepared
def _user_with_membership(pk: RawSQL) -> QuerySet:
    return User.objects.filter(pk=pk).values_list(*_USER, *(f"membership__{column}" for column in _MEMBERSHIP))


def _admit(name_digest: str, address: str) -> SignInAttempt:
    """It counts before the password is checked, so that many at once get no more tries."""
    SignInAttempt.objects.filter(made_at__lt=timezone.now() - WINDOW).delete()
    attempt = SignInAttempt.objects.create(name_digest=name_digest, address=address)
    others = SignInAttempt.objects.exclude(pk=attempt.pk).order_by("-made_at")
    for alike, limit in (
        (Q(name_digest=name_digest, address=address), _FOR_A_NAME_FROM_AN_ADDRESS),
        (Q(name_digest=name_digest), _FOR_A_NAME),
        (Q(address=address), _FROM_AN_ADDRESS),
    ):
        if oldest := others.filter(alike)[limit - 1 :].first():
            attempt.delete()
            logger.warning("A sign-in from %s was refused after too many failures", address)
            minutes = max(math.ceil((oldest.made_at + WINDOW - timezone.now()) / timedelta(minutes=1)), 1)
            message = f"Too many failed attempts. Try again in {counted(minutes, 'minute')}."
            raise ValidationError(message, TOO_MANY)
    return attempt

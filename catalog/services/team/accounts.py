"""Inviting people, their roles, and removing them."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from catalog.models import Invitation, Membership, Role
from catalog.services.history import Changes
from catalog.services.team import api_tokens, screening, watching
from catalog.text.names import digest

INVITATION_LIFETIME = timedelta(days=7)


def invite(changes: Changes, label: str, role: str, account: User | None = None) -> str:
    """Returns the link's secret, which cannot be looked up again."""
    assert changes.actor
    changes.is_final = True
    if account:
        close_invitations(changes, Invitation.open_ones().filter(account=account))
    secret, expires_at = secrets.token_urlsafe(24), timezone.now() + INVITATION_LIFETIME
    invitation = Invitation(label=label, role=role, account=account, invited_by=changes.actor, expires_at=expires_at)
    invitation.digest = digest(secret.encode())
    changes.create(invitation)
    return secret


def invitation_with(secret: str) -> Invitation | None:
    return Invitation.open_ones().filter(digest=digest(secret.encode())).first()


def accept(changes: Changes, invitation: Invitation, user: User) -> None:
    """The user has their new password already, and need not be saved."""
    user.save()
    changes.actor = user
    api_tokens.revoke(changes, user.api_tokens.all())  # whoever had the old password may have made some
    watching.end_feed(changes, user)
    close_invitations(changes, Invitation.objects.filter(pk=invitation.pk))
    set_role(changes, user, invitation.role)


def close_invitations(changes: Changes, invitations: QuerySet[Invitation]) -> None:
    changes.is_final = True
    for invitation in invitations:
        changes.update(invitation, closed_at=timezone.now())


def set_role(changes: Changes, user: User, role: str) -> None:
    """No role removes the account: it cannot sign in, and all that it did stays under its name."""
    changes.is_final = True
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    if user.is_superuser and role != Role.ADMINISTRATOR and not others.exists():
        raise ValidationError(f"{user} is the only administrator. Make someone else one first.")
    user.is_active = bool(role)
    user.is_staff = role in (Role.CURATOR, Role.ADMINISTRATOR)
    user.is_superuser = role == Role.ADMINISTRATOR
    if not role:
        user.set_unusable_password()  # which also ends its sessions
        api_tokens.revoke(changes, user.api_tokens.all())
        watching.end_feed(changes, user)
    user.save()
    if membership := Membership.objects.filter(user=user).first():
        changes.update(membership, role=role)
    else:
        membership = changes.create(Membership(user=user, role=role))
    user.membership = membership
    # A link would give the old role back, and so would one that a former administrator kept.
    stale = Q(account=user) if user.is_superuser else Q(account=user) | Q(invited_by=user)
    close_invitations(changes, Invitation.open_ones().filter(stale))
    for survey in user.surveys.all():
        screening.deal_again(changes, survey)

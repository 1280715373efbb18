"""Who belongs to the team, in which role, and how people get in."""

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import models
from django.utils import timezone

from catalog.models.base import Row

Viewer = User | AnonymousUser | None  # whoever asks. None is a command, or a file for the whole team


class Role(models.TextChoices):
    """Each may do all that those before it may."""

    READER = "reader"
    REVIEWER = "reviewer"
    CURATOR = "curator"
    ADMINISTRATOR = "administrator"


class Membership(Row):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="membership")
    role = models.CharField(max_length=15, choices=Role, blank=True)  # none once the account is removed

    def __str__(self) -> str:
        return str(self.user)


def role_of(user: Viewer) -> Role | None:
    """None for a stranger. An account that was never given a role reads."""
    if not (user and user.is_active):
        return None
    if user.is_superuser:
        return Role.ADMINISTRATOR
    membership = getattr(user, "membership", None)
    return Role(membership.role) if membership and membership.role else Role.READER


def has_role(user: Viewer, least: Role) -> bool:
    role = role_of(user)
    return role is not None and Role.values.index(role) >= Role.values.index(least)


class Invitation(Row):
    """A link that works once. It makes an account, or gives the one that it names a new password."""

    derived_fields = ("digest",)  # and so kept out of the history

    digest = models.CharField(max_length=32, unique=True, editable=False)  # of the link's secret, which is not stored
    label = models.CharField("for whom", max_length=150)
    role = models.CharField(max_length=15, choices=Role, default=Role.REVIEWER)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)  # used or withdrawn

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def open_ones(cls) -> "models.QuerySet[Invitation]":
        return cls.objects.filter(closed_at=None, expires_at__gt=timezone.now())


class ApiToken(Row):
    """Lets a program do what its owner may."""

    derived_fields = ("digest", "last_used_on")  # and so kept out of the history

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField("what it is for", max_length=100)
    digest = models.CharField(max_length=32, unique=True, editable=False)  # of the secret, which is not stored
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    last_used_on = models.DateField(null=True, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        verbose_name = "API token"
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def private_to(self) -> int | None:
        return self.owner_id


class SignInAttempt(models.Model):
    """One that failed or is under way. In the database, so that the limit holds across servers and restarts."""

    name_digest = models.CharField(max_length=32)  # people type their passwords into that field too
    address = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.address

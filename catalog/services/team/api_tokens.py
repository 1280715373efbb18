"""Personal tokens for the API."""

import secrets

from django.db.models import QuerySet
from django.utils import timezone

from catalog.models import ApiToken
from catalog.services.history import Changes
from catalog.text.names import digest

REFUSAL = "This token is unknown, or was revoked. Make one at /tokens/."
_PREFIX = "claimbook_"  # by which a scanner finds one that was committed by mistake


def issue(changes: Changes, name: str) -> str:
    """To the actor. Returns the secret, which cannot be looked up again."""
    assert changes.actor
    changes.is_final = True
    secret = _PREFIX + secrets.token_hex(20)
    changes.create(ApiToken(owner=changes.actor, name=name, digest=digest(secret.encode())))
    return secret


def revoke(changes: Changes, tokens: QuerySet[ApiToken]) -> None:
    changes.is_final = True
    for token in tokens.filter(revoked_at=None):
        changes.update(token, revoked_at=timezone.now())


def secret_in(authorization: bytes) -> bytes | None:
    """Of that header. None for another scheme, which is meant for a proxy."""
    scheme, _, secret = authorization.partition(b" ")
    return secret.strip() if scheme.lower() in (b"bearer", b"token") else None


def use(secret: bytes) -> ApiToken | None:
    valid = ApiToken.objects.filter(digest=digest(secret), revoked_at=None, owner__is_active=True)
    token, today = valid.select_related("owner__membership").first(), timezone.localdate()
    if token and token.last_used_on != today:  # by the day, so that reading does not queue up among the writers
        ApiToken.objects.filter(pk=token.pk).update(last_used_on=today)
    return token

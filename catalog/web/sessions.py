"""Django's sessions in the database, read by a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from catalog.queries.prepared import exactly, prepared


class SessionStore(db.SessionStore):  # the name is part of the salt of stored sessions
    def load(self) -> dict[str, Any]:
        for data, expires_at in _stored(exactly(self.session_key or "")):
            if expires_at > timezone.now():
                return self.decode(data)
        return super().load()  # which gives up the key


@prepared
def _stored(key: RawSQL) -> QuerySet:
    return Session.objects.filter(session_key=key).values_list("session_data", "expire_date")

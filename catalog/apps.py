from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class CatalogConfig(AppConfig):
    name = "catalog"

    def ready(self) -> None:
        from catalog.index import triggers  # it needs the models

        pre_migrate.connect(triggers.before_migrating, sender=self)
        post_migrate.connect(triggers.after_migrating, sender=self)
        connection_created.connect(_without_jit)


def _without_jit(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """PostgreSQL would take longer to compile the admin's larger queries than to run them."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")

from typing import Any

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import Model
from django.db.models.signals import post_migrate, pre_migrate

from catalog.renamed import current_model_name

_POSTGRESQL = {
    "jit": "off",  # compiling the admin's larger queries takes longer than running them
    "lock_timeout": 60_000,  # as on SQLite
    # A machine that vanishes while it is its turn to write would else keep all others waiting for two hours.
    "tcp_keepalives_idle": 10,
    "tcp_keepalives_interval": 5,
    "tcp_keepalives_count": 3,
}


class CatalogConfig(AppConfig):
    name = "catalog"

    def ready(self) -> None:
        from catalog.index import triggers  # it needs the models

        pre_migrate.connect(triggers.before_migrating, sender=self)
        post_migrate.connect(triggers.after_migrating, sender=self)
        connection_created.connect(_configure)

    def get_model(self, model_name: str, require_ready: bool = True) -> type[Model]:
        name = model_name if model_name.lower() in self.models else current_model_name(model_name)
        return super().get_model(name, require_ready)


def _configure(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "postgresql":
        connection.connection.execute(";".join(f"SET {name} = {value}" for name, value in _POSTGRESQL.items()))

"""Each module registers its own models. All of them write through catalog.services; see base.py."""

from django.contrib import admin
from django.contrib.auth import admin as django_accounts
from django_tasks_db import admin as django_tasks

from catalog.admin import annotations, claims, columns, duplicates, imports, links, papers, taxonomy

__all__ = ["annotations", "claims", "columns", "duplicates", "imports", "links", "papers", "taxonomy"]

# The page /people/ takes their place. It records what it does, and deletes nobody's work.
admin.site.unregister([django_accounts.User, django_accounts.Group])  # type: ignore[attr-defined]
# Jobs have pages of their own, and a task's traceback may hold what the logs hide.
admin.site.unregister(django_tasks.DBTaskResult)

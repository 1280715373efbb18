"""Which paper a row belongs to, for code that handles rows of every model."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models.deletion import get_candidate_relations_to_delete

from catalog.batching import batches

# A row belongs to what the first of these fields points at.
OWNER_FIELDS = ("paper", "claim", "result", "table", "candidate", "first")


def model_named(name: str) -> type[models.Model]:
    """As the history names it. The tables of many-to-many fields count too."""
    return apps.get_app_config("catalog").models[name]


def name_of_model(model: type[models.Model]) -> str:
    return str(model._meta.model_name)


@cache
def path_to_paper(model: type[models.Model]) -> str | None:
    """A lookup that gives the paper's id. None for what the papers share, such as names."""
    keys = keys_to_paper(model)
    return None if keys is None else "__".join([*(key.name for key in keys), "pk"])


@cache
def keys_to_paper(model: type[models.Model]) -> list[Any] | None:
    """The foreign keys along that lookup."""
    if name_of_model(model) == "paper":
        return []
    for name in OWNER_FIELDS:
        for field in foreign_keys(model):
            if field.name == name:
                return [field, *(keys_to_paper(field.related_model) or ())]
    return None


def papers_of(model: type[models.Model], ids: Iterable[int]) -> dict[int, int]:
    """By the id of each row that is still there."""
    if not (path := path_to_paper(model)):
        return {}
    rows = model._base_manager.order_by()
    return {
        pk: paper for batch in batches(ids, 10_000) for pk, paper in rows.filter(pk__in=batch).values_list("pk", path)
    }


def keys_pointing_at(model: type[models.Model]) -> list[Any]:
    """The foreign keys of all models, those without a reverse name too."""
    relations: Any = get_candidate_relations_to_delete(model._meta)
    return [relation.field for relation in relations]


def foreign_keys(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.fields if isinstance(field, models.ForeignKey)]

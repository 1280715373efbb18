"""The rows whose field has one of some values, by prepared queries."""

from functools import cache
from itertools import islice
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

from catalog.queries.prepared import columns_of, instance, prepared

M = TypeVar("M", bound=Model)


def values_of(model: type[Model], field: str, values: RawSQL, *columns: str) -> list[Any]:
    """As `model.objects.filter(field__in=values).values_list(*columns)`."""
    return _values(values, model=model, field=field, columns=columns)


def whole_rows(model: type[M], field: str, values: RawSQL, *parents: str) -> list[M]:
    """As `model.objects.filter(field__in=values).select_related(*parents)`."""
    own, joined = _columns(model, parents)
    theirs = (f"{name}__{column}" for name, _, columns in joined for column in columns)
    rows = []
    for row in values_of(model, field, values, *own, *theirs):
        rest, found = iter(row[len(own) :]), {}
        for name, parent, columns in joined:
            its = list(islice(rest, len(columns)))
            found[name] = None if its[0] is None else instance(parent, columns, its)
        rows.append(instance(model, own, row, **found))
    return rows


@cache
def _columns(model: type[Model], parents: tuple[str, ...]) -> tuple[tuple[str, ...], list[tuple[str, Any, Any]]]:
    models: list[Any] = [model._meta.get_field(name).related_model for name in parents]
    return columns_of(model), [(name, each, columns_of(each)) for name, each in zip(parents, models, strict=True)]


@prepared
def _values(values: RawSQL, model: type[Model], field: str, columns: tuple[str, ...]) -> QuerySet:
    return model._default_manager.filter(**{f"{field}__in": values}).values_list(*columns)

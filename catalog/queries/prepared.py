"""Queries that most requests make. Writing their SQL takes the ORM longer than running it, so it does that once.

    @prepared
    def tags_of(papers: RawSQL) -> QuerySet:
        return PaperTag.objects.filter(paper__in=papers).values_list("paper", "tag")

    rows = tags_of(among(ids))

Only the SQL is kept, and never a row.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)

_KEPT_STATEMENTS = 500  # of each query
_PREFETCHED = "_prefetched_objects_cache"


@dataclass(frozen=True)
class _Placeholder:
    place: int  # of an argument


def prepared(build: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """`build` returns a `values_list`. Positional arguments come from `among`, `among_texts` or `exactly`.

    Keyword arguments are plain values, and each different one gets SQL of its own.
    """

    @lru_cache(maxsize=_KEPT_STATEMENTS)
    def compiled(*fragments: str, **constants: Hashable) -> tuple[str, Sequence[Any], dict[int, Any]]:
        arguments = [RawSQL(sql, [_Placeholder(place)]) for place, sql in enumerate(fragments)]
        compiler = build(*arguments, **constants).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return sql, parameters, compiler.get_converters([column for column, *_ in compiler.select])

    def run(*arguments: RawSQL, **constants: Hashable) -> list[Any]:
        sql, parameters, converters = compiled(*(each.sql for each in arguments), **constants)
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            cursor.execute(sql, [arguments[p.place].params[0] if type(p) is _Placeholder else p for p in parameters])
            rows = cursor.fetchall()
        if not (rows and converters):
            return rows
        columns: list[Any] = list(zip(*rows, strict=True))
        for place, (functions, expression) in converters.items():
            for convert in functions:
                columns[place] = [convert(value, expression, database) for value in columns[place]]
        return list(zip(*columns, strict=True))

    return run


def exactly(value: str | int) -> RawSQL:
    return RawSQL("%s", [value])


def among_texts(texts: Iterable[str]) -> RawSQL:
    """As `among` is for ids."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::text[])", [list(texts)])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(list(texts))])


def columns_of(model: type[Model]) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.fields)


def instance(model: type[M], columns: Sequence[str], values: Iterable[Any], **parents: Model | None) -> M:
    """A stored row, as `only` and `select_related` would give it, in a tenth of the time. `columns` are attnames."""
    row = model.__new__(model)
    row._state = state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(state)["fields_cache"] = parents
    vars(row).update(zip(columns, values, strict=False))
    return row


def set_related(rows: Iterable[Model], name: str, pairs: Iterable[tuple[int, Model]]) -> None:
    """As `prefetch_related` would, for reading only. Each pair is the id of one of the rows, and what it has."""
    by_id = defaultdict(list)
    for pk, each in pairs:
        by_id[pk].append(each)
    for row in rows:
        vars(row).setdefault(_PREFETCHED, {})[name] = by_id[row.pk]


def related(row: Model, name: str) -> list[Any]:
    """`row.name.all()`. If that is prefetched, no manager is made for it."""
    prefetched = vars(row).get(_PREFETCHED, {})
    return list(prefetched[name] if name in prefetched else getattr(row, name).all())

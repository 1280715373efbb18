"""Reads the answer to a query column by column.

Python's SQLite module lets other threads run at every row, and then waits for its turn again. In a busy server a
thousand rows take seconds that way, so SQLite is asked for one row of JSON arrays. PostgreSQL sends all rows at once.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import FloatField, QuerySet

from catalog.index.ids import among

SOME_IDS = [-1]  # for `among` in a ColumnQuery, where it stands for those that `read` is given


class ColumnQuery:
    """A `values_list` of numbers or texts, compiled once. On SQLite a truth value is 0 or 1, and a float a string."""

    def __init__(self, rows: QuerySet) -> None:
        compiler = rows.query.get_compiler(connection=connection)
        self._sql, self._parameters = compiler.as_sql()
        self._width = len(compiler.select)
        if connection.vendor == "sqlite":
            names = [f"c{place}" for place in range(self._width)]
            # SQLite's JSON rounds a float to 15 digits, and `quote` does not.
            values = (
                f"nullif(quote({name}), 'NULL')" if isinstance(selected[0].output_field, FloatField) else name
                for name, selected in zip(names, compiler.select, strict=True)
            )
            arrays = ", ".join(f"json_group_array({value})" for value in values)
            gathered = f"WITH answer({', '.join(names)}) AS ({self._sql}) SELECT {arrays} FROM answer"
            self._sql = f"SELECT * FROM ({gathered})"  # so that whoever watches the queries sees a read

    def read(self, ids: Sequence[int] = ()) -> list[Sequence[Any]]:
        (placeholder,), (listed,) = among(SOME_IDS).params, among(ids).params
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [listed if each == placeholder else each for each in self._parameters])
            if connection.vendor == "sqlite":
                return [json.loads(column) for column in cursor.fetchone()]
            return list(zip(*cursor.fetchall(), strict=True)) or [()] * self._width

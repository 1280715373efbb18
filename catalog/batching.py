from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """itertools.batched, which Python 3.11 lacks."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def converted(rows: list[Any], converters: Sequence[Callable[[Any], Any] | None]) -> list[Any]:
    """Each column by its converter, if it has one. Null stays null."""
    if not any(converters):
        return rows
    columns = (
        [None if value is None else convert(value) for value in values] if convert else values
        for convert, values in zip(converters, zip(*rows, strict=True), strict=True)
    )
    return list(zip(*columns, strict=True))

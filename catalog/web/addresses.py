"""Links that change one filter of a list and keep the others: the URL is the state."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict

from catalog.models import Named
from catalog.queries.filtersets import CatalogFilter


@dataclass(frozen=True, slots=True)
class ActiveFilter:
    label: str
    value: str
    address_without: str


class ListAddress:
    def __init__(self, request: HttpRequest, filterset: CatalogFilter) -> None:
        self.path = request.path
        self.filterset = filterset
        # From the cleaned values, so that a filter given by an alias comes off by its slug.
        self.chosen = {name: v if isinstance(v, list) else [v] for name, v in filterset.chosen.items()}
        self.values = {name: [_in_url(value) for value in values] for name, values in self.chosen.items()}

    @property
    def current(self) -> str:
        return self._address(self.values)

    def toggled(self, name: str, value: str) -> str:
        values = self.values.get(name, [])
        return self._address(
            self.values | {name: [v for v in values if v != value] if value in values else [*values, value]}
        )

    @property
    def active(self) -> list[ActiveFilter]:
        return [
            ActiveFilter(self.filterset.filters[name].label, str(value), self.toggled(name, _in_url(value)))
            for name, values in self.chosen.items()
            for value in values
            if name != "sort"
        ]

    @property
    def hidden_inputs(self) -> list[tuple[str, str]]:
        """What the search form must carry along."""
        return [(name, value) for name, values in self.values.items() for value in values if name not in ("q", "sort")]

    def _address(self, values: dict[str, list[str]]) -> str:
        query = QueryDict(mutable=True)
        for name, items in values.items():
            query.setlist(name, items)
        return f"{self.path}?{query.urlencode()}".removesuffix("?")


def _in_url(value: Any) -> str:
    return value.slug if isinstance(value, Named) else str(value)

"""Links that change one filter of a page and keep the others: the URL is the state."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import quote, quote_plus

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.http import RFC3986_SUBDELIMS

from catalog.index.name_table import Name
from catalog.models import Paper
from catalog.queries.filtering.fields import AND, NOT
from catalog.queries.filtering.filtersets import CatalogFilter

Pair = tuple[str, str]

_PAPERS_NAMED = 2  # more are one chip


class ActiveFilter(NamedTuple):
    label: str
    value: str
    address_without: str
    is_exclusion: bool


@lru_cache(maxsize=20_000)
def address_of(kind: str, slug: str) -> str:
    """Of a name's page. A list links to hundreds, and `reverse` is slow."""
    if kind in ("tag", "venue"):
        return f"{path_of('papers')}?{kind}={quote_plus(slug)}"
    before, _, after = path_of(kind, args=("SLUG",)).rpartition("SLUG")
    return before + quote(slug, safe=f"{RFC3986_SUBDELIMS}~:@") + after


def with_query(path: str, pairs: Iterable[Pair]) -> str:
    return f"{path}?{'&'.join(map(_encoded, pairs))}".removesuffix("?")


class ListAddress:
    def __init__(self, path: str, filterset: CatalogFilter) -> None:
        self.path = path
        self.filterset = filterset
        # From the cleaned values, so that a filter given by an alias comes off by its slug.
        self.chosen = [
            (name, value)
            for name, values in filterset.chosen.items()
            for value in (values if isinstance(values, list) else [values])
        ]
        self.pairs = [(name, _in_url(value)) for name, value in self.chosen]
        self._before_another = with_query(path, self.pairs) + ("&" if self.pairs else "?")

    @property
    def current(self) -> str:
        return with_query(self.path, self.pairs)

    @cached_property
    def active(self) -> list[ActiveFilter]:
        papers = [pair for pair in self.pairs if pair[0] == "paper"]
        folded = papers if len(papers) > _PAPERS_NAMED else []
        return [
            *[ActiveFilter("Papers", f"{len(folded)} chosen", self.changed(folded), False)] * bool(folded),
            *(
                ActiveFilter(self.filterset.filters[name].label, str(value), self.changed([pair]), name.startswith(NOT))
                for (name, value), pair in zip(self.chosen, self.pairs, strict=True)
                if name != "sort" and pair not in folded
            ),
        ]

    def changed(self, dropped: Iterable[Pair] = (), added: Iterable[Pair] = ()) -> str:
        unwanted, added = set(dropped), list(added)
        if len(added) == 1 and unwanted.isdisjoint(self.pairs):  # as for nearly all of the facets' links
            return self._before_another + _encoded(added[0])
        return with_query(self.path, [*(pair for pair in self.pairs if pair not in unwanted), *added])

    def toggled(self, name: str, value: str) -> str:
        """Chooses a value, or takes it off if it is chosen or excluded."""
        if in_use := {(name, value), (NOT + name, value)}.intersection(self.pairs):
            return self.changed(in_use)
        return self.changed(self._above_or_below(value) if name == "topic" else (), [(name, value)])

    def excluding(self, name: str, value: str) -> str:
        return self.changed([(name, value), (AND + name, value)], [(NOT + name, value)])

    def others(self, *names: str) -> list[Pair]:
        """What a form with these fields must carry along."""
        return [pair for pair in self.pairs if pair[0] not in names]

    def on(self, page: str, *conditions: Pair) -> str:
        """The same rows on another page, or those of them that meet further conditions."""
        return with_query(path_of(page), self.spelled_out(*conditions))

    def spelled_out(self, *conditions: Pair) -> list[Pair]:
        """The filters, with what the page is about among them."""
        within = [(name.removeprefix(AND), row.slug) for name, rows in self.filterset.within.items() for row in rows]
        pairs = self.others("sort")
        for name, value in (*within, *conditions):
            alternatives = [pair for pair in pairs if pair[0] == name]
            is_implied = (name, value) in alternatives or AND + name not in self.filterset.filters
            if alternatives and not is_implied:
                pairs.append((AND + name, value))
            else:
                pairs = [*(pair for pair in pairs if pair[0] != name), (name, value)]
        return list(dict.fromkeys(pairs))

    def _above_or_below(self, slug: str) -> list[Pair]:
        """Chosen topics that give way to this one: beside its area, a topic would change nothing."""
        topics = self.filterset.facet_index.names["topic"]
        pk = topic.pk if (topic := topics.named(slug)) else 0
        chosen = self.filterset.chosen.get("topic", ())
        return [("topic", t.slug) for t in chosen if t.pk in topics.lineage(pk) or pk in topics.lineage(t.pk)]


path_of = lru_cache(maxsize=500)(reverse)


@lru_cache(maxsize=5000)
def _encoded(pair: Pair) -> str:
    return f"{pair[0]}={quote_plus(pair[1])}"


def _in_url(value: Any) -> str:
    return value.slug if isinstance(value, Name) else value.public_id if isinstance(value, Paper) else str(value)

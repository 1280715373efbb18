"""The papers or claims that filters leave, worked out on the arrays of catalog.index."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from django.utils.functional import cached_property

from catalog.index import text_store
from catalog.index.facet_index import FacetIndex
from catalog.index.facet_specs import FACETS
from catalog.index.ids import Array, Mask, first_by, mask_of
from catalog.index.loading import OUTCOMES
from catalog.index.relation import Relation, Tally
from catalog.index.table import Table
from catalog.models import LIVE
from catalog.queries.filtering import annotation_index
from catalog.queries.filtering.added import added_since
from catalog.queries.filtering.exclusions import also_excluded
from catalog.queries.filtering.fields import AND, NOT, Chosen, dimension_of
from catalog.queries.filtering.review_scores import review_scores
from catalog.queries.filtering.team_index import TeamIndex, is_of_the_team
from catalog.queries.papers import citations
from catalog.queries.searching import ranking, search
from catalog.queries.searching.closest import ClaimCloseness, Closeness
from catalog.queries.searching.full_text import FullText
from catalog.text.query import Query, parse

_LATEST_YEAR = 4000  # beyond any that a paper can have
_OF_A_RESULT = {"min", "max", *(name for name, spec in FACETS.items() if spec.is_of_a_result)}
# A list of claims applies these itself, and leaves every other filter to the claims' papers.
_OF_A_CLAIM = {"q", "ask", "sort", *_OF_A_RESULT, *(name for name, spec in FACETS.items() if not spec.is_of_the_paper)}


@dataclass(frozen=True, slots=True)
class Ordered(Sequence[int]):
    """Ids for a paginator, which are sorted only as far as its page."""

    ids: Array
    keys: Callable[[Array, int], Array]  # of these ids, good for this many from the start

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, places: Any) -> Any:
        stop = places.indices(len(self))[1] if isinstance(places, slice) else len(self)
        return self.ids[first_by(self.keys(self.ids, stop), stop)][places].tolist()

    def __iter__(self) -> Iterator[int]:
        return iter(self[:])

    def only(self, mask: Mask) -> "Ordered":
        return Ordered(self.ids[mask[self.ids]], self.keys)


class Selection:
    table: Table
    closeness: Closeness | None = None  # to the question, if there is one

    def __init__(self, facet_index: FacetIndex, chosen: Chosen, team: TeamIndex | None = None) -> None:
        """Without `team`, no private annotation counts."""
        self.facet_index = facet_index
        self.team = team or TeamIndex.of(facet_index)
        self.chosen = chosen
        self.query: Query | None = parse(chosen["q"]) if "q" in chosen else None

    @cached_property
    def mask(self) -> Mask:
        return self._all_but()

    @cached_property
    def ids(self) -> Array:
        return np.flatnonzero(self.mask)

    def __len__(self) -> int:
        return len(self.ids)

    def tally(self, dimension: str) -> Tally:
        """How many of the selected rows have each value."""
        return self.table.relations[dimension].tally(self.mask)

    def facet(self, dimension: str) -> Tally:
        """How many rows each value would find if it were the only one chosen of its filter."""
        return self.table.relations[dimension].tally(self._without(dimension))

    def numbers(self, name: str) -> list[int]:
        """A filter's values, as they stand in the arrays."""
        choices = spec.choices if (spec := FACETS.get(dimension_of(name))) else None
        return [choices.index(v) if choices else int(getattr(v, "pk", v)) for v in self.chosen.get(name, ())]

    def ordered(self, order: str) -> Ordered:
        if order == "best" and (closeness := self.closeness):
            return Ordered(self.ids, lambda ids, _: closeness.keys(ids))
        return Ordered(self.ids, partial(self._keys, order))

    def next_closest(self, count: int) -> list[int]:
        """Of the rows that only the question leaves out, if other filters narrow the list."""
        if not self.closeness or self.chosen.keys() <= {"ask", "sort", "status"}:
            return []
        ids = np.flatnonzero(self._all_but("ask") & ~self.mask & (self.closeness.scores > 0))
        return ids[first_by(self.closeness.keys(ids), count)].tolist()

    @cached_property
    def _conditions(self) -> dict[str, Mask]:
        raise NotImplementedError

    def _keys(self, order: str, ids: Array, count: int) -> Array:
        raise NotImplementedError

    def _without(self, name: str) -> Mask:
        return self._all_but(name) if name in self._conditions else self.mask

    def _all_but(self, *names: str) -> Mask:
        mask = self.table.everything
        for name, condition in self._conditions.items():
            if name not in names:
                mask = mask & condition
        return mask

    def _on_values(self, dimensions: Iterable[str]) -> dict[str, Mask]:
        conditions = {}
        for dimension in dimensions:
            any_of, none_of, each_of = (self.numbers(prefix + dimension) for prefix in ("", NOT, AND))
            if dimension == "topic":
                none_of += [topic.pk for topic in also_excluded(self.facet_index, self.chosen)]
            if any_of:
                conditions[dimension] = self.table.having(dimension, any_of)
            if none_of:
                conditions[NOT + dimension] = ~self.table.having(dimension, none_of)
            for number in each_of:
                conditions[f"{AND}{dimension} {number}"] = self.table.having(dimension, [number])
        return conditions


class PaperSelection(Selection):
    def __init__(self, facet_index: FacetIndex, chosen: Chosen, team: TeamIndex | None = None) -> None:
        super().__init__(facet_index, chosen, team)
        self.table = facet_index.papers
        self.closeness = Closeness(facet_index, chosen["ask"]) if "ask" in chosen else None
        self.full_text = FullText(facet_index, parse(chosen["fulltext"])) if "fulltext" in chosen else None

    def facet(self, dimension: str) -> Tally:
        if not is_of_the_team(dimension):
            return super().facet(dimension)
        condition = "annotation" if dimension in annotation_index.DIMENSIONS else dimension
        return self.team.relation(dimension, self.chosen).tally(self._without(condition))

    @cached_property
    def _conditions(self) -> dict[str, Mask]:
        conditions = self._on_values(self.table.relations) | self.team.conditions(self.chosen)
        years = self.table.columns["year"]
        if "since" in self.chosen or "until" in self.chosen:
            first, last = self.chosen.get("since", 1), self.chosen.get("until", _LATEST_YEAR)
            conditions["years"] = (years >= first) & (years <= last)
        if "added_since" in self.chosen:
            conditions["added_since"] = added_since(self.chosen["added_since"], self.table.size)
        if "paper" in self.chosen:
            conditions["paper"] = mask_of((paper.pk for paper in self.chosen["paper"]), self.table.size)
        for name, related_to in (("cites", citations.citing), ("cited_by", citations.cited_by)):
            if name in self.chosen:
                conditions[name] = mask_of(related_to(self.chosen[name]), self.table.size)
            if NOT + name in self.chosen:
                conditions[NOT + name] = ~mask_of(related_to(self.chosen[NOT + name]), self.table.size)
        if self.full_text:
            conditions["fulltext"] = self.full_text.mask
        if self.query:
            conditions["q"] = search.papers_matching(self.facet_index, self.query)
        if self.closeness:
            conditions["ask"] = self.closeness.mask
        return conditions

    def _keys(self, order: str, ids: Array, count: int) -> Array:
        if order == "best" and (query := self.query) and query.required:
            return text_store.ask(lambda store: ranking.paper_keys(store, self.facet_index, query, ids, count))
        if order == "best" and self.full_text:
            return self.full_text.keys(ids)
        if order == "score":
            scores = review_scores(ids.tolist())
            return -np.array([scores.get(pk, -np.inf) for pk in ids.tolist()])
        return _paper_keys(self.facet_index, ids, order)


class ClaimSelection(Selection):
    def __init__(self, facet_index: FacetIndex, chosen: Chosen, team: TeamIndex | None = None) -> None:
        super().__init__(facet_index, {"status": list(LIVE)} | chosen, team)
        self.table = facet_index.claims
        self.closeness = ClaimCloseness(facet_index, chosen["ask"]) if "ask" in chosen else None
        of_papers = {name: values for name, values in chosen.items() if dimension_of(name) not in _OF_A_CLAIM}
        self._papers = PaperSelection(facet_index, of_papers, self.team)
        self._asks_for_a_result = any(name in chosen for name in _OF_A_RESULT)

    def facet(self, dimension: str) -> Tally:
        if dimension in FACETS and FACETS[dimension].is_of_the_paper:
            weights = self._claims_by_paper * self._papers._without(dimension)
            return self.facet_index.papers.relations[dimension].tally(weights)
        if dimension in _OF_A_RESULT or (dimension in self.facet_index.results.relations and self._asks_for_a_result):
            results = self.facet_index.results
            fitting = self._results_but(dimension) & self._all_but("result", dimension).take(results.parent)
            return results.relations[dimension].of_parents(fitting, results.parent).tally(self.table.everything)
        if dimension == "outcome" or (dimension == "baseline" and "outcome" in self.chosen):
            return self._comparisons(dimension).tally(self._all_but("outcome", dimension))
        return super().facet(dimension)

    @cached_property
    def _claims_by_paper(self) -> Array:
        """Of those that the filters on claims leave."""
        papers = self.table.parent[self._all_but("papers")]
        return np.bincount(papers, minlength=self.facet_index.papers.size).astype(np.int32)

    @cached_property
    def _conditions(self) -> dict[str, Mask]:
        conditions = self._on_values(self.table.relations)
        if self._papers.chosen:
            conditions["papers"] = self._papers.mask.take(self.table.parent)
        if self._asks_for_a_result:
            conditions["result"] = mask_of(self.facet_index.results.parent[self._results_but()], self.table.size)
        if "outcome" in self.chosen:
            conditions["outcome"] = self._comparisons("outcome").having(self.numbers("outcome"), self.table.size)
        if self.query:
            conditions["q"] = search.claims_matching(self.facet_index, self.query)
        if self.closeness:
            conditions["ask"] = self.closeness.mask
        return conditions

    def _comparisons(self, dimension: str) -> Relation:
        """Claims with their outcomes against the chosen baselines, or with their baselines of the chosen outcomes."""
        relation = self.table.relations["comparison"]
        methods, outcomes = np.divmod(relation.values, OUTCOMES)
        if dimension == "baseline":
            kept = np.isin(outcomes, self.numbers("outcome"))
            return Relation.of(relation.owners[kept], methods[kept])
        baselines = self.numbers("baseline") or self.numbers(AND + "baseline")
        kept = np.isin(methods, baselines) | (not baselines)
        return Relation.of(relation.owners[kept], outcomes[kept])

    def _results_but(self, ignored: str = "") -> Mask:
        """Metric, type, value, benchmark and the like must all be those of one result."""
        results = self.facet_index.results
        mask = results.everything
        for dimension in results.relations:
            if dimension != ignored and dimension in self.chosen:
                mask = mask & results.having(dimension, self.numbers(dimension))
        if "min" in self.chosen:
            mask = mask & (results.columns["high"] >= self.chosen["min"])
        if "max" in self.chosen:
            mask = mask & (results.columns["low"] <= self.chosen["max"])
        return mask

    def _keys(self, order: str, ids: Array, count: int) -> Array:
        if order == "best" and (query := self.query) and query.required:
            return text_store.ask(lambda store: ranking.claim_keys(store, self.facet_index, query, ids, count))
        if order == "doubtful":
            return np.nan_to_num(self.table.columns["confidence"][ids], nan=2)
        return _paper_keys(self.facet_index, self.table.parent[ids], order) << 20 | self.table.columns["start"][ids]


class AnnotationSelection(Selection):
    """Its search finds annotations by their own words, or by their paper's title and authors."""

    def __init__(self, facet_index: FacetIndex, chosen: Chosen, team: TeamIndex | None = None) -> None:
        super().__init__(facet_index, chosen, team)
        self.table = self.team.notes.table
        own = (*annotation_index.DIMENSIONS, annotation_index.WORDS, "q")
        self._papers = PaperSelection(
            facet_index, {n: v for n, v in chosen.items() if dimension_of(n) not in own}, self.team
        )

    def facet(self, dimension: str) -> Tally:
        if dimension in annotation_index.DIMENSIONS:
            return super().facet(dimension)
        by_paper = np.bincount(self.table.parent[self._all_but("papers")], minlength=self.facet_index.papers.size)
        return self.facet_index.papers.relations[dimension].tally(by_paper * self._papers._without(dimension))

    @cached_property
    def _conditions(self) -> dict[str, Mask]:
        conditions = self._on_values(annotation_index.DIMENSIONS) | {
            "papers": self._papers.mask.take(self.table.parent)
        }
        if annotation_index.WORDS in self.chosen:
            conditions[annotation_index.WORDS] = self.team.notes.saying(self.chosen[annotation_index.WORDS])
        if self.query:
            conditions["q"] = self.team.notes.saying(self.chosen["q"])
            if not self.query.excluded:
                conditions["q"] |= search.papers_matching(self.facet_index, self.query, "title author").take(
                    self.table.parent
                )
        return conditions

    def _keys(self, order: str, ids: Array, count: int) -> Array:
        return ids if order == "oldest" else -ids


def _paper_keys(facet_index: FacetIndex, ids: Array, order: str) -> Array:
    """Papers without a year come last. The keys leave room for 20 more bits."""
    if order == "added":
        return -ids
    if order == "title":
        return facet_index.title_ranks[ids]
    years = facet_index.papers.columns["year"][ids].astype(np.int64)
    ranks = np.where(years > 0, years, _LATEST_YEAR) if order == "oldest" else _LATEST_YEAR - years
    return ranks << 31 | ids

"""The papers of a table with all that can fill it, and whose each number is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Prefetch
from django.utils.text import Truncator

from catalog.formats.et_al import as_cited
from catalog.index.ids import among
from catalog.models import LIVE, Comparison, Paper, PaperMethod, Result
from catalog.queries.papers.prefetching import in_order
from catalog.queries.reports.systems import system_of
from catalog.text.names import name_key

_LABEL_LENGTH = 36


@dataclass(frozen=True, slots=True)
class Sources:
    papers: dict[int, Any]  # in the table's order, with `live_methods`
    results: dict[int, Result]
    comparisons: list[Comparison]


class Owner(NamedTuple):
    system: str  # empty for the paper's own method
    is_reported: bool = False  # it is another's
    is_assumed: bool = False


def load(paper_ids: Sequence[int]) -> Sources:
    methods = Prefetch(
        "method_links", PaperMethod.objects.filter(status__in=LIVE).select_related("method"), "live_methods"
    )
    papers = in_order(Paper.objects.select_related("venue").prefetch_related(methods, "cells"), paper_ids)
    live = {"claim__paper__in": among(paper.pk for paper in papers), "claim__status__in": LIVE}
    results = Result.objects.filter(**live).select_related("claim__text").prefetch_related("benchmarks", "baselines")
    comparisons = Comparison.objects.filter(**live).select_related("claim__text", "method")
    return Sources({paper.pk: paper for paper in papers}, {each.pk: each for each in results}, list(comparisons))


def label_of(paper: Any) -> str:
    """What the paper introduces, or else its authors or the start of its title."""
    names = [link.method.name for link in paper.live_methods]
    in_title = [name for name in names if name_key(name) in name_key(paper.own_title)]
    headline = [name for name in names if name_key(name) == name_key(paper.own_title.partition(": ")[0])]
    for chosen in (headline, names, in_title):
        if len(chosen) == 1 or (chosen and len(" / ".join(chosen)) <= _LABEL_LENGTH):
            return " / ".join(chosen)
    if families := [author["family"] for author in paper.authors]:
        return as_cited(families, paper.has_more_authors)
    title = paper.plain_title.partition(": ")[0]
    if len(title) <= _LABEL_LENGTH:
        return str(title)
    whole_words = title[: _LABEL_LENGTH + 1].rpartition(" ")[0].rstrip(",;")
    return f"{whole_words}…" if whole_words else Truncator(title).chars(_LABEL_LENGTH)


def owner_of(result: Result, paper: Any) -> Owner | None:
    """None for a system whose name we do not know, such as "the baseline", which gets no row."""
    claim, names = result.claim, [link.method.name for link in paper.live_methods]
    system, is_assumed = system_of(result, claim.quote, names)
    if is_assumed:
        return Owner("", is_assumed=True)
    if name_key(system) in map(name_key, label_of(paper).split(" / ")):
        return Owner("")
    # Heron-XL is of the paper that introduces Heron, but "Heron's teacher" is not.
    if any(re.match(rf"{re.escape(name)}(?![\w'’])", system, re.IGNORECASE) for name in names):
        return Owner(system)
    is_a_name = system != system.lower() or re.search(r"\d", system)
    return Owner(system, is_reported=True) if is_a_name else None

"""The tool for a method's comparisons. Its docstring is what an assistant reads."""

from typing import Annotated, Literal

from django.urls import reverse
from pydantic import Field

from catalog.index.facet_index import current_facet_index
from catalog.index.facet_specs import FACETS
from catalog.index.name_table import Name
from catalog.mcp import boards, lookups
from catalog.mcp.answers import Answer, Limit, Offset, Text, link, paging
from catalog.mcp.facts import Sources
from catalog.mcp.lookups import Filters
from catalog.models import Benchmark, Method
from catalog.queries.filtering.fields import AND
from catalog.queries.filtering.filtersets import ClaimFilter, PaperFilter
from catalog.queries.filtering.selection import ClaimSelection, PaperSelection
from catalog.queries.filtering.team_index import is_of_the_team
from catalog.queries.papers.prefetching import in_order
from catalog.queries.reports.leaderboard.of_a_method import MethodScores, Standing
from catalog.queries.taxonomy.variants import variants_of
from catalog.seed_vocabulary import listed_methods

_IN_THE_OVERVIEW = {"claims": 5, "own_claims": 3, "standings": 4}
_ROWS_OF_A_METHOD = 2
_BENCHMARKS_READ, _VARIANTS_OFFERED = 30, 10


def method_comparisons(
    method: Annotated[Text, Field(description="The name or slug of a method or model.")],
    against: Annotated[Text | None, Field(description="Another one, for only what compares the two.")] = None,
    benchmark: Text | None = None,
    part: Literal["overview", "claims", "own_claims", "standings"] = "overview",
    filters: Filters = None,
    limit: Limit = 10,
    offset: Offset = 0,
) -> Answer:
    """How a method compares. `claims` are those that name it as their baseline: an outcome of "better" means that
    the claiming paper BEATS it. `own_claims` are what its own paper claims against others. `standings` are its best
    rows on the leaderboards, beside the leader or the method it is set against. The overview has the first of each
    part. Papers mostly report their wins, so counts of outcomes are no vote."""
    facet_index, sources = current_facet_index(), Sources()
    name = lookups.name_called(facet_index, "method", method)
    rival = lookups.name_called(facet_index, "method", against) if against else None
    on = lookups.name_called(facet_index, "benchmark", benchmark) if benchmark else None
    within = {AND + "benchmark": [on]} if on else {}
    filterset = lookups.filterset_of(ClaimFilter, filters, facet_index=facet_index, within=within)
    row = Method.objects.get(pk=name.pk)

    def claims(introduced: Name | None, baseline: Name | None) -> ClaimSelection:
        chosen = filterset.selection.chosen | ({"method": [introduced]} if introduced else {})
        if baseline:
            chosen[AND + "baseline"] = [*chosen.get(AND + "baseline", ()), baseline]
        elif "outcome" not in chosen:  # any claim that compares
            chosen["outcome"] = FACETS["outcome"].choices
        return ClaimSelection(facet_index, chosen, filterset.team)

    namesakes = [each for one in (name, rival) if one for each in lookups.namesakes_of(facet_index, "method", one)]
    answer: Answer = {
        "method": lookups.described("method", name),
        "against": rival and lookups.described("method", rival),
        "same_name": namesakes,
        "variants": [each.name for each in variants_of(facet_index, listed_methods(), row)[:_VARIANTS_OFFERED]],
        "introduced_by": lookups.introducers(row, sources),
        "remarks": lookups.filter_remarks(filterset),
    }
    if len(answer["introduced_by"]) > 1:
        answer["remarks"].append("Several papers introduce this name, and may mean unrelated things. Read the quotes.")
    for each in _IN_THE_OVERVIEW if part == "overview" else [part]:
        page = offset, min(limit, _IN_THE_OVERVIEW[each]) if part == "overview" else limit
        if each == "standings":
            answer[each] = _standings(filterset, row, rival, on, *page, sources)
        else:
            answer[each] = _claims(claims(rival, name) if each == "claims" else claims(name, rival), *page, sources)
    if answer.get("standings", {}).get("rows"):
        answer["remarks"].append(boards.ONLY_THIS_CATALOG)
    if not any(answer[each].get("total") for each in _IN_THE_OVERVIEW if each in answer):
        answer["remarks"].append("We found no comparison, which does not show that there is none. Try `filter` with q.")
    return answer | {"papers": sources.papers}


def _claims(selection: ClaimSelection, offset: int, limit: int, sources: Sources) -> Answer:
    ordered, outcomes = selection.ordered("newest"), FACETS["outcome"].choices
    return {
        **paging(ordered, offset, limit),
        "outcomes": {outcomes[at]: count for at, count in selection.facet("outcome").as_dict().items()},
        "rows": list(sources.claims(ordered[offset : offset + limit]).values()),
    }


def _standings(
    filterset: ClaimFilter, row: Method, rival: Name | None, on: Name | None, offset: int, limit: int, sources: Sources
) -> Answer:
    facet_index, chosen = filterset.facet_index, filterset.chosen
    if of_claims := [name for name in chosen if name not in PaperFilter.base_filters and not is_of_the_team(name)]:
        return {"remark": f"Left out, since `{of_claims[0]}` holds only for claims."}
    papers = PaperSelection(facet_index, chosen, filterset.team).mask
    methods = [row, *Method.objects.filter(pk=rival.pk if rival else 0)]
    own, *others = [MethodScores(facet_index, method, papers) for method in methods]
    named = [on.pk] if on else [each.pk for name in ("benchmark", AND + "benchmark") for each in chosen.get(name, ())]
    shared = [set(other.benchmarks()) for other in others]
    ids = [pk for pk in own.benchmarks() if (pk in named or not named) and all(pk in each for each in shared)]
    users = facet_index.papers.relations["benchmark"].tally(papers)
    ids.sort(key=lambda pk: -users[pk])
    found = []
    for benchmark in in_order(Benchmark.objects.all(), ids[:_BENCHMARKS_READ]):
        theirs = {each.board.key: each.places for other in others for each in other.on(benchmark)}
        standings = [each for each in own.on(benchmark) if each.board.key in theirs or not rival]
        found += [(at, benchmark, each, theirs.get(each.board.key)) for at, each in enumerate(standings)]
    # Each benchmark's first board, and of those first where a rank says most: where many papers compete.
    found.sort(key=lambda each: (each[0], -len(each[2].board.papers)))
    return {
        **paging(found, offset, limit),
        "rows": [_standing(*each[1:], sources) for each in found[offset : offset + limit]],
        "benchmarks": list(dict.fromkeys(benchmark.label for _, benchmark, _, _ in found)),
        "more_benchmarks": len(ids[_BENCHMARKS_READ:]) or None,
    }


def _standing(benchmark: Benchmark, standing: Standing, rivals: list[int] | None, sources: Sources) -> Answer:
    board, places = standing
    is_led_by_another = board.is_ranked and 0 not in places and not rivals

    def rows(chosen: list[int]) -> list[Answer]:
        """With only the number that ranks, where they have it."""
        shown = boards.rows(board, chosen[:_ROWS_OF_A_METHOD], sources)
        for row in shown:
            leading = [each for each in row["numbers"] if each["metric"] == board.leading.measure.metric]
            row["numbers"] = leading or row["numbers"]
        return shown

    return {
        "benchmark": benchmark.label,
        **boards.heading(board),
        "ranked_rows": board.ranked_count or None,
        "method": rows(places),
        "more_of_method": len(places[_ROWS_OF_A_METHOD:]) or None,
        "against": rows(rivals or []),
        "leader": rows([0] * is_led_by_another),
        "url": link(reverse("benchmark", args=[benchmark.slug], query={"group": board.key})),
    }

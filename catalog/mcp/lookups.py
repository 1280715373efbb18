"""From what an assistant typed to a paper, a name or a FilterSet. What is in doubt is refused, with the choices."""

from typing import Annotated, Any, TypeVar

from django.db.models import Q
from django.http import QueryDict
from django.urls import reverse
from pydantic import Field

from catalog.index.facet_index import FacetIndex
from catalog.index.facet_specs import FACETS
from catalog.index.name_table import Name
from catalog.mcp import facts
from catalog.mcp.answers import Answer, Refusal, link, shortened
from catalog.models import Benchmark, Method, Paper, PaperBenchmark, PaperMethod, Status
from catalog.queries.filtering.fields import MAX_VALUES, dimension_of, is_listed
from catalog.queries.filtering.filtersets import CatalogFilter, InvalidFilter, PaperFilter
from catalog.queries.papers.citation_keys import paper_known_as
from catalog.queries.searching.identified import identified_papers
from catalog.queries.taxonomy.introducers import first_introducers
from catalog.queries.taxonomy.namesakes import same_name
from catalog.queries.taxonomy.near_names import near_names, paper_count
from catalog.services.papers.citing import paper_expecting
from catalog.text.markup import plain_text
from catalog.text.names import title_key
from catalog.text.query import MAX_QUERY_LENGTH, parse

F = TypeVar("F", bound=CatalogFilter)
Value = str | bool | int | float
GivenFilters = dict[str, Value | list[Value]] | None
Filters = Annotated[GivenFilters, Field(description='As for the tool `filter`, such as {"since": 2020}.')]

_CHOICES = 5
_TITLES_READ = 200
_QUALIFIED = ("benchmark", "method")
_OF_PAPERS = ("paper", "cites", "cited_by")


def paper_called(handle: str) -> Paper:
    handle = handle.strip()
    if paper := paper_known_as(handle):
        return paper
    query = parse(handle[:MAX_QUERY_LENGTH])
    identified = identified_papers(query)
    ids = identified.get(query.text) or (len(query.wanted) == 1 and identified.get(query.wanted[0].text))
    ids = ids or _titled(handle)
    if paper := Paper.objects.filter(pk=ids[0]).first() if len(set(ids)) == 1 else None:
        return paper
    if ids:
        raise Refusal(f"Several papers go by “{shortened(handle, 80)}”. Give the id of one: {_listed(ids)}.")
    if paper := paper_expecting(handle):
        return paper
    near = PaperFilter(QueryDict.fromkeys(["ask"], handle[:MAX_QUERY_LENGTH])) if handle else None
    closest = near.ordered[:_CHOICES] if near and "ask" in near.chosen and not _is_an_identifier(handle) else []
    raise Refusal(
        f"No paper in this catalog has the id, citation key, identifier or title “{shortened(handle, 80)}”."
        + f" The closest, which may be other papers: {_listed(closest)}." * bool(closest)
    )


def _is_an_identifier(handle: str) -> bool:
    """Or a citation key. No title is close to one."""
    return " " not in handle and sum(map(str.isdigit, handle)) >= 4


def _titled(text: str) -> list[int]:
    """By the whole title, or else by what stands before its colon."""
    if not (key := title_key(plain_text(text))):
        return []
    whole = Paper.objects.filter(Q(title_key=key) | Q(former_title_key=key)).values_list("pk", flat=True)
    if ids := list(whole or Paper.objects.filter(merged__title_key=key).values_list("pk", flat=True).distinct()):
        return ids
    begun = Paper.objects.filter(title_key__startswith=key, plain_title__contains=":").order_by("pk")
    titles = begun.values_list("pk", "plain_title")[:_TITLES_READ]
    return [pk for pk, title in titles if title_key(title.partition(":")[0]) == key]


def _listed(paper_ids: list[int]) -> str:
    shown = facts.papers(paper_ids[:_CHOICES]).values()
    return "; ".join(f"{each['id']} “{each['title']}” ({each['year'] or 'no year'})" for each in shown)


def name_called(facet_index: FacetIndex, kind: str, text: str) -> Name:
    """Of a benchmark or method. A name that only namesakes have papers under is none of them, unless there is one."""
    if not (name := facet_index.names[kind].named(text)):
        raise Refusal(f"No {kind} in this catalog is called “{shortened(text, 80)}”.{_near(facet_index, kind, text)}")
    others = [other for other, _ in same_name(facet_index, kind, name)]
    if name.plain_key or not others or paper_count(facet_index, kind, name) or is_listed(kind, name):
        return name
    if len(others) == 1:
        return others[0]
    choices = "; ".join(f"“{other.name}” ({other.slug})" for other in others)
    raise Refusal(f"Unrelated {kind}s are called “{name}”. Give one of these, or its slug: {choices}.")


def _near(facet_index: FacetIndex, kind: str, text: str) -> str:
    near = near_names(facet_index, kind, text)
    return f" Near names: {'; '.join(name.name for name in near)}." if near else ""


def described(kind: str, name: Name) -> Answer:
    has_page = kind in (*_QUALIFIED, "topic")
    return {
        "name": name.name,
        "slug": name.slug,
        "url": link(reverse(kind, args=[name.slug]) if has_page else reverse("papers", query={kind: name.slug})),
    }


def namesakes_of(facet_index: FacetIndex, kind: str, name: Name) -> list[Answer]:
    others = same_name(facet_index, kind, name) if kind in _QUALIFIED else []
    return [{"name": other.name, "slug": other.slug, "papers": count} for other, count in others[: 2 * _CHOICES]]


def introducers(row: Benchmark | Method, sources: facts.Sources) -> list[Answer]:
    links = (
        PaperMethod.objects.filter(method=row)
        if isinstance(row, Method)
        else row.paper_links.filter(role=PaperBenchmark.Role.INTRODUCED)
    )
    return [
        {"paper": sources.paper_id(each.paper_id), "checked": each.status == Status.CONFIRMED}
        for each in first_introducers(links)
    ]


def filterset_of(filterset_class: type[F], filters: GivenFilters, **options: Any) -> F:
    """It has no viewer, so that no private note counts, not even one of the token's holder."""
    data = QueryDict(mutable=True)
    for name, given in (filters or {}).items():
        texts = [_as_text(value) for value in (given if isinstance(given, list) else [given])]
        if any("\0" in text for text in (name, *texts)):
            raise Refusal("A filter cannot hold a null character.")
        if dimension_of(name) in _OF_PAPERS:
            texts = [paper_called(text).public_id for text in texts[: MAX_VALUES + 1]]
        data.setlist(name, texts)
    filterset = filterset_class(data, **options)
    try:
        filterset.checked()
    except InvalidFilter as error:
        raise Refusal(f"{error}{_near_values(filterset)}") from None
    if ignored := sorted(data.keys() - filterset.filters.keys()):  # such as "page", which only a page knows
        raise Refusal(f'There is no filter "{ignored[0]}". Page with `limit` and `offset`.')
    if any(state.slug == "private" for state in filterset.chosen.get("annotation_state", ())):
        raise Refusal("Private notes are never read here, not even your own.")
    return filterset


def _as_text(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _near_values(filterset: CatalogFilter) -> str:
    for name in filterset.errors:
        if (spec := FACETS.get(dimension_of(name))) and spec.names:
            for text in filterset.data.getlist(name):
                if not filterset.facet_index.names[spec.names].named(text):
                    return _near(filterset.facet_index, spec.names, text)
    return ""


def filter_remarks(filterset: CatalogFilter) -> list[str]:
    """What a name was taken for, where it has namesakes."""
    remarks = []
    for name, chosen in filterset.chosen.items():
        if (spec := FACETS.get(dimension_of(name))) and spec.names in _QUALIFIED:
            others = {other for each in chosen for other, _ in same_name(filterset.facet_index, spec.names, each)}
            if others:
                left_out = "; ".join(sorted(f"“{each}”" for each in others - set(chosen))[: 2 * _CHOICES])
                taken = " and ".join(f"“{each}”" for each in chosen) + f", not {left_out}" * bool(left_out)
                remarks.append(f"Unrelated {spec.names}s share a name. `{name}` took {taken}.")
    return remarks

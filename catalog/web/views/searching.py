"""The search box of a list. It sends `search`, which leads on to `q` or to `ask`, and the page says which."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from catalog.index.vector_index import VectorIndex
from catalog.queries.filtering.filtersets import CatalogFilter
from catalog.queries.searching.full_text import searchable_pdfs
from catalog.queries.searching.search_box import filter_for
from catalog.text.query import MAX_QUERY_LENGTH, parse
from catalog.text.query_hints import hints_for
from catalog.text.stop_words import is_a_question
from catalog.web.addresses import ListAddress, with_query
from catalog.web.views.pasted import render_similar_to

BOX = "search"


@dataclass(frozen=True, slots=True)
class SearchAccount:
    """What a page says of its search."""

    is_exact: bool
    is_alone: bool  # there is no other filter
    hints: list[tuple[str, str, str]]  # a message, and perhaps a query with its address
    other_way: str = ""  # the address of the same text as the other kind of search
    leading: int = 0  # exact matches that stand before the closest
    is_far_off: bool = False
    vectors: VectorIndex | None = None
    pdfs: int = 0  # that can be searched
    in_full_text: str = ""  # the address of the same search there
    is_of_full_text: bool = False


def redirect_search(
    request: HttpRequest, filterset_of: Callable[[QueryDict], CatalogFilter], takes_questions: bool
) -> HttpResponse:
    data = request.GET.copy()
    text = data.pop(BOX)[-1].strip()
    if takes_questions and len(text) > MAX_QUERY_LENGTH:
        return render_similar_to(request, {"text": text})
    if _is_of_full_text(data):
        data["fulltext"] = text
    elif text != _searched(data, takes_questions):  # else only the order has changed, and the search stays of its kind
        for name in ("q", "ask") if takes_questions else ():
            data.pop(name, None)
        data["q"] = text
        exactly = filterset_of(data.copy())

        def count_matches() -> int:
            return 0 if exactly.problems else len(exactly.selection)

        if takes_questions and "\0" not in text and filter_for(exactly.facet_index, text, count_matches) == "ask":
            data.setlist("ask", data.pop("q"))
    return redirect(with_query(request.path, [(name, each) for name, given in data.lists() for each in given if each]))


def box_of(request: HttpRequest, address: ListAddress, takes_questions: bool) -> dict[str, Any]:
    return {
        "search_name": BOX if takes_questions else "q",
        "search_text": _searched(request.GET, takes_questions),
        "search_carries": address.others("sort") if takes_questions else address.others("q", "sort"),
    }


def _searched(data: QueryDict, takes_questions: bool) -> str:
    return (
        (takes_questions and (data.get("ask") or data.get("q") or data.get("fulltext"))) or data.get("q") or ""
    ).strip()


def _is_of_full_text(data: QueryDict) -> bool:
    """Then the box goes on searching that."""
    return bool(data.get("fulltext")) and not (data.get("q") or data.get("ask"))


def account_of(address: ListAddress, takes_questions: bool) -> SearchAccount | None:
    filterset = address.filterset
    closeness = filterset.selection.closeness if takes_questions else None
    own = "ask" if closeness else "fulltext" if takes_questions and "q" not in filterset.chosen else "q"
    if not (text := filterset.chosen.get(own)):
        return None

    def instead(name: str, value: str) -> str:
        return with_query(address.path, [(name, value), *address.others("q", "ask", name, own)])

    query, is_alone = parse(text), not address.others(own, "sort")
    is_meant_as_words = closeness and is_a_question(text)
    hints = [
        (hint.message, hint.suggestion, instead("q" if closeness else own, hint.suggestion))
        for hint in ([] if is_meant_as_words else hints_for(query))
    ]
    pdfs = searchable_pdfs() if takes_questions else 0
    if own == "fulltext":
        return SearchAccount(True, is_alone, hints, instead("q", text), pdfs=pdfs, is_of_full_text=True)
    offer: dict[str, Any] = {"pdfs": pdfs, "in_full_text": instead("fulltext", text)} if pdfs else {}
    if not closeness:
        words = " ".join(term.text.rstrip("*") for term in query.wanted if term.field != "author" and not term.link)
        return SearchAccount(True, is_alone, hints, instead("ask", words) if takes_questions and words else "", **offer)
    leading = closeness.leading(filterset.selection.ids) if filterset.order == "best" else 0
    return SearchAccount(
        False, is_alone, hints, instead("q", text), leading, closeness.is_far_off, closeness.vectors, **offer
    )

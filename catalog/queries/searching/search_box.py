"""Whether what someone typed into a search box is meant exactly, as `q`, or as a question, as `ask`."""

import re
from collections.abc import Callable

from catalog.index.facet_index import FacetIndex
from catalog.queries.searching import search, search_cost
from catalog.queries.searching.closest import FEW
from catalog.queries.searching.identified import identified_papers
from catalog.text import identifiers, search_words
from catalog.text.query import Query, Term, parse
from catalog.text.stop_words import is_a_question

_LONGEST_NAME = 4  # words
_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]*(?:-[a-z]+)*[.?]?")


def filter_for(facet_index: FacetIndex, text: str, count_matches: Callable[[], int]) -> str:
    """`count_matches` says what `q` would find on the page, with its other filters."""
    query = parse(text)
    if not query.has_terms or _is_a_name(facet_index, query):
        return "q"
    is_too_costly = bool(search_cost.refusal(facet_index, query))
    if query.has_syntax:
        only_quotes = not query.excluded and all(len(terms) == 1 and not terms[0].field for terms in query.required)
        is_prose = text.endswith("?") or (only_quotes and is_a_question(re.sub(r'"[^"]*"', "x", text)))
        return "ask" if is_prose and (is_too_costly or count_matches() <= FEW) else "q"
    if is_a_question(text) or is_too_costly:
        return "ask"
    return "q" if count_matches() > FEW or _is_an_author(facet_index, text) else "ask"


def _is_a_name(facet_index: FacetIndex, query: Query) -> bool:
    """Or one word that looks like it, such as "A*" and "DeepWren", or an identifier or link."""
    return bool(
        any(search.names_in(facet_index, query.plain_words))
        or any(identifiers.normalise(scheme, query.text) for scheme in ("doi", "arxiv"))
        or (len(query.text.split()) == 1 and (not _WORD.fullmatch(query.text) or identified_papers(query)))
    )


def _is_an_author(facet_index: FacetIndex, text: str) -> bool:
    query = Query([[Term(text, "author", is_quoted=True)]], [])
    if len(search_words.spelled(text).split()) > _LONGEST_NAME or search_cost.refusal(facet_index, query):
        return False
    return bool(search.papers_matching(facet_index, query).any())

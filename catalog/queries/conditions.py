"""Searches in SQL, for what the text index does not hold. The syntax is the same; a term matches parts of words too."""

from collections.abc import Callable
from functools import reduce
from operator import or_

from django.db.models import Q

from catalog.text.names import fold, slug_key
from catalog.text.query import parse


def annotations_matching(query: str) -> Q:
    def has(term: str) -> Q:
        in_note = Q(body__icontains=term) | Q(quote__icontains=term) | Q(author__username__iexact=term)
        return in_note | Q(paper__search_text__contains=fold(term))

    return _all_terms(query, has)


def names_matching(query: str) -> Q:
    return _all_terms(query, lambda term: Q(key__contains=slug_key(term)) | Q(alias_keys__contains=slug_key(term)))


def _all_terms(text: str, has: Callable[[str], Q]) -> Q:
    query = parse(text)
    condition = Q(pk__isnull=not (query.required or query.excluded))
    for terms in query.required:
        condition &= reduce(or_, (has(term.text) for term in terms))
    for term in query.excluded:
        condition &= ~has(term.text)
    return condition

"""Searches as conditions on a queryset, for the admin. The syntax is that of the pages."""

from functools import reduce
from operator import or_

import numpy as np
from django.db.models import Q

from catalog.index.facts import current_facts
from catalog.index.ids import among
from catalog.queries import search
from catalog.text.names import fold
from catalog.text.query import Term, parse


def names_matching(kind: str, text: str, field: str = "pk") -> Q:
    found = search.names_matching(current_facts().names[kind], parse(text))
    return Q(**{f"{field}__in": among(np.flatnonzero(found))})


def titles_matching(text: str) -> Q:
    """Rows whose paper matches by its title and authors alone."""
    return Q(paper__in=among(np.flatnonzero(search.papers_matching(current_facts(), parse(text), "title author"))))


def annotations_matching(text: str) -> Q:
    """In SQL, since no index holds them. A term matches parts of words too."""

    def has(term: Term) -> Q:
        in_note = Q(body__icontains=term.text) | Q(quote__icontains=term.text) | Q(author__username__iexact=term.text)
        return in_note | Q(paper__search_text__contains=fold(term.text))

    query = parse(text)
    condition = Q(pk__isnull=not query.has_terms)
    for terms in query.required:
        condition &= reduce(or_, map(has, terms))
    for term in query.excluded:
        condition &= ~has(term)
    return condition

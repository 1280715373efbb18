"""Searches as conditions on a queryset, for the admin. The syntax is that of the pages."""

import numpy as np
from django.db.models import Q

from catalog.index.facts import current_facts
from catalog.index.ids import among
from catalog.queries import search
from catalog.text.query import parse


def names_matching(kind: str, text: str, field: str = "pk") -> Q:
    found = search.names_matching(current_facts().names[kind], parse(text))
    return Q(**{f"{field}__in": among(np.flatnonzero(found))})


def titles_matching(text: str) -> Q:
    """Rows whose paper matches by its title and authors alone."""
    return Q(paper__in=among(np.flatnonzero(search.papers_matching(current_facts(), parse(text), "title author"))))

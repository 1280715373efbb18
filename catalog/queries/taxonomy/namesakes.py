"""Methods and benchmarks that go by another's name."""

import re

from catalog.extraction.listed_methods import ListedMethods
from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.models import Method
from catalog.text.names import slug

_MAX_NAMESAKES = 20


def namesakes(facet_index: FacetIndex, method: Method) -> list[Name]:
    """Those with its name as a word, such as "iterative DPO". Those with most papers come first."""
    if method.qualifier:
        return []
    names, as_word = facet_index.names["method"], re.compile(rf"(?:^|-){re.escape(method.slug)}(?:-|$)")
    others = (names.rows[pk] for pk in names.containing(method.slug) if pk != method.pk)
    found = [
        name.pk
        for name in others
        if name.plain_key != method.key
        and as_word.search(slug(name.name.partition(" (")[0]) if name.plain_key else name.slug)
    ]
    papers = facet_index.papers
    counts = papers.relations["method or baseline"].tally(papers.everything).only(found)
    return [names.rows[pk] for pk in counts.most(_MAX_NAMESAKES)]


def base_of(facet_index: FacetIndex, listed: ListedMethods, method: Method) -> Name | None:
    """The well-known method that this is a variant of, by its name."""
    return facet_index.names["method"].named(listed.base_of(method.name) or "")


def same_name(facet_index: FacetIndex, kind: str, name: Name) -> list[tuple[Name, int]]:
    """The unrelated ones of its name that have papers, and how many."""
    names = facet_index.names[kind]
    relation = facet_index.papers.relations["method or baseline" if kind == "method" else kind]
    others = [*filter(None, [names.named(name.plain_key)]), *names.namesakes_of(name)]
    return [(other, count) for other in others if other != name and (count := len(relation.owners_of(other.pk)))]

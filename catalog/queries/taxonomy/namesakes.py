"""Methods and benchmarks that go by another's name."""

import re

from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.models import Method
from catalog.text.names import slug

MAX_NAMESAKES = 20


def namesakes(facet_index: FacetIndex, method: Method) -> list[Name]:
    """Those with its name as a word, such as "iterative DPO". Those with most papers come first."""
    return [] if method.qualifier else with_name_inside(facet_index, method, MAX_NAMESAKES)


def with_name_inside(facet_index: FacetIndex, method: Method, limit: int) -> list[Name]:
    names, word = facet_index.names["method"], slug(method.name)
    as_word = re.compile(rf"(?:^|-){re.escape(word)}(?:-|$)")
    others = (names.rows[pk] for pk in names.containing(word) if names.rows[pk].key != method.name_key)
    found = [
        name.pk
        for name in others
        if name.plain_key != method.name_key
        and as_word.search(slug(name.name.partition(" (")[0]) if name.plain_key else name.slug)
    ]
    papers = facet_index.papers
    counts = papers.relations["method or baseline"].tally(papers.everything).only(found)
    return [names.rows[pk] for pk in counts.most(limit)]


def same_name(facet_index: FacetIndex, kind: str, name: Name) -> list[tuple[Name, int]]:
    """The unrelated ones of its name that have papers, and how many."""
    names = facet_index.names[kind]
    relation = facet_index.papers.relations["method or baseline" if kind == "method" else kind]
    others = [*filter(None, [names.named(name.plain_key)]), *names.namesakes_of(name)]
    return [(other, count) for other in others if other != name and (count := len(relation.owners_of(other.pk)))]

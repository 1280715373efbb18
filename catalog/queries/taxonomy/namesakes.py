"""Methods that go by another's name."""

import re

from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.models import Method

_MAX_NAMESAKES = 12


def namesakes(facet_index: FacetIndex, method: Method) -> list[Name]:
    """Those with its name as a word, such as "iterative DPO". The most compared with come first."""
    names, as_word = facet_index.names["method"], re.compile(rf"(?:^|-){re.escape(method.slug)}(?:-|$)")
    found = [pk for pk in names.containing(method.slug) if pk != method.pk and as_word.search(names.rows[pk].slug)]
    counts = facet_index.papers.relations["baseline"].tally(facet_index.papers.everything).only(found)
    return [names.rows[pk] for pk in counts.most(_MAX_NAMESAKES)]

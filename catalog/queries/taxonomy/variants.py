"""Which well-known method another is a variant of. A name that holds its name is only a reason to look."""

from collections.abc import Iterable

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.naming.identity import method_varied
from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.models import Method
from catalog.queries.taxonomy.name_uses import paper_facts
from catalog.queries.taxonomy.namesakes import MAX_NAMESAKES, with_name_inside
from catalog.text.names import qualified

_PAPERS_READ = 3  # for each variant


def bases_of(facet_index: FacetIndex, listed: ListedMethods, methods: Iterable[Method]) -> dict[int, Name]:
    """By the id of each that evidently is a variant."""
    names, relations = facet_index.names["method"], facet_index.papers.relations
    candidates = {row: base for row in methods if (base := listed.base_of(row.name)) and names.named(base)}
    papers = {}
    for row in candidates:
        introducers = relations["method"].owners_of(row.pk)
        ids = introducers if len(introducers) else relations["method or baseline"].owners_of(row.pk)
        papers[row] = ids[:_PAPERS_READ].tolist()
    facts = paper_facts(pk for ids in papers.values() for pk in ids)
    found = {}
    for row, base in candidates.items():
        if known := method_varied(row.name, base, listed, [facts[pk] for pk in papers[row] if pk in facts]):
            label = qualified(base, known.long_name if len(listed.called(base)) > 1 else "")
            if name := names.named(label):
                found[row.pk] = name
    return found


def variants_of(facet_index: FacetIndex, listed: ListedMethods, method: Method) -> list[Name]:
    """Those with most papers come first."""
    candidates = with_name_inside(facet_index, method, 3 * MAX_NAMESAKES)
    bases = bases_of(facet_index, listed, Method.objects.filter(pk__in=[name.pk for name in candidates]))
    return [name for name in candidates if name.pk in bases and bases[name.pk].pk == method.pk][:MAX_NAMESAKES]

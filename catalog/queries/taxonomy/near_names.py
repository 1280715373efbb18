"""The names that someone may have meant by one that the catalog lacks."""

from difflib import get_close_matches

from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.text.names import slug_key

_MOST = 8
_MISSPELLED = 4  # of those
_LIKENESS = 0.7
_LONGEST_KEY = 100


def near_names(facet_index: FacetIndex, kind: str, text: str) -> list[Name]:
    """Those spelled much like it, and then those that hold it, with most papers first."""
    names, key = facet_index.names[kind], slug_key(text)[:_LONGEST_KEY]
    if not key:
        return []
    keys = {each: row for row in names.rows.values() for each in (*row.alias_keys.split("|"), row.key) if each}
    alike = [keys[each] for each in get_close_matches(key, keys, _MISSPELLED, _LIKENESS)]
    holding = [names.rows[pk] for pk in names.containing(text)]
    if relation := facet_index.papers.relations.get(_relation_of(kind)):
        counts = relation.tally(facet_index.papers.everything).as_dict()
        holding.sort(key=lambda name: -counts.get(name.pk, 0))
    return list(dict.fromkeys([*alike, *holding]))[:_MOST]


def paper_count(facet_index: FacetIndex, kind: str, name: Name) -> int:
    return len(facet_index.papers.relations[_relation_of(kind)].owners_of(name.pk))


def _relation_of(kind: str) -> str:
    return "method or baseline" if kind == "method" else kind

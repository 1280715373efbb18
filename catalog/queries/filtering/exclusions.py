"""What goes with an excluded area: people count image generation to computer vision, though the tree does not."""

from catalog.index.facet_index import FacetIndex
from catalog.index.name_table import Name
from catalog.queries.filtering.fields import AND, NOT, Chosen
from catalog.seed_vocabulary import seed_vocabulary


def also_excluded(facet_index: FacetIndex, chosen: Chosen) -> list[Name]:
    """By `also_excludes` in topics.toml. A topic that is asked for stays."""
    if not (excluded := chosen.get(f"{NOT}topic")):
        return []
    topics = facet_index.names["topic"]
    areas = (area for area in seed_vocabulary().topics if area.also_excludes and topics.named(area.name) in excluded)
    others = filter(None, (topics.named(name) for area in areas for name in area.also_excludes))
    named = [*excluded, *chosen.get("topic", ()), *chosen.get(f"{AND}topic", ())]
    return [topic for topic in dict.fromkeys(others) if topic not in named]

"""What the claims that compare with a method say of it, and which other methods go by its name."""

import re

from catalog.index.facts import Facts
from catalog.index.ids import Mask, mask_of
from catalog.index.names import Name
from catalog.models import Comparison, Method

NUMBER_ONLY = "number"
OUTCOMES = {"better": "Beat it", "on par": "Match it", "worse": "Fall short", NUMBER_ONLY: "Give only a number"}
_MAX_NAMESAKES = 12


def by_outcome(method: Method, claims: Mask) -> dict[str, Mask]:
    """Splits claims that compare with the method."""
    said = list(method.comparisons.values_list("claim", "outcome"))
    masks = {
        outcome: claims & mask_of((claim for claim, stated in said if stated == outcome), len(claims))
        for outcome in Comparison.Outcome.values
    }
    return masks | {NUMBER_ONLY: claims & ~mask_of((claim for claim, _ in said), len(claims))}


def namesakes(facts: Facts, method: Method) -> list[Name]:
    """Those with its name as a word, such as "iterative DPO". The most compared with come first."""
    names, as_word = facts.names["method"], re.compile(rf"(?:^|-){re.escape(method.slug)}(?:-|$)")
    found = [pk for pk in names.containing(method.slug) if pk != method.pk and as_word.search(names.rows[pk].slug)]
    counts = facts.papers.relations["baseline"].tally(facts.papers.everything).only(found)
    return [names.rows[pk] for pk in counts.most(_MAX_NAMESAKES)]

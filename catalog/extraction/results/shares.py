"""Numbers that are a share of something: "8% of A's cost"."""

from catalog.extraction.results import lexicon
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag, inflected, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

_YARDSTICKS = word_set("its their original full that those compared required relative standard prior")
_CHANGES = word_set("acceleration speedup speed-up")
_MOVES = lexicon.LOWERING | lexicon.RAISING | inflected("prune remove skip discard gain lose") | word_set("by within")


def is_share(passage: Passage, figure: Figure) -> bool:
    """Not in "8% of improvement" or "8% of relative accuracy"."""
    if figure.quantity.unit != "%" or passage[figure.last + 1].word != "of":
        return False
    if passage[figure.last + 2].word in ("relative", "absolute"):
        return False
    whole = passage.tokens[figure.last + 2 : passage.skip(figure.last + 2, 1, NOUN_TAGS | {TokenTag.FILLER})]
    return not any(token.tag is TokenTag.GAIN or token.word in _CHANGES for token in whole)


def is_difference(passage: Passage, figure: Figure) -> bool:
    """Whether a share is what was saved or gained, as in "removes 8% of the cache", and not what is left."""
    lead = lead_in(passage, figure.head.first)
    return passage[lead].word in _MOVES or (passage[lead].word == "of" and passage[lead - 1].tag is TokenTag.GAIN)


def has_yardstick(passage: Passage, figure: Figure) -> bool:
    """Whether a share says whose it is: "8% of A's cost" and "8% of the original size" do, "8% of the cache" not."""
    for token in passage.tokens[figure.last + 2 : figure.last + 9]:
        if token.tag in (TokenTag.NAME, TokenTag.SYSTEM) or token.word in _YARDSTICKS:
            return True
        if token.word in (",", "on", "and", "while", "to") or token.quantity:
            break
    return False


def named_yardstick(passage: Passage, figure: Figure) -> str:
    """The name in "8% of A's cost" and in "8% of the cost of A"."""
    if not is_share(passage, figure):
        return ""
    first = passage.skip(figure.last + 2, 1, (TokenTag.FILLER,))
    if passage[first].tag is TokenTag.NAME and passage.is_possessive(first):
        return passage[first].name
    end = passage.skip(first, 1, (TokenTag.METRIC, TokenTag.WORD))
    owner = passage.skip(end + 1, 1, (TokenTag.FILLER,))
    is_owned = passage[end - 1].tag is TokenTag.METRIC and passage[end].word == "of"
    return passage[owner].name if is_owned and passage[owner].tag is TokenTag.NAME else ""

"""The wordings that settle whether a number is a level or a change, before the learnt decision is asked."""

from catalog.extraction.results.features import evidence_before
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.shares import has_yardstick, is_share, named_yardstick
from catalog.extraction.results.statements import Statement


def stated_change(statement: Statement, figure: Figure) -> bool | None:
    passage = statement.passage
    if named_yardstick(passage, figure):
        return True
    if is_share(passage, figure) and not has_yardstick(passage, figure) and not statement.cues:
        # "A fifth of the cache" is an amount, since nothing says whose cache, unless it is what was saved.
        return None if evidence_before(passage, figure.head) in ("LOWER", "RAISE", "by", "gain") else False
    if passage[figure.index - 1].word == "=":
        return False
    if figure.role in ("ours", "theirs") and figure.quantity.unit in ("", "%") and not figure.quantity.sign:
        return False
    if passage.words(figure.index - 3, figure.index) == "( up to" and passage[figure.index - 4].quantity:
        return next(other.is_change for other in statement.figures if other.index == figure.index - 4)
    return None

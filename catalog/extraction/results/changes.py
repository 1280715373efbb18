"""The wordings that settle whether a number is a level or a change, before the learnt decision is asked."""

from catalog.extraction.results.figures import Figure
from catalog.extraction.results.shares import is_difference, is_share, named_yardstick
from catalog.extraction.results.statements import Statement


def stated_change(statement: Statement, figure: Figure) -> bool | None:
    passage = statement.passage
    if named_yardstick(passage, figure):
        return True
    if is_share(passage, figure) and not is_difference(passage, figure):
        # "A fifth of the cache" is an amount. Only a share of a named baseline is set against something.
        is_named = any(cue.baselines and cue.index < figure.index for cue in statement.cues)
        return is_named and passage[figure.last + 2].word in ("its", "their")
    if passage[figure.index - 1].word == "=":
        return False
    if figure.role in ("ours", "theirs") and figure.quantity.unit in ("", "%") and not figure.quantity.sign:
        return False
    if passage.words(figure.index - 3, figure.index) == "( up to" and passage[figure.index - 4].quantity:
        return next(other.is_change for other in statement.figures if other.index == figure.index - 4)
    return None

"""What looks like search syntax but is none, so that a list is never wrong in silence."""

import re
from typing import NamedTuple

from catalog.text.query import Query, Term

_QUOTED = r'["“„][^"“”„]*["”“]'
_OPERATOR = re.compile(rf"{_QUOTED}|(?<=\s)(?P<word>or|Or|not|Not)(?=\s+\S)|(?P<sign>\s*\|+\s*)")
_FILTER = re.compile(r"(year|venue|topic|benchmark|method|baseline|tag|decision|since|until):", re.IGNORECASE)
_INNER_WILDCARD = re.compile(r"^\*\w|\w\w\*\w|^[a-z]\*$")


class Hint(NamedTuple):
    message: str
    suggestion: str = ""  # a query


def hints_for(query: Query) -> list[Hint]:
    hints = [Hint(remark) for remark in query.remarks]
    if typed := [found[0].strip() for found in _OPERATOR.finditer(query.text) if found["word"] or found["sign"]]:
        message = f"“{typed[0]}” is no operator here: OR and NOT are written in capitals."
        hints.append(Hint(message, _OPERATOR.sub(_in_capitals, query.text)))
    words = [term.text for term in (*query.wanted, *query.excluded) if not term.is_quoted]
    if found := next(filter(None, map(_FILTER.match, words)), None):
        hints.append(Hint(f"“{found[0]}” is searched as a word. To choose by {found[1].lower()}, use the filters."))
    if word := next(filter(_INNER_WILDCARD.search, words), None):
        hints.append(Hint(f"In “{word}” the star is no wildcard. That needs two letters before it and none after."))
    if any(term.is_quoted and Term(term.text).is_prefix for term in (*query.wanted, *query.excluded)):
        hints.append(Hint("In quotes, a star at the end of a word is passed over."))
    return hints


def _in_capitals(found: re.Match[str]) -> str:
    return " OR " if found["sign"] else found[0].upper() if found["word"] else found[0]

"""The benchmark that a sentence points back to without naming it."""

import re

from catalog.extraction.results.statements import Statement

_REFERS_BACK = re.compile(
    r"\b(?:(?P<ours>our)|this|(?P<several>these|both)|(?:on|in) the)(?: new| proposed| same| challenging)? "
    r"(?:benchmark|dataset|suite|test set)(?P<plural>s)?\b"
)


def referred_benchmarks(statement: Statement) -> tuple[str, ...]:
    """Only "on this benchmark" and the like tie a number to a name in an earlier sentence; nearness does not."""
    match = _REFERS_BACK.search(statement.passage.words(0, len(statement.passage)))
    if match is None:
        return ()
    names = statement.own_benchmarks if match["ours"] else statement.last_benchmarks
    return tuple(names) if len(names) == 1 or (match["plural"] and match["several"]) else ()

"""Labels that stand between two rows, or sideways along several, and so belong to no single line."""

from itertools import pairwise
from statistics import median

from catalog.pdf.tables.phrases import Phrase, on_lines
from catalog.pdf.tables.rules import Rules

Line = list[Phrase]
_MOST_NEIGHBOURS = 4


def lines_and_labels(phrases: list[Phrase], rules: Rules) -> tuple[list[Line], dict[Phrase, list[Line]]]:
    """The lines without such labels, and for each label the lines that it stands beside."""
    lines = on_lines(phrase for phrase in phrases if not phrase.angle)
    most = max(map(len, lines), default=0)
    steps = [
        below[0].middle - above[0].middle for above, below in pairwise(one for one in lines if len(one) > most / 2)
    ]
    pitch = median(steps) if steps else 0
    labels: dict[Phrase, list[Line]] = {}
    for at, line in enumerate(lines):
        first = line[0]
        reach = min(max(0.85 * first.size, 0.7 * pitch), 1.25 * first.size)
        near = [
            other
            for other in lines[max(at - _MOST_NEIGHBOURS, 0) : at + _MOST_NEIGHBOURS]
            if other is not line and abs(other[0].middle - first.middle) < reach and not _overlap(line, other)
            if not rules.across(min(first.middle, other[0].middle), max(first.middle, other[0].middle), first.centre)
        ]
        if any(len(other) > len(line) for other in near):
            labels.update(dict.fromkeys(line, near))
    fixed = [line for line in lines if line[0] not in labels]
    sideways = []
    for phrase in phrases:
        if phrase.angle:
            beside = [line for line in fixed if phrase.top - 2 < line[0].middle < phrase.bottom + 2]
            if beside and not any(_overlap([phrase], line) for line in beside):
                labels[phrase] = beside
            else:
                sideways.append(phrase)
    kept = {id(line) for line in fixed}
    labels = {label: [line for line in near if id(line) in kept] for label, near in labels.items()}
    return sorted(fixed + on_lines(sideways), key=lambda line: line[0].middle), labels


def _overlap(line: Line, other: Line) -> bool:
    both = sorted(line + other, key=lambda phrase: phrase.left)
    return any(after.left < before.right - 1 for before, after in pairwise(both))

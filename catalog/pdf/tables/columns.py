"""A table's columns, from the gaps that its lines have in common."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from catalog.pdf.pages import Word
from catalog.pdf.tables.cells import Cell
from catalog.pdf.tables.phrases import Phrase, is_value, join_words, on_lines
from catalog.pdf.tables.rules import Rules

_MOST_COLUMNS = 60
_ENDS_NUMBER = re.compile(r"[\d%]$|^[-–—✓✗]$")
_STARTS_NUMBER = re.compile(r"[-−+]?\.?\d[\d.,]*%?(?:±.*)?$|[-–—✓✗]$")
_LINKS = ("±", "/", "+/-", "×", "→")
_STEP = 0.5  # points


def cells_in_columns(words: list[Word], rules: Rules) -> list[Cell]:
    """A cell for each line of each column, in the order in which they are drawn."""
    phrases = join_words(words, 1.0, lambda phrase, word: _are_parted(phrase, word, rules))
    lines = on_lines(phrases)
    header = _header_lines(lines)
    borders = _borders(lines, header, rules)
    borders = sorted(borders + _borders_of_labels(lines[header:], borders))
    cells: list[Cell] = []
    for line in lines:
        placed: list[Cell] = []
        for phrase in (part for whole in line for part in _split(whole, borders)):
            first, last = _columns_of(phrase, borders)
            before = placed[-1] if placed else None
            if before and before.last_column >= first and not (phrase.angle or before.lines[0].angle):
                if last > before.last_column and phrase.left - before.right > 0.8 * phrase.size:
                    first = before.last_column + 1
                elif before.column < first and phrase.left - before.right > 0.8 * phrase.size:
                    before.last_column = first - 1
                else:
                    for word in phrase.words:
                        before.lines[0].add(word)
                    placed[-1] = Cell.of(before.lines[0], before.column, max(last, before.last_column))
                    continue
            placed.append(Cell.of(phrase, first, last))
        cells += placed
    return sorted(cells, key=lambda cell: cell.lines[0].order)


def _are_parted(phrase: Phrase, word: Word, rules: Rules) -> bool:
    if word.angle:
        return False
    size, last = max(phrase.size, word.size), phrase.words[-1]
    gap = (word.left - phrase.right) / size
    if gap < 0.12:
        return False
    if rules.upright(phrase.right - 1, word.left, phrase.middle):
        return True
    if gap > 0.48:
        is_linked = gap < 0.75 and (last.text in _LINKS or word.text in _LINKS or word.text[0] == "±")
        return not (is_linked or _is_typewriter_space(last, word))
    is_same_size = abs(word.size - last.size) < 0.5
    if not (is_same_size and _ENDS_NUMBER.search(last.text) and _STARTS_NUMBER.match(word.text)):
        return False
    return is_value(phrase.text) and (
        gap > 0.36 or ("." in word.text and "." in phrase.text and last.text[-1].isdigit())
    )


def _is_typewriter_space(last: Word, word: Word) -> bool:
    widths = [(each.right - each.left) / len(each.text) for each in (last, word)]
    gap = word.left - last.right
    return all(abs(width - gap) < 0.02 * word.size for width in widths) and not (last.text + word.text)[-1].isdigit()


def _header_lines(lines: list[list[Phrase]]) -> int:
    """A first guess: those before the first with a value."""
    with_values = (at for at, line in enumerate(lines[:6]) if any(is_value(phrase.text) for phrase in line[1:]))
    return next(with_values, 1)


def _extent(phrase: Phrase) -> tuple[float, float]:
    if phrase.angle % 90:  # a slanted header rises from its column
        return (
            (phrase.left, phrase.left + phrase.size)
            if phrase.angle < 90
            else (phrase.right - phrase.size, phrase.right)
        )
    return phrase.left, phrase.right


def _borders(lines: list[list[Phrase]], header: int, rules: Rules) -> list[float]:
    """As few as part the neighbours on all lines. A border must part more lines than it cuts."""
    origin = min(line[0].left for line in lines)
    width = max(phrase.right for line in lines for phrase in line) - origin
    step = max(_STEP, width / 2000)
    count = int(width / step) + 3
    cuts, gaps = [0.0] * count, []
    for at, line in enumerate(lines):
        weight = 0.3 if at < header else 0.25 if len(line) == 1 else 1.0
        extents = [(int((left - origin) / step), int((right - origin) / step)) for left, right in map(_extent, line)]
        for start, end in extents:
            cuts[max(start, 0) + 1] += weight
            cuts[max(end, start, 0) + 1] -= weight
        for (before, after), ((_, start), (end, _)) in zip(pairwise(line), pairwise(extents), strict=True):
            if start < end:
                gaps.append((start + 1, end + 1, _weight_of_gap(before, after, rules)))
    cuts = list(accumulate(cuts))
    borders: list[float] = []
    while gaps and len(borders) < _MOST_COLUMNS:
        changes = [0.0] * (count + 1)
        for start, end, weight in gaps:
            changes[start] += weight
            changes[end] -= weight
        gains = [parted - cut for parted, cut in zip(accumulate(changes), cuts, strict=False)]
        if (best := max(gains)) < 0.05:
            break
        start = end = gains.index(best)
        while end + 1 < count and gains[end + 1] > best - 0.01:
            end += 1
        at = (start + end) // 2
        borders.append(origin + (start + end) / 2 * step)
        gaps = [gap for gap in gaps if not gap[0] <= at < gap[1]]
    return sorted(borders)


def _weight_of_gap(before: Phrase, after: Phrase, rules: Rules) -> float:
    if rules.upright(before.right - 1, after.left, before.middle):
        return 3
    if after.left - before.right > 0.95 * after.size or is_value(after.text):
        return 1
    return 0.3 if after.words[0].text[0].islower() or after.words[0].text[0] in "([" else 0.7  # a stretched space?


def _borders_of_labels(lines: list[list[Phrase]], borders: list[float]) -> list[float]:
    """A label of several rows may share its line with no other cell, and so shows no gap."""
    limit = borders[0] if borders else float("inf")
    first = sorted((line[0] for line in lines if line[0].right < limit), key=lambda phrase: phrase.left)
    alone = {line[0] for line in lines if len(line) == 1}
    levels = sorted(line[0].middle for line in lines if len(line) > 1)
    right = float("-inf")
    for before, after in pairwise(first):
        right = max(right, before.right)
        at = bisect_left(levels, before.middle)
        is_between = any(abs(level - before.middle) < 0.9 * before.size for level in levels[max(at - 1, 0) : at + 1])
        if before not in alone and not before.angle:
            break
        if after.left - right > 2 and (is_between or before.angle):
            return [(right + after.left) / 2]
    return []


def _columns_of(phrase: Phrase, borders: list[float]) -> tuple[int, int]:
    left, right = _extent(phrase)
    slack = min(1.0, (right - left) / 2)
    return bisect_right(borders, left + slack), bisect_right(borders, right - slack)


def _split(phrase: Phrase, borders: list[float]) -> list[Phrase]:
    """Cells of tight columns stand little more than a space apart."""
    first, last = _columns_of(phrase, borders)
    if first == last or phrase.angle or len(phrase.words) == 1:
        return [phrase]
    gaps = [(after.left - before.right, at) for at, (before, after) in enumerate(pairwise(phrase.words), 1)]
    spaces = [gap for gap, _ in gaps if gap > 0.12 * phrase.size]
    is_even = not spaces or max(spaces) - min(spaces) < 0.02 * phrase.size
    starts = []
    for gap, at in gaps:
        before, after = phrase.words[at - 1], phrase.words[at]
        if gap > 0.12 * phrase.size and bisect_left(borders, before.right - 1) < bisect_right(borders, after.left + 1):
            is_space = any(abs(gap / phrase.size - usual) < 0.012 for usual in (0.25, 0.278, 0.333))
            if (is_value(after.text) and is_value(before.text)) or (
                not is_space and (len(spaces) < 4 or not is_even or len(spaces) == last - first)
            ):
                starts.append(at)
    parts = []
    for start, end in pairwise([0, *starts, len(phrase.words)]):
        parts.append(part := Phrase.of(phrase.words[start], phrase.order + start))
        for word in phrase.words[start + 1 : end]:
            part.add(word)
    return parts


def column_extents(cells: list[Cell]) -> list[tuple[float, float]]:
    """The left and right of each column, by the cells that are in it alone."""
    count = max(cell.last_column for cell in cells) + 1
    found: dict[int, tuple[float, float]] = {}
    for cell in cells:
        if cell.column == cell.last_column:
            own = _extent(cell.lines[0]) if cell.lines[0].angle % 90 else (cell.left, cell.right)
            left, right = found.get(cell.column, own)
            found[cell.column] = min(left, own[0]), max(right, own[1])
    extents: list[tuple[float, float]] = []
    for column in range(count):
        edge = extents[-1][1] if extents else min(cell.left for cell in cells)
        extents.append(found.get(column, (edge, edge)))
    return extents

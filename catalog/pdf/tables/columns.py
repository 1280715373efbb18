"""A table's columns, from the gaps that its lines have in common."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from catalog.pdf.pages import Word
from catalog.pdf.tables.cells import Cell
from catalog.pdf.tables.floating import lines_and_labels
from catalog.pdf.tables.phrases import Phrase, is_value, join_words, on_lines
from catalog.pdf.tables.rules import Rules

_MOST_COLUMNS = 60
_ENDS_NUMBER = re.compile(r"[\d%]$|^[-–—✓✗]$")
_STARTS_NUMBER = re.compile(r"[-−+]?\.?\d[\d.,]*%?(?:±.*)?$|[-–—✓✗]$")
_DECIMAL = re.compile(r"\d{1,4}\.")
_LINKS = ("/", "+/-", "×", "→")
_SPACES = (0.226, 0.25, 0.278, 0.333)  # of the usual fonts, in ems
_STEP = 0.5  # points


def cells_in_columns(words: list[Word], rules: Rules) -> list[Cell]:
    """A cell for each line of each column, in the order in which they are drawn."""
    decimals = {
        id(word)
        for word, after in pairwise([*words, words[-1]])
        if _DECIMAL.match(word.text + after.text[0] * after.is_joined)
    }
    phrases = join_words(words, 1.6, lambda phrase, word: _are_parted(phrase, word, id(word) in decimals, rules))
    phrases = _join_stretched(phrases, rules)
    lines, labels = lines_and_labels(phrases, rules)
    whole = {id(line): list(line) for line in lines}
    for label, beside in labels.items():
        for line in beside:
            whole[id(line)].append(label)
    borders = _borders([sorted(line, key=lambda phrase: phrase.left) for line in whole.values()], rules)
    cells = [Cell.of(label, *_columns_of(label, borders)) for label in labels if label.angle]
    for line in lines + on_lines(label for label in labels if not label.angle):
        cells += _place([part for phrase in line for part in _split(phrase, borders, len(line) == 1)], borders)
    return sorted(cells, key=lambda cell: cell.lines[0].order)


def _place(line: list[Phrase], borders: list[float]) -> list[Cell]:
    cells: list[Cell] = []
    for phrase in line:
        first, last = _columns_of(phrase, borders)
        before = cells[-1] if cells else None
        if before and before.last_column >= first and not (phrase.angle or before.lines[0].angle):
            is_apart = phrase.left - before.right > 0.48 * phrase.size
            # Of two that reach into one column, it goes to the one that has more of it.
            if (
                is_apart
                and before.column < first
                and (last == first or before.right - borders[first - 1] < borders[first] - phrase.left)
            ):
                before.last_column = first - 1
            elif is_apart and last > before.last_column:
                first = before.last_column + 1
            else:
                for word in phrase.words:
                    before.lines[0].add(word)
                cells[-1] = Cell.of(before.lines[0], before.column, max(last, before.last_column))
                continue
        cells.append(Cell.of(phrase, first, last))
    return cells


def _join_stretched(phrases: list[Phrase], rules: Rules) -> list[Phrase]:
    """A justified line can have spaces as wide as the gaps of columns, but they are all alike."""
    runs: list[list[Phrase]] = []
    for phrase in phrases:
        last = runs[-1][-1] if runs else None
        gap = phrase.left - last.right if last else 0
        if (
            last
            and abs(last.baseline - phrase.baseline) < 0.5
            and 0 < gap < 2.5 * phrase.size
            and (
                len(runs[-1]) == 1
                or abs(gap - runs[-1][1].left + runs[-1][0].right) < 0.1 * phrase.size
                or last.text[-1] in ".,:;?"
            )
            and not rules.upright(last.right, phrase.left, phrase.middle)
        ):
            runs[-1].append(phrase)
        else:
            runs.append([phrase])
    joined = []
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        wraps = following and following[0].baseline > run[0].baseline + 1 and abs(following[0].left - run[0].left) < 1
        is_plain = sum(phrase.words[0].text[0].islower() for phrase in run) > 0.5 * len(run)
        if (
            len(run) > 2
            and wraps
            and is_plain
            and following
            and not any(is_value(one.text) for one in following + run[-1:])
        ):
            for word in (word for phrase in run[1:] for word in phrase.words):
                run[0].add(word)
            run = run[:1]
        joined += run
    return joined


def _are_parted(phrase: Phrase, word: Word, is_decimal: bool, rules: Rules) -> bool:
    if word.angle:
        return False
    size, last = max(phrase.size, word.size), phrase.words[-1]
    gap = (word.left - phrase.right) / size
    if gap < 0.12:
        return False
    if rules.upright(phrase.right - 1, word.left, phrase.middle):
        return True
    if gap > 0.48:
        is_linked = (
            word.text[0] == "±" or last.text[-1] == "±" or (gap < 0.75 and (last.text in _LINKS or word.text in _LINKS))
        )
        is_linked = is_linked or (last.text[-1] == "(" and word.text[0].isdigit())  # padded to line up
        return not (is_linked or _is_typewriter_space(last, word))
    is_same_size = abs(word.size - last.size) < 0.5
    if is_decimal and is_same_size and last.text[-1] not in "±/×→=,:;+-−<>":
        return gap > 0.39 or (is_value(phrase.text) and "." in phrase.text and last.text[-1] in "0123456789%)")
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


def _borders(lines: list[list[Phrase]], rules: Rules) -> list[float]:
    """As few as part the neighbours on all lines. A border must part more lines than it cuts."""
    edges = [edge for line in lines for phrase in line for edge in _extent(phrase)]
    origin = min(edges)
    width = max(edges) - origin
    step = max(_STEP, width / 2000)
    count = int(width / step) + 3
    cuts, gaps, header = [0.0] * count, [], _header_lines(lines)
    for at, line in enumerate(lines):
        weight = 0.3 if at < header else 0.25 if len(line) == 1 else 1.0
        extents = [(int((left - origin) / step), int((right - origin) / step)) for left, right in map(_extent, line)]
        for start, end in extents:
            cuts[start + 1] += weight
            cuts[max(end, start) + 1] -= weight
        for (before, after), ((_, start), (end, _)) in zip(pairwise(line), pairwise(extents), strict=True):
            if start < end:
                gaps.append((start + 1, end + 1, _weight_of_gap(before, after, rules) + 0.1 * (at < header)))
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
        weights = [weight for first, last, weight in gaps if first <= at < last]
        # A few gaps in running text are chance.
        if cuts[at] < 0.1 or max(weights) > 1 or len(weights) > 2:
            borders.append(origin + (start + end) / 2 * step)
        gaps = [gap for gap in gaps if not gap[0] <= at < gap[1]]
    return sorted(borders)


def _weight_of_gap(before: Phrase, after: Phrase, rules: Rules) -> float:
    if rules.upright(before.right - 1, after.left, before.middle):
        return 3
    if is_value(after.text):
        return 1.1
    if after.left - before.right > 0.95 * after.size:
        return 1
    return 0.3 if after.words[0].text[0].islower() or after.words[0].text[0] in "([" else 0.7  # a stretched space?


def _columns_of(phrase: Phrase, borders: list[float]) -> tuple[int, int]:
    left, right = _extent(phrase)
    slack = min(1.0, (right - left) / 2)
    return bisect_right(borders, left + slack), bisect_right(borders, right - slack)


def _split(phrase: Phrase, borders: list[float], is_alone: bool) -> list[Phrase]:
    """Cells of tight columns stand little more than a space apart."""
    first, last = _columns_of(phrase, borders)
    if first == last or phrase.angle or len(phrase.words) == 1 or phrase.is_prose:
        return [phrase]
    starts = []
    for at, (before, after) in enumerate(pairwise(phrase.words), 1):
        gap = (after.left - before.right) / phrase.size
        if gap > 0.12 and bisect_left(borders, before.right - 1) < bisect_right(borders, after.left + 1):
            is_space = before.is_italic or gap < 0.29 or any(abs(gap - usual) < 0.012 for usual in _SPACES)
            if (is_value(after.text) and is_value(before.text)) or not (is_space or is_alone):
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

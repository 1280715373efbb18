"""Tables that share a caption, such as (a) and (b). Each is read alone, and they are then stacked."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from catalog.pdf.layout import Box, TableCell
from catalog.pdf.pages import Rule
from catalog.pdf.tables.cell_text import caption_text
from catalog.pdf.tables.grid import Grid, read_grid
from catalog.pdf.tables.phrases import Phrase, box_around, is_value, on_lines
from catalog.pdf.tables.rules import Rules, have_same_ends, level
from catalog.pdf.tables.subcaptions import begins_subcaption, find_subcaptions


@dataclass
class _Part:
    frame: Box
    phrases: list[Phrase] = field(default_factory=list)
    caption: list[Phrase] = field(default_factory=list)


def read_parts(phrases: list[Phrase], rules: Rules) -> Grid:
    parts = _parts_by_rules(phrases, rules) or _parts_by_captions(phrases)
    if len(parts) < 2:
        return read_grid([word for phrase in phrases for word in phrase.words], rules)
    grids = [read_grid([word for phrase in part.phrases for word in phrase.words], rules) for part in parts]
    columns = max((cell.column + cell.column_span for grid in grids for cell in grid.cells), default=1)
    whole, start = Grid(), 0
    for part, grid in zip(parts, grids, strict=True):
        if start:
            whole.rules_above.append(start)
        is_first = not start
        if part.caption:
            whole.cells.append(TableCell(start, 0, caption_text(part.caption), box_around(part.caption), 1, columns))
            start += 1
        if is_first:
            whole.header_rows = start + grid.header_rows
        else:
            whole.later_header_rows += range(start, start + grid.header_rows)
        own_columns = max((cell.column + cell.column_span for cell in grid.cells), default=1)
        for cell in grid.cells:
            span = columns if cell.column_span == own_columns else cell.column_span
            whole.cells.append(replace(cell, row=start + cell.row, column_span=span))
        whole.rules_above += [start + row for row in grid.rules_above]
        whole.later_header_rows += [start + row for row in grid.later_header_rows]
        start += max((cell.row + cell.row_span for cell in grid.cells), default=0)
    return whole


def _parts_by_captions(phrases: list[Phrase]) -> list[_Part]:
    """Parts above one another, each of which begins or ends with its caption."""
    lines = on_lines(phrases)
    if not (_is_caption(lines[0]) or _is_caption(lines[-1])):
        return []
    parts: list[_Part] = []
    for line in lines if _is_caption(lines[0]) else reversed(lines):
        if _is_caption(line):
            parts.append(_Part(box_around(line), caption=line))
        else:
            parts[-1].phrases += line
    for part in parts:
        part.phrases.sort(key=lambda phrase: phrase.order)
    return sorted(parts, key=lambda part: part.frame[1]) if all(len(part.phrases) > 3 for part in parts) else []


def _is_caption(line: list[Phrase]) -> bool:
    return len(line) == 1 and begins_subcaption(line[0])


def _parts_by_rules(phrases: list[Phrase], rules: Rules) -> list[_Part]:
    parts = [_Part(frame) for frame in _frames(phrases, rules)]
    if not 2 <= len(parts) <= 12:
        return []
    outside: list[Phrase] = []
    for phrase in phrases:
        part = min(parts, key=lambda part: _distance(phrase, part.frame))
        (outside if _distance(phrase, part.frame) else part.phrases).append(phrase)
    if not all(part.phrases for part in parts):
        return []
    captions = find_subcaptions(outside, rules)
    in_captions = {phrase for caption in captions for phrase in caption}
    for phrase in outside:
        if phrase not in in_captions:
            min(parts, key=lambda part: _distance(phrase, part.frame)).phrases.append(phrase)
    for part in parts:
        part.phrases.sort(key=lambda phrase: phrase.order)
    parts.sort(key=lambda part: part.phrases[0].order)
    for at, caption in enumerate(captions):
        nearest = min(parts, key=lambda part: _distance(caption[0], part.frame))
        (parts[at] if len(captions) == len(parts) else nearest).caption += caption
    return parts


def _distance(phrase: Phrase, frame: Box) -> float:
    left, top, right, bottom = frame
    return 3 * max(left - phrase.centre, phrase.centre - right, 0) + max(top - phrase.middle, phrase.middle - bottom, 0)


def _frames(phrases: list[Phrase], rules: Rules) -> list[Box]:
    """The boxes between rules of one length, but for those within another."""
    left, top, right, bottom = box_around(phrases)
    long = [rule for rule in rules.between(top - 8, bottom + 8) if rule.right - rule.left > 60]
    long = [rule for rule in long if rule.left < right and rule.right > left][:200]
    ends = (level(long[0]), level(long[-1])) if long else (top, bottom)
    has_captions = any(not ends[0] < one.middle < ends[1] and begins_subcaption(one) for one in phrases)
    groups: list[list[Rule]] = []
    for rule in long:
        group = next((group for group in reversed(groups) if have_same_ends(group[0], rule)), None)
        if group and not _is_break(group, rule, phrases, has_captions):
            group.append(rule)
        else:
            groups.append([rule])
    boxes = [
        (one[0].left, level(one[0]), one[0].right, level(one[-1]))
        for one in groups
        if level(one[-1]) - level(one[0]) > 12
    ]
    frames: list[Box] = []
    for box in sorted(boxes, key=lambda box: box[0] - box[2]):
        if not any(
            box[0] < other[2] - 2 and box[2] > other[0] + 2 and box[1] < other[3] and box[3] > other[1]
            for other in frames
        ):
            frames.append(box)
    if any(
        abs(one[3] - other[1]) < 4 and one[0] < other[2] and one[2] > other[0] for one in frames for other in frames
    ):
        return []  # a header whose rules are shorter than the body's
    # Rules that are only broken between groups of columns leave some groups without names for their rows.
    for frame in frames:
        inside = [phrase for phrase in phrases if not _distance(phrase, frame)]
        lines = on_lines(inside)
        is_beside = any(other[2] <= frame[0] + 2 and other[1] < frame[3] and other[3] > frame[1] for other in frames)
        if len(lines) < 2 or (
            is_beside and sum(any(map(str.isalpha, line[0].words[0].text)) for line in lines) < 0.6 * len(lines)
        ):
            return []
    return frames


def _is_break(upper: list[Rule], below: Rule, phrases: list[Phrase], has_captions: bool) -> bool:
    """One part ends with the upper rules, and the next begins at the lower one."""
    above = upper[-1]
    if len(upper) < 2 or level(below) - level(above) < 5.5:
        return False
    own = [phrase for phrase in phrases if above.left < phrase.centre < above.right and phrase.middle > upper[0].top]
    if between := [phrase for phrase in own if above.top < phrase.middle < below.top]:
        return has_captions and len(between) < 6 and begins_subcaption(between[0])
    # A wide double rule also leaves a gap, but then no header follows values.
    ends_in_values = any(is_value(phrase.text) for phrase in own if above.top - 20 < phrase.middle < above.top)
    return ends_in_values and not any(is_value(one.text) for one in own if below.top < one.middle < below.top + 14)

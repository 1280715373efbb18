"""The words of a PDF's page, as a text to search and as an unseen layer over its picture from which to select."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate, groupby

from django.utils.safestring import SafeString, mark_safe

from catalog.pdf.layout import Box
from catalog.pdf.pages import BROKEN, Word
from catalog.queries.review.printed_table import box_around
from catalog.text.quotes import Span
from catalog.text.storable import storable

_MOST_WORDS = 10_000  # a dense page has 1,500
_SAME_LINE = 0.5  # of a font's size, between two baselines


class PageWords:
    """The layer's text is `text`, so a browser's selection says where in that it begins."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words[:_MOST_WORDS]
        is_joined = [*(word.is_joined for word in self.words[1:]), False]
        self._pieces = [
            storable(word.text.replace(BROKEN, "")) + ("" if joins or word.text.endswith(BROKEN) else " ")
            for word, joins in zip(self.words, is_joined, strict=False)
        ]
        self.text = "".join(self._pieces)
        is_new_line = (not _follows(word, before) for before, word in zip(self.words, self.words[1:], strict=False))
        self._line_numbers = list(accumulate(is_new_line, initial=0))

    def boxes_of(self, spans: Iterable[Span]) -> list[Box]:
        """One for each stretch of a line whose words they touch."""
        touched = bytearray(len(self.text))
        for start, end in spans:
            touched[start:end] = b"\1" * (end - start)
        starts = accumulate(map(len, self._pieces), initial=0)
        keys = [
            (line, any(touched[start : start + len(piece.rstrip())]))
            for line, piece, start in zip(self._line_numbers, self._pieces, starts, strict=False)
        ]
        runs = groupby(range(len(keys)), keys.__getitem__)
        boxes = (box_around(_box(self.words[at]) for at in run) for (_, is_touched), run in runs if is_touched)
        return [box for box in boxes if box]

    def layer(self, width: float, height: float) -> SafeString:
        lines, size = "".join(self._lines()), f"{width:.1f} {height:.1f}"
        return mark_safe(f'<svg class="page-words" viewBox="0 0 {size}" data-selectable>{lines}</svg>')

    def _lines(self) -> Iterator[str]:
        for _, run in groupby(range(len(self.words)), self._line_numbers.__getitem__):
            places = list(run)
            first = self.words[places[0]]
            if first.angle:  # as with arXiv's stamp, or a table that lies on its side
                x, y = (first.right, first.bottom) if first.angle < 180 else (first.left, first.top)
                place = f'transform="translate({x:.1f} {y:.1f}) rotate({-first.angle})" font-size="{first.size:g}"'
                yield f"<text {place}>{escape(self._pieces[places[0]])}</text>"
                continue
            spans = (
                f'<tspan x="{self.words[at].left:.1f}" textLength="{self._width(at):.1f}" '
                f'lengthAdjust="spacingAndGlyphs">{escape(self._pieces[at])}</tspan>'
                for at in places
            )
            yield f'<text y="{first.baseline:.1f}" font-size="{first.size:g}">{"".join(spans)}</text>'

    def _width(self, at: int) -> float:
        """With its space."""
        word = self.words[at]
        return max(word.right - word.left, 0) + 0.25 * word.size * self._pieces[at].endswith(" ")


def _follows(word: Word, before: Word) -> bool:
    is_level = abs(word.baseline - before.baseline) <= _SAME_LINE * max(word.size, before.size)
    return is_level and word.left >= before.left and not (word.angle or before.angle)


def _box(word: Word) -> Box:
    return word.left, word.top, word.right, word.bottom

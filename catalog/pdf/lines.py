"""A page's upright words as lines, in the order in which they are drawn, which is a column at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from catalog.pdf.pages import BROKEN, Page, Word
from catalog.pdf.spelling import mended, spaced, touches, with_accents

CAPTION = re.compile(
    r"(?:Table|TABLE|Figure|FIGURE|Fig\.|Algorithm|Listing) ?(?:[A-Z]\.?)?[\dIVX]{1,4}(?:\.\d+)? ?[:.|]"
)
FEWEST_LINE_NUMBERS = 15
_IN_LINK = re.compile(r"https?:|www\.|(?<![\d.])10\.\d{4,9}(?:/|$)|^10\.$|arXiv:\d{4}\.$|abs/")
_REST_OF_LINK = re.compile(r"(?!(?:19|20)\d\d[a-z]?\.$|\(|https?:|doi:|arXiv)(?:[a-z\d/]|\S*[/\d_=-])")


class Line(Struct, gc=False):
    words: list[Word]
    text: str  # as drawn
    page: int
    left: float
    right: float
    baseline: float
    size: float  # of most of its characters
    is_bold: bool  # most of it

    @property
    def capital_size(self) -> float:
        """Above `size` if the line is in small capitals. A drop cap does not count."""
        return max(word.size for word in self.words if word.size <= 1.45 * self.size)

    def is_next_after(self, above: "Line", spacing: float = 1.6) -> bool:
        """It stands right below the other, by at most `spacing` times the size of their type."""
        is_below = 0 < self.baseline - above.baseline <= spacing * max(self.size, above.size)
        return is_below and self.page == above.page and self.left < above.right and above.left < self.right

    def is_raised(self, word: Word) -> bool:
        return word.size < 0.9 * self.size and word.baseline < self.baseline - 0.15 * self.size


def lines_of(page: Page) -> list[Line]:
    words = _without_line_numbers(with_accents([word for word in page.words if not word.angle and word.size > 0]))
    runs: list[list[Word]] = []
    largest = None
    for word in words:
        if largest and _goes_on(runs[-1][-1], largest, word):
            before = runs[-1][-1]
            if not word.is_joined and (word.size != before.size or word.text[0] in ",.;:)") and touches(before, word):
                word = replace(word, is_joined=True)  # PDFium ends a line after a superscript
            runs[-1].append(word)
            largest = word if word.size > largest.size else largest
        else:
            runs.append([replace(word, is_joined=False) if word.is_joined else word])
            largest = word
    return [line_of(run, page.number) for run in runs]


def line_of(words: list[Word], page: int) -> Line:
    sizes: Counter[float] = Counter()
    for word in words:
        sizes[word.size] += len(word.text)
    size = max(sizes, key=sizes.__getitem__)
    baseline = next(word.baseline for word in words if word.size == size)
    is_bold = 2 * sum(len(word.text) for word in words if word.is_bold) > sizes.total()
    return Line(words, spaced(words), page, words[0].left, words[-1].right, baseline, size, is_bold)


def paragraph(texts: Iterable[str], known: Container[str] = ()) -> str:
    """The mended text of successive lines, with their broken words and links made whole."""
    pieces: list[str] = []
    last = ""  # the word that the text so far ends with
    for text in texts:
        if text.endswith("-") and text[-2:-1].isalnum():
            text = text[:-1] + BROKEN
        is_link = last.endswith(tuple("/.:_=")) and _IN_LINK.search(last) and _REST_OF_LINK.match(text)
        is_whole = is_link or last.endswith((BROKEN, "—")) or (last.endswith(("–", "/")) and len(last) > 1)
        pieces.append(text if is_whole else f" {text}")
        last = (last + pieces[-1]).rpartition(" ")[2][-300:]
    return " ".join(mended("".join(pieces), known).split())


def in_ordinary_case(words: Sequence[Word], capital_size: float) -> list[Word]:
    """Small capitals are drawn as capitals of a smaller size, and stand for lower case."""
    baseline = max(words, key=lambda word: word.size).baseline
    return [
        replace(word, text=word.text.lower(), size=capital_size)
        if 0.68 < word.size / capital_size < 0.88
        and abs(word.baseline - baseline) < 0.5
        and word.text == word.text.upper()
        else word
        for word in words
    ]


def _goes_on(before: Word, largest: Word, word: Word) -> bool:
    size = min(max(largest.size, word.size), 1.6 * min(largest.size, word.size))
    return abs(word.baseline - largest.baseline) < 0.6 * size and word.left > before.left - 2 * size


def _without_line_numbers(words: list[Word]) -> list[Word]:
    """Manuscripts under review count their lines in the margin."""
    columns = defaultdict(list)
    for word in words:
        if word.text.isdecimal() and len(word.text) < 5:
            columns[round(word.right / 4)].append(word)
    numbers: set[int] = set()
    for column in columns.values():
        steps = [int(b.text) - int(a.text) == 1 and 0 < b.baseline - a.baseline < 30 for a, b in pairwise(column)]
        if sum(steps) >= FEWEST_LINE_NUMBERS:
            numbers.update(map(id, column))
    return [word for word in words if id(word) not in numbers] if numbers else words

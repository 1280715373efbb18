"""A page's text, words and rules, from PDFium. Each is read only when it is asked for, since words cost the most."""

import ctypes
import math
import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

from catalog.pdf.layout import Box

BROKEN = "\x02"  # stands for a hyphen that ends a line, after which PDFium gives no line break
# Some control characters count as spaces, but before a letter they are ligatures.
_TOKEN = re.compile(r"(?:[^\s\x02]+|[\v\f\x1c-\x1f\x85](?=[a-z]))+\x02?|\x02")
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|cmb\d|cmmib|cmssbx|[-.,]b[di]?$|tb$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|cmti|sfti|cmsl|[-.,]b?it?$|ti$", re.IGNORECASE)
# What TeX's symbol fonts draw for codes that a file may give no Unicode for.
_SYMBOLS = {
    re.compile("CMMI"): str.maketrans(":;?`[]\\\x0f", ".,⋆ℓ♭♯♮ϵ"),
    re.compile("CMB?SY"): str.maketrans('0hiyzx"#!\x03\x05\x06\x0e\x0f\x18', "′⟨⟩†‡§↑↓→∗⋄±◦•∼"),
    re.compile("MSAM"): str.maketrans("X", "✓"),
    re.compile("Dingbats"): str.maketrans("345678!%", "✓✓✗✗✗✗✓✗"),
}
_OUTLINED = pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE  # how bold is faked
_THICKEST_RULE = 3.0
_DEEPEST_FORM = 6
_MAX_OPEN_PAGES = 40
_MOST_OBJECTS = 20_000  # a form with more is a figure


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same function of PDFium, without the conversions that take most of a call. Pass ints and pointers only."""
    bare = ctypes.cast(function, type(function))
    bare.argtypes, bare.restype = None, result
    return bare


# These are called for each word.
_text_object_at = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_size_t)
_box_at = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_origin_at = _unchecked(pdfium.FPDFText_GetCharOrigin)
_matrix_at = _unchecked(pdfium.FPDFText_GetMatrix)
_font_size_at = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_font_of = _unchecked(pdfium.FPDFTextObj_GetFont, ctypes.c_size_t)
_render_mode_of = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)


class Word(Struct, gc=False):
    """Characters without a space between them, in one font, size and line."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float
    size: float
    is_bold: bool
    is_italic: bool
    is_joined: bool  # no space parts it from the word before, as with a superscript
    angle: int  # anticlockwise, in degrees


class _Font(NamedTuple):
    is_bold: bool
    is_italic: bool
    symbols: dict[int, int] | None


class Rule(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def is_horizontal(self) -> bool:
        return self.right - self.left > self.bottom - self.top


class Page:
    def __init__(self, document: pypdfium2.PdfDocument, number: int, open_pages: "deque[Page] | None" = None) -> None:
        """Of pages that share `open_pages`, only so many are open at once: each takes a megabyte or more."""
        self.number = number
        self._document = document
        self._open_pages = deque() if open_pages is None else open_pages
        self.width, self.height = self._page.get_size()
        self._rotation = self._page.get_rotation()
        left, bottom, right, top = self._page.get_bbox()
        self._to_shown = {
            0: (1, 0, 0, -1, -left, top),
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }[self._rotation]
        self._fonts: dict[int, _Font] = {}

    def close(self) -> None:
        """It opens again if more is asked of it."""
        vars(self).pop("_characters", None)
        if (page := vars(self).pop("_page", None)) is not None:
            page.close()
        self._fonts.clear()  # they go by their addresses

    @cached_property
    def _page(self) -> pypdfium2.PdfPage:
        if len(self._open_pages) >= _MAX_OPEN_PAGES:
            self._open_pages.popleft().close()
        self._open_pages.append(self)
        return self._document[self.number - 1]

    @cached_property
    def _characters(self) -> pypdfium2.PdfTextPage:
        return self._page.get_textpage()

    @cached_property
    def text(self) -> str:
        """In the order in which it is drawn. Its indexes are PDFium's for the characters."""
        count = self._characters.count_chars()
        text = self._characters.get_text_range()
        if len(text) != count:
            codes = (pdfium.FPDFText_GetUnicode(self._characters.raw, at) for at in range(count))
            text = "".join(chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd" for code in codes)
        return text.replace("\ufffe", BROKEN)

    @cached_property
    def words(self) -> list[Word]:
        """In the order of `text`."""
        characters, text = self._characters.raw, self.text
        first, last, x, y = pdfium.FS_RECTF(), pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        to_first, to_last, to_x, to_y = map(ctypes.byref, (first, last, x, y))
        a, b, c, d, e, f = self._to_shown
        words, drawn_by_last = [], None
        for start, end, drawn_by, is_joined in self._runs():
            if drawn_by != drawn_by_last:
                size, angle, (is_bold, is_italic, symbols) = self._style(start, drawn_by)
                _origin_at(characters, start, to_x, to_y)
                baseline, drawn_by_last = b * x.value + d * y.value + f, drawn_by
                upright_baseline = a * x.value + c * y.value + e
            _box_at(characters, start, to_first)
            _box_at(characters, end - 1, to_last)
            if angle or self._rotation:
                across = min(first.left, last.left), max(first.right, last.right)
                up = min(first.bottom, last.bottom), max(first.top, last.top)
                left, top, right, bottom = self._shown(across[0], up[0], across[1], up[1])
            else:
                left, right = first.left + e, last.right + e
            if not angle:  # a font's own height is often far off
                top, bottom = baseline - 0.75 * size, baseline + 0.22 * size
            elif angle == 90:
                left, right = upright_baseline - 0.75 * size, upright_baseline + 0.22 * size
            elif angle == 270:
                left, right = upright_baseline - 0.22 * size, upright_baseline + 0.75 * size
            spelled = text[start:end].translate(symbols) if symbols else text[start:end]
            word = Word(spelled, left, top, right, bottom, baseline, size, is_bold, is_italic, is_joined, angle)
            if right - left > (0.62 * (end - start) + 0.5) * size and not angle:
                words += self._parted(word, start)
            else:
                words.append(word)
        return words

    @cached_property
    def rules(self) -> list[Rule]:
        """The thin straight lines."""
        return list(self._rules_in(self._page.raw, pypdfium2.PdfMatrix(), 0))

    def _runs(self) -> Iterator[tuple[int, int, int, bool]]:
        """The start and end of each word, the address of its text object, and whether it joins the one before."""
        characters = self._characters.raw
        for token in _TOKEN.finditer(self.text):
            start, end = token.span()
            drawn_by, is_joined = _text_object_at(characters, start), False
            if end - start > 1 and _text_object_at(characters, end - 1) != drawn_by:
                for at in range(start + 1, end):
                    if (other := _text_object_at(characters, at)) != drawn_by:
                        yield start, at, drawn_by, is_joined
                        start, drawn_by, is_joined = at, other, True
            yield start, end, drawn_by, is_joined

    def _parted(self, word: Word, start: int) -> list[Word]:
        """PDFium sees no space where a gap is made by spacing letters, as some programs do between cells."""
        parts: list[Word] = []
        box = pdfium.FS_RECTF()
        for at, character in enumerate(word.text, start):
            pdfium.FPDFText_GetLooseCharBox(self._characters.raw, at, box)
            left, _, right, _ = self._shown(box.left, box.bottom, box.right, box.top)
            if parts and left - parts[-1].right < 0.5 * word.size:
                parts[-1].text += character
                parts[-1].right = right
            else:
                parts.append(
                    replace(word, text=character, left=left, right=right, is_joined=word.is_joined and not parts)
                )
        return parts

    def _style(self, at: int, drawn_by: int) -> tuple[float, int, _Font]:
        """The size, angle and font of a character."""
        characters, matrix = self._characters.raw, pdfium.FS_MATRIX()
        _matrix_at(characters, at, ctypes.byref(matrix))
        size = abs(_font_size_at(characters, at)) * math.hypot(matrix.c, matrix.d)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) - self._rotation) % 360
        text_object = ctypes.c_void_p(drawn_by)
        if (font := self._fonts.get(address := _font_of(text_object))) is None:
            name = ctypes.create_string_buffer(256)
            pdfium.FPDFFont_GetBaseFontName(ctypes.cast(address, pdfium.FPDF_FONT), name, len(name))
            plain = name.value.decode(errors="replace")
            symbols = next((table for pattern, table in _SYMBOLS.items() if pattern.search(plain)), None)
            font = self._fonts[address] = _Font(bool(_BOLD.search(plain)), bool(_ITALIC.search(plain)), symbols)
        if _render_mode_of(text_object) == _OUTLINED:
            font = font._replace(is_bold=True)
        return max(round(size, 2), 0.01), angle, font

    def _shown(self, left: float, bottom: float, right: float, top: float) -> Box:
        a, b, c, d, e, f = self._to_shown
        x, other_x = a * left + c * bottom + e, a * right + c * top + e
        y, other_y = b * left + d * bottom + f, b * right + d * top + f
        return min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)

    def _rules_in(self, holder: Any, matrix: pypdfium2.PdfMatrix, depth: int) -> Iterator[Rule]:
        """Some publishers put the whole page into a form, whose objects are placed relative to it."""
        count, get = (
            (pdfium.FPDFFormObj_CountObjects, pdfium.FPDFFormObj_GetObject)
            if depth
            else (pdfium.FPDFPage_CountObjects, pdfium.FPDFPage_GetObject)
        )
        bounds = [ctypes.c_float() for _ in range(4)]
        objects = count(holder)
        for index in range(objects if objects <= _MOST_OBJECTS or not depth else 0):
            kind = pdfium.FPDFPageObj_GetType(each := get(holder, index))
            if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                pdfium.FPDFPageObj_GetMatrix(each, own := pdfium.FS_MATRIX())
                yield from self._rules_in(each, pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)
            elif kind in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE):  # dvips draws rules as images
                pdfium.FPDFPageObj_GetBounds(each, *bounds)
                rule = Rule(*self._shown(*matrix.on_rect(*(bound.value for bound in bounds))))
                thickness, length = sorted((rule.right - rule.left, rule.bottom - rule.top))
                if thickness <= _THICKEST_RULE < length:
                    yield rule

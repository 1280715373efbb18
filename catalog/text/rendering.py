"""Styled text as HTML. Every character of the text is escaped; the only tags are the ones written here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt

from catalog.text import tex
from catalog.text.markup import Style, StyledText


@dataclass(frozen=True, slots=True)
class Mark:
    """An element to lay over a segment of the plain text."""

    start: int
    end: int
    tag: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    content: str | None = None  # HTML that takes the place of the segment


def to_html(text: StyledText, marks: Iterable[Mark] = (), start: int = 0, end: int | None = None) -> str:
    """Earlier marks enclose later ones, and all enclose the text's own styles. Overlapping ones are split to nest."""
    end = len(text.plain) if end is None else end
    marks = list(marks)
    if not (marks or text.styles):
        return escape(text.plain[start:end])
    links = [mark for mark in marks if mark.tag == "a"]
    styles = [style for style in text.styles if style.kind != "link" or not _overlaps_any(style, links)]
    layers = marks + [_as_mark(style) for style in styles if style.kind != "math"]
    formulas = _formulas(styles, start, end)
    layers = [layer for layer in layers if layer.start < end and layer.end > start]
    inside_formula = {at for formula in formulas.values() for at in range(formula.start + 1, formula.end)}
    edges = {start, end} | {at for layer in (*layers, *formulas.values()) for at in (layer.start, layer.end)}

    html: list[str] = []
    opened: list[Mark] = []
    for left, right in pairwise(sorted(at for at in edges - inside_formula if start <= at <= end)):
        active = [layer for layer in layers if layer.start < right and layer.end > left]
        shared = 0
        while shared < min(len(opened), len(active)) and opened[shared] is active[shared]:
            shared += 1
        html += [f"</{layer.tag}>" for layer in reversed(opened[shared:])]
        html += [_opening_tag(layer) for layer in active[shared:]]
        opened = active
        formula = formulas.get(left)
        plain = escape(text.plain[left:right])
        html.append(f'<span data-plain="{plain}">{formula.content}</span>' if formula else plain)
    return "".join(html + [f"</{layer.tag}>" for layer in reversed(opened)])


def _overlaps_any(style: Style, marks: list[Mark]) -> bool:
    return any(mark.start < style.end and style.start < mark.end for mark in marks)


def _formulas(styles: list[Style], start: int, end: int) -> dict[int, Mark]:
    return {
        style.start: Mark(style.start, style.end, "math", content=mathml)
        for style in styles
        if style.kind == "math" and start <= style.start and style.end <= end and (mathml := tex.to_mathml(style.value))
    }


def _as_mark(style: Style) -> Mark:
    if style.kind == "link":
        return Mark(style.start, style.end, "a", {"href": style.value, "rel": "nofollow noreferrer"})
    return Mark(style.start, style.end, style.kind)


def _opening_tag(mark: Mark) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in mark.attributes.items())
    return f"<{mark.tag}{attributes}>"


# No raw HTML, and no images: they would make every reader's browser call another host.
_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("strikethrough")
    .disable(["image", "heading", "lheading"])
)


def annotation_to_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown))

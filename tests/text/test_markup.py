import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from catalog.text import markup
from catalog.text.rendering import Mark, annotation_to_html, to_html
from catalog.text.sentences import sentence_spans

PIECES = [
    "*",
    "**",
    "_",
    "$",
    "$$",
    "\\",
    "{",
    "}",
    "\\textbf{",
    "\\text{",
    "\\href{",
    "\\frac",
    "\\url{",
    "<",
    ">",
    "<b>",
]
PIECES += [
    '"',
    "&",
    "&lt;",
    "`",
    "[",
    "](",
    ")",
    "https://a.example/x",
    "javascript:x",
    " ",
    ". ",
    "Word",
    "16",
    "%",
    "^",
]
MARKED_UP = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("source", "plain", "html"),
    [
        (r"up \textbf{16\%} now", "up 16% now", "up <strong>16%</strong> now"),
        ("only *85.7%* left", "only 85.7% left", "only <em>85.7%</em> left"),
        ("**C**old-**W**ater", "Cold-Water", "<strong>C</strong>old-<strong>W</strong>ater"),
        (r"re\textbf{F}ined", "reFined", "re<strong>F</strong>ined"),
        (r"$\textbf{WICK}$ works", "WICK works", "<strong>WICK</strong> works"),
        ("for $2000 or $30 a day", "for $2000 or $30 a day", "for $2000 or $30 a day"),
        ("snake_case_name, A* search", "snake_case_name, A* search", "snake_case_name, A* search"),
        ("if a<b & b>c", "if a<b & b>c", "if a&lt;b &amp; b&gt;c"),
        (r"4$\times$ as fast", "4× as fast", "4× as fast"),
    ],
)
def test_plain_text_and_emphasis(source, plain, html):
    styled = markup.parse(source)
    assert (styled.plain, to_html(styled)) == (plain, html)


def test_a_price_before_a_formula_stays_a_price():
    styled = markup.parse(r"It costs $2000 to train, and needs $\epsilon^2$ steps.")
    assert styled.plain.startswith("It costs $2000 to train")
    assert [style.value for style in styled.styles if style.kind == "math"] == [r"\epsilon^2"]


def test_marks_that_cross_emphasis_still_nest():
    assert to_html(markup.parse("a *b c* d"), [Mark(0, 3, "span")]) == "<span>a <em>b</em></span><em> c</em> d"


@given(MARKED_UP)
def test_styles_and_sentences_lie_in_the_plain_text(source):
    styled = markup.parse(source)
    for start, end in [*((style.start, style.end) for style in styled.styles), *sentence_spans(styled.plain)]:
        assert 0 <= start < end <= len(styled.plain)


@given(MARKED_UP)
def test_no_text_becomes_a_tag_or_a_script(source):
    for html in (to_html(markup.parse(source)), annotation_to_html(source)):
        for element in BeautifulSoup(html, "html.parser").find_all():
            assert element.name not in ("b", "script", "img")
            assert not element.get("href", "").lower().startswith("javascript")

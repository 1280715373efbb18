import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.extraction.code_links import find_code_links
from catalog.text.markup import parse

REPOSITORY = "https://github.com/ada/wren"


@pytest.mark.parametrize(
    "abstract",
    [
        f"See {REPOSITORY}.",
        f"Wren ({REPOSITORY}) is small.",
        rf"It lives at \url{{{REPOSITORY}}}.",
        rf"Look \href{{{REPOSITORY}}}{{here}}.",
        f"Look [here]({REPOSITORY}).",
        "It lives at github.com/ada/wren.",
        f"It is at {REPOSITORY}, and again at {REPOSITORY}.",
    ],
)
def test_a_repository_counts_however_it_is_written(abstract):
    assert find_code_links(parse(abstract)) == [REPOSITORY]


@pytest.mark.parametrize(
    ("abstract", "links"),
    [
        ("Code and videos: https://example.org/wren", ["https://example.org/wren"]),
        ("We share the [code](https://example.org/wren).", ["https://example.org/wren"]),
        ("The library is at ada.github.io/wren.", ["https://ada.github.io/wren"]),
        ("Videos: https://example.org/wren", []),
        ("The code is short. Videos: https://example.org/wren", []),
        (f"Code: {REPOSITORY}, videos: https://example.org/wren", [REPOSITORY]),
        ("Videos: https://github.com.example.org/wren", []),
        ("We mined github.com for bugs.", []),
    ],
)
def test_another_address_counts_only_if_announced_as_code(abstract, links):
    assert find_code_links(parse(abstract)) == links


@given(st.lists(st.sampled_from(["code ", "github.com/", "https://", "javascript:", "a", ".", "[", "](", ")", " "])))
def test_every_link_is_a_web_address(pieces):
    assert all(link.startswith(("http://", "https://")) for link in find_code_links(parse("".join(pieces))))

import pytest

from catalog.text.highlighting import hits
from catalog.text.query import parse


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("policy", "Two POLICIES, no policing, one (policy).", ["POLICIES", "policy"]),
        ("fine", "İİ a ﬁne day? Refined", ["ﬁne"]),
        ("f1", "An F-1 of moss", ["F-1"]),
        ('"moss net"', "moss and net, or Moss\nnets", ["Moss\nnets"]),
        ("mos* fern", "mossy ferns, almost", ["mossy ferns"]),
    ],
)
def test_a_word_is_found_however_it_is_written(query, text, marked):
    assert [text[start:end] for start, end in hits(text, parse(query).wanted)] == marked

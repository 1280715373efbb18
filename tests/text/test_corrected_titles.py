import pytest

from catalog.text.corrected_titles import is_corrected_title


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("Supervised Countng of Owls", True),
        ("Supervised counting of the owls", True),
        ("Supervised Counting of Owls: A Field Guide", True),
        ("Supervised Counting of Owls: Part II", False),
        ("Unsupervised Counting of Owls", False),
        ("Supervised Counting of Bats", False),
        ("Supervised Counting of Owls Revisited", False),
        ("", False),
    ],
)
def test_a_correction_is_no_other_paper(other, expected):
    title = "Supervised Counting of Owls"
    assert is_corrected_title(title, other) == is_corrected_title(other, title) == expected

import pytest

from catalog.pdf.references import find_references
from tests.pdf.typeset import block, typeset

HEADING = block("<b>References</b>", y=80, size=12)
TITLE = "Herons vs. egrets: Who waits longer"


@pytest.mark.parametrize(
    ("printed", "label", "year"),
    [
        (f"Ada Quill and Bo C. van Reed. 2017b. {TITLE}. In Marsh 2016.", "", "2017b"),
        (f"[Quill and van Reed2017] Ada Quill and Bo van Reed. 2017. {TITLE}. In Marsh.", "", "2017"),
        (f"[QvR17] Ada Quill and Bo C. van Reed. {TITLE}. Fens, 3:1990–2001, 2017.", "QvR17", "2017"),
        (f"Quill, Ada and van Reed, Bo C. {TITLE}. In Marsh, 2017a.", "", "2017a"),
        (f"Quill, A., & van Reed, B. C. (2017). {TITLE}. Fens, 3, 1–9.", "", "2017"),
        (f"Quill, A.; and van Reed, B. 2017. {TITLE}. In Marsh.", "", "2017"),
        (f"[1] A. Quill and B. C. van Reed, “{TITLE},” in Marsh, 2017.", "1", "2017"),
        (f"[1] A. Quill, B. van Reed, {TITLE}, Fens 3 (2017) 1990–2001.", "1", "2017"),
        (f"1. Quill, A., van Reed, B.C.: {TITLE}. In: Marsh. pp. 1–9 (2017)", "1", "2017"),
        (f"1. Quill A, van Reed BC. {TITLE}. Fens. 2017;3:1–9.", "1", "2017"),
        (f"[1] Ada Quill and Bo van Reed. {TITLE}. 2017. 2, 5", "1", "2017"),
    ],
)
def test_styles(printed, label, year):
    (entry,) = find_references(typeset([HEADING, block(printed)]))
    assert (entry.label, entry.families, entry.year, entry.title) == (label, ("Quill", "van Reed"), year, TITLE)


def test_hanging_entries_go_on_across_columns_floats_and_pages_until_the_appendix():
    head = block("Herons Wait", 250, 40)
    table = [head, block("<b>Reference</b>\nQuill 3.5"), block("1", 300, 760)]
    first = [
        head,
        HEADING,
        block("Ada Quill. 2015. Do herons wait? <i>Fen Letters</i>.\nBo Reed. 2016. Why wait? A sur-\n  vey of the"),
        block("<sup>1</sup>A footnote from 2019.", y=720, size=8),
        block("  marsh. arXiv:1601.\n  99902.\nCy Alder and Di Birch. 2017. Moss grows", 320),
        block("2", 300, 760),
    ]
    second = [
        head,
        block("Table 4: Scores in 2018 for all of the\nbirds that we watched."),
        block("  on frozen layers. https://doi.org/10.1234/\n  fen.7.\nEd Cedar. 2018. Deep reeds. Fen Press.", y=160),
        block("<b>A Proofs</b>", y=230, size=12),
        block("Flo Dogwood. 2019. This is no entry.", y=250),
    ]
    assert [(each.title, each.arxiv, each.doi) for each in find_references(typeset(table, first, second))] == [
        ("Do herons wait?", "", ""),
        ("Why wait? A survey of the marsh", "1601.99902", ""),
        ("Moss grows on frozen layers", "", "10.1234/fen.7"),
        ("Deep reeds", "", ""),
    ]


def test_numbered_entries_without_a_heading_beside_line_numbers():
    page = [
        block("\n".join(f"{number:03}" for number in range(40)), 30),
        block("We thank the herons [1]."),
        block("[1] A. Quill, “Deep reeds,” in Marsh, 2015.\n[2] ——, “Moss,” in Marsh,\n   2016.", y=148),
        block("[3] B. Reed, “Frozen layers,” in Marsh, 2017.", y=184),
    ]
    assert [(each.label, each.families, each.title, each.year) for each in find_references(typeset(page))] == [
        ("1", ("Quill",), "Deep reeds", "2015"),
        ("2", ("Quill",), "Moss", "2016"),
        ("3", ("Reed",), "Frozen layers", "2017"),
    ]


def test_entries_that_only_space_parts():
    text = "Ada Quill. Deep reeds.\nIn Marsh, 2015.\n\nBo Reed. Frozen\nlayers. In Marsh, 2016."
    assert [each.title for each in find_references(typeset([HEADING, block(text)]))] == ["Deep reeds", "Frozen layers"]
    assert find_references(typeset([block("We thank the herons, as Quill did in 2015.")])) == []

"""Authors' names and HTML in titles, as files write them."""

import json

import pytest

from catalog.formats import reading
from catalog.formats.authors import author_of_parts, authors
from catalog.formats.bibtex_names import names_in
from catalog.formats.publisher_html import line_without_html
from catalog.formats.record import Author, Record
from catalog.formats.source import Source


def record_in(text):
    (record,) = (item for item in reading.read(Source.of_bytes("file", text.encode())) if isinstance(item, Record))
    return record


def families(found):
    return "|".join(author.family for author in found)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Marlowe I, Pellam RK.", "Marlowe|Pellam"),
        ("Dask OT.", "Dask"),
        ("Dask OTK", "Dask"),
        ("Dask JAB.", "Dask"),
        ("Dask JAB, Tarn E, de la Sorrel É, Quill AB 3rd", "Dask|Tarn|de la Sorrel|Quill"),
        ("Tarn E, Dask E", "Tarn|Dask"),
        ("Tarn E; Dask OT", "Tarn|Dask"),
        ("Okonda FA, Tarn H; Coastal Heart and Lung Study Group.", "Okonda|Tarn|Coastal Heart and Lung Study Group"),
        ("Coastal Study Group; Okonda FA, Tarn E.", "Coastal Study Group|Okonda|Tarn"),
        ("Tarn H, Coastal Study Group", "Tarn|Coastal Study Group"),
        ("Mei LIU, Jean ROY", "LIU|ROY"),
        ("Mei E, Bo Reed", "E|Reed"),
        ("Mira Quill 0002, Tobias Wrenfield 0001", "Quill|Wrenfield"),
        ("Quill 0002, Mira; Dask, Oona", "Quill|Dask"),
        ("Quill, Mira; Dask, Oona & Tarn, Hugo", "Quill|Dask|Tarn"),
        ("Mira Quill and\nOona Dask and Hugo Tarn\nand Bo Reed", "Quill|Dask|Tarn|Reed"),
        ("Mira Quill, Oona Dask,\nHugo Tarn, and Bo Reed", "Quill|Dask|Tarn|Reed"),
        ("Quill, M., Dask, O., & Tarn, H.", "Quill|Dask|Tarn"),
        ("García Soto, Ana María; Reed, Bo", "García Soto|Reed"),
        ("Moss & Sons; Bo Reed", "Moss & Sons|Reed"),
        ("Lantern Team, :, Mira Quill", "Lantern Team|Quill"),
        ("Mira Quill and Lantern Team", "Quill|Lantern Team"),
        ("Team, Lantern; Team Fern; DeepSeek-AI; Meta AI", "Lantern Team|Team Fern|DeepSeek-AI|Meta AI"),
        ("DeepSeek-AI, Mira Quill, Oona Dask", "DeepSeek-AI|Quill|Dask"),
        ("The Tide Consortium; Moss, Inc.", "The Tide Consortium|Moss, Inc."),
        ("Eastmere Institute for Ponds and Lakes", "Eastmere Institute for Ponds and Lakes"),
        ("The Minh Vo; Ada Council; Quill AI", "Vo|Council|Quill"),
    ],
)
def test_families_in_a_line(line, expected):
    assert families(authors(line)) == expected


def test_names_keep_nothing_that_is_not_theirs():
    assert authors("Pellam RK.") == [Author("Pellam RK", "Pellam")]
    assert (
        author_of_parts("Mira Quill", "0002") == author_of_parts("Mira", "Quill 0002") == Author("Mira Quill", "Quill")
    )
    assert author_of_parts("Lantern", "Team") == Author("Lantern Team", "Lantern Team")
    written = r"Team, Lantern and {Fern} Team and {Moss and Sons} and Zo{\"e} Quill 0003"
    assert families(names_in(written)) == "Lantern Team|Fern Team|Moss and Sons|Quill"


@pytest.mark.parametrize(
    "text",
    [
        "@misc{a, title={T}, author={Quill, Mira and : and Dask, Oona and others}}",
        "@misc{a, title={T}, author={Mira Quill and Oona Dask et al.}}",
        'title,authors\nT,"Quill M, Dask O, et al."',
        'title,authors\nT,"M Quill, O Dask, ..."',
        "TY  - JOUR\nTI  - T\nAU  - Quill, Mira\nAU  - Dask, Oona\nAU  - et al.\nER  - \n",
        "TY  - JOUR\nTI  - T\nAU  - Quill, Mira\nAU  - Dask, Oona et al\nER  - \n",
        json.dumps({"title": "T", "authors": ["Mira Quill", "Oona Dask", "others"]}),
    ],
)
def test_a_list_that_is_cut_short(text):
    record = record_in(text)
    assert (families(record.authors), record.has_more_authors) == ("Quill|Dask", True)
    assert "al" not in record.authors[-1].name


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<i>Daphnia</i> &amp; <scp>DNA</scp>", "Daphnia & DNA"),
        ("&lt;i&gt;Daphnia&lt;/i&gt; &amp;amp; kin", "Daphnia & kin"),
        (r"$\less$i$\greater$Daphnia$\less$/i$\greater$", "Daphnia"),
        ("CO\n <sub>2</sub> at 10<sup>−3</sup> with <sup>13</sup>C", "CO₂ at 10⁻³ with ¹³C"),
        ("The 21<sup>st</sup> of 2<sup><i>k</i></sup> F<sub>ST</sub>", "The 21st of 2^k FST"),
        (
            '<mml:math alt="a"><mml:semantics><mml:msub><mml:mi>L</mml:mi> <mml:mn>1</mml:mn></mml:msub>'
            "<mml:annotation>L_1</mml:annotation></mml:semantics></mml:math> Loss",
            "L₁ Loss",
        ),
        *((same, same) for same in ("x < y and y > z", "<think> and </think>", "The <b> Element", "R&D; Q&notes;")),
    ],
)
def test_html_in_a_title(written, expected):
    assert line_without_html(written) == expected


def test_html_is_read_in_any_format():
    record = record_in(r"@article{a, title={On <i>Daphnia</i>}, journal={Ponds \&amp; Lakes}}")
    assert (record.title, record.listings[0].venue) == ("On Daphnia", "Ponds & Lakes")

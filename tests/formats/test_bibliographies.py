import pytest

from catalog.formats.latex import from_latex
from catalog.formats.record import AppearanceEntry, Author, FirstListing
from tests.formats.reading import outline, read


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (
            r"{\"U}ber Na\"{\i}ve Stra{\ss}e, Fran\c{c}ois, \v Simon, {\L}ukasz",
            "Über Naïve Straße, François, Šimon, Łukasz",
        ),
        (r"{BERT} \& {\em friends}: 5\% or 5%", "BERT & friends: 5% or 5%"),
        (r"An $O(n^{2})$ bound -- ``tight''", "An $O(n^{2})$ bound – “tight”"),
        (r"See \url{https://example.org/~a_b} for {\textgreater}3", "See https://example.org/~a_b for >3"),
    ],
)
def test_latex_becomes_what_it_prints(latex, text):
    assert from_latex(latex) == text


@pytest.mark.parametrize(
    "broken",
    [
        "@article{b, title = {Never closed, year = 2020\n",
        "@article{b, title = {No comma} year = 2020}",
        '@article{b, title = "Never closed}',
        "@article{b, title = {T}, year = {soon}}",
        "@article{b, note = {Nothing else}}",
    ],
)
def test_a_broken_entry_is_refused_alone(broken):
    content = f"@misc{{a, title={{One}}}}\n\n{broken}\n@misc{{c, title={{Two}}}}"
    assert outline(content) == ["One", "! line 3", "Two"]


def test_comments_repeated_fields_and_entries_on_one_line():
    content = """% @misc{old, title={Withdrawn}}
@comment{jabref-meta: groups}
@MISC{a,
  % title = {Draft},
  TITLE = {One},  % final
  url = {https://example.org/a}, url = {https://example.org/b}
} @misc(b, title = "Two")"""
    assert outline(content) == ["One", "Two"]


def test_names_follow_bibtex():
    (record,) = read("@misc{a, title={T}, author={Bo van der Reed and Quill, Jr., Ada and {Moss and Sons} and others}}")
    assert record.authors == [
        Author("Bo van der Reed", "van der Reed"),
        Author("Ada Quill Jr.", "Quill"),
        Author("Moss and Sons", "Moss and Sons"),
    ]


def test_a_preprint_cited_as_a_journal():
    (record,) = read("@article{a, title={T}, journal={arXiv preprint arXiv:2403.99901}, year=2024}")
    cited = {"work_type": "article", "container": "arXiv preprint arXiv:2403.99901", "bibtex_type": "article"}
    assert record.identifiers == [("arxiv", "2403.99901")]
    assert record.listings == [AppearanceEntry("arXiv", 2024, **cited)]
    assert record.listings == [FirstListing("arXiv", 2024)] != [FirstListing("arXiv", 2023)]


def test_ris_loses_no_reference_to_a_missing_tag():
    content = "Provider: a database\n\nTY  - JOUR\nTI  - One\nTY  - JOUR\nTI  - Two\nER  -\n"
    content += "TI  - Three\nER  -\nTY  - JOUR\nTI  - Four"
    assert outline(content) == ["One", "Two", "Three", "Four"]


def test_a_line_of_an_abstract_that_looks_like_a_tag():
    (record,) = read("TY  - JOUR\nTI  - T\nAB  - We study\nAI - and more.\nAB  - Second part.\nER  - ")
    assert record.abstract == "We study AI - and more. Second part."


def test_a_broken_xml_record_is_refused_alone():
    papers = "\n".join(
        f'<paper id="{n}"><title>{title}</title></paper>' for n, title in enumerate(["One", "R & D", "Two"])
    )
    content = (
        f'<collection id="2024.test">\n<volume id="1">\n{papers}\n<!-- <paper id="9"/> -->\n</volume></collection>'
    )
    assert outline(content) == ["One", "! line 4", "Two"]
    assert read(content)[2].identifiers == [("acl", "2024.test-1.2")]
    assert outline(content[: content.index("<!--")])[-1] == "! "


def test_ris_that_went_through_a_word_processor():
    assert outline("TY  – JOUR\nTI\xa0\xa0-\xa0One\nER  – \nTY - JOUR\nTI - Two\nER -") == ["One", "Two"]

import pytest

from catalog.formats.manuscript.content import Manuscript
from catalog.formats.manuscript.reading import read_uploads
from catalog.models import CitationKey
from catalog.pdf.layout import Header, Layout, ReferenceEntry
from catalog.queries.audit.keys import with_catalog_entries
from catalog.queries.audit.matching import cited_in, copies_of
from tests.papers import LANTERN, import_records
from tests.people import edit, titled

EGRET = "Egret: Standing Still for Answers in Shallow Water"
PAPERS = [
    {"title": EGRET, "authors": ["Ed Cedar", "Flo Dogwood"], "year": 2018, "url": "https://arxiv.org/abs/1801.99902"},
    {"title": "Deep Reeds", "authors": ["Gus Elm", "Hal Fir"], "url": "https://openreview.net/forum?id=AbC123xyz0"},
    {"title": "Moss on Layers"},
    {"title": "Supervised Wading Across the Tidal Flats, Part 1", "authors": ["Ida Gum"]},
    {"title": "Stilt: A Title That Was Later Given Up", "authors": ["Jo Hazel"]},
    {"title": LANTERN["title"], "abstract": LANTERN["abstract"], "authors": ["Ada Quill"]},
]


def entry(title="", family="", text="", **fields):
    return ReferenceEntry(text or title, title=title, families=tuple(family.split()), **fields)


# What a reference is, its key, and how the title of its paper begins.
REFERENCES = [
    (entry("Under its first name", "Cedar", arxiv="1801.99902"), "", "Egret"),
    (entry("Owls at night", "Oak", arxiv="1801.99902"), "", None),
    (entry(doi="10.48550/arxiv.1801.99902"), "", "Egret"),
    (entry(text="At https://openreview.net/forum?id=AbC123xyz0."), "", "Deep Reeds"),
    (entry("Deep reeds", "Fir Elm"), "", "Deep Reeds"),
    (entry("Deep reeds", "Oak"), "", None),
    (entry("Moss on layers", "Oak"), "", "Moss"),
    (entry("Stilt: a title that was later given up", "Hazel"), "", "Avocet"),
    (entry("Egret: Standing still for answer in shallow water", "Cedar"), "", "Egret"),
    (entry("Standing still for answers in shallow water", "Cedar"), "", "Egret"),
    (entry("Egret", "Cedar", year="2018"), "", "Egret"),
    (entry("Egret", "Oak"), "", None),
    (entry("Egret", "Cedar", year="2009"), "", None),
    (entry("Egret", "Cedar", arxiv="1901.99999"), "", None),
    (entry("Dogwood, F", text=f"Cedar, E. and Dogwood, F. 2018. {EGRET}. In ACL."), "", "Egret"),
    (entry("Supervised wading across the tidal flats, part 2", "Gum"), "", None),
    (entry("Unsupervised wading across the tidal flats, part 1", "Gum"), "", None),
    (entry(), "Cedar2018", "Egret"),
    (entry("Egret: Standing still for answers in cold and shallow water", "Cedar"), "cedar2018", "Egret"),
    (entry("Counting owls by their calls", "Cedar"), "cedar2018", None),
    (entry(family="Oak"), "cedar2018", None),
    (entry("Nul\0 and half \ud800", doi="10.1234/\0"), "\0\ud800", None),
]


@pytest.mark.django_db
def test_references_and_copies_are_matched_despite_small_differences_and_not_beyond(curator):
    import_records(*PAPERS)
    egret, lantern = titled("Egret"), titled("Lantern")
    edit(curator, titled("Stilt"), title="Avocet")
    CitationKey.objects.create(key="cedar2018", folded="cedar2018", public_id=egret.public_id)
    entries, keys, starts = zip(*REFERENCES, strict=True)
    assert cited_in(Manuscript(Layout((), references=entries), keys)) == {
        at: titled(start) for at, start in enumerate(starts) if start
    }

    alone = with_catalog_entries(read_uploads({"main.tex": rb"\section{Waders} As in \cite{oak2020,Cedar2018}."}))
    assert (cited_in(alone), alone.keys, alone.layout.references[0].label) == ({0: egret}, ("Cedar2018",), "2")
    assert "we assumed" in alone.notices[-1]

    def copies(cited=(), **header):
        return copies_of(Manuscript(Layout((), Header(**header))), cited)

    assert copies(title=EGRET.upper(), authors=("Anonymous Authors",)) == copies(arxiv="1801.99902") == [egret]
    retitled = {"title": "Judging Paragraphs", "abstract": lantern.text.plain.replace("hard", "difficult")}
    assert (copies(**retitled), copies([lantern], **retitled)) == ([lantern], [])
    assert copies() == copies(title="Egret 2: Moving at Last", authors=("Ed Cedar",)) == []

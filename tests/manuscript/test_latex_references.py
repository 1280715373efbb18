import pytest

from catalog.formats.manuscript.preprints import cites_preprint
from catalog.pdf.layout import ReferenceEntry
from tests.manuscript.projects import BIB, read, text_of

BBL = r"""\begin{thebibliography}{2}\providecommand{\natexlab}[1]{#1}
\bibitem[{Quill et~al.(2016)Quill, Reed, and Fern}]{moss}
Ada Quill, Bo~R{\'e}ed, and Cy~Fern. 2016.
\newblock \href {https://doi.org/10.1109/x.2016.90} {Deep {Moss} Layers}.
\newblock In \emph{Conference on Vision}, pages 1--9.

\bibitem{pine} Jo Pine and Mi Oak. Reading Both Ways. \emph{arXiv preprint arXiv:1810.99805}, 2018.
\bibitem{unused} Al Birch. Never Cited. 2020.
\end{thebibliography}"""
BIBLATEX_BBL = r"""\entry{moss}{inproceedings}{}
  \name{author}{3}{}{%
    {{hash=1}{%
       family={Quill},
       familyi={Q\bibinitperiod}}}%
    {{hash=2}{%
       family={Réed},
    {{hash=3}{%
       family={Fern},
  }
  \field{booktitle}{Conference on Vision}
  \field{title}{Deep {Moss} Layers}
  \field{year}{2016}
  \verb{doi}
  \verb 10.1109/x.2016.90
  \endverb
\endentry
\entry{pine}{misc}{}
  \name{author}{2}{}{%
       family={Pine},
       family={Oak},
  }
  \field{eprinttype}{arXiv}
  \field{title}{Reading Both Ways}
  \field{year}{2018}
  \verb{eprint}
  \verb 1810.99805
  \endverb
\endentry"""


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        (r"A\citep[see][p.~2]{moss, pine} B~\cite{pine}", "A [1, 2] B [2]"),
        (r"\citet*{moss} and \Textcite{pine}", "Quill et al. [1] and Pine and Oak [2]"),
        (r"\citeauthor{moss} (\citeyear{moss})", "Quill et al. [1]"),
        (r"A (\citealp{moss}) B \autocite[3]{pine}", "A [1] B [2]"),
        (r"A \parencites(see)()[1]{moss}[2]{pine} b", "A [1, 2] b"),
        (r"A\nocite{*}\setcitestyle{round}\textsuperscript{\cite{MOSS}}", "A [1]"),
    ],
)
def test_citation(body, printed):
    manuscript = read(body)
    assert (text_of(manuscript), manuscript.notices) == (printed, ())


@pytest.mark.parametrize(
    ("more", "files"),
    [
        ("", {}),
        (BBL, {"refs_bib": None}),
        ("", {"refs_bib": None, "main_bbl": BBL}),
        ("", {"refs_bib": None, "main_bbl": BIBLATEX_BBL}),
        ("", {"refs_bib": None, "renamed_bib": BIB}),
        (r"\addbibresource[label=a]{more.bib}", {"refs_bib": "", "more_bib": BIB}),
        (rf"\begin{{filecontents*}}[overwrite]{{refs.bib}}{BIB}\end{{filecontents*}}", {"refs_bib": None}),
    ],
)
def test_only_cited_entries_are_references(more, files):
    manuscript = read(rf"\cite{{pine}} \begin{{tikzpicture}}\cite{{moss}}\end{{tikzpicture}} {more}", **files)
    pine, moss = manuscript.layout.references
    assert (manuscript.keys, manuscript.preprints, manuscript.notices) == (("pine", "moss"), {0}, ())
    assert (pine.label, pine.title, pine.year, pine.arxiv) == ("1", "Reading Both Ways", "2018", "1810.99805")
    assert (moss.title, moss.families, moss.doi) == ("Deep Moss Layers", ("Quill", "Réed", "Fern"), "10.1109/x.2016.90")


def test_entries_among_others():
    others = "".join(f"@misc{{k{at}, title={{Never closed\n" for at in range(5000))
    bib = others + "@inproceedings{a, title={Moss}, crossref={v}}@proceedings{v, title={Vision}, year=2016}"
    manuscript = read(r"\cite{a,k7,lost}", refs_bib=bib)
    assert [each.text for each in manuscript.layout.references] == ["Moss. Vision. 2016."]
    assert manuscript.notices == ("The bibliography has no readable entry for k7, lost.",)


def test_without_a_bibliography():
    missing, consequence = read(r"\cite{moss}", refs_bib=None).notices
    assert missing == "refs.bib was not read: it is not among the manuscript's files."
    assert consequence.startswith("No bibliography was found")


@pytest.mark.parametrize(
    ("source", "is_preprint"),
    [
        ("arXiv preprint arXiv:1810.99805, 2018.", True),
        ("CoRR, abs/1810.99805, 2018.", True),
        ("In arXiv, 2018.", True),
        ("In Moss Days, 2019. URL https://arxiv.org/abs/1810.99805.", False),
        ("ICLR 2019, arXiv:1810.99805.", False),
        ("Moss Letters, 2019.", False),
    ],
)
def test_preprint(source, is_preprint):
    title = "A Journal of Preprints"
    assert cites_preprint(ReferenceEntry(f"Jo Pine. {title}. {source}", title=title)) is is_preprint

import pytest

from catalog.formats.manuscript import limits
from catalog.formats.manuscript.content import BadManuscript
from tests.manuscript.projects import read, text_of


@pytest.mark.parametrize(
    ("preamble", "body", "printed"),
    [
        ("", "a % b\nc 5\\% d%\n  e", "a c 5% de"),
        ("", r"a \iffalse b \ifx\x\y c \else d \fi e \else f \fi g", "a f g"),
        ("", "a \\if0\n b \\fi c \\begin{comment} { \\cite{moss} \\end{comment} d", "a c d"),
        (r"\newif\ifdraft \drafttrue \newif\iflong", r"\ifdraft a \else b \fi \iflong c \else d \fi", "a d"),
        (r"\def\arxiv{1}", r"\ifnum\arxiv=0 a \else b \fi \ifdefined\other c \fi $x \iff y$", "b x y"),
        (r"\newtoggle{long}\toggletrue{long}", r"\iftoggle{long}{a}{b} \ifthenelse{\equal{x}{y}}{c}{d}", "a d"),
        (r"\excludecomment{old}", r"a \begin{old} b \end{old} c", "a c"),
        (r"\newcommand{\ours}{\textsc{Fern}\xspace}", r"\ours is \ours, \ours{} (\ours)", "Fern is Fern, Fern (Fern)"),
        (r"\newcommand\two[2][x]{#1-#2}", r"\two{a} \two[b]{c} \two de", "x-a b-c x-de"),
        (r"\def\ours/{Fern} \def\pair(#1){<#1>}", r"\ours/ is \pair(a b)", "Fern is <a b>"),
        (r"\NewDocumentCommand\v{m o}{#1\IfValueT{#2}{ or #2}}", r"\v{a}, \v{b}[c]", "a, b or c"),
        (r"\let\old\textit \renewcommand{\textit}[1]{\old{#1!}}", r"\textit{a}", "a!"),
        (r"\newcommand{\note}[1]{} \providecommand{\note}{x}", r"a\note{b \cite{moss}} c", "a c"),
        (r"\newenvironment{aside}[1]{#1: }{.}", r"\begin{aside}{A}b\end{aside}", "A: b."),
        (
            r"\newcommand{\top}{R}",
            r"\top@5 \verb|%| \url{https://a.example/b%20c_d}",
            "R@5 % https://a.example/b%20c_d",
        ),
        ("", r"G\"{o}del na\"\i ve \c{c} 1--2 ``a'' \vskip 2mm \looseness=-1 b", "Gödel naïve ç 1–2 “a” b"),
        ("", "a \\end{document} b", "a"),
        ("", "in [1, 2] or [3]", "in (1, 2) or (3)"),
    ],
)
def test_prints_what_tex_would(preamble, body, printed):
    assert text_of(read(body, preamble)) == printed


def test_header():
    preamble = r"""\newcommand{\ours}{Fern}\title[Short]{\ours: Reading\\ at Length\thanks{A draft.}}
    \author{Ada Quill$^{1}$ \quad Bo Reed\thanks{Equal.} \\ Moss University \And Cy van Oak \\ Pine Labs}"""
    header = read(r"\maketitle\begin{abstract}We propose \ours.\end{abstract}", preamble).layout.header
    assert (header.title, header.abstract) == ("Fern: Reading at Length", "We propose Fern.")
    assert header.authors == ("Ada Quill", "Bo Reed", "Cy van Oak")


def test_a_style_file_gives_its_plain_macros_only():
    style = r"\def\ours{Fern} text \renewcommand{\large}{\@setfontsize\large\@xiipt{14}} \def\cite#1{?}"
    assert text_of(read(r"\large\ours{} \cite{moss}", r"\usepackage{xcolor,own}", own_sty=style)) == "Fern [1]"


@pytest.mark.parametrize("definition", [r"\def\a{\a}", r"\def\a{x\a\a}", r"\def\a{\b{x}}\def\b#1{\b{#1#1}}"])
def test_an_endless_macro_costs_only_itself(definition, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MACRO", 3000)
    manuscript = read(r"before \a{} after \a{} \cite{moss}", definition)
    assert text_of(manuscript) == "before after [1]"
    assert manuscript.notices == ("The macro \\a expands without end, and was left out.",)


def test_limits(monkeypatch):
    with pytest.raises(BadManuscript, match=r"nested more than 100 deep, after main\.tex, line 3"):
        read("{" * 200)
    assert text_of(read(r"\footnote{" * 95 + "a" + "}" * 95)) == "a"
    monkeypatch.setattr(limits, "MAX_TEX", 5000)
    with pytest.raises(BadManuscript, match="longer than 5,000 characters"):
        read(r"\iftoggle{a}{}{" * 100 + "}" * 100)  # each level reads all that is within it
    with pytest.raises(BadManuscript, match="longer than 5,000 characters"):
        read(r"\a " * 100, r"\def\a{" + "word " * 20 + "}")


def test_says_where_a_conditional_hides_the_rest():
    notices = read(r"\cite{moss} \input{part}", part_tex=r"a \iffalse b").notices
    assert notices == ("The end of part.tex was not read: an \\if has no \\fi.",)

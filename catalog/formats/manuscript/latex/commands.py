"""What is known of the commands and environments of LaTeX and its usual packages."""

import re
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db


def _named(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _with_arguments(groups: dict[str, str], prefix: str = "\\") -> dict[str, str]:
    return {prefix + name: arguments for arguments, names in groups.items() for name in names.split()}


# The arguments that print nothing: a star, [optional], (in parentheses) or {mandatory}. What follows them is text.
UNPRINTED_ARGUMENTS = _with_arguments(
    {
        "": "centering raggedright raggedleft arraybackslash strut relax protect noindent maketitle selectfont left "
        "right big Big bigl bigr displaystyle textstyle normalsize large Large LARGE huge Huge normalfont it rm sc tt "
        "sf sl em itshape scshape upshape rmfamily sffamily ttfamily mdseries textit textsc texttt textsf textrm "
        "textsl textup textnormal emph text mathrm mathit mathsf mathtt mathcal mathbb mathscr mathfrak mbox hbox "
        "fbox clap llap rlap ensuremath begingroup endgroup bgroup egroup unskip ignorespaces leavevmode nobreak "
        "allowbreak hat tilde bar vec widehat widetilde overline ! / - @ ( ) [ ] natexlab appendix urlprefix "
        "showarticletitle",
        "s": "operatorname",
        "o": "item printbibliography bigstrut num tablenum numprint si unit added toprule midrule "
        "bottomrule addlinespace hdashline hline Hline pagebreak nopagebreak textls tcbox addstackgap",
        "m": "href bibinfo bibfield fontfamily fontseries fontshape bibliographystyle pagestyle thispagestyle sisetup "
        "hypersetup graphicspath phantom hphantom vphantom noalign cline hhline Xhline index thanks inst orcid "
        "orcidlink orcidID IEEEauthorrefmark IEEEauthorblockA IEEEmembership addr keywords date sout st xout "
        "stepcounter refstepcounter newlength newcounter SetRow SetCells icmltitlerunning icmlkeywords "
        "pgfmathparse mathversion faIcon contour setcitestyle "
        "citestyle pgfplotsset tikzset usetikzlibrary lstset BibitemShut",
        "om": "color textcolor cellcolor rowcolor arrayrulecolor colorbox todo deleted marginpar email affiliation "
        "affil address institute cdashline documentclass SetCell RowStyle Block rotatebox hyperlink tikz "
        "rowfont tabucline",
        "mm": "setlength addtolength addtocounter fontsize Xcline PassOptionsToPackage icmlaffiliation markboth "
        "icmlcorrespondingauthor numberwithin counterwithin pgfmathsetmacro pgfmathtruncatemacro",
        "mmm": "specialrule addcontentsline crefname Crefname",
        "ommm": "definecolor",
        "somm": "fcolorbox colorlet rule",
        "sommm": "rowcolors",
        "sm": "vspace adjustbox",
        "smm": "resizebox scalerel",
        "som": "captionsetup includegraphics includesvg",
        "mo": "scalebox",
        "moo": "raisebox",
        "oo": "makebox framebox",
        "ooom": "parbox",
        "opm": "cmidrule",
    }
)
UNPRINTED_ARGUMENTS |= dict.fromkeys(_named("makecell thead shortstack rothead Centerstack smash hyperref"), "so")
ENVIRONMENT_ARGUMENTS = _with_arguments(
    {
        "o": "table table* figure figure* sidewaystable sidewaystable* threeparttable tablenotes itemize enumerate",
        "m": "adjustbox thebibliography turn rotate spacing multicols",
        "mm": "adjustwidth",
        "om": "subtable subfigure array",
        "ooom": "minipage",
        "omom": "wraptable wrapfigure",
    },
    prefix="",
)
TABULAR_ARGUMENTS = _with_arguments(  # those before the columns
    {
        "o": "tabular longtable NiceTabular tblr longtblr talltblr booktabs tabu supertabular xtabular",
        "mo": "tabular* tabularx tabulary NiceTabular* NiceTabularX",
        "om": "xltabular",
    },
    prefix="",
)
TABLE_FLOAT = re.compile(r"(?:sideways|wrap|margin|SC|floating)?table\*?")
FIGURE_FLOAT = re.compile(r"(?:sideways|wrap|margin|SC|teaser)?figure\*?|algorithm\*?")
NO_TEXT = re.compile(
    r"(?:equation|align|alignat|gather|multline|eqnarray|displaymath|tikzpicture|picture|algorithmic|forest)\*?"
)

CITE = re.compile(
    r"\\(?!citestyle|citetext|citeindex|citereset|citename|setcite|defcite)[A-Za-z]{0,10}?[Cc]ite[A-Za-z]{0,9}"
)
CITE_WITH_AUTHORS = re.compile(r"\\(?:[Cc]ite(?:t|alt|author|fullauthor|A|N|asnoun|talias)|[Tt]extcites?|newcite)")
REFS = _named("ref subref")
NAMING_REFS = _named("autoref Autoref cref Cref vref Vref")
HEADINGS = _named("chapter section subsection subsubsection")
ROW_ENDS = _named("\\ tabularnewline cr")
LINE_BREAKS = ROW_ENDS | _named("newline linebreak break par newblock and And AND")
FULL_RULES = _named(
    "hline toprule midrule bottomrule Xhline Hline specialrule hdashline addlinespace hrule shline thickhline"
)
PARTIAL_RULES = _named("cline cmidrule cdashline Xcline hhline")
BOLD = _named("textbf bf bfseries mathbf bm boldsymbol boldmath pmb")
UNDERLINED = _named("underline uline ul")
SMALL = _named("tiny scriptsize footnotesize small smaller scriptstyle scriptscriptstyle textsmaller")
SPACES = _named("quad qquad hfill hfil enspace enskip thinspace space ; : ,") | {"\\ ", "~"}
LENGTHS = _named(
    "tabcolsep vskip hskip kern looseness penalty baselineskip arraycolsep aboverulesep belowrulesep raise lower"
)
ACCENTS = _named("' ` ^ \" ~ = . c v u H k r")
DINGBATS = {"51": "✓", "52": "✓", "53": "✗", "54": "✗", "55": "✗", "56": "✗", "72": "★", "73": "☆", "108": "•"}

_OWN_CITES = _named(
    "cite citep citet citealp citealt citeauthor citeyear citeyearpar newcite shortcite parencite textcite"
)
# A manuscript that redefines one of these changes how it looks, and not what it means.
KEPT = (
    _OWN_CITES
    | REFS
    | NAMING_REFS
    | HEADINGS
    | ROW_ENDS
    | FULL_RULES
    | PARTIAL_RULES
    | SMALL
    | _named("title author maketitle abstract caption captionof label multicolumn multirow textbf footnote paragraph")
    | _named("bibliography bibitem newblock bibinfo bibfield showarticletitle natexlab url href doi xspace onedot")
    | _named("par and And AND input include icmltitle icmlauthor begin end")
)


@cache
def symbols() -> dict[str, str]:
    """What the commands without arguments print."""
    found = {
        f"\\{spec.macroname}": spec.simplify_repl
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1
    }
    own = {"%": "%", "&": "&", "#": "#", "_": "_", "$": "$", "{": "{", "}": "}", "percent": "%", "onedot": ". "}
    own |= {"dag": "†", "ddag": "‡", "dagger": "†", "ddagger": "‡", "textdagger": "†", "textdaggerdbl": "‡", "S": "§"}
    own |= {"ast": "*", "star": "⋆", "textpm": "±", "sim": "∼", "textasciitilde": "∼", "mid": "|", "slash": "/"}
    own |= dict.fromkeys(("checkmark", "Checkmark", "CheckmarkBold", "cmark", "faCheck"), "✓")
    own |= dict.fromkeys(("xmark", "XSolidBrush", "XSolid", "faTimes"), "✗")
    own |= {"etal": "et al. ", "eg": "e.g. ", "ie": "i.e. ", "vs": "vs. ", "bibrangedash": "–", "bibnamedelima": " "}
    own |= {name: name for name in ("log", "exp", "min", "max", "LaTeX", "TeX")}
    return found | {f"\\{name}": text for name, text in own.items()}


def is_known(command: str) -> bool:
    return command in UNPRINTED_ARGUMENTS or command in symbols() or command in KEPT or command in BOLD

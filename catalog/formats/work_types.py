"""The types of works, by CSL's names for them, and what BibTeX and RIS call each."""

import re
from typing import NamedTuple


class WorkType(NamedTuple):
    label: str
    bibtex: str = "misc"
    ris: str = "GEN"


JOURNAL_ARTICLE, CONFERENCE_PAPER, PREPRINT = "article-journal", "paper-conference", "article"
BOOK, CHAPTER, THESIS, REPORT = "book", "chapter", "thesis", "report"
WEB_PAGE, SOFTWARE, DATASET, MANUSCRIPT, OTHER = "webpage", "software", "dataset", "manuscript", "document"
PHD_THESIS, MASTERS_THESIS = "PhD thesis", "Master's thesis"  # genres of a thesis
WHOLE_WORKS = (BOOK, THESIS, REPORT)  # which are published without a venue

_MASTERS = re.compile(r"master|m\.? ?(?:sc?|a|phil|eng)\b", re.IGNORECASE)
_RARE = (
    "bill broadcast classic collection entry event figure graphic hearing interview legal_case legislation map "
    "motion_picture musical_score performance periodical personal_communication post regulation review review-book "
    "song speech standard treaty"
)
_RARE_IN_RIS = {"bill": "BILL", "figure": "FIGURE", "graphic": "ART", "hearing": "HEAR", "legal_case": "CASE"}
_RARE_IN_RIS |= {"legislation": "STAT", "map": "MAP", "motion_picture": "MPCT", "musical_score": "MUSIC"}
_RARE_IN_RIS |= {"personal_communication": "PCOMM", "song": "SOUND", "speech": "SLIDE", "standard": "STAND"}

WORK_TYPES = {
    JOURNAL_ARTICLE: WorkType("Journal article", "article", "JOUR"),
    CONFERENCE_PAPER: WorkType("Conference paper", "inproceedings", "CONF"),
    PREPRINT: WorkType("Preprint"),
    BOOK: WorkType("Book", "book", "BOOK"),
    CHAPTER: WorkType("Chapter", "incollection", "CHAP"),
    THESIS: WorkType("Thesis", "phdthesis", "THES"),
    REPORT: WorkType("Report", "techreport", "RPRT"),
    WEB_PAGE: WorkType("Web page", "misc", "ELEC"),
    "post-weblog": WorkType("Blog post", "misc", "BLOG"),
    SOFTWARE: WorkType("Software", "misc", "COMP"),
    DATASET: WorkType("Data set", "misc", "DATA"),
    MANUSCRIPT: WorkType("Unpublished", "unpublished", "UNPB"),
    "article-magazine": WorkType("Magazine article", "article", "MGZN"),
    "article-newspaper": WorkType("Newspaper article", "article", "NEWS"),
    "entry-encyclopedia": WorkType("Encyclopedia entry", "incollection", "ENCYC"),
    "entry-dictionary": WorkType("Dictionary entry", "incollection", "DICT"),
    "pamphlet": WorkType("Booklet", "booklet", "PAMP"),
    "patent": WorkType("Patent", "misc", "PAT"),
    OTHER: WorkType("Other"),
    **{
        name: WorkType(name.replace("_", " ").replace("-", " of a ").capitalize(), ris=_RARE_IN_RIS.get(name, "GEN"))
        for name in _RARE.split()
    },
}


def _by_name(names: dict[str, str]) -> dict[str, str]:
    return {name: work_type for work_type, listed in names.items() for name in listed.split()}


_FROM_BIBTEX = _by_name(
    {
        JOURNAL_ARTICLE: "article suppperiodical",
        CONFERENCE_PAPER: "inproceedings conference",
        BOOK: "book mvbook collection mvcollection reference mvreference manual proceedings mvproceedings",
        CHAPTER: "incollection inbook bookinbook suppbook suppcollection",
        THESIS: "phdthesis mastersthesis thesis",
        REPORT: "techreport report",
        WEB_PAGE: "online electronic www webpage",
        SOFTWARE: "software softwareversion softwaremodule codefragment",
        DATASET: "dataset data",
        MANUSCRIPT: "unpublished",
        PREPRINT: "preprint",
        OTHER: "misc",
        "entry-encyclopedia": "inreference",
        "pamphlet": "booklet",
        "graphic": "artwork image",
        "song": "audio music",
        "motion_picture": "movie video",
        "legal_case": "jurisdiction",
        "personal_communication": "letter",
        **{name: name for name in ("patent", "periodical", "legislation", "review", "standard", "performance")},
    }
)
_FROM_RIS = {kind.ris: name for name, kind in WORK_TYPES.items() if kind.ris != "GEN"} | _by_name(
    {
        JOURNAL_ARTICLE: "EJOUR JFULL INPR ABST",
        CONFERENCE_PAPER: "CPAPER",
        BOOK: "EBOOK EDBOOK",
        CHAPTER: "ECHAP",
        REPORT: "GOVDOC",
        WEB_PAGE: "WEB",
        DATASET: "DBASE AGGR",
        MANUSCRIPT: "MANSCPT",
        "motion_picture": "VIDEO",
    }
)
_FROM_CROSSREF = _by_name(
    {
        JOURNAL_ARTICLE: "journal-article",
        CONFERENCE_PAPER: "proceedings-article",
        PREPRINT: "posted-content preprint",
        BOOK: "monograph edited-book reference-book",
        CHAPTER: "book-chapter book-section book-part",
        THESIS: "dissertation",
        "entry-encyclopedia": "reference-entry",
    }
)


def from_bibtex(entry_type: str) -> str:
    """Empty for an unknown one, as with the others."""
    return _FROM_BIBTEX.get(entry_type.lower(), "")


def usual_in_bibtex(work_type: str, genre: str = "") -> str:
    if work_type == THESIS and _MASTERS.match(genre):
        return "mastersthesis"
    return WORK_TYPES.get(work_type, WORK_TYPES[OTHER]).bibtex


def from_ris(reference_type: str) -> str:
    """Empty for GEN, which says nothing."""
    return _FROM_RIS.get(reference_type.strip().upper(), "")


def from_csl(name: str) -> str:
    """Takes Crossref's names too."""
    name = name.strip().lower()
    return name if name in WORK_TYPES else _FROM_CROSSREF.get(name, "")

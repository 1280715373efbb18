"""Which of a project's files is the manuscript. Templates, rebuttals and former versions often lie beside it."""

import posixpath
import re

from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.files import Files, shown
from catalog.formats.manuscript.latex import commands
from catalog.formats.manuscript.latex.expansion import DOCUMENT, Budget, Expansion
from catalog.formats.manuscript.limits import MAX_TEX

_CLASS = re.compile(
    r"^[^%\n]{0,200}\\document(?:class|style)\s{0,9}(?:\[[^\]]{0,2000}\])?\s{0,9}\{([^{}]{0,200})\}", re.MULTILINE
)
_BEGINS = re.compile(r"^[^%\n]{0,200}\\begin ?\{document\}", re.MULTILINE)
_NO_PAPER = ("subfiles", "standalone", "beamer", "letter")
_ASIDE = re.compile(
    r"rebuttal|response|supplement|appendix|template|instructions|formatting|backup"
    r"|(?<![a-z])(?:reply|cover|letter|suppl?|poster|slides|diff|samples?|examples?|archive|copy|old|bak)(?![a-z])",
    re.IGNORECASE,
)
_USUAL = re.compile(r"(?:\d*_?main|paper|ms|manuscript)\.tex", re.IGNORECASE)
_MOST_CANDIDATES = 6
_HEAD = 100_000  # characters within which a file declares itself


def main_expansion(files: Files) -> Expansion:
    candidates = _candidates(files)
    read: list[Expansion] = []
    spent = 0
    for name in candidates[:_MOST_CANDIDATES]:
        budget = Budget()
        if spent < MAX_TEX and not any(name in each.read_files for each in read):
            try:
                read.append(Expansion(files, name, budget))
            except BadManuscript:
                if not read:  # it is the likeliest
                    raise
            spent += MAX_TEX - budget.left
    best = _likeliest(read)
    if others := [shown(name) for name in candidates if name not in best.read_files]:
        listed = ", ".join(others[:5]) + (" and others" if others[5:] else "")
        best.notices[f"{shown(best.main)} was taken for the main file, and not {listed}."] = None
    return best


def _candidates(files: Files) -> list[str]:
    """The likeliest first."""
    names = [name for name in files.names() if name.lower().endswith((".tex", ".ltx"))]
    if not names:
        raise BadManuscript(
            "There is no .tex file. Choose a PDF, a zip of a LaTeX project, or its .tex and .bib files."
        )
    papers, others = [], []
    for name in names:
        head = files.text(name)[:_HEAD]
        declared = _CLASS.search(head) if "\\document" in head else None
        if declared and declared[1].strip() in _NO_PAPER:
            others.append(name)
        elif declared or ("{document}" in head and _BEGINS.search(head)):
            papers.append(name)
    if not (found := papers or others or (names if len(names) == 1 else [])):
        raise BadManuscript("None of the .tex files has a \\documentclass. Add the main file.")
    return sorted(found, key=lambda name: (_asides(name), not _is_usual(name), name.count("/")))


def _asides(name: str) -> int:
    """A count, since the folder of the whole project is often named after its template."""
    return len(_ASIDE.findall(name))


def _is_usual(name: str) -> bool:
    return bool(_USUAL.fullmatch(posixpath.basename(name)))


def _likeliest(read: list[Expansion]) -> Expansion:
    """Names decide only among those that cite about as much as any, since people write into a template's sample."""
    citations = {each: sum(map(bool, map(commands.CITE.fullmatch, each.tokens))) for each in read}

    def rank(each: Expansion) -> tuple[bool, int, bool, int, int]:
        is_paper = 3 * citations[each] >= max(citations.values()) and DOCUMENT in each.tokens
        return is_paper, -_asides(each.main), _is_usual(each.main), citations[each], len(each.tokens)

    return max(read, key=rank)

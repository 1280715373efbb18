"""To which references a manuscript credits a row of a table, and whether it says that it ran the system itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from catalog.extraction.tables import system_words
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.findings import FoundTableResult
from catalog.pdf.layout import Layout
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans
from catalog.text.system_names import NameKind, is_for_reference, system_name

_MARK = re.compile(r"[*⋆★†‡§¶♦♢◇♠♣♡♥◦♯]")
_ONE_STAR = str.maketrans("∗", "*")
_TAKEN = re.compile(
    r"\b(?:(?:taken|copied|quoted|cited|borrowed|obtained|collected|retrieved|extracted|adopted|comes?|are|is"
    r"|results?|numbers?|scores?|figures?|values?)(?: directly)? from|(?:reported|published|given|listed) (?:in|by))\b"
    r"|^\W{0,3}(?:from|source)\b",
    re.IGNORECASE,
)
_RERUN = re.compile(
    r"\b(?:re-?(?:impl\w*|r[au]n(?:s|ning)?\b|train\w*|evaluat\w+)|reprod(?:\.|uc(?:e|ed|tions?)\b)|repro\b"
    r"|replicat(?:e|ed|ions?)\b"
    r"|(?:our|own) (?:own )?(?:impl(?:\b|em\w+)|runs?|replica\w*)|(?:run|trained|implemented|obtained|evaluated"
    r"|computed|measured) "
    r"(?:by us|ourselves)|we (?:ran|run|trained|implemented)\b"
    r"|(?:using|with|running) (?:the |their )?(?:authors.? |official |released |public\w* |available ){1,3}(?:source )?"
    r"(?:code|implementation|checkpoint))",
    re.IGNORECASE,
)
_NOT_RERUN = re.compile(
    r"\b(?:not|n't|without|unable to|cannot|rather than|instead of|to) (?:\w+ )?re-?(?:impl|r[au]n|train|prod"
    r"|eval|plic)",
    re.IGNORECASE,
)
_EXCEPT = re.compile(r"\b(?:except|other than|apart from)\b", re.IGNORECASE)
_WE = re.compile(r"\b(?:we|our|us|ourselves)\b", re.IGNORECASE)
_ALL_BASELINES = re.compile(
    r"\b(?:baselines|(?:all|other|compared|competing|these|baseline) (?:\w+ ){0,2}(?:methods|models|systems"
    r"|results))\b",
    re.IGNORECASE,
)
_VARIANT = re.compile(
    r"(?: ?\([^()]*\)|[-_ ]?(?:base|large|small|tiny|big|huge|medium|x{1,2}l(?:arge)?)|[-_ ](?:\d[\d.]*[bm]?"
    r"|[sbmlh]))$",
    re.IGNORECASE,
)
_AFTER_A_NAME = re.compile(r"(?: (?:model|method|system|baseline|architecture|of|by|from))*[\s(,;~]*$")
_LONGEST_NAME = 5  # words
_LONGEST_SENTENCE = 600
_MOST_REFERENCES = 8  # of one row


class Credit(NamedTuple):
    references: tuple[int, ...]  # of the system's own paper. Empty if its citation leads to none
    taken_from: tuple[int, ...] = ()  # those that the caption or the cell names as the source of the numbers
    is_cited: bool = False  # in the row itself
    is_rerun: bool = False  # as its label says, or the caption of it
    may_be_rerun: bool = False  # as the text says of it, or either says of the baselines


class _Remark(NamedTuple):
    """A caption's, on where numbers come from."""

    marks: frozenset[str]  # none if it is on all rows, or on those that it names
    text: str
    taken_from: tuple[int, ...]
    is_rerun: bool
    systems: frozenset[str] = frozenset()  # of its table, that it names

    def is_on(self, system: str) -> bool:
        return system in self.systems if self.systems and not _EXCEPT.search(self.text) else system not in self.systems


class Credits:
    def __init__(self, layout: Layout, introduced: Mapping[int, frozenset[str]]) -> None:
        """`introduced` has the keys of the names that each reference's paper introduces."""
        self._references, self._citations = layout.references, Citations(layout.references)
        self._remarks = [list(self._remarks_in(table.caption)) for table in layout.tables]
        self._introducing: dict[str, list[int]] = defaultdict(list)
        for reference, keys in introduced.items():
            for key in keys:
                self._introducing[key].append(reference)
        self._cited_with: dict[str, Counter[int]] = defaultdict(Counter)
        text = " ".join(" ".join(page.text for page in layout.pages).split())
        for start, _, references in self._citations.all_in(text):
            if len(references) == 1:
                for key in _names_at_end(text[max(0, start - 100) : start]):
                    self._cited_with[key][references[0]] += 1
        sentences = [text[start:end] for start, end in sentence_spans(text) if end - start < _LONGEST_SENTENCE]
        captions = " ".join(" ".join(table.caption for table in layout.tables).split())
        reruns = [each for each in sentences if _says_rerun(each) and _WE.search(each)][:50]
        self._reruns = [each for each in reruns if each[-40:] not in captions and not _MARK.search(each)]

    def learn(self, table: int, results: Iterable[FoundTableResult]) -> None:
        """A name that one table cites means the same paper in the others. A remark is on the systems that it names."""
        systems = {(system_name(each.system), each.reference) for each in results if not each.is_own}
        for name, reference in sorted(systems, key=str):
            if reference is not None:
                self._cited_with[name.key][reference] += 1
        names = {name.label for name, _ in systems if name.kind >= NameKind.ARCHITECTURE}
        self._remarks[table] = [
            each._replace(systems=frozenset(name for name in names if _names(each.text, name)))
            for each in self._remarks[table]
        ]

    def of(self, table: int, result: FoundTableResult, labels: str, cell: str) -> Credit | None:
        """`labels` are the words of its row and its heading, and `cell` is its own text, both with their marks."""
        name, marks = system_name(result.system), set(_MARK.findall(f"{labels} {cell}".translate(_ONE_STAR)))
        cited = self._citations.all_in(labels)
        references = [result.reference] if result.reference is not None else []
        is_cited = bool(references or (cited and name.kind == NameKind.CITATION))
        is_ours = bool(system_words.OURS.search(labels))
        if result.is_own and (is_cited or is_ours or len(self._introducing.get(name.key, ())) != 1):
            return None
        if not result.is_own:
            references += [each for _, _, some in cited for each in some if references or len(cited) == 1]
        is_cited = is_cited or bool(references)
        if not is_cited and name.kind == NameKind.NAME and not is_for_reference(name.label):
            references = self._by_name(name.label)
        remarks = [each for each in self._remarks[table] if each.marks & marks]
        remarks = remarks or [each for each in self._remarks[table] if not each.marks and each.is_on(name.label)]
        taken_from = [each for _, _, some in self._citations.all_in(cell) for each in some]
        taken_from += [each for remark in remarks for each in remark.taken_from]
        if not (references or taken_from or is_cited):
            return None
        return Credit(
            tuple(dict.fromkeys(references))[:_MOST_REFERENCES],
            tuple(dict.fromkeys(taken_from))[:_MOST_REFERENCES],
            is_cited,
            _says_rerun(labels) or any(each.is_rerun and (each.marks or each.systems) for each in remarks),
            is_ours
            or any(each.is_rerun for each in remarks)
            or any(_ALL_BASELINES.search(each) or _names(each, name.label) for each in self._reruns),
        )

    def label_of(self, result: FoundTableResult) -> str:
        """With a year after authors that lost their "[3]": alone, "Moss and Fern" would read as a system's name."""
        entry = self._references[result.reference] if result.reference is not None else None
        if entry and not system_name(result.system).label:  # a row that is only "[3]"
            return f"{next(iter(entry.families), 'Anonymous')} et al."
        if entry and entry.year and 0 < len(entry.families) < 3:
            authors = " (?:and|&) ".join(map(re.escape, entry.families))
            if found := re.match(rf"{authors}(?=$| \+| \(\D)", result.system):
                return f"{found[0]} ({entry.year}){result.system[found.end() :]}"
        return result.system

    def _by_name(self, label: str) -> list[int]:
        """Also without its size: "BERT-large" is credited as BERT is."""
        for _ in range(3):
            key = system_name(label).key
            introducing, cited = self._introducing.get(key, []), self._cited_with.get(key, Counter())
            if len(introducing) == 1:
                return [*introducing]
            if cited:
                return [reference for reference, _ in cited.most_common(2)]
            label = _VARIANT.sub("", label)
            if system_name(label).kind != NameKind.NAME:
                break
        return []

    def _remarks_in(self, caption: str) -> Iterator[_Remark]:
        caption = caption[:2000].translate(_ONE_STAR)
        for start, end in sentence_spans(caption):
            for clause in re.split(r";(?![^()]*\))|\. (?=[*⋆★†‡§¶♦♢◇♠♣])|,? (?:while|whereas) ", caption[start:end]):
                starts = [each.start() for each in _MARK.finditer(clause)]
                cuts = [at for before, at in pairwise(starts) if at - before > 8]
                for piece in (clause[a:b] for a, b in zip([0, *cuts], [*cuts, len(clause)], strict=True)):
                    taken_from, is_rerun = self._taken_from(piece), _says_rerun(piece)
                    if taken_from or is_rerun:
                        yield _Remark(frozenset(_MARK.findall(piece)), piece, taken_from, is_rerun)

    def _taken_from(self, sentence: str) -> tuple[int, ...]:
        if not (said := _TAKEN.search(sentence)):
            return ()
        cited = self._citations.all_in(sentence[said.end() :])
        return tuple(each for _, _, some in cited for each in some) if cited and cited[0][0] < 40 else ()


def _says_rerun(text: str) -> bool:
    return bool(_RERUN.search(text)) and not _NOT_RERUN.search(text)


def _names(sentence: str, system: str) -> bool:
    name = _VARIANT.sub("", system)
    return len(name) > 1 and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sentence))


def _names_at_end(text: str) -> Iterator[str]:
    """The keys of what a citation may follow: "Flow (BiDAF) model" gives that of BiDAF, among others."""
    said = _AFTER_A_NAME.sub("", text).split()[-_LONGEST_NAME:]
    for at in range(len(said)):
        if not (name := " ".join(said[at:])).islower() or any(char.isdigit() or char == "-" for char in name):
            yield name_key(name)
    if len(said) > 1 and said[-1].startswith("(") and said[-1].endswith(")"):
        yield from _names_at_end(" ".join(said[:-1]))

"""The system of each of a table's numbers, as its labels give it."""

import re
from collections.abc import Container
from dataclasses import dataclass

from catalog.extraction.tables import label_words, prose_words, system_words
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.numbers import is_missing
from catalog.extraction.tables.settings import take_settings_of_system, tidy
from catalog.extraction.tables.structure import Axis, Entry, Structure
from catalog.text.names import name_key

_MARKS = "*∗⋆★†‡§¶♦♢◇♠♣? "
_ITEM_NUMBER = re.compile(r"^(?:\((?:\d{1,2}|[a-z]|[ivx]{1,4})\)|\d{1,2}[.):]|#\d{1,2}) +(?=\S)")
_NO_PART_OF_NAME = re.compile(
    r" ?[(\[](?:ours?|proposed|this (?:work|paper)|our proposed)(?: model| method)?[)\]]| ?\((?:Sec(?:tion|\.)"
    r"|§) ?[\d.]+\)|\^[α-ω]$",
    re.IGNORECASE,
)


@dataclass(slots=True, eq=False)
class System:
    name: str = ""
    settings: tuple[str, ...] = ()
    is_own: bool = False
    is_others: bool = False  # it is cited, well known, or called a baseline
    is_cited: bool = False
    is_removal: bool = False
    is_under_ablations: bool = False  # as the heading of its group or part says
    reference: int | None = None
    group: int = 0
    marks: str = ""
    bold: int = 0  # how many of its numbers are
    continues: bool = False  # a row such as "+ pruning", which is no name by itself
    parent: "System | None" = None


def read_systems(
    structure: Structure, axis: Axis | None, citations: Citations, subjects: Container[str]
) -> tuple[list[System], list[System]]:
    """One for each entry; and the different ones, with any that only a heading names.

    `subjects` are the labels that name a benchmark or a metric.
    """
    systems: dict[object, System] = {}
    of_entries, last = [], System()
    for entry in structure.entries:
        label = (entry.above if axis.kind == "header" else entry.beside).get(axis, "") if axis else ""
        is_row = axis and axis.kind == "column"
        place = (entry.cell.row, label) if is_row else label
        if place not in systems:
            if axis and is_row and is_missing(label) and label.lower() != "none":
                last = _unlabelled(entry, structure, axis, last, citations)
            else:
                is_first = not systems or last.group != entry.group
                last = _system(label or _nearest_header(entry, axis), entry, structure, axis, citations)
                heading = _left_of(axis, entry) or entry.beside.get(Axis("heading", 1), "")
                if (
                    last.continues
                    and is_first
                    and is_row
                    and heading
                    and heading not in subjects
                    and not system_words.GROUP_OF_SYSTEMS.search(heading)
                ):
                    systems[entry.group] = _system(heading, entry, structure, axis, citations)
            systems[place] = last
        systems[place].bold += entry.cell.is_bold
        of_entries.append(systems[place])
    different = list(dict.fromkeys(systems.values()))
    _link_continuations(different)
    return of_entries, different


def _nearest_header(entry: Entry, axis: Axis | None) -> str:
    """A label that fills several rows of the header is kept at only one."""
    if not axis or axis.kind != "header" or not entry.above:
        return ""
    return entry.above[min(entry.above, key=lambda other: abs(other.at - axis.at))]


def _left_of(axis: Axis | None, entry: Entry) -> str:
    left = (
        label
        for other, label in reversed(entry.beside.items())
        if axis and other.kind == "column" and other.at < axis.at
    )
    return next((label for label in left if any(map(str.isalpha, label))), "")


def _unlabelled(entry: Entry, structure: Structure, axis: Axis, last: System, citations: Citations) -> System:
    """Its name is in a column further left, or is that of the row above."""
    columns = [other for other in entry.beside if other.kind == "column"]
    if left := _left_of(axis, entry):
        return _system(left, entry, structure, axis, citations)
    return last if columns and axis not in columns and last.group == entry.group else System(group=entry.group)


def _system(label: str, entry: Entry, structure: Structure, axis: Axis | None, citations: Citations) -> System:
    name, is_cited, reference = citations.split(_ITEM_NUMBER.sub("", label))
    found = System(is_own=_says_ours(name), is_cited=is_cited, reference=reference, group=entry.group)
    is_baseline = system_words.BASELINE.search(name) and not system_words.ADDITION.search(name)
    found.is_others = bool(is_baseline or system_words.REPRODUCED.search(name))
    for other, text in (entry.above if axis and axis.kind == "header" else entry.beside).items() if axis else ():
        if other != axis:
            _heed(found, text, structure.titles.get(other, ""), citations)
    headings = (text for other, text in entry.beside.items() if other.kind == "heading")
    found.is_under_ablations = bool(axis and axis.kind == "column" and any(map(prose_words.ABLATION.search, headings)))
    settings, name = take_settings_of_system(_NO_PART_OF_NAME.sub("", name).strip(_MARKS) or name)
    found.continues = bool(system_words.CONTINUATION.match(name))
    if (
        axis
        and not found.continues
        and system_words.REMOVED_TITLE.search(structure.titles.get(axis, ""))
        and not system_words.WHOLE_METHOD.match(name)
    ):
        name, found.continues = f"w/o {name}", True
    found.name, found.settings, found.is_removal = name, tuple(settings), bool(system_words.REMOVAL.search(name))
    found.is_others |= found.is_cited
    found.marks = entry.marks + "".join(sign for sign in label if sign in _MARKS.strip())
    return found


def _says_ours(label: str) -> bool:
    return bool(system_words.OURS.search(label)) and not system_words.REPRODUCED.search(label)


def _heed(system: System, text: str, title: str, citations: Citations) -> None:
    """Another label of its row, or a heading: "Our models", "Baselines", or its source."""
    if _says_ours(text) and not system_words.OTHERS.search(text):
        system.is_own |= not (system.is_cited or system.is_others)
    elif system_words.OTHERS.search(text) and not system_words.OURS.search(text) and len(text) < 40:
        system.is_others = True
    elif not system.is_cited and not label_words.SETTING_TITLE.search(title):
        rest, is_cited, reference = citations.split(text)
        if is_cited and rest.strip("()") == text.strip("()"):
            system.is_cited, system.reference = True, reference


def mark_ensembles(systems: list[System], caption: str) -> None:
    """Those that have the sign or the abbreviation which the caption explains so."""
    if key := prose_words.STANDS_FOR_ENSEMBLE.search(caption):
        for system in systems:
            if key[1] in re.findall(r"\w+", system.name) if key[1] else key[2] in system.marks:
                system.settings += ("ensemble",)


def _link_continuations(systems: list[System]) -> None:
    parent = None
    for system in systems:
        rest = system.name.lstrip("+ ").removeprefix("w/").strip()
        if parent and system.settings and (not tidy(rest) or label_words.ENSEMBLES["ensemble"].fullmatch(rest)):
            system.name, system.continues = "", True
        if system.continues:
            system.parent = parent
        elif parent and re.match(r" ?[−–] ?\w| - ?\w", system.name.removeprefix(parent.name)):
            system.is_removal, system.parent = True, parent
        elif name_key(system.name):
            parent = system

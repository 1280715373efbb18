"""The system of each of a table's numbers: its whole name, whose it is, and what it cites."""

import re
from dataclasses import dataclass
from itertools import groupby

from catalog.extraction.tables import words
from catalog.extraction.tables.citations import Citations
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.settings import take_settings_of_system, tidy
from catalog.extraction.tables.structure import Axis, Entry, Structure
from catalog.text.names import name_key

_MARKS = "*∗⋆★†‡§¶♦♢◇♠♣ "
_ITEM_NUMBER = re.compile(r"^(?:\((?:\d{1,2}|[a-z]|[ivx]{1,4})\)|\d{1,2}[.):]|#\d{1,2}) +(?=\S)")
_OURS_IN_BRACKETS = re.compile(r" ?[(\[](?:ours?|proposed|this (?:work|paper))(?: model| method)?[)\]]", re.IGNORECASE)
_ARROW = re.compile(r"^[↪→⊢└↳] ?")


@dataclass(slots=True)
class System:
    name: str = ""
    settings: tuple[str, ...] = ()
    is_own: bool = False
    is_others: bool = False  # it is cited, or called a baseline
    is_cited: bool = False
    is_removal: bool = False
    reference: int | None = None
    group: int = 0
    bold: int = 0  # how many of its numbers are
    parent: "System | None" = None  # of a row such as "+ pruning"


class SystemReader:
    def __init__(self, own: OwnMethods, citations: Citations) -> None:
        self.own, self.citations = own, citations

    def read(self, structure: Structure, axis: Axis | None) -> list[System]:
        """One for each entry. Those of a row, or of a column, share theirs."""
        systems: dict[object, System] = {}
        found, last = [], System()
        for entry in structure.entries:
            label = entry.labels.get(axis, "") if axis else ""
            place = (entry.cell.row, label) if axis and axis.kind == "column" else label
            if place not in systems:
                if label or not axis or axis.kind != "column":
                    last = self._system(label, entry, structure, axis)
                else:
                    last = self._unlabelled(entry, structure, axis, last)
                systems[place] = last
            systems[place].bold += entry.cell.is_bold
            found.append(systems[place])
        _link_continuations(list(systems.values()))
        return found

    def _unlabelled(self, entry: Entry, structure: Structure, axis: Axis, last: System) -> System:
        """Its name is in a column further left, or is that of the row above."""
        left = [
            label
            for other, label in entry.labels.items()
            if other.kind == "column" and other.at < axis.at and any(map(str.isalpha, label))
        ]
        if left:
            return self._system(left[-1], entry, structure, axis)
        has_details = any(other.kind == "column" for other in entry.labels)
        return last if has_details and last.group == entry.group else System(group=entry.group)

    def _system(self, label: str, entry: Entry, structure: Structure, axis: Axis | None) -> System:
        name, is_cited, reference = self.citations.split(_ITEM_NUMBER.sub("", label))
        is_ours = bool(words.OURS.search(name)) and not words.REPRODUCED.search(name)
        is_others = bool(words.BASELINE.search(name) or words.REPRODUCED.search(name))
        for other, beside in entry.labels.items():
            if other == axis or other.kind == "header" or not axis or axis.kind != "column":
                continue
            if words.OURS.search(beside) and not words.OTHERS.search(beside) and not words.REPRODUCED.search(beside):
                is_ours = is_ours or not (is_cited or is_others)
            elif other.kind == "column" and not is_cited and not words.SETTING_TITLE.search(structure.titles[other]):
                authors, cites, cited = self.citations.split(beside)
                if cites and authors.strip("()") == beside.strip("()"):
                    is_cited, reference = True, cited
        settings, name = take_settings_of_system(_OURS_IN_BRACKETS.sub("", name).strip(_MARKS) or name)
        is_removal = bool(words.REMOVAL.search(name))
        return System(
            name, tuple(settings), is_ours, is_cited or is_others, is_cited, is_removal, reference, entry.group
        )

    def decide_by_name(self, systems: list[System]) -> None:
        for system in systems:
            is_combined = "+" in system.name or " w" in system.name
            if (
                self.own.are_in(system.name)
                and (is_combined or not system.is_cited)
                and not words.REPRODUCED.search(system.name)
            ):
                system.is_own = True
            elif not system.is_own and not system.parent and self.own.is_others(system.name):
                system.is_others = True

    def decide_by_place(self, systems: list[System], is_ablation: bool) -> None:
        """Whose those are whose names do not tell."""
        if self.own.proposes:
            for system in systems if is_ablation else _own_by_place(systems):
                system.is_own = system.is_own or not system.is_others
        for system in systems:
            if parent := system.parent:
                system.is_own = system.is_own or (parent.is_own and (system.is_removal or not system.is_cited))

    def name_from_caption(self, system: System, caption: str) -> None:
        """Of a table whose labels name no system."""
        others = [
            word
            for word in caption.replace(",", " ").rstrip(".").split()
            if self.own.listed.covers(word) and not word.islower()
        ]
        if len(others) == 1 and not self.own.are_in(caption) and not system.is_own and not words.OURS.search(caption):
            system.name = others[0]
        elif self.own.proposes:
            system.name, system.is_own = self.own.short_name() or "Ours", True

    def complete(self, systems: list[System], is_ablation: bool) -> None:
        """Gives "Ours" and "+ pruning" their method's name, and others' systems the reference that the text gives."""
        main = self.own.short_name()
        own = next(
            (
                each
                for each in systems
                if each.is_own and not words.CONTINUATION.match(each.name) and not each.is_removal
            ),
            None,
        )
        for system in sorted(systems, key=lambda each: bool(words.CONTINUATION.match(each.name))):
            parent = system.parent
            if words.CONTINUATION.match(system.name) or (system.settings and not system.name):
                if (
                    system.is_removal
                    and not (parent and parent.is_own)
                    and (own or is_ablation)
                    and not (parent and parent.is_cited)
                ):
                    parent, system.is_own = own, self.own.proposes
                system.name = f"{parent.name if parent else main * system.is_own} {_ARROW.sub('', system.name)}".strip()
                if parent and system.name == parent.name:
                    system.reference = parent.reference
            elif words.ONLY_OURS.fullmatch(system.name) and main:
                system.name = f"{main} (ours)"
            elif system.is_own and words.WHOLE_METHOD.fullmatch(system.name) and main:
                system.name = f"{main} ({system.name.lower()})"
            elif not system.is_own and not system.is_cited:
                system.reference = self.own.reference_for(system.name)
            if system.is_own:
                system.reference = None


def different(systems: list[System]) -> list[System]:
    return list({id(system): system for system in systems}.values())


def _link_continuations(systems: list[System]) -> None:
    parent = None
    for system in systems:
        if (
            system.settings
            and (not tidy(system.name) or words.ENSEMBLES["ensemble"].fullmatch(system.name.lstrip("+ ")))
            and parent
        ):
            system.name, system.parent = "", parent
        elif words.CONTINUATION.match(system.name):
            system.parent = parent
        elif name_key(system.name):
            parent = system


def _own_by_place(systems: list[System]) -> list[System]:
    """Papers list what they cite, and then their own."""
    cited = sum(system.is_cited for system in systems)
    groups = [list(group) for _, group in groupby(systems, lambda system: system.group)]
    if any(system.is_own for system in systems):
        own_groups = [
            group for group in groups if any(each.is_own for each in group) and not any(each.is_cited for each in group)
        ]
        return [each for group in own_groups for each in group if cited and not each.parent]
    if cited < 2:
        last = systems[-1:]
        return [each for each in last if len(systems) > 2 and 2 * each.bold > sum(other.bold for other in systems)]
    after = max(at for at, system in enumerate(systems) if system.is_cited) + 1
    trailing = [each for each in systems[after:] if not each.is_others]
    later_groups = [each for each in trailing if each.group != systems[after - 1].group]
    return later_groups or trailing

"""Whose each of a table's systems is, and its whole name."""

import re
from dataclasses import replace
from itertools import groupby

from catalog.extraction.tables import system_words
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.systems import System

_ARROW = re.compile(r"^[↪→⊢└↳] ?")
_WHOLE = re.compile(r" \((?:ours|full|full model)\)$")


def decide_by_name(systems: list[System], own: OwnMethods) -> None:
    for system in systems:
        if system.is_own or system_words.REPRODUCED.search(system.name):
            pass
        elif own.are_in(system.name) and (system_words.ADDITION.search(system.name) or not system.is_cited):
            system.is_own = True
        elif not system.continues and own.is_others(system.name):
            system.is_others = True
        elif not system.is_others:
            system.is_own = own.is_presented(system.name) or own.extends_row(system.name)
        if system.is_own:
            own.add_row("" if system.continues else system.name)


def decide_by_place(systems: list[System], own: OwnMethods) -> None:
    """In a comparison. Papers list what they cite, and then their own. The paper's other tables learn the names."""
    only_evaluates = not own.is_in_tables and 3 * sum(own.is_derived(each.name) for each in systems) > 2 * len(systems)
    if not own.proposes or only_evaluates:
        return
    for system in _own_by_place(systems, own):
        if not system.is_others and system.name and not own.is_derived(system.name):
            system.is_own = True
            if not system.continues:
                own.add_row(system.name)
    if any(system.is_own for system in systems):
        own.add_rivals(each.name for each in systems if not each.is_own and not each.continues)


def _own_by_place(systems: list[System], own: OwnMethods) -> list[System]:
    others = [
        at for at, system in enumerate(systems) if system.is_others and not system_words.BOUND.search(system.name)
    ]
    if any(system.is_own for system in systems):
        groups = [list(group) for _, group in groupby(systems, lambda system: system.group)]
        earlier = systems[: -len(groups[-1])]
        is_orderly = 2 * sum(each.is_cited for each in earlier) > len(earlier) > 1 and not any(
            each.is_own for each in earlier
        )
        return (
            [each for each in groups[-1] if not each.continues]
            if is_orderly and not any(each.is_cited for each in groups[-1])
            else []
        )
    if others and 2 * len(others) > others[-1] and (trailing := systems[others[-1] + 1 :]):
        later_groups = [each for each in trailing if each.group != systems[others[-1]].group]
        if sum(system.is_cited for system in systems) > 1:
            return later_groups or trailing
        # A paper that proposes something does report on it.
        if not own.is_in_tables or any(each.bold for each in trailing):
            return [each for each in later_groups or trailing if not own.is_near_citations(each.name)]
    bold = sum(system.bold for system in systems)
    return [each for each in (systems[0], systems[-1]) if len(systems) > 2 and 2 * each.bold > bold]


def name_from_caption(system: System, caption: str, own: OwnMethods) -> None:
    """Of a table whose labels name no system."""
    others = own.listed_in(caption)
    if len(others) == 1 and not own.are_in(caption) and not system.is_own and not system_words.OURS.search(caption):
        system.name = others[0]
    elif own.proposes:
        system.name, system.is_own = own.short_name() or "Ours", True


def variant_of(system: System, varied: str) -> System:
    """A row such as "k = 5" is a system of its own, since others' numbers are in the same setting."""
    if not varied:
        return system
    if system_words.BASELINE.search(varied):
        return System(varied)
    name = varied if system_words.ONLY_OURS.fullmatch(system.name) or not system.name else f"{system.name} ({varied})"
    return replace(system, name=name, is_removal=bool(system_words.REMOVAL.search(varied)))


def complete(systems: list[System], own: OwnMethods, is_ablation: bool) -> None:
    """Gives "Ours" and "+ pruning" their method's name, and others' systems the reference that the text gives."""
    main = own.short_name()
    for system in systems if is_ablation else ():  # what parts are taken from is the paper's, whoever began it
        if system.is_removal and system.parent and not system.parent.is_cited and not own.is_known(system.parent.name):
            system.is_own = system.parent.is_own = not system_words.BASELINE.search(system.parent.name) or system.is_own
    for system in systems:
        system.is_own |= is_ablation and own.proposes and not system.is_others and not own.is_rival(system.name)
        if system.continues:
            continue
        if main and system.is_own and not system.name:
            system.name = main
        elif main and system_words.ONLY_OURS.fullmatch(system.name):
            system.name = f"{main} (ours)"
        elif main and system.is_own and system_words.WHOLE_METHOD.fullmatch(system.name):
            system.name = f"{main} ({system.name.lower()})"
        elif not system.is_own and not system.is_cited:
            system.reference = own.reference_for(system.name)
    whole = next((each for each in systems if each.is_own and not each.continues and not each.is_removal), None)
    for system in systems:
        if system.continues:
            _continue(system, whole, main)
        if system.is_own:
            system.reference = None


def _continue(system: System, whole: System | None, main: str) -> None:
    """What a part is taken from may stand below, or be left out."""
    parent = system.parent
    if not parent or (system.is_removal and whole and not (parent.is_own or parent.is_cited)):
        parent = whole
    if parent:
        system.is_own |= parent.is_own and (system.is_removal or not system.is_cited)
        system.reference = system.reference if system.name else parent.reference
    name = _WHOLE.sub("", parent.name) if parent else main if system.is_own else ""
    system.name = f"{name} {_ARROW.sub('', system.name)}".strip()

"""Whose each of a table's systems is, and its whole name."""

import re
from dataclasses import replace
from itertools import groupby

from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import prose_words, system_words
from catalog.extraction.tables.own_methods import OwnMethods
from catalog.extraction.tables.systems import System

_ARROW = re.compile(r"^[↪→⊢└↳] ?")
_WORD = re.compile(r"[^\W\d_]{4,}")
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


def decide_by_caption(systems: list[System], caption: str, own: OwnMethods) -> None:
    """Under "Heron with different backbones", the row "BERT" is Heron too."""
    subject = system_words.SUBJECT_OF_CAPTION.search(caption)
    if not subject or any(each.is_own or each.is_cited for each in systems) or prose_words.COMPARISON.search(caption):
        return
    if own.are_in(subject[1].removesuffix("s")) or own.are_in(subject[1]) or system_words.OURS.search(subject[1]):
        for system in systems:
            if not system_words.BASELINE.search(system.name) and not own.is_rival(system.name):
                system.is_own = True
                if system.name and not system.continues and (main := own.short_name()):
                    system.name = f"{main} ({system.name})"


def decide_by_plain_words(systems: list[System], caption: str, own: OwnMethods) -> None:
    """Under a caption about "our model", rows that are all words such as "none" and "sum" are choices within it."""
    are_plain = all(each.name.islower() and not (each.is_own or each.is_others) for each in systems)
    if are_plain and system_words.OUR_SYSTEM.search(caption):
        for system in systems:
            system.is_own = True
            if not system.continues:
                system.is_removal = False  # "no-op" is a choice like the others
                system.name = f"{own.short_name() or 'Ours'} ({system.name})"


def decide_by_heading(systems: list[System], own: OwnMethods) -> None:
    """Under the heading "Ablations", a row that is nobody's is the paper's method with something changed."""
    for system in systems if own.proposes else ():
        if system.is_under_ablations and not (system.is_own or system.is_others or own.is_derived(system.name)):
            system.is_own = system.is_removal = True


def has_no_rivals(systems: list[System], caption: str, own: OwnMethods) -> bool:
    rivals = (each for each in systems if each.is_others or own.is_rival(each.name) or own.is_derived(each.name))
    return not prose_words.COMPARISON.search(caption) and all(each.is_own for each in rivals)


def decide_by_removals(systems: list[System], own: OwnMethods) -> None:
    """In an ablation. What parts are taken from is the paper's, whoever began it."""
    for system in systems:
        parent = system.parent
        if system.is_removal and parent and not parent.is_cited and not own.is_known(parent.name):
            system.is_own = parent.is_own = not system_words.BASELINE.search(parent.name) or system.is_own
            if parent.is_own and is_coined(parent.name) and not own.is_rival(parent.name):
                own.add_row(parent.name)


def decide_by_place(systems: list[System], own: OwnMethods) -> None:
    """In a comparison. Papers list what they cite, and then their own. The paper's other tables learn the names."""
    only_evaluates = not own.is_in_tables and 3 * sum(own.is_derived(each.name) for each in systems) > 2 * len(systems)
    added = _added_to_each(systems, own)
    if not own.proposes or (only_evaluates and not added):
        return
    for system in added or _own_by_place(systems, own):
        if not system.is_others and system.name and not own.is_derived(system.name):
            system.is_own = True
            if added or not system.continues:
                own.add_row(system.name)
    if any(system.is_own for system in systems):
        own.add_rivals(each.name for each in systems if not each.is_own and not each.continues)


def _added_to_each(systems: list[System], own: OwnMethods) -> list[System]:
    """A method that is added to several others comes last under each, as "+ pruning"."""
    last = list({each.parent: each for each in systems if each.continues and each.parent}.values())
    if len(last) < 2 or len({each.name for each in last}) > 1 or any(each.is_own for each in systems):
        return []
    return [] if last[0].is_removal or own.is_others(last[0].name.lstrip("+ ")) else last


def _own_by_place(systems: list[System], own: OwnMethods) -> list[System]:
    others = [
        at for at, system in enumerate(systems) if system.is_others and not system_words.BOUND.search(system.name)
    ]
    # Without a name of its own or anyone cited, the plain words after "baseline" are what the paper tried.
    is_unnamed = not own.is_in_tables and not any(each.is_cited for each in systems)
    if is_unnamed and systems[0].name.lower().startswith("baseline") and 2 * len(others) < len(systems) + 1:
        tried = [
            each
            for each in systems[1:]
            if each.name.partition(" ")[0].islower() and not system_words.BASELINE.search(each.name)
        ]
        if 2 * len(tried) >= len(systems):
            return tried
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
    best = [each for each in (systems[0], systems[-1]) if len(systems) > 2 and 2 * each.bold > bold]
    return _with_namesakes(best[0], systems, own) if best else []


def _with_namesakes(best: System, systems: list[System], own: OwnMethods) -> list[System]:
    """With "SlowNet-large" goes "SlowNet-small", unless the name is someone else's."""
    coined = {word for word in _WORD.findall(best.name) if is_coined(word) and not own.is_others(word)}
    namesakes = [each for each in systems if not coined.isdisjoint(_WORD.findall(each.name))]
    is_family = 0 < len(namesakes) < len(systems) and not any(each.is_others for each in namesakes)
    return namesakes if is_family else [best]


def name_from_caption(system: System, caption: str, own: OwnMethods, varies_numbers: bool) -> None:
    """Of a table whose labels name no system. If its rows vary a number, a model is only what the method runs on."""
    is_tuned = own.proposes and varies_numbers
    others = [name for name in own.listed_in(caption) if not (is_tuned and own.listed.is_model(name))]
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

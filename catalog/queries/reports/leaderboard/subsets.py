"""Scores on a part of a benchmark, such as one class, which must not rank with those on all of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from catalog.text.table_settings import TableSetting

_PART = r"(?:class|categor|subset|sub-?task|genre|domain|subject|difficult|(?:question|answer|entity|relation) type)"
_BREAKDOWN = re.compile(
    rf"\bbreak-?down|\bbroken down|\b(?:per|by|each|individual)[- ]{_PART}(?:e?s|y|ies)?\b|\b{_PART}y?-wise"
    r"|\bsubcategories\b|\berror analysis",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"all|overall|total", re.IGNORECASE)
_AVERAGE = re.compile(r"average|avg\.?|mean", re.IGNORECASE)
_SHOTS = re.compile(r"\w+-shot")


def with_subsets(settings: Collection[TableSetting], caption: str) -> dict[TableSetting, TableSetting]:
    """What takes the place of those settings of one table that name a subset, or the whole beside its subsets.

    The caption says that the table has subsets, or they stand beside an "All" or an average.
    """
    by_split = defaultdict(list)
    for setting in settings:
        by_split[setting.split, setting.is_ensemble].append(setting)
    found = _other_data(settings)
    for alike in by_split.values():
        uses = Counter(part for setting in alike for part in setting.parts)
        wholes = {part for part in uses if _WHOLE.fullmatch(part) or _AVERAGE.fullmatch(part)}
        # What also describes the whole, or every number, is a setting such as the backbone.
        others = {part for setting in alike if wholes.intersection(setting.parts) for part in setting.parts}
        subsets = {part for part in uses.keys() - others if uses[part] < len(alike) and not _SHOTS.fullmatch(part)}
        if len(subsets) < 2 or not (wholes or _BREAKDOWN.search(caption)):
            continue
        for setting in alike:
            own = [part for part in setting.parts if part in subsets]
            rest = tuple(part for part in setting.parts if part not in subsets and not _WHOLE.fullmatch(part))
            split = ", ".join(filter(None, [*own, setting.split]))
            found[setting] = TableSetting(split, rest, setting.is_ensemble, is_subset=bool(own))
    return found


def _other_data(settings: Collection[TableSetting]) -> dict[TableSetting, TableSetting]:
    """In "Dev | Test | Noisy", the last is data to test on too."""
    with_split = [each for each in settings if each.split]
    others = [each for each in settings if not each.split]
    shared = {part for each in with_split for part in each.parts}
    names = {each: [part for part in each.parts if part not in shared] for each in others}
    if not {"dev", "test"} <= {each.split for each in with_split} or any(len(each) != 1 for each in names.values()):
        return {}
    return {
        each: TableSetting(name, tuple(part for part in each.parts if part != name), each.is_ensemble, is_subset=True)
        for each, (name,) in names.items()
        if not _SHOTS.fullmatch(name)
    }

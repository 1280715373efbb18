"""Sorts the facts of some columns into rows, and finds the best of each column."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from catalog.formats.writing.method_table.content import Entry, MethodRow
from catalog.models import Result
from catalog.queries.reports.method_table.columns import Fact, TableColumn
from catalog.queries.reports.method_table.sources import Sources, label_of
from catalog.text.names import name_key

_EXACT_ENOUGH = ("", Result.Bound.ABOUT, Result.Bound.AVERAGE)


class _Place(NamedTuple):
    """Which row. The last two are keys, and empty in a paper's main row."""

    paper: int
    system: str = ""
    setting: str = ""


def rows_of(sources: Sources, columns: Sequence[TableColumn], keeps_empty: bool) -> list[MethodRow]:
    """In the order of the papers, with the systems that they only report on last."""
    apart = _settings_apart(columns)
    facts: dict[_Place, list[list[Fact]]] = defaultdict(lambda: [[] for _ in columns])
    for at, column in enumerate(columns):
        for fact in () if column.header.is_text else _with_best_marked(column):
            facts[_place(fact, apart)][at].append(fact)
    places = defaultdict(list)
    for place in sorted(facts, key=lambda place: (bool(place.system), bool(place.setting))):
        places[place.paper].append(place)

    # What is said of a paper holds for each of its own rows.
    texts = [{fact.paper: [fact.entry] for fact in c.facts} if c.header.is_text else {} for c in columns]
    telling = [each for each, column in zip(texts, columns, strict=True) if column.key.kind == "ours"]
    rows = []
    for pk, paper in sources.papers.items():
        found = [_row(sources, place, facts[place]) for place in places[pk]]
        if all(row.is_reported for row in found) and (keeps_empty or any(pk in each for each in telling)):
            found.append(MethodRow(pk, label_of(paper), "", False, [[] for _ in columns]))
        for row in found:
            cells = [cell or text.get(pk, []) for cell, text in zip(row.cells, texts, strict=True)]
            rows.append(row if row.is_reported else row._replace(cells=cells))
    return sorted(rows, key=lambda row: row.is_reported)


def _settings_apart(columns: Sequence[TableColumn]) -> set[_Place]:
    """A setting gets a row where a system has numbers for several in one column. Elsewhere it is a note."""
    apart = set()
    for column in columns:
        settings = defaultdict(set)
        for fact in column.facts:
            settings[fact.paper, name_key(fact.system)].add(fact.setting_key)
        apart |= {_Place(*system, key) for system, keys in settings.items() if len(keys) > 1 for key in keys}
    return apart


def _place(fact: Fact, apart: set[_Place]) -> _Place:
    place = _Place(fact.paper, name_key(fact.system), fact.setting_key)
    return place if place in apart else place._replace(setting="")


def _row(sources: Sources, place: _Place, cells: list[list[Fact]]) -> MethodRow:
    paper, first = sources.papers[place.paper], next(fact for cell in cells for fact in cell)
    name, setting = first.system or label_of(paper), place.setting and first.setting
    entries = [_entries(cell, names_settings=not place.setting) for cell in cells]
    return MethodRow(paper.pk, name, setting, first.is_reported, entries)


def _entries(facts: list[Fact], names_settings: bool) -> list[Entry]:
    """What several claims say stands once, from a checked one if there is any."""
    entries: dict[tuple[str, str], Entry] = {}
    for fact in facts:
        entry = fact.entry._replace(note="; ".join(filter(None, [fact.setting * names_settings, fact.entry.note])))
        known = entries.get((entry.text, entry.note))
        if not known or (known.is_unchecked and not entry.is_unchecked):
            entries[entry.text, entry.note] = entry
    return list(entries.values())


def _with_best_marked(column: TableColumn) -> Iterator[Fact]:
    """The best of all, the left-out numbers too, if it has a rival from another paper."""
    scores = [*(fact.score for fact in column.facts if fact.score), *column.left_out]
    winners = [] if column.higher_is_better is None else _winners(scores, column.higher_is_better)
    has_rival = any(
        _are_rivals(fact, other) for fact in column.facts if fact.score in winners for other in column.facts
    )
    for fact in column.facts:
        yield fact._replace(entry=fact.entry._replace(is_best=True)) if has_rival and fact.score in winners else fact


def _are_rivals(one: Fact, other: Fact) -> bool:
    """Of two papers, in settings that are not known to differ."""
    own, others = one.setting_parts, other.setting_parts
    return one.paper != other.paper and (own <= others or others <= own)


def _winners(results: list[Result], higher_is_better: bool) -> list[Result]:
    """None if a range or a bound leaves open who is ahead."""
    scores = [(result, *_reach(result, higher_is_better)) for result in results]
    top = max((worst for _, worst, _ in scores), default=0)
    ahead = [result for result, worst, _ in scores if worst == top]
    is_open = any(most > top for _, worst, most in scores if worst < top)
    return [] if is_open or top == float("-inf") else ahead


def _reach(result: Result, higher_is_better: bool) -> tuple[float, float]:
    """The worst and the best that it may stand for, on a scale where more is better."""
    low, high = result.value, result.value if result.high is None else result.high
    if result.bound == Result.Bound.AT_LEAST:
        high = float("inf")
    elif result.bound not in _EXACT_ENOUGH:
        low = float("-inf")
    return (low, high) if higher_is_better else (-high, -low)

"""The rows of a benchmark's page, which the API gives in full, cut down to what an assistant needs."""

from collections.abc import Iterable

from catalog.exports.wording import FROM_A_SUMMARY, NOT_A_QUOTE
from catalog.mcp.answers import Answer, if_true, link
from catalog.mcp.facts import Sources
from catalog.queries.reports.evidence import Group
from catalog.queries.reports.evidence_entries import Entry, EvidenceTable, row_entries
from catalog.queries.reports.leaderboard.board import Board

ONLY_THIS_CATALOG = "Ranks are among this catalog's papers only, and settings can differ."
_OTHER_REPORTS = 2
_NOT_THE_PAPERS = {"summary": FROM_A_SUMMARY, "generated": NOT_A_QUOTE}


def heading(table: Board | Group) -> Answer:
    shown: Answer = {"group": table.key, "heading": table.heading}
    if isinstance(table, Group):
        return shown | {"order": table.explanation}
    if table.is_of_ablations:
        order = "Not ranked: ablations compare only within a paper."
    elif table.is_ranked:
        order = f"By {table.leading.measure}; {'higher' if table.leading.higher_is_better else 'lower'} is better."
    else:
        order = "Not ranked: we do not know whether more or less is better."
    return shown | {"split": table.split or "not found", "order": order, "from_papers": len(table.papers)}


def rows(table: Board | Group, places: Iterable[int], sources: Sources) -> list[Answer]:
    chosen = EvidenceTable.whole("", table)
    return [_row(entry, sources) for entry in row_entries((chosen, place) for place in places)]


def _row(row: Entry, sources: Sources) -> Answer:
    return {
        **{name: row[name] for name in ("rank", "system", "setting")},
        "assumed": ["system"] * row["system_is_assumed"] + ["split or setting"] * row["setting_is_assumed"],
        "for_reference": if_true(row["is_for_reference"]),
        "numbers": [_score(number, sources) for number in row["numbers"]],
    }


def _score(number: Entry, sources: Sources) -> Answer:
    differing = [each for each in number["other_reports"] if each["differs"]]
    return {
        "metric": number["metric"],
        "metric_is_assumed": if_true(number["metric_is_assumed"]),
        **_number(number, sources),
        "papers_report": number["spread"],
        "also_reported": [_number(each, sources) for each in differing[:_OTHER_REPORTS]],
    }


def _number(number: Entry, sources: Sources) -> Answer:
    is_change, cell = number["type"] == "change", number.get("cell")
    return {
        "value": " ".join(filter(None, [number["bound"], number["written"], cell and number["unit"]])),
        "error": number.get("error"),
        "change": (number["direction"] or "direction not found") if is_change else None,
        "against": number["baselines"],
        "own": number["is_own"],
        "paper": sources.paper_id(number["paper"]["pk"]),
        "source": number["source"],
        "quote": number["quote"],
        "quote_is": _NOT_THE_PAPERS.get(number["quoted_from"]),
        **(sources.cell(*cell) if cell else {"url": link(number["url"])}),
        "checked": number["is_checked"],
    }

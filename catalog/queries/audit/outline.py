"""A report in words and sections, as its page and its Markdown both give it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from catalog.models import Paper
from catalog.queries.audit.findings import Finding, Kind
from catalog.queries.audit.report import KINDS, NEEDS_ATTENTION, Report

_HEADINGS: dict[Kind, str] = {
    "differs": "Numbers that differ from the cited paper",
    "not-reproduced": "Cited papers that the team failed to reproduce",
    "contradicted": "Claims that the team has linked as contradicting",
    "stronger": "Stronger results that it does not cite",
    "published": "Preprints that have since been published",
    "related": "Close papers that it does not cite",
    "agrees": "Numbers that agree with the cited paper",
    "unchecked": "Numbers that cannot be checked",
    "not-in-catalog": "References that were not found in the catalog",
}
# For one, and for several.
_IN_A_SUMMARY: dict[Kind, tuple[str, str]] = {
    "differs": ("number differs from its source", "numbers differ from their sources"),
    "not-reproduced": ("failure to reproduce cited work", "failures to reproduce cited work"),
    "contradicted": ("claim is contradicted", "claims are contradicted"),
    "stronger": ("stronger result is not cited", "stronger results are not cited"),
    "agrees": ("number agrees", "numbers agree"),
    "unchecked": ("number cannot be checked", "numbers cannot be checked"),
}
# What a link is called, where no place in a paper names it.
_SOURCES: dict[Kind, str] = {
    "not-reproduced": "the note",
    "contradicted": "the two claims",
    "published": "the paper",
    "related": "the paper",
}
_FOLDED = ("agrees", "unchecked", "not-in-catalog")


class NumberRow(NamedTuple):
    """Of a manuscript's table."""

    system: str
    key: str | None
    paper: Paper | None
    sourced: list[Finding]
    unsourced: list[Finding]  # with nothing to set beside them, they share a line


class NumberTable(NamedTuple):
    place: str
    rows: list[NumberRow]

    @property
    def has_sources(self) -> bool:
        return any(row.sourced for row in self.rows)


class NumberGroup(NamedTuple):
    reason: str  # why they cannot be checked
    size: int
    tables: list[NumberTable]


@dataclass(frozen=True)
class Section:
    kind: Kind
    heading: str
    findings: list[Finding]
    why_empty: str

    @property
    def needs_attention(self) -> bool:
        return self.kind in NEEDS_ATTENTION

    @property
    def source_name(self) -> str:
        return _SOURCES.get(self.kind, "in the catalog")

    @property
    def is_folded(self) -> bool:
        return self.kind in _FOLDED

    @property
    def number_groups(self) -> list[NumberGroup]:
        """For the long lists of numbers: by reason, the commonest first, and then by table and row."""
        if self.kind not in ("agrees", "unchecked"):
            return []
        by_reason = defaultdict(list)
        for finding in self.findings:
            by_reason[finding.reason[:1].upper() + finding.reason[1:]].append(finding)
        groups = [NumberGroup(reason, len(each), _tables(each)) for reason, each in by_reason.items()]
        return sorted(groups, key=lambda group: -group.size)


def sections(report: Report) -> list[Section]:
    found = {kind: report.of_kind(kind) for kind in KINDS}
    return [
        Section(kind, _HEADINGS[kind], each, "" if each else _why_empty(report, kind)) for kind, each in found.items()
    ]


def summary(report: Report) -> str:
    counts = Counter(each.kind for each in report.findings)
    parts = [_counted(counts[kind], *wording) for kind, wording in _IN_A_SUMMARY.items() if counts[kind]]
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    if any(counts[kind] for kind in NEEDS_ATTENTION):
        return f"{listed}."
    if counts["agrees"]:
        return f"We found nothing that needs attention: {listed}."
    return f"No number could be compared with a cited paper{f': {listed}' if listed else ''}."


def what_was_read(report: Report) -> str:
    read = report.coverage
    tables, references = _counted(read.tables, "table", "tables"), _counted(read.references, "reference", "references")
    if read.tables:
        tables += f" with {_counted(read.numbers, 'result', 'results')}"
    if read.references:
        references += f", of which the catalog has {read.references_in_catalog or 'none'}"
    return f"We read {tables}, and {references}."


def _why_empty(report: Report, kind: Kind) -> str:
    read = report.coverage
    if kind in ("differs", "agrees", "unchecked", "stronger") and not read.numbers:
        return "No results were read from its tables." if read.tables else "No table was read."
    if kind not in ("stronger", "related") and not read.references:
        return "No reference was read."
    if kind in ("not-reproduced", "contradicted", "published") and not read.references_in_catalog:
        return "None of its references was found in the catalog."
    cited = _counted(read.references_in_catalog, "cited paper", "cited papers")
    match kind:
        case "differs" | "agrees" | "unchecked":
            return _why_no_numbers(report, kind)
        case "not-reproduced":
            return f"We found no such note on the {cited} in the catalog. Perhaps nobody has tried."
        case "contradicted":
            return f"We found no such link to the {cited} in the catalog. Only people make these links."
        case "stronger" if not read.numbers_on_known_benchmarks:
            return "None of its results was tied to a benchmark that the catalog has."
        case "stronger":
            return "We found none in the catalog that is comparable with its own. There may be some elsewhere."
        case "published" if not read.preprints_in_catalog:
            return f"We found no preprint among the {cited} in the catalog."
        case "published":
            return f"The catalog has {read.preprints_in_catalog:,} of its preprints, and knows of no publication."
        case "related":
            return "We found no other paper in the catalog that is close enough to its title and abstract."
    return "Every reference that was read is in the catalog."


def _why_no_numbers(report: Report, kind: Kind) -> str:
    compared = len(report.of_kind("agrees")) + len(report.of_kind("differs"))
    if not compared:
        is_credited = bool(report.of_kind("unchecked"))
        return (
            "No number could be compared." if is_credited else "We found no number that is credited to a cited paper."
        )
    if kind == "unchecked":
        return "Every number that we found credited to a cited paper was compared."
    return f"None, of the {_counted(compared, 'number', 'numbers')} that could be compared."


def _tables(findings: Iterable[Finding]) -> list[NumberTable]:
    tables: dict[str, dict[tuple[str, str | None, Paper | None], NumberRow]] = defaultdict(dict)
    for each in findings:
        name = each.system, each.key, each.paper
        row = tables[each.place].setdefault(name, NumberRow(*name, [], []))
        (row.sourced if each.catalog_written else row.unsourced).append(each)
    return [NumberTable(place, list(rows.values())) for place, rows in tables.items()]


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}" if count else f"no {several}"

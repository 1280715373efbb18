"""The report on a manuscript as Markdown or JSON. `site` is the address that its links begin with."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any, NamedTuple
from urllib.parse import quote

from catalog.formats.writing.markdown import escaped
from catalog.models import Paper
from catalog.queries.audit import outline
from catalog.queries.audit.findings import Finding
from catalog.queries.audit.report import Report

# What a terminal would act on, and what turns the direction of the text after it.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# The mark that would make a link of an address, or a list or a rule of the start of a line.
_ACTIVE = re.compile(r":(?=//)|(?<=www)\.|^[-+=:](?!\d)", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_PLAIN_KEY = re.compile(r"[\w:./+-]+")


def as_json(report: Report, site: str) -> str:
    content = {
        "title": report.title or None,
        "summary": outline.summary(report),
        "read": asdict(report.coverage),
        "notices": report.notices,
        "copies": [_paper(paper, site) for paper in report.itself],
        "findings": [_finding(finding, site) for finding in report.findings],
    }
    return json.dumps(content, indent=2) + "\n"


def as_markdown(report: Report, site: str) -> str:
    return "\n\n".join(_blocks(report, site)) + "\n"


class Format(NamedTuple):
    label: str
    file_name: str  # never the manuscript's, which a browser's list of downloads would keep
    media_type: str
    write: Callable[[Report, str], str]


FORMATS = {
    "markdown": Format("Markdown", "audit.md", "text/markdown;charset=utf-8", as_markdown),
    "json": Format("JSON", "audit.json", "application/json", as_json),
}


def _finding(finding: Finding, site: str) -> dict[str, Any]:
    texts = (
        "place",
        "system",
        "benchmark",
        "metric",
        "written",
        "catalog_written",
        "catalog_place",
        "setting",
        "reason",
    )
    return {
        "kind": finding.kind,
        "key": finding.key,
        "message": finding.message,
        "value": finding.value,
        "catalog_value": finding.catalog_value,
        "url": site + finding.url if finding.url else None,
        "checked": finding.is_checked,
        "paper": _paper(finding.paper, site) if finding.paper else None,
        **{name: getattr(finding, name) or None for name in texts},
    }


def _paper(paper: Paper, site: str) -> dict[str, str]:
    return {"id": paper.public_id, "title": paper.plain_title, "url": site + paper.get_absolute_url()}


def _blocks(report: Report, site: str) -> Iterator[str]:
    yield f"# Audit of {f'“{_text(report.title)}”' if report.title else 'a manuscript'}"
    yield f"**{outline.summary(report)}**"
    yield outline.what_was_read(report)
    copies = (_link(paper.plain_title, site + paper.get_absolute_url()) for paper in report.itself)
    notices = [*map(_text, report.notices), *(f"{each} is this manuscript, and so no source." for each in copies)]
    if notices:
        yield "\n".join(f"- {each}" for each in notices)
    sections = outline.sections(report)
    for section in (each for each in sections if each.findings):
        yield f"## {section.heading} ({len(section.findings):,})"
        if not (groups := section.number_groups):
            yield "\n".join(_item(finding, site) for finding in section.findings)
        for group in groups:
            if group.reason:
                yield f"### {_text(group.reason)} ({group.size:,})"
            for table in group.tables:
                yield f"{_text(table.place)}:"
                yield "\n".join(_number_table(table, site))
    if empty := [each for each in sections if not each.findings]:
        yield "## Where we found nothing"
        yield "\n".join(f"- {each.heading}: {each.why_empty}" for each in empty)


def _item(finding: Finding, site: str) -> str:
    place = "" if finding.place in finding.message else _text(finding.place)
    details = " · ".join(filter(None, [place, _key(finding.key), _source(finding, site)]))
    return f"- {_text(finding.message)} {details}".rstrip()


def _number_table(table: outline.NumberTable, site: str) -> Iterator[str]:
    if not table.has_sources:
        yield from (f"- {_row_name(row)}: {_unsourced(row)} {_row_source(row, site)}".rstrip() for row in table.rows)
        return
    yield "| Row | Result | Manuscript | Cited paper | Source |\n|---|---|--:|--:|---|"
    for row in table.rows:
        for each in row.sourced:
            result = " ".join(filter(None, [each.benchmark, each.metric]))
            cells = [*map(_text, (result, each.written, each.catalog_written)), _source(each, site)]
            yield f"| {_row_name(row)} | {' | '.join(cells)} |"
        if row.unsourced:
            yield f"| {_row_name(row)} | | {_unsourced(row)} | | {_row_source(row, site)} |"


def _row_name(row: outline.NumberRow) -> str:
    return f"{_text(row.system)} {_key(row.key)}".strip() or "Unnamed"


def _unsourced(row: outline.NumberRow) -> str:
    return "; ".join(_text(each.written) for each in row.unsourced)


def _row_source(row: outline.NumberRow, site: str) -> str:
    return _source(row.unsourced[0], site)


def _source(finding: Finding, site: str) -> str:
    if not finding.url:
        return ""
    label = ", ".join(filter(None, [str(finding.paper or ""), finding.catalog_place])) or "Source"
    notes = [_text(finding.setting)] if finding.setting not in finding.message or finding.kind == "unchecked" else []
    if finding.is_checked is not None:
        notes.append("checked by a person" if finding.is_checked else "not checked by a person")
    said = "; ".join(filter(None, notes))
    return _link(label, site + finding.url) + (f" ({said})" if said else "")


def _link(label: str, address: str) -> str:
    return f"[{_text(label)}]({quote(address, safe=':/?#=&%[]')})"


def _key(key: str | None) -> str:
    return f"`{key}`" if key and _PLAIN_KEY.fullmatch(key) else _text(key or "")


def _text(text: str) -> str:
    text = _ACTIVE.sub(r"\\\g<0>", escaped(_UNSEEN.sub(" ", text).strip()))
    return _LIST_NUMBER.sub(r"\1\\\2", text)

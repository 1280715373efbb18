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
    copies = (_paper_link(paper, site) for paper in report.itself)
    notices = [
        *map(_text, report.notices),
        *(f"{each} is a copy of it, and was not used as a source." for each in copies),
    ]
    if notices:
        yield "\n".join(f"- {each}" for each in notices)
    sections = outline.sections(report)
    for section in (each for each in sections if each.findings):
        yield f"## {section.heading} ({len(section.findings):,})"
        if not (groups := section.number_groups):
            yield "\n".join(_item(finding, section, site) for finding in section.findings)
        for group in groups:
            if group.reason:
                yield f"### {_text(group.reason)} ({group.size:,})"
            for table in group.tables:
                yield f"{_text(table.place)}:"
                yield "\n".join(_number_table(table, section, site))
    if empty := [each for each in sections if not each.findings]:
        yield "## Where we found nothing"
        yield "\n".join(f"- {each.heading}: {each.why_empty}" for each in empty)


def _item(finding: Finding, section: outline.Section, site: str) -> str:
    place = "" if finding.place in finding.message else f"In the manuscript: {_text(finding.place)}"
    setting = "" if finding.setting in finding.message else f"Setting: {_text(finding.setting)}"
    source = f"Source: {_source(finding, section, site)}" if finding.url else ""
    details = " · ".join(filter(None, [place, _key(finding.key), setting, source]))
    return f"- {_text(finding.message)} {details}".rstrip()


def _number_table(table: outline.NumberTable, section: outline.Section, site: str) -> Iterator[str]:
    if not table.has_sources:
        yield from (f"- {_row_name(row, site)}: {_unsourced(row)}" for row in table.rows)
        return
    yield "| Row | Result | Manuscript | Cited paper | Source |\n|---|---|--:|--:|---|"
    for row in table.rows:
        for at, each in enumerate(row.sourced):
            result = " ".join(filter(None, [each.benchmark, each.metric]))
            source = ", ".join(filter(None, [_source(each, section, site), _text(each.setting)]))
            cells = [*map(_text, (result, each.written, each.catalog_written)), source]
            yield f"| {_text(row.system) if at else _row_name(row, site)} | {' | '.join(cells)} |"
        if row.unsourced:
            yield f"| {_row_name(row, site)} | | {_unsourced(row)} | | |"


def _row_name(row: outline.NumberRow, site: str) -> str:
    paper = f"({_paper_link(row.paper, site)})" if row.paper else ""
    return " ".join(filter(None, [_text(row.system) or "Unnamed", _key(row.key), paper]))


def _unsourced(row: outline.NumberRow) -> str:
    return "; ".join(_text(each.written) for each in row.unsourced)


def _source(finding: Finding, section: outline.Section, site: str) -> str:
    if not finding.url:
        return ""
    link = _link(finding.catalog_place or section.source_name, site + finding.url)
    return link if finding.is_checked is None else f"{link} ({'' if finding.is_checked else 'not '}checked by a person)"


def _paper_link(paper: Paper, site: str) -> str:
    return _link(paper.plain_title, site + paper.get_absolute_url())


def _link(label: str, address: str) -> str:
    return f"[{_text(label)}]({quote(address, safe=':/?#=&%[]')})"


def _key(key: str | None) -> str:
    return f"`{key}`" if key and _PLAIN_KEY.fullmatch(key) else _text(key or "")


def _text(text: str) -> str:
    text = _ACTIVE.sub(r"\\\g<0>", escaped(_UNSEEN.sub(" ", text).strip()))
    return _LIST_NUMBER.sub(r"\1\\\2", text)

"""The details of a citation, such as pages and month, from the ways in which files write them."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from catalog.formats import work_types
from catalog.formats.bibliographic import APPEARANCE_FIELDS
from catalog.text.markup import is_web_address

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_LIMITS = {field.name: field.max_length for field in APPEARANCE_FIELDS}
_MAX_NAME_LENGTH = 10_000  # beyond which the whole record would be refused
_MONTH_NAME = re.compile(rf"(?<![a-z])(?:{'|'.join(MONTHS)})", re.IGNORECASE | re.ASCII)
_MONTH_NUMBER = re.compile(r"(?:\d{4}[-/])?(\d\d?)(?:\.0)?(?:$|[-/–T ])")
_ISO_DATE = re.compile(r"(\d{4})(?:[-/](0?[1-9]|1[0-2])(?!\d)(?:[-/](0?[1-9]|[12]\d|3[01])(?!\d))?)?")
_DASH = re.compile(r" ?[-‐‑‒–—−]+ ?")
_BEFORE_PAGES = re.compile(r"^(?:pp?\.|pages?\b) ?", re.IGNORECASE)
_NOTHING = frozenset({"", "-", "–", "n/a", "#n/a", "nan", "null", "n/a-n/a"})


def tidy_details(details: dict[str, Any]) -> dict[str, Any]:
    tidied = ((name, _tidy(name, value)) for name, value in details.items() if value)
    return {name: value for name, value in tidied if value}


def month(written: object) -> int | None:
    """From "3", "Mar.", "2021-03-09" and the like; the first, of several."""
    text = str(written).strip()
    if found := _MONTH_NAME.search(text):
        return MONTHS.index(found[0].lower()) + 1
    found = _MONTH_NUMBER.match(text)
    return int(found[1]) if found and 1 <= int(found[1]) <= 12 else None


def date_parts(written: str) -> list[int]:
    """Year, month and day of "2021-03-09", as far as it goes."""
    found = _ISO_DATE.match(written.strip())
    return [int(part) for part in found.groups() if part] if found else []


def iso_date(parts: Iterable[int | None]) -> str:
    return "-".join(f"{part:02}" for part in takewhile(bool, parts))


def _tidy(name: str, value: Any) -> Any:
    if name == "editors":
        named = (editor for editor in value if editor.name.lower() not in ("others", "et al.", "et al"))
        return tuple(editor for editor in named if len(editor.name) <= _MAX_NAME_LENGTH)
    if name == "month":
        return month(value)
    text = " ".join(str(value).split())
    if name == "work_type":
        return work_types.from_csl(text)
    if name == "day":
        return int(text) if len(text) <= 2 and text.isdecimal() and 1 <= int(text) <= 31 else None
    if name == "pages":
        text = _DASH.sub("-", _BEFORE_PAGES.sub("", text)).strip("-")
    if name == "link":
        return text if len(text) <= (_LIMITS[name] or 0) and is_web_address(text) else ""
    # A detail that is too long must not cost the whole record.
    return "" if text.lower() in _NOTHING else text[: _LIMITS[name]].rstrip()

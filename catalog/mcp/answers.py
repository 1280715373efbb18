"""What all answers share: links, paging, and their compact form."""

import json
from collections.abc import Sized
from typing import Annotated, Any

from django.conf import settings
from django.utils.text import Truncator
from pydantic import Field

from catalog.text.storable import storable

Answer = dict[str, Any]

MAX_LIMIT = 50
Limit = Annotated[int, Field(ge=1, le=MAX_LIMIT)]
Offset = Annotated[int, Field(ge=0, le=10**9, description="The `next_offset` of the answer before.")]
Text = Annotated[str, Field(min_length=1, max_length=1000, pattern=r"^[^\x00]*$")]


class Refusal(Exception):
    """Says what to do instead."""


def link(path: str) -> str:
    return settings.SITE_URL + path


def paging(rows: Sized, offset: int, limit: int) -> Answer:
    total = len(rows)
    return {"total": total, "next_offset": offset + limit if offset + limit < total else None}


def shortened(text: str, length: int) -> str:
    return Truncator(text).chars(length)


def if_true(holds: object) -> bool | None:
    """For a flag that is left out unless it holds."""
    return True if holds else None


def as_text(answer: Answer) -> str:
    return storable(json.dumps(_without_blanks(answer), ensure_ascii=False, separators=(",", ":")))


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        kept = ((name, _without_blanks(each)) for name, each in value.items())
        return {name: each for name, each in kept if each not in (None, "", [], {})}
    if isinstance(value, list):
        return [_without_blanks(each) for each in value if each not in (None, "")]
    return value

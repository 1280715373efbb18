"""seeds/starter-papers.toml: papers with a summary in place of their abstract."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec

from catalog.formats.appearances import listing
from catalog.formats.record import BadFile, Record, Refusal
from catalog.formats.source import Source


@dataclass(slots=True)
class _StarterPaper:
    title: str
    summary: str = ""
    fingerprint: str = ""
    openreview: str = ""
    venue: str = ""
    year: int | None = None
    decision: str = ""


def recognises(source: Source) -> bool:
    return source.head.startswith("[[paper]]") or "\n[[paper]]" in source.head


def read(source: Source) -> Iterator[Record | Refusal]:
    with source.text() as text:
        try:
            entries = tomllib.loads(text.read()).get("paper", [])
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise BadFile(f"not valid TOML: {error}") from error
    for number, entry in enumerate(entries, 1):
        try:
            paper = msgspec.convert(entry, _StarterPaper)
        except msgspec.ValidationError as error:
            yield Refusal(f"paper {number}", str(error))
            continue
        yield Record(
            f"paper {number}",
            title=paper.title,
            summary=paper.summary,
            fingerprint=paper.fingerprint,
            identifiers=[("openreview", paper.openreview)],
            listings=[listing(paper.venue, paper.year, paper.decision)],
        )

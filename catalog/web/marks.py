"""Claims, numbers, benchmarks and annotated phrases, marked in place in a text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from catalog.models import Annotation, Benchmark, Claim, PaperBenchmark, TextVersion
from catalog.text.markup import StyledText
from catalog.text.quotes import locate
from catalog.text.rendering import Mark, to_html


def abstract_html(
    text: TextVersion, claims: Sequence[Claim], links: Sequence[PaperBenchmark], notes: Sequence[Annotation]
) -> str:
    here = [claim for claim in claims if claim.text_id == text.pk]
    marks = [
        Mark(claim.start or 0, claim.end or 0, "span", {"class": f"in-claim {claim.kind}", "title": _label(claim)})
        for claim in here
    ]
    for note in notes:
        if note.quote and (span := locate(note.quote, text.plain)):
            marks.append(Mark(*span, "span", {"class": "in-note", "title": f"Annotated by {note.author}"}))
    marks += _benchmark_marks(text.plain, ((link.benchmark, link.mention) for link in links))
    marks += [mark for claim in here for mark in _number_marks(claim, claim.start or 0)]
    return to_html(text.styled, marks)


def quote_html(claim: Claim) -> str:
    if claim.text is None:
        return to_html(StyledText(claim.quote), _number_marks(claim, 0))
    start = claim.start or 0
    return to_html(claim.text.styled, _number_marks(claim, start), start, claim.end)


def _label(claim: Claim) -> str:
    return f"{claim.get_kind_display()}, {claim.status}"


def _number_marks(claim: Claim, quote_start: int) -> Iterator[Mark]:
    for result in claim.results.all():
        # Looked up, because a person may have typed the result, or changed the quote since.
        written = result.written or result.figure
        if span := locate(written, claim.quote, near=result.offset or 0):
            yield Mark(quote_start + span[0], quote_start + span[1], "b", {"class": "in-number"})


def _benchmark_marks(plain: str, mentions: Iterable[tuple[Benchmark, str]]) -> list[Mark]:
    by_spelling = {
        spelling: row for row, mention in mentions for spelling in (*row.aliases, row.name, mention) if spelling
    }
    if not by_spelling:
        return []
    longest_first = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    return [
        Mark(*found.span(), "a", {"class": "in-benchmark", "href": by_spelling[found[0]].get_absolute_url()})
        for found in re.finditer(rf"(?<!\w)(?:{longest_first})(?!\w)", plain)
    ]

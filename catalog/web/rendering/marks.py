"""Claims, numbers, benchmarks, annotated phrases and search terms, marked in place in a text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from catalog.models import Annotation, Claim, Paper, PaperBenchmark, PaperLink, PaperMethod, Result, TextVersion
from catalog.queries.review.checking import QueueItem
from catalog.text import highlighting
from catalog.text.markup import StyledText, parse
from catalog.text.query import Term
from catalog.text.quotes import Span, locate
from catalog.text.rendering import Mark, to_html

_LONGEST_SENTENCE = 600


def abstract_html(
    text: TextVersion, claims: Sequence[Claim], links: Sequence[PaperBenchmark], annotations: Sequence[Annotation]
) -> str:
    here = [claim for claim in claims if claim.text_id == text.pk]
    marks = [
        Mark(claim.start or 0, claim.end or 0, "span", {"class": f"in-claim {claim.kind}", "title": _label(claim)})
        for claim in here
    ]
    for annotation in annotations:
        if span := annotation.span_in(text.plain):
            marks.append(Mark(*span, "span", {"class": "in-note", "title": f"Annotated by {annotation.author}"}))
    for span, link in _mentions(text.plain, links):
        marks.append(Mark(*span, "a", {"class": "in-benchmark", "href": link.target.get_absolute_url()}))
    marks += [mark for claim in here for mark in _number_marks(claim, claim.results.all(), claim.start or 0)]
    return to_html(text.styled, marks)


def checking_html(text: TextVersion, items: Sequence[QueueItem], current: QueueItem | None) -> str:
    """Nothing in it is a link, since words cannot be selected by dragging from one."""
    live = [item.row for item in items if not item.row.is_rejected or item == current]
    claims = [row for row in live if isinstance(row, Claim) and row.text_id == text.pk]

    def classes(row: object, *names: str) -> dict[str, str]:
        return {"class": " ".join([*names, *["in-focus"] * bool(current and row == current.row)])}

    marks = [Mark(c.start or 0, c.end or 0, "span", classes(c, "in-claim", c.kind)) for c in claims]
    for span, link in _mentions(text.plain, [row for row in live if isinstance(row, PaperBenchmark | PaperMethod)]):
        marks.append(Mark(*span, "span", classes(link, f"in-{link.target_field}")))
    marks += [mark for claim in claims for mark in _number_marks(claim, claim.results.all(), claim.start or 0)]
    return to_html(text.styled, marks)


def keywords_html(text: TextVersion, terms: Sequence[Term]) -> str:
    return to_html(text.styled, _hit_marks(_hits(text.plain, terms, "abstract")))


def quote_html(claim: Claim, results: Iterable[Result], terms: Sequence[Term] = ()) -> str:
    start = (claim.start or 0) if claim.text else 0
    marks = [*_hit_marks(_hits(claim.quote, terms, "abstract"), start), *_number_marks(claim, results, start)]
    return _segment_html(claim.text, marks, start, claim.end) if claim.text else to_html(StyledText(claim.quote), marks)


def title_html(paper: Paper, terms: Sequence[Term] = ()) -> str:
    title = StyledText(paper.title) if paper.title_is_provisional else parse(paper.title)
    unlinked = tuple(style for style in title.styles if style.kind != "link")  # a title is often a link itself
    return to_html(StyledText(title.plain, unlinked), _hit_marks(_hits(title.plain, terms, "title")))


def snippet_html(text: TextVersion, terms: Sequence[Term]) -> str:
    """Empty if none of the terms is in the text."""
    if not (spans := _hits(text.plain, terms, "abstract")):
        return ""
    start, end = highlighting.snippet(text.plain, spans)
    before = "… " if start and text.plain[start - 2 : start] != ". " else ""
    return before + _segment_html(text, _hit_marks(spans), start, end) + (" …" if end < len(text.plain) else "")


def page_snippet_html(text: str, terms: Sequence[Term]) -> str:
    """Of a page of a PDF. Empty if none of the terms is on it."""
    if not (spans := highlighting.hits(text, terms)):
        return ""
    return f"… {to_html(StyledText(text), _hit_marks(spans), *highlighting.snippet(text, spans))} …"


def sentence_html(text: TextVersion, span: Span, terms: Sequence[Term]) -> str:
    start, end = span[0], min(span[1], span[0] + _LONGEST_SENTENCE)
    marks = _hit_marks(_hits(text.plain[start:end], terms, "abstract"), start)
    return _segment_html(text, marks, start, end) + " …" * (end < span[1])


def authors_keywords_html(keywords: Sequence[str], terms: Sequence[Term]) -> str:
    """Empty if none of the terms is among them."""
    listed = ", ".join(keywords)
    spans = _hits(listed, terms, "keyword")
    return f"<i>Keywords</i> {to_html(StyledText(listed), _hit_marks(spans))}" if spans else ""


def authors_html(
    authors: Sequence[dict[str, str]], limit: int = 0, terms: Sequence[Term] = (), has_more: bool = False
) -> str:
    """Beyond the limit, only those who were searched for are named."""
    names = [author["name"] for author in authors]
    found = highlighting.named_by(names, terms)
    shown = range(len(names)) if not limit or len(names) <= limit + 1 else sorted({*range(limit), *found[:limit]})
    listed = ", ".join(f"<mark>{escape(names[at])}</mark>" if at in found else escape(names[at]) for at in shown)
    if has_more and names:  # nobody knows how many
        return f"{listed} and others"
    others = len(names) - len(shown)
    return f"{listed} and {others:,} other{'s' * (others > 1)}" if others else listed


def _segment_html(text: TextVersion, marks: Sequence[Mark], start: int, end: int | None) -> str:
    """Where the segment has no markup of its own, the rest of the text need not be parsed."""
    segment = text.plain[start:end]
    is_plain = segment in text.source and "://" not in segment and "$" not in text.source
    return to_html(StyledText(text.plain) if is_plain else text.styled, marks, start, end)


def _hits(text: str, terms: Sequence[Term], field: str) -> list[Span]:
    return highlighting.hits(text, [term for term in terms if term.field in ("", field)]) if terms else []


def _hit_marks(spans: Iterable[Span], offset: int = 0) -> list[Mark]:
    return [Mark(offset + start, offset + end, "mark") for start, end in spans]


def _label(claim: Claim) -> str:
    return f"{claim.get_kind_display()}, {claim.status}"


def _number_marks(claim: Claim, results: Iterable[Result], quote_start: int) -> Iterator[Mark]:
    for result in results:
        # Looked up, because a person may have typed the result, or changed the quote since.
        written = result.written or result.figure.lstrip("+−")
        if span := locate(written, claim.quote, near=result.offset or 0):
            yield Mark(quote_start + span[0], quote_start + span[1], "b", {"class": "in-number"})


def _mentions(plain: str, links: Iterable[PaperLink]) -> list[tuple[Span, PaperLink]]:
    by_spelling = {
        spelling: link
        for link in links
        for spelling in (*link.target.aliases, link.target.name, getattr(link, "mention", ""))
        if spelling
    }
    if not by_spelling:
        return []
    longest_first = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    return [(found.span(), by_spelling[found[0]]) for found in re.finditer(rf"(?<!\w)(?:{longest_first})(?!\w)", plain)]

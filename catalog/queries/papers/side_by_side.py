"""Two papers, or the versions of one abstract, with their differences marked."""

from dataclasses import dataclass
from itertools import pairwise

from catalog.models import Annotation, Paper, Status, TextVersion
from catalog.text.blocking import likeness
from catalog.text.differences import Segment, difference
from catalog.text.names import words

_WORTH_MARKING = 0.3  # below this likeness, the marks would cover everything


@dataclass(frozen=True, slots=True)
class Side:
    paper: Paper
    title: list[Segment]
    abstract: list[Segment]
    claims: int
    decided: int
    annotations: int


@dataclass(frozen=True, slots=True)
class Revision:
    text: TextVersion
    compared_with: TextVersion | None
    segments: list[Segment]


def side_by_side(first: Paper, second: Paper) -> list[Side]:
    papers = (first, second)
    titles = _marked(first.plain_title, second.plain_title)
    abstracts = _marked(*(paper.text.plain if paper.text else "" for paper in papers))
    return [
        Side(
            paper,
            title,
            abstract,
            paper.claims.count(),
            paper.claims.exclude(status=Status.SUGGESTED).count(),
            Annotation.seen_by(None).filter(paper=paper).count(),
        )
        for paper, title, abstract in zip(papers, titles, abstracts, strict=True)
    ]


def revisions(paper: Paper) -> list[Revision]:
    """The current abstract first, against the one before it. A wording from elsewhere stands against the current."""
    abstracts = list(paper.texts.filter(kind=TextVersion.Kind.ABSTRACT).order_by("pk"))
    own = sorted((text for text in abstracts if not text.is_variant), key=lambda text: text.pk == paper.text_id)
    pairs = [
        *reversed(list(pairwise([None, *own]))),
        *((own[-1] if own else None, t) for t in abstracts if t.is_variant),
    ]
    return [
        Revision(text, earlier, difference(earlier.plain, text.plain) if earlier else [("same", text.plain)])
        for earlier, text in pairs
        if text
    ]


def _marked(first: str, second: str) -> tuple[list[Segment], list[Segment]]:
    if likeness(words(first), words(second)) < _WORTH_MARKING:
        return [("same", first)], [("same", second)]
    segments = difference(first, second)
    return [each for each in segments if each[0] != "added"], [each for each in segments if each[0] != "removed"]

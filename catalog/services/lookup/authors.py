"""Filling in the authors of papers that have none."""

from collections.abc import Iterator, Sequence

from catalog.batching import batches
from catalog.formats.record import Record
from catalog.models import Paper
from catalog.services.history import Changes
from catalog.services.importing.creating import stored_authors
from catalog.services.importing.report import Outcome, ReportLine
from catalog.services.lookup import papers as lookup
from catalog.services.lookup.requests import LookupFailed
from catalog.text import markup, names
from catalog.text.blocking import likeness
from catalog.text.identifiers import Identifier

_ENOUGH_LIKENESS = 0.3  # beside the same title; a preprint's abstract is often rewritten for the conference


def fill_in_authors(changes: Changes, paper_ids: Sequence[int]) -> Iterator[ReportLine]:
    for ids in batches(paper_ids, 50):
        papers = Paper.objects.filter(pk__in=ids).select_related("text").prefetch_related("identifiers").order_by("pk")
        wanted = {paper: _identifier(paper) for paper in papers if not paper.authors}
        answers = lookup.look_up(list(filter(None, wanted.values())))
        found, failure = answers.found, answers.failure
        for paper in papers:
            identifier = wanted.get(paper)
            if paper.authors:
                yield ReportLine(Outcome.UNCHANGED, "", "", str(paper))
                continue
            if identifier in answers.unanswered or (failure and not identifier):
                continue
            try:
                record = found.get(identifier) if identifier else _by_title(paper)
            except LookupFailed as error:
                failure = error
                continue
            if record and record.authors:
                yield _fill(changes, paper, record)
            else:
                cause = f"no authors are listed for {' '.join(identifier)}" if identifier else _why_not(paper)
                yield ReportLine(Outcome.REFUSED, str(paper), "", cause)
        if failure:  # only now, so that the answers already had are stored
            raise failure


def _identifier(paper: Paper) -> Identifier | None:
    usable = [(row.scheme, row.value) for row in paper.identifiers.all() if row.scheme in ("arxiv", "doi")]
    return min(usable, default=None)


def _by_title(paper: Paper) -> Record | None:
    """A title alone proves nothing, so the abstracts must be alike too."""
    if not (paper.own_title and paper.abstract and paper.text):
        return None
    ours = names.words(paper.text.plain)
    for record in lookup.titled(paper.own_title):
        is_same_title = names.title_key(markup.plain_text(record.title)) == paper.title_key
        if is_same_title and likeness(ours, names.words(markup.plain_text(record.abstract))) >= _ENOUGH_LIKENESS:
            return record
    return None


def _why_not(paper: Paper) -> str:
    if paper.own_title and paper.abstract:
        return "it has no arXiv id or DOI, and arXiv has no paper with this title and abstract"
    return "it has no arXiv id or DOI, and a search needs both its title and its abstract"


def _fill(changes: Changes, paper: Paper, record: Record) -> ReportLine:
    with changes.transaction():
        current = Paper.objects.filter(pk=paper.pk).first()  # someone may have typed them in meanwhile
        if not current or current.authors:
            return ReportLine(Outcome.UNCHANGED, "", "", str(paper))
        changes.update(current, authors=stored_authors(record), has_more_authors=record.has_more_authors)
    first = record.authors[0].name + " et al." * (len(record.authors) > 1)
    return ReportLine(Outcome.UPDATED, "", "", str(paper), (f"Added the authors: {first}",))

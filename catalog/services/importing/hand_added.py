"""A paper that a person typed is compared with the catalog as an imported record is."""

from catalog.formats.entries import ImportEntry
from catalog.formats.record import AppearanceEntry, Author, Record
from catalog.models import DoubtfulPair, Paper
from catalog.services.history import Changes
from catalog.services.importing.matching import Matcher
from catalog.services.papers import duplicates
from catalog.services.papers.blocking_keys import store_blocking_keys
from catalog.text import identifiers
from catalog.text.blocking import blocking_keys_of

_MAX_DOUBTS = 3


def doubt_duplicates(changes: Changes, paper: Paper) -> list[DoubtfulPair]:
    """The new pairs. Even a certain one waits for a curator, who chooses what the merged paper keeps."""
    entry = ImportEntry(_record_of(paper), digest="")
    entry.prepare()
    verdicts = [each for each in Matcher([entry], ()).verdicts(entry) if each.known.paper != paper][:_MAX_DOUBTS]
    # So that later files find it.
    store_blocking_keys([(paper.pk, blocking_keys_of([], paper.links, paper.title_is_provisional))])
    pairs = (
        duplicates.doubt(changes, paper, verdict.known.paper, verdict.doubt or DoubtfulPair.Reason.TYPED_AGAIN)
        for verdict in verdicts
    )
    return list(filter(None, pairs))


def _record_of(paper: Paper) -> Record:
    own = [each for row in paper.identifiers.all() for each in identifiers.with_implied((row.scheme, row.value))]
    return Record(
        title="" if paper.title_is_provisional else paper.title,
        abstract=paper.abstract,
        authors=[Author(author["name"], author["family"]) for author in paper.authors],
        listings=[AppearanceEntry(str(at.venue or ""), at.year) for at in paper.appearances.all()],
        identifiers=[*own, *(each for link in paper.links for each in identifiers.in_link(link))],
        links=paper.links,
    )

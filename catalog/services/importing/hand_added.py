"""A paper that a person typed is compared with the catalog as an imported record is."""

from catalog.formats.entries import Entry
from catalog.formats.record import Author, Listing, Record
from catalog.models import DoubtfulPair, Paper
from catalog.services import duplicates
from catalog.services.clues import store_clues
from catalog.services.history import Changes
from catalog.services.importing.matching import Matcher
from catalog.text import identifiers
from catalog.text.likeness import clues_of

_MAX_DOUBTS = 3


def doubt_duplicates(changes: Changes, paper: Paper) -> list[DoubtfulPair]:
    """The new pairs. Even a certain one waits for a curator, who chooses what the merged paper keeps."""
    entry = Entry(_record_of(paper), digest="")
    entry.prepare()
    verdicts = [each for each in Matcher([entry], ()).verdicts(entry) if each.known.paper != paper][:_MAX_DOUBTS]
    store_clues([(paper.pk, clues_of([], paper.links, paper.title_is_provisional))])  # so that later files find it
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
        listings=[Listing(str(at.venue or ""), at.year) for at in paper.appearances.all()],
        identifiers=[*own, *(each for link in paper.links for each in identifiers.in_link(link))],
        links=paper.links,
    )

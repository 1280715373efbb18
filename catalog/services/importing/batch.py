"""One transaction's worth of records: match, then create or update."""

from collections.abc import Sequence

from catalog.models import ImportedRecord, Venue
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.services.importing.creating import insert_papers, plan_paper
from catalog.services.importing.entries import Entry
from catalog.services.importing.matching import Known, Matcher
from catalog.services.importing.report import Outcome
from catalog.services.importing.restoring import restore_curation
from catalog.services.importing.updating import Updater
from catalog.services.naming import rows_named


def import_batch(changes: Changes, entries: Sequence[Entry]) -> list[tuple[Outcome, int | None]]:
    """For each entry, what became of it and the id of its paper."""
    stored = ImportedRecord.objects.filter(digest__in=[entry.digest for entry in entries])
    paper_ids: dict[str, int | None] = dict(stored.values_list("digest", "paper_id"))
    news: dict[str, Entry] = {}
    for entry in entries:
        # A paper that was deleted comes back with its file, except for a starter paper: nobody asked for those.
        if entry.digest not in paper_ids or (paper_ids[entry.digest] is None and not entry.record.summary):
            news.setdefault(entry.digest, entry)
    outcomes = _apply(changes, list(news.values())) if news else {}

    if returning := outcomes.keys() & paper_ids.keys():
        ImportedRecord.objects.filter(digest__in=returning).delete()
    bulk.insert([ImportedRecord(digest=digest, paper_id=known.paper.pk) for digest, (_, known) in outcomes.items()])
    paper_ids |= {digest: known.paper.pk for digest, (_, known) in outcomes.items()}
    return [
        (outcomes[entry.digest][0] if news.get(entry.digest) is entry else Outcome.UNCHANGED, paper_ids[entry.digest])
        for entry in entries
    ]


def _apply(changes: Changes, entries: list[Entry]) -> dict[str, tuple[Outcome, Known]]:
    venues = rows_named(changes, Venue, (listing.venue for entry in entries for listing in entry.record.listings))
    matcher = Matcher(entries)
    updater = Updater(changes, matcher, venues)
    planned: list[tuple[Known, Entry]] = []
    outcomes = {}

    def insert_planned() -> None:
        insert_papers(changes, [known for known, _ in planned])
        restore_curation(changes, [(known, entry.record.curation) for known, entry in planned], are_new=True)
        planned.clear()

    for entry in entries:
        known = matcher.match(entry)
        if known is None:
            known, outcome = plan_paper(entry, venues), Outcome.CREATED
            planned.append((known, entry))
        else:
            if known.paper.pk is None:
                insert_planned()
            count_before = changes.count
            updater.update(known, entry)
            restore_curation(changes, [(known, entry.record.curation)], are_new=False)
            outcome = Outcome.UPDATED if changes.count > count_before else Outcome.UNCHANGED
        matcher.learn(known)
        outcomes[entry.digest] = (outcome, known)
    insert_planned()
    return outcomes

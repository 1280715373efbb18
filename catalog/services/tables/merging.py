"""The PDFs and tables of two papers that become one. One PDF stays current, and no table counts twice."""

from catalog.models import Document, Paper, PaperTable, Status
from catalog.services.history import Changes
from catalog.services.tables.carrying_over import Revision
from catalog.services.tables.matching import match_tables
from catalog.services.tables.readings import Reading, overwrite, stored_readings


def hand_over_documents(changes: Changes, kept: Paper, absorbed: Paper) -> bool:
    """With their tables and references. Returns whether the two have any tables."""
    documents = list(Document.objects.filter(paper__in=[kept, absorbed]))
    readings = stored_readings(PaperTable.objects.filter(paper__in=[kept, absorbed]))
    read = {reading.table.document for reading in readings}

    def rank(each: Document) -> tuple[object, ...]:
        is_read = each.sha256 in read or not each.awaits_extraction
        is_the_paper = not each.failure, not each.is_supplement
        return each.is_current, is_the_paper, each.arxiv_version or 0, is_read, each.paper_id == kept.pk

    best = max(documents, key=rank, default=None)
    leading, other = (absorbed, kept) if best and best.paper_id == absorbed.pk else (kept, absorbed)
    for document in documents:
        changes.update(document, paper=kept, is_current=document.is_current and document is best)

    references = list(leading.references.all())
    if references:
        changes.delete(list(other.references.all()))
    for reference in references or other.references.all():
        changes.update(reference, paper=kept)

    current, earlier = ([each for each in readings if each.table.paper_id == paper.pk] for paper in (leading, other))
    for reading in readings:
        changes.update(reading.table, paper=kept)
    counterparts = match_tables(earlier, current)
    for reading, old in counterparts.items():
        join(changes, old, reading)
    matched = set(counterparts.values())
    changes.delete([each.table for each in earlier if each in matched or (current and not each.is_touched)])
    return bool(readings)


def join(changes: Changes, other: Reading, stored: Reading) -> Revision:
    """Gives a stored table the work that people did on another reading of it, unless it has been decided on itself."""
    revision = Revision(other, stored.copy())
    revision.move_annotations(changes, stored.table)
    if other.is_checked and stored.table.status == Status.SUGGESTED:
        if revision.is_worse and not stored.is_touched:
            overwrite(changes, stored, other.copy())
        else:
            revision.carry_over()
            overwrite(changes, stored, revision.new)
    return revision

"""The tables of results that nobody has checked, paper by paper."""

from django.db.models import Q, QuerySet

from catalog.models import PaperTable, Status
from catalog.queries.papers.tables import KINDS_WITH_RESULTS


def waiting_tables() -> QuerySet[PaperTable]:
    waiting = PaperTable.objects.filter(status=Status.SUGGESTED, kind__in=KINDS_WITH_RESULTS)
    return waiting.only("public_id", "number", "page", "document", "paper_id").order_by("paper_id", "page", "id")


def waiting_after(table: PaperTable) -> PaperTable | None:
    """The next of its paper, or the first of the next paper. After the last come those that were skipped."""
    others = waiting_tables().exclude(pk=table.pk)
    is_further_on = Q(page__gt=table.page) | Q(page=table.page, pk__gt=table.pk)
    return (
        others.filter(is_further_on, paper=table.paper_id).first()
        or others.filter(paper__gt=table.paper_id).first()
        or others.first()
    )

"""The numbers of papers' tables that count."""

from django.db.models import QuerySet

from catalog.models import LIVE, PaperTable, TableResult

KINDS_WITH_RESULTS = (PaperTable.Kind.RESULTS, PaperTable.Kind.ABLATION)


def live_results() -> QuerySet[TableResult]:
    """Not rejected, in a table that is not rejected and is of a kind that has results."""
    return TableResult.objects.filter(is_rejected=False, table__status__in=LIVE, table__kind__in=KINDS_WITH_RESULTS)

"""A list of benchmarks, topics or methods."""

from collections.abc import Iterator

from catalog.batching import batches
from catalog.exports.wording import listed
from catalog.formats.writing.tables import Sheet, Value
from catalog.queries.filtering.filtersets import NameFilter
from catalog.queries.papers import prefetching

_BATCH_SIZE = 2000


def sheet(filterset: NameFilter) -> Sheet:
    title = str(filterset.queryset.model._meta.verbose_name_plural).capitalize()
    return Sheet(title, ("slug", "name", "papers", "aliases"), _rows(filterset))


def _rows(filterset: NameFilter) -> Iterator[list[Value]]:
    counts = filterset.paper_counts.as_dict()
    for batch in batches(filterset.ordered, _BATCH_SIZE):
        for row in prefetching.in_order(filterset.queryset, batch):
            yield [row.slug, row.name, counts.get(row.pk, 0), listed(row.aliases)]

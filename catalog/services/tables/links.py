"""A paper uses the benchmarks that its tables have numbers on."""

from collections.abc import Iterable, Mapping, Sequence

from catalog.extraction.naming.identity import as_word
from catalog.models import Benchmark, Origin, PaperBenchmark, PaperTable, Status
from catalog.models.tables import TABLE_EXTRACTOR
from catalog.queries.papers.tables import live_results
from catalog.services import bulk
from catalog.services.history import Changes
from catalog.services.tables.readings import fitted


def suggested_by(document: str) -> dict[str, str]:
    """The field values of a link that was read from this PDF's tables."""
    return {"status": Status.SUGGESTED, "origin": Origin.EXTRACTED, "extractor": TABLE_EXTRACTOR, "document": document}


def link_benchmarks(changes: Changes, paper_id: int, spellings: Mapping[int, Sequence[str]] | None = None) -> None:
    """After its tables have changed. The links that the abstract or a person gave stay as they are.

    `spellings` are the paper's own, by benchmark.
    """
    pairs = live_results().filter(table__paper=paper_id).exclude(benchmark=None).values_list("benchmark", "table")
    first_table = dict(pairs.order_by("-table_id").distinct())
    links = {link.benchmark_id: link for link in PaperBenchmark.objects.filter(paper=paper_id)}
    own = {pk: link for pk, link in links.items() if link.extractor == TABLE_EXTRACTOR and link.is_untouched}
    changes.delete([link for pk, link in own.items() if pk not in first_table])
    if not (wanted := [pk for pk in first_table if pk in own or pk not in links]):
        return
    tables = PaperTable.objects.in_bulk({first_table[pk] for pk in wanted})
    new = []
    for benchmark in Benchmark.objects.filter(pk__in=wanted):
        table = tables[first_table[benchmark.pk]]
        if link := own.get(benchmark.pk):
            changes.update(link, document=table.document)
        else:
            names = benchmark.name, *benchmark.aliases, *(spellings or {}).get(benchmark.pk, ())
            mention = _mention(names, [table.caption, *(cell.text for cell in table.read_cells)])
            values = {"benchmark_id": benchmark.pk, "mention": mention, **suggested_by(table.document)}
            new.append(bulk.new_row(PaperBenchmark, paper_id=paper_id, **values))
    changes.create_many(new)


def _mention(spellings: Iterable[str], texts: Iterable[str]) -> str:
    text = "\n".join(texts)
    found = (as_word(spelling).search(text) for spelling in spellings)
    return fitted(max((each[0] for each in found if each), key=len, default=""))

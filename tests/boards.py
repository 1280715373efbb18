"""Invented papers with tables of results, written straight into the database."""

from catalog.models import Benchmark, Method, Paper, PaperTable, TableResult
from catalog.text.names import title_key
from tests.survey import import_survey, paper


def add_paper(title, year, *claims, on="Kerbs"):
    import_survey(paper(title, year, f"All about {title}.", *claims, uses=[on]))
    return Paper.objects.get(title=title)


def line(system, *values, own=False, cites="", **fields):
    """`cites` is a title. A value is as printed, or None."""
    return {"system": system, "is_own": own, "cited_key": title_key(cites), **fields}, values


def add_table(source, *lines, metrics=("EM", "F1"), condition="test", on="Kerbs", **fields):
    number = str(source.tables.count() + 1)
    fields = {"kind": "results", "status": "suggested", "origin": "extracted"} | fields
    table = PaperTable.objects.create(paper=source, number=number, page=1, **fields)
    own_method = Method.objects.filter(paper_links__paper=source).first()
    benchmark = Benchmark.named(on)
    results = [
        TableResult(
            **{"condition": condition, "method": own_method if said["is_own"] else None} | said,
            **{"table": table, "row": row, "column": column, "metric": metric, "benchmark": benchmark},
            value=float(written),
            written=written,
        )
        for row, (said, values) in enumerate(lines, 1)
        for column, (metric, written) in enumerate(zip(metrics, values, strict=True), 1)
        if written
    ]
    for result in results:
        result.derive()
    TableResult.objects.bulk_create(results)
    return table

"""Time benchmark, method and paper pages on a catalog with the tables of 10,000 papers.

python -m perf.table_page_speed [--pdfs FOLDER] [--data FOLDER] [--papers N] [--largest N]

It imports the PDFs unless the data folder has tables already, and repeats their papers there under other titles, so
that each copy has systems of its own. Pages are asked for within this process. Each is given in milliseconds of CPU
time, as it is, and just after one of its numbers was corrected.
"""

import argparse
import math
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Count, F
from django.test import Client

from perf.data_folder import django_on
from perf.large_catalog import MANAGE, repeat_papers
from perf.page_speed import ROUNDS, TARGET


def rows(model: str) -> Any:
    return apps.get_model("catalog", model).objects


def commonest(field: str) -> list[tuple[Any, int]]:
    """Values of the numbers of tables, with their counts."""
    counts = rows("tableresult").exclude(**{field: None}).values_list(field).annotate(count=Count("*"))
    return list(counts.order_by("-count"))


@transaction.atomic
def enlarge(papers: int, largest: int) -> None:
    from catalog.index import triggers

    copies = math.ceil(papers / rows("papertable").values("paper").distinct().count())
    (benchmark, count), *others = commonest("benchmark")
    for other, more in others:  # the largest takes over others' numbers until it is large enough
        if count * copies < largest and (count + more) * copies <= 1.1 * largest:
            count += more
            moved = rows("tableresult").filter(benchmark=other)
            for paper in set(moved.values_list("table__paper", flat=True)):
                rows("paperbenchmark").get_or_create(paper_id=paper, benchmark_id=benchmark)
            moved.update(benchmark=benchmark)
    last = rows("paper").order_by("pk").last().pk
    with triggers.lifted():
        repeat_papers(copies, ("papertable", "tableresult"))
        connection.cursor().execute("UPDATE catalog_paper SET title_key = id || title_key WHERE id > %s", [last])
        connection.check_constraints()  # PostgreSQL makes no trigger while checks are pending


def cpu_time(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def time_pages(wanted: int) -> None:
    from catalog.queries.reports.leaderboard.loading_ahead import SLOW_TO_LOAD, LargeBenchmarks

    settings.ALLOWED_HOSTS = ["localhost"]
    client = Client(headers={"host": "localhost"})

    def page(address: str) -> float:
        def get() -> None:
            assert client.get(address).status_code == 200, address

        return cpu_time(get)

    benchmarks = [(rows("benchmark").get(pk=pk), count) for pk, count in commonest("benchmark")]
    (largest, count), (middle, _) = benchmarks[0], benchmarks[len(benchmarks) // 2]
    print(f"{rows('paper').count():,} papers, {rows('tableresult').count():,} numbers, {count:,} on {largest}")
    print(f"{page('/papers/'):6.0f} ms  the first list after a start")
    print(f"{cpu_time(LargeBenchmarks().load):6.0f} ms  loading the large benchmarks, as a server does when idle")
    unloaded = next(each for each, count in benchmarks if count < SLOW_TO_LOAD)
    page(middle.get_absolute_url())
    print(f"{page(unloaded.get_absolute_url()):6.0f} ms  a first visit to the largest other one, {unloaded}")

    def report(address: str, numbers: Any, remark: str = "") -> None:
        page(address)
        plain, after = statistics.median(page(address) for _ in range(ROUNDS)), []
        for step in (1, -1) * (ROUNDS // 2):
            rows("tableresult").filter(pk=numbers.first().pk).update(value=F("value") + step)
            after.append(page(address))
        verdict = f"  over {TARGET}" * (max(plain, statistics.median(after)) > TARGET)
        print(f"{plain:6.0f} ms {statistics.median(after):6.0f} ms  {address}  {remark}{verdict}")

    print("as it is   after a write")
    numbers = rows("tableresult").order_by("pk")
    for address in ("/sign-in/", "/papers/"):
        report(address, numbers)
    most_papers = (
        numbers.exclude(benchmark=None).values_list("benchmark").annotate(n=Count("table__paper", distinct=True))
    )
    counts, shared = dict(benchmarks), rows("benchmark").get(pk=most_papers.order_by("-n")[0][0])
    nearest = min(counts, key=lambda each: abs(counts[each] - wanted))
    for each in dict.fromkeys([middle, shared, nearest, largest]):
        for query in ("", "?not_year=2018", f"?group={first_board(each)}&page=2"):
            report(each.get_absolute_url() + query, numbers.filter(benchmark=each), f"{counts[each]:,} numbers")
    papers = commonest("table__paper")
    for pk, count in (papers[len(papers) // 2], papers[0]):
        report(rows("paper").get(pk=pk).get_absolute_url(), numbers.filter(table__paper=pk), f"{count:,} numbers")
    for pk, count in commonest("method")[:1]:
        report(rows("method").get(pk=pk).get_absolute_url(), numbers.filter(method=pk), f"{count:,} numbers")


def first_board(benchmark: Any) -> str:
    from catalog.queries.filtering.filtersets import PaperFilter
    from catalog.queries.reports.evidence import evidence_on

    leaderboard = evidence_on(benchmark.pk, PaperFilter().selection).leaderboard
    return leaderboard.main[0].key if leaderboard else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pdfs", type=Path, default=Path("../shared/papers/pdf"))
    parser.add_argument("--data", type=Path, help="a data folder to keep the catalog in. Its papers are repeated")
    parser.add_argument("--papers", type=int, default=10_000)
    parser.add_argument("--largest", type=int, default=50_000, help="numbers on one benchmark")
    arguments = parser.parse_args()
    with django_on(arguments.data):
        call_command("migrate", verbosity=0)
        if not rows("papertable").exists():
            subprocess.run([*MANAGE, "import_seeds", "-v0", arguments.pdfs], check=True)
        if rows("paper").count() < arguments.papers:
            enlarge(arguments.papers, arguments.largest)
        time_pages(arguments.largest)


if __name__ == "__main__":
    main()

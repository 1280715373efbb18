"""Time whole pages of /papers/ over HTTP, beside Datasette with the same facets on the same papers.

python -m perf.search_speed [--data FOLDER] [--copies 10] [--no-peer]

Set DATABASE_URL for PostgreSQL. Datasette gets one flat table with indexes and FTS5, no suggested facets, and time
limits high enough for every facet to finish. Claimbook keeps no results between requests.
"""

import argparse
import json
import re
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import sqlite_utils

from perf.large_catalog import add_arguments, fetch, large_catalog, serving

QUERIES = {"empty": "", "common": "model", "medium": "reinforcement learning", "rare": "alpacaeval"}
TOPIC, SINCE = "Large language models", 2023
SINGLE_FACETS = ("venue", "year", "decision", "numbers", "code")
LIST_FACETS = ("topic", "benchmark", "baseline", "tag", "kind", "status")
ROUNDS, PEER_ROUNDS = 15, 2


def our_page(query: str, is_filtered: bool) -> str:
    return "/papers/?" + urlencode({"q": query, **({"topic": TOPIC, "since": SINCE} if is_filtered else {})})


def peer_page(query: str, is_filtered: bool) -> str:
    parameters: dict[str, Any] = {"_facet": SINGLE_FACETS, "_facet_array": LIST_FACETS, "_size": 25, "_facet_size": 20}
    if query:
        parameters["_search"] = query
    if is_filtered:
        parameters |= {"topic__arraycontains": TOPIC, "year__gte": SINCE}
    return "/peer/papers?" + urlencode(parameters, doseq=True)


def write_peer_database(path: Path) -> None:
    from catalog.index.facet_index import current_facet_index
    from catalog.index.facet_specs import FACETS  # these need Django to be set up
    from catalog.models import Paper

    facet_index = current_facet_index()
    values: dict[str, dict[int, list[Any]]] = {}
    for name in (*SINGLE_FACETS, *LIST_FACETS):
        relation, values[name] = facet_index.papers.relations[name], defaultdict(list)
        names, choices = facet_index.names.get(FACETS[name].names), FACETS[name].choices
        for paper, value in zip(relation.owners.tolist(), relation.values.tolist(), strict=True):
            label = names.rows[value].name if names else choices[value] if choices else value
            values[name][paper].append(label)
    papers = Paper.objects.values_list("pk", "plain_title", "text__plain", "authors").iterator()
    table: Any = sqlite_utils.Database(path)["papers"]
    table.insert_all(
        (
            {"id": pk, "title": title, "abstract": abstract, "authors": ", ".join(each["name"] for each in authors)}
            | {name: next(iter(values[name][pk]), None) for name in SINGLE_FACETS}
            | {name: json.dumps(values[name][pk]) for name in LIST_FACETS}
            for pk, title, abstract, authors in papers
        ),
        pk="id",
    )
    for name in SINGLE_FACETS:
        table.create_index([name])
    table.enable_fts(["title", "abstract", "authors"])


def time_pages(server: str, addresses: list[str], rounds: int, count: str) -> list[tuple[list[float], str]]:
    """For each page its times, and how many papers it found."""
    results = [[fetch(server + address) for address in addresses] for _ in range(rounds)]
    pages = [page for _, page in results[0]]
    if any("facets timed out" in page for page in pages):
        sys.exit("The peer gave up on a facet.")
    return [([each[at][0] for each in results], re.findall(count, page)[0]) for at, page in enumerate(pages)]


def time_after_edits(server: str) -> list[float]:
    from catalog.models import Paper, Tag
    from catalog.services.history import change_set
    from catalog.services.taxonomy import tagging

    times, ids = [], list(Paper.objects.values_list("pk", flat=True)[:10])
    for count, pk in enumerate(ids, 1):
        with change_set("Tagged a paper") as changes:
            tagging.add_tag(changes, [pk], tag := tagging.name_called(changes, Tag, "timed edit"))
        milliseconds, page = fetch(server + our_page("", False))
        if not re.search(rf'timed edit</span> <span class="count">{count}<', page):
            sys.exit("The page does not show the edit.")
        times.append(milliseconds)
    with change_set("Deleted a tag") as changes:
        changes.delete([tag])
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    cases = [(name, is_filtered) for name in QUERIES for is_filtered in (False, True)]
    with large_catalog(arguments) as paper_count, tempfile.TemporaryDirectory() as scratch:
        with serving() as server:
            addresses = [our_page(QUERIES[name], is_filtered) for name, is_filtered in cases]
            ours = time_pages(server, addresses, ROUNDS, r"<h1>([\d,]+) paper")
            after_edits = time_after_edits(server)
        theirs = []
        if not arguments.no_peer:
            write_peer_database(path := Path(scratch) / "peer.db")
            limits = {"facet_time_limit_ms": 600_000, "sql_time_limit_ms": 600_000, "suggest_facets": "off"}
            settings = [part for setting in limits.items() for part in ("--setting", *setting)]
            with serving([sys.executable, "-m", "datasette", path, *settings], "/-/versions") as server:
                addresses = [peer_page(QUERIES[name], is_filtered) for name, is_filtered in cases]
                theirs = time_pages(server, addresses, PEER_ROUNDS, r"([\d,]+) rows?\b")

    print(f"{paper_count:,} papers; each page's median in ms, and how many papers it found")
    for at, (name, is_filtered) in enumerate(cases):
        cells = (f"{statistics.median(side[at][0]):8.0f} {side[at][1]:>9}" for side in (ours, theirs) if side)
        print(f"  {name + ', filtered' * is_filtered:18}", "   Datasette".join(cells))
    every = [milliseconds for times, _ in ours for milliseconds in times]
    print(f"of all {len(every)} requests: median {statistics.median(every):.0f} ms, longest {max(every):.0f} ms")
    print(f"the first request after an edit in another process: median {statistics.median(after_edits):.0f} ms")
    if theirs:
        our_total, their_total = (sum(statistics.median(times) for times, _ in side) for side in (ours, theirs))
        print(f"in total {their_total / our_total:.0f} times as fast as Datasette (at least 80)")


if __name__ == "__main__":
    main()

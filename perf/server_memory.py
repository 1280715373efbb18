"""Follow a server's memory over rounds of searches, edits and abandoned exports, to see whether it levels off.

python -m perf.server_memory [--data FOLDER] [--rounds N]

Needs Linux. The figure is what the server has allocated and touched (RssAnon). Pages of mapped files are given apart,
since they belong to the system's cache. With several processes, each figure is that of the largest.
"""

import argparse
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from perf.large_catalog import MANAGE, add_arguments, fetch, large_catalog, server_process

READERS, SEARCHES, EDITS = 6, 36, 4  # in a round
EXPORTS = ("papers.jsonl", "papers.csv", "claims.csv", "claims.md")
_BYTES_READ = 200_000  # of an export, before its reader leaves


def megabytes(pid: int) -> tuple[int, int]:
    """Allocated, and mapped from files."""
    status = Path(f"/proc/{pid}/status").read_text()
    allocated, mapped = (int(re.findall(rf"{name}:\s+(\d+)", status)[0]) // 1024 for name in ("RssAnon", "RssFile"))
    children = [each for path in Path(f"/proc/{pid}/task").glob("*/children") for each in path.read_text().split()]
    return max([(allocated, mapped), *(megabytes(int(child)) for child in children)])


def abandon(server: str, address: str) -> None:
    with closing(HTTPConnection(urlsplit(server).netloc)) as connection:
        connection.request("GET", address)
        reply = connection.getresponse()
        if reply.status not in (200, 503):  # the server may still be busy with the last round's
            raise SystemExit(f"{address} gave {reply.status}.")
        reply.read(_BYTES_READ)


def one_round(server: str, words: list[str], paper_ids: list[int], chance: random.Random) -> None:
    from django.urls import reverse

    from catalog.models import Tag  # these need Django to be set up
    from catalog.services.history import change_set
    from catalog.services.taxonomy import tagging

    def search() -> str:
        return f"{server}/{chance.choice(['papers', 'claims'])}/?{urlencode({'q': chance.choice(words)})}"

    with ThreadPoolExecutor(READERS) as readers:
        for export in chance.sample(EXPORTS, EDITS):
            with change_set("Tagged a paper") as changes:
                tagging.add_tag(changes, [chance.choice(paper_ids)], tag := tagging.name_called(changes, Tag, "memory"))
            address = f"{reverse('export', args=export.split('.'))}?{urlencode({'q': chance.choice(words)})}"
            download = readers.submit(abandon, server, address)
            list(readers.map(fetch, [search() for _ in range(SEARCHES // EDITS)]))
            download.result()
    with change_set("Deleted a tag") as changes:
        changes.delete([tag])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=16)
    arguments = parser.parse_args()
    with (
        large_catalog(arguments) as paper_count,
        server_process([*MANAGE, "serve", "--no-worker", "--processes", "1"]) as (server, pid),
    ):
        from catalog.models import Paper

        titles = dict(Paper.objects.order_by("public_id").values_list("pk", "plain_title")[:2000])
        words = re.findall(r"\b[a-z]{5,}\b", " ".join(titles.values()).lower())  # as frequent as they are in titles
        chance = random.Random(0)
        print(f"{paper_count:,} papers; a round is {SEARCHES} searches, {EDITS} edits and {EDITS} abandoned exports")
        print("at the start: {} MB, and {} MB of mapped files".format(*megabytes(pid)))
        sizes = []
        for number in range(1, arguments.rounds + 1):
            one_round(server, words, list(titles), chance)
            allocated, mapped = megabytes(pid)
            sizes.append(allocated)
            print(f"after round {number}: {allocated} MB, and {mapped} MB of mapped files", flush=True)
        half = len(sizes) // 2
        print(f"at most {max(sizes[:half], default=0)} MB in the first half, and {max(sizes[half:])} MB in the second")
        time.sleep(15)
        print(f"after 15 s of rest: {megabytes(pid)[0]} MB")


if __name__ == "__main__":
    main()

"""The CPU time of the costliest searches that we know, as a multiple of a usual one's, on every list that searches.

python -m perf.search_cost [--data FOLDER]

A usual search is `reinforcement learning` on /papers/. Whole pages are made in this process. Each list is timed once,
and the two slowest five times more. A search that is refused is cut, a word at a time, to the longest that is
answered: both are timed.
"""

import argparse
import itertools
import logging
import sqlite3
import statistics
import string
import time
from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from perf.large_catalog import add_arguments, large_catalog

USUAL = ("/papers/", "reinforcement learning")
PAGES = (
    *("/papers/", "/papers/?page=9999", "/claims/", "/claims/?page=99999", "/api/v1/papers/", "/api/v1/claims/"),
    *(
        "/overview/",
        "/similar/",
        "/methods/",
        "/annotations/",
        "/admin/catalog/paper/",
        "/admin/catalog/claim/",
        "/admin/catalog/papertopic/",
    ),
)
ROUNDS = 5


def costly_queries(store: sqlite3.Connection) -> dict[str, str]:
    from catalog.models import Paper
    from catalog.text.query import MAX_QUERY_LENGTH

    def filled(terms: Iterable[str], between: str = " ", around: str = "{}") -> str:
        texts = map(around.format, itertools.accumulate(terms, lambda text, term: text + between + term))
        return list(itertools.takewhile(lambda text: len(text) <= MAX_QUERY_LENGTH, texts))[-1]

    counts = store.execute("SELECT term, cnt FROM words ORDER BY cnt DESC LIMIT 5000").fetchall()
    words = [word for word, _ in counts if word != "0zq"]  # which stands between authors
    starts: Counter[str] = Counter()
    for word, count in counts:
        starts[word[:2]] += count * (len(word) > 1)
    prefixes = [f"{start}*" for start, _ in starts.most_common()]
    pairs = list(itertools.product(words[:7], repeat=2))
    titles = Paper.objects.values_list("plain_title", flat=True)
    return {
        "a common word": "model",
        "the commonest word": words[0],
        "the commonest prefix": prefixes[0],
        "two prefixes": "co* re*",
        "the title with most words": max((t for t in titles if len(t) <= MAX_QUERY_LENGTH), key=lambda t: t.count(" ")),
        "co* again and again": filled(itertools.repeat("co*")),
        "a again and again": filled(itertools.repeat("a")),
        "one word in many spellings": filled(
            f"{words[0]}{mark}" for mark in string.punctuation * 3 if mark not in '"*'
        ),
        "words": filled(words),
        "words, OR": filled(words, " OR "),
        "rarer words, OR": filled(words[100:], " OR "),
        "words, OR in pairs": filled(f"{a} OR {b}" for a, b in pairs if a < b),
        "words, negated": filled(f"-{word}" for word in words),
        "words, in titles": filled((f"title:{word}" for word in words), " OR "),
        "prefixes": filled(prefixes),
        "prefixes, OR": filled(prefixes, " OR "),
        "rarer prefixes, OR": filled(prefixes[40:], " OR "),
        "prefixes, negated": filled(f"-{prefix}" for prefix in prefixes),
        "prefixes after hyphens": filled((f"{words[0]}-{prefix}" for prefix in prefixes), " OR "),
        "a phrase of one word": filled(itertools.repeat("a"), around='"{}"'),
        "a phrase of words": filled(words, around='"{}"'),
        "phrases, OR": filled((f'"{a} {b}"' for a, b in pairs), " OR "),
        "a chain of hyphens": filled(itertools.repeat("a"), "-"),
        "initials": filled(itertools.cycle("acstp"), around='author:"{}"'),
        "authors, OR": filled((f"author:{a}.{b}" for a, b in itertools.permutations("acstp", 2)), " OR "),
        "letters, OR": filled(string.ascii_lowercase + string.digits, " OR "),
        "short words, OR": filled((word for word in words[300:] if len(word) < 4), " OR "),
        "letters, OR in threes": filled(map(" OR ".join, itertools.combinations("eiornstl", 3))),
        "rare words": filled(a + b for a in "qxzj" for b in string.ascii_lowercase),
        "rare words, negated": filled(f"-{a}{b}" for a in "qxzj" for b in string.ascii_lowercase),
    }


def timed(client: Any, page: str, query: str) -> float:
    """In seconds."""
    started = time.process_time()
    client.get(f"{page}{'&' if '?' in page else '?'}{urlencode({'q': query})}")
    return time.process_time() - started


def multiple(client: Any, page: str, query: str, rounds: int) -> float:
    """Each round stands between two usual searches, since the machine's speed varies."""
    ratios = []
    for _ in range(rounds):
        before, costly, after = (timed(client, *each) for each in (USUAL, (page, query), USUAL))
        ratios.append(2 * costly / (before + after))
    return statistics.median(ratios)


def is_refused(query: str) -> bool:
    from django.http import QueryDict

    from catalog.queries.filtering.filtersets import PaperFilter

    data = QueryDict(mutable=True)
    data["q"] = query
    return bool(PaperFilter(data).problems)


def longest_answered(query: str) -> str:
    end = '"' * query.endswith('"')
    cuts = [query[:at].removesuffix(" OR") for at, mark in enumerate(query) if at and mark in " -"]
    closed = (cut + end * (cut.count('"') % 2) for cut in reversed(cuts))
    return next((cut for cut in closed if not is_refused(cut)), "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    arguments = parser.parse_args()
    with large_catalog(arguments) as paper_count:
        from django.contrib.auth.models import User  # these need Django to be set up
        from django.test import Client

        from catalog.index import text_store

        logging.disable(logging.WARNING)
        client = Client(headers={"Host": "localhost"})
        client.force_login(User.objects.get_or_create(username="timer", is_staff=True, is_superuser=True)[0])
        for page in PAGES:
            timed(client, page, USUAL[1])
        print(f"{paper_count:,} papers; a usual search takes {1000 * timed(client, *USUAL):.0f} ms")
        worst = 0.0
        for name, whole in text_store.ask(costly_queries).items():
            for query in (whole, longest_answered(whole)) if is_refused(whole) else (whole,):
                slowest = sorted(PAGES, key=partial(timed, client, query=query))[-2:]
                times, page = max((multiple(client, page, query, ROUNDS), page) for page in slowest)
                worst = max(worst, times)
                outcome = "refused" if is_refused(query) else f"{len(query)} characters"
                print(f"  {name:28} {outcome:15} {times:5.1f}  {page}", flush=True)
        print(f"the costliest takes {worst:.1f} times a usual search (at most 10)")


if __name__ == "__main__":
    main()

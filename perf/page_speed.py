"""Time every kind of list, detail and admin page on the whole corpus, over HTTP and signed in.

python -m perf.page_speed [--data FOLDER]

Each is given in milliseconds, and as a multiple of the sign-in page, which does next to nothing.
"""

import argparse
import statistics
from collections.abc import Iterable, Iterator
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Count
from django.test import Client

from perf.large_catalog import add_arguments, fetch, large_catalog, serving

ROUNDS = 5
TARGET = 300  # ms


def public_pages() -> Iterator[str]:
    yield from ("/", "/searches/", "/overview/", "/overview/?q=model&since=2020")
    for name in ("papers", "claims", "benchmarks", "topics", "methods"):
        yield from (f"/{name}/{query}" for query in ("", "?q=model", "?page=99999", "?venue=iclr&not_year=2020"))
    yield from ("/papers/?sort=title", "/papers/?q=model&page=99999", "/papers/?facet=baseline&find=a")
    yield from ("/claims/?sort=doubtful", "/claims/?metric=accuracy&min=90", "/claims/?baseline=dpo")
    yield from ("/benchmarks/imagenet/", "/benchmarks/coco/", "/methods/dpo/", "/topics/reinforcement-learning/")
    yield from ("/similar/?benchmark=gsm8k", "/similar/?venue=iclr", "/compare/?benchmark=imagenet&numbers=yes")
    papers = apps.get_model("catalog", "paper").objects
    for paper in (papers.first(), papers.annotate(count=Count("claims")).order_by("-count").first()):
        yield from (paper.get_absolute_url(), paper.claims.first().get_absolute_url())


def admin_pages() -> Iterator[str]:
    yield "/admin/"
    for model, model_admin in admin.site._registry.items():
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield from (listing, f"{listing}?q=model") if model_admin.search_fields else [listing]
        if row := model._default_manager.order_by("pk").first():
            yield f"{listing}{row.pk}/change/"
    yield from (f"/admin/catalog/paper/?{query}" for query in ("needs=review", "needs=abstract", "year=2020", "o=1"))
    yield from (f"/admin/catalog/{name}/?status__exact=suggested" for name in ("claim", "papertopic"))
    yield "/admin/autocomplete/?app_label=catalog&model_name=claim&field_name=paper&term=mod"


def time_pages(server: str, user: Any, addresses: Iterable[str]) -> dict[str, float]:
    """Prints each, the slowest last, and gives their milliseconds."""
    client = Client()
    client.force_login(user)
    cookie = f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"
    times = {
        address: statistics.median(fetch(server + address, cookie)[0] for _ in range(ROUNDS))
        for address in ("/sign-in/", *addresses)
    }
    for address, milliseconds in sorted(times.items(), key=lambda page: page[1]):
        print(f"{milliseconds:6.0f} ms {milliseconds / times['/sign-in/']:5.0f} times  {address}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    with large_catalog(parser.parse_args()) as paper_count, serving() as server:
        user = get_user_model().objects.create_superuser("page timer")
        try:
            times = time_pages(server, user, [*public_pages(), *admin_pages()])
        finally:
            user.delete()
    over = sum(milliseconds > TARGET for milliseconds in times.values())
    median = statistics.median(times.values())
    print(f"{len(times)} pages on {paper_count:,} papers: median {median:.0f} ms, {over} over {TARGET} ms")


if __name__ == "__main__":
    main()

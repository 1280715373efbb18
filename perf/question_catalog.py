"""An embedded catalog of 4,300 papers, for the scripts that measure what questions and likeness find.

It has the 2,936 of ICLR 2026, and the rest from other conferences of the two years before.
"""

import argparse
import gzip
import json
import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import transaction

from perf.data_folder import django_on
from perf.large_catalog import MANAGE

OTHERS = 1366


@contextmanager
def opened(arguments: argparse.Namespace) -> Iterator[None]:
    """Sets Django up on it. CLAIMBOOK_EMBEDDING_MODEL chooses the model."""
    with django_on(arguments.data) as scratch:
        from catalog.models import Paper

        call_command("migrate", verbosity=0)
        if not Paper.objects.exists():
            corpus, others = arguments.shared / "corpus", scratch / "others.jsonl"
            others.write_text("\n".join(map(json.dumps, _other_papers(corpus / "papercopilot"))))
            subprocess.run([*MANAGE, "import_seeds", "-v0", corpus / "iclr2026.csv.gz", others], check=True)
        call_command("embed")
        yield


def each_way() -> Iterator[str]:
    """Runs the loop's body without the model, and with it."""
    model, settings.EMBEDDING_MODEL = settings.EMBEDDING_MODEL, ""
    yield "Words alone"
    settings.EMBEDDING_MODEL = model
    yield "With the model"


@contextmanager
def without_keywords() -> Iterator[dict[int, list[str]]]:
    """Takes the authors' keywords out of the catalog for a while, and gives them by the id of their paper."""
    from catalog.models import Paper

    keywords = dict(Paper.objects.exclude(keywords=[]).order_by("pk").values_list("pk", "keywords"))
    with transaction.atomic():
        Paper.objects.update(keywords=[])
        yield keywords
        transaction.set_rollback(True)


def _other_papers(folder: Path) -> list[dict[str, str]]:
    files = sorted(folder.glob("*202[45].json.gz"))
    records = [record for path in files for record in json.loads(gzip.decompress(path.read_bytes()))]
    whole = {each["title"]: each["abstract"] for each in records if len(each.get("abstract") or "") > 500}
    return [{"title": title, "abstract": whole[title]} for title in random.Random(0).sample(sorted(whole), OTHERS)]

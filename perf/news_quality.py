"""How many of the papers that a watched question calls news are on its subject.

    python -m perf.news_quality [--data FOLDER]

A paper is on a question's subject if one of its authors' keywords is; the catalog does not get the keywords. The
questions, and which keywords answer them, are model-written. Settings were chosen on every other question.
"""

import argparse
import csv
import gzip
import json
import random
from pathlib import Path

from django.core.management import call_command

from perf import question_catalog
from perf.data_folder import add_folder_arguments, django_on
from perf.question_quality import by_keyword

PAPERS = 1000


def load(shared: Path, scratch: Path) -> dict[int, list[str]]:
    """Gives the keywords, by the id of their paper."""
    from catalog.models import Paper

    with gzip.open(shared / "corpus/iclr2026.csv.gz", "rt", encoding="utf-8") as file:
        rows = random.Random(0).sample([row for row in csv.DictReader(file) if row["keywords"]], PAPERS)
    call_command("migrate", verbosity=0)
    if not Paper.objects.exists():
        records = (json.dumps({name: row[name] for name in ("title", "abstract")}) for row in rows)
        (scratch / "papers.jsonl").write_text("\n".join(records))
        call_command("import_seeds", scratch / "papers.jsonl", verbosity=0)
    call_command("embed")
    ids = Paper.objects.order_by("pk").values_list("pk", flat=True)
    return {pk: row["keywords"].split(";") for pk, row in zip(ids, rows, strict=True)}


def score(label: str, lines: list[str], papers: dict[str, set[int]]) -> None:
    from catalog.index.facet_index import current_facet_index
    from catalog.queries.searching.closest import Closeness

    on_subject, counts = 0, {"listed": [0, 0], "news": [0, 0]}
    for question, wanted in (line.split("\t") for line in lines):
        fitting = (ids for each, ids in papers.items() if any(f" {part} " in f" {each} " for part in wanted.split("|")))
        ids, closeness = list(set[int]().union(*fitting)), Closeness(current_facet_index(), question)
        on_subject += len(ids)
        for name, mask in (("listed", closeness.mask), ("news", closeness.is_very_close)):
            counts[name][0] += int(mask[ids].sum())
            counts[name][1] += int(mask.sum())
    for name, (right, found) in counts.items():
        print(f"  {label}, {name}: {found} papers, precision {right / found:.2f}, recall {right / on_subject:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_folder_arguments(parser)
    arguments = parser.parse_args()
    lines = Path(__file__).with_name("broad_questions.tsv").read_text().splitlines()[1:]
    with django_on(arguments.data) as scratch:
        papers = by_keyword(load(arguments.shared, scratch))
        for way in question_catalog.each_way():
            print(way)
            score("for tuning", lines[::2], papers)
            score("set aside", lines[1::2], papers)


if __name__ == "__main__":
    main()

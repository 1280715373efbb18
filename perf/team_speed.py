"""Time a lab's work on the whole corpus: large actions beside their undo, and then its pages.

python -m perf.team_speed [--data FOLDER] [--undo-import]

The work stays in the catalog, so give it a copy of a data folder.
"""

import argparse
import random
import resource
import statistics
import time
from collections.abc import Callable
from typing import Any

from perf.large_catalog import add_arguments, large_catalog, serving
from perf.page_speed import time_pages

SURVEYED, NOTES, FILLED_IN = 4120, 3000, 600
PAGES = [
    *("/papers/", "/papers/?q=model", "/papers/?survey=timed:included", "/papers/?note=judge&column.size.min=7B"),
    *("/team/", "/check/", "/check/?q=model", "/check/claims/?sort=doubtful", "/quality/", "/activity/", "/surveys/"),
    *("/annotations/", "/annotations/?q=judge", "/grid/?survey=timed", "/surveys/timed/", "/surveys/timed/screen/"),
    *("/surveys/timed/votes/", "/names/method/?q=dp", "/activity/1/"),
]


def time_actions(lead: Any) -> None:
    from catalog.models import Benchmark, Paper, Tag, Topic  # these need Django to be set up
    from catalog.services import editing
    from catalog.services.history import Changes, change_set
    from catalog.services.taxonomy import tagging
    from catalog.services.taxonomy.name_merging import merge_names
    from catalog.services.undoing import undo

    def merge(model: Any, kept: str, absorbed: str) -> Callable[[Changes], object]:
        return lambda changes: merge_names(changes, model.named(kept), model.named(absorbed))

    ids = list(Paper.objects.values_list("pk", flat=True)[:SURVEYED])
    actions: dict[str, Callable[[Changes], object]] = {
        f"tag {len(ids):,} papers": lambda changes: tagging.add_tag(
            changes, ids, tagging.name_called(changes, Tag, "t")
        ),
        "merge CIFAR-100 into CIFAR-10": merge(Benchmark, "CIFAR-10", "CIFAR-100"),
        "merge two large topics": merge(Topic, "Large language models", "Diffusion models"),
        "delete 500 papers": lambda changes: editing.delete(changes, list(Paper.objects.filter(pk__in=ids[:500]))),
    }
    for name, act in actions.items():
        started = time.perf_counter()
        with change_set(name, lead) as changes:
            act(changes)
        done = time.perf_counter()
        undo(Changes(f"Undid: {name}", lead), changes.recorded())
        doing, undoing = done - started, time.perf_counter() - done
        print(
            f"{doing:6.1f} s, undone in {undoing:5.1f} s ({undoing / doing:.1f} times)  {name}, {changes.count:,} rows"
        )


def do_a_labs_work(team: list[Any]) -> None:
    from catalog.models import Annotation, Cell, Column, Survey, Vote
    from catalog.queries.filtering.filtersets import PaperFilter
    from catalog.services.history import change_set
    from catalog.services.team import screening

    rng, ids = random.Random(0), PaperFilter.of_query("q=language model").paper_ids[:SURVEYED]
    with change_set("A lab's work", team[0]) as changes:
        survey = changes.create(Survey(name="Timed", criteria="Any", reasons=["No"], lead=team[0]))
        changes.set_related(survey, "reviewers", team)
        screening.add_papers(changes, survey, ids, "/papers/")
        for vote in Vote.objects.all()[: len(ids)]:
            screening.cast(changes, vote, rng.choice(["include", "exclude", "exclude"]), "No")
        bodies = ("Which judge?", "Reproduced at 7B.", "No ablation.")
        changes.create_each(
            [Annotation(paper_id=pk, author=rng.choice(team), body=rng.choice(bodies)) for pk in ids[:NOTES]]
        )
        for name in ("Size", "Year", "Setting", "Labels", "Loss", "Data"):
            is_number = name in ("Size", "Year")
            values = ["1B", "7B", "70B"]
            column = Column(name=name, kind="number" if is_number else "choice", choices=[] if is_number else values)
            changes.create(column)
            changes.create_each([Cell(paper_id=pk, column=column, value=rng.choice(values)) for pk in ids[:FILLED_IN]])


def time_undoing_the_import(lead: Any) -> None:
    from catalog.models import Import
    from catalog.services.history import Changes
    from catalog.services.undoing import preview, undo

    run: Any = Import.objects.earliest("pk")
    started = time.perf_counter()
    preview(run.change_set)
    previewed = time.perf_counter()
    report = undo(Changes("Undid the import", lead), run.change_set)
    undoing, importing = time.perf_counter() - previewed, (run.finished_at - run.started_at).total_seconds()
    print(f"import {importing:.0f} s, preview {previewed - started:.0f} s, undo {undoing:.0f} s")
    print(f"undoing takes {undoing / importing:.1f} times as long as importing")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{report.removed:,} papers removed, {len(report.kept):,} kept; {peak:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_arguments(parser)
    parser.add_argument("--undo-import", action="store_true", help="end by undoing the import of the corpus")
    arguments = parser.parse_args()
    with large_catalog(arguments):
        from django.contrib.auth.models import User

        team = [User.objects.create_superuser(f"timer{number}") for number in range(6)]
        time_actions(team[0])
        do_a_labs_work(team)
        with serving() as server:
            print(f"median {statistics.median(time_pages(server, team[0], PAGES).values()):.0f} ms")
        if arguments.undo_import:
            time_undoing_the_import(team[0])


if __name__ == "__main__":
    main()

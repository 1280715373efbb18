from typing import Any

from django.core.management.base import CommandParser

from catalog.index.upkeep import after_many_writes
from catalog.management.base import CatalogCommand, add_filter_argument
from catalog.models import Process
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.seed_vocabulary import take_in_own_vocabulary
from catalog.services.extracting.sharing import extract_with_help
from catalog.services.heartbeat import heartbeat
from catalog.services.history import Changes
from catalog.services.taxonomy.vocabulary import plant_topics


class Command(CatalogCommand):
    help = "Extracts claims, benchmarks, methods and topics again. What people decided or edited stays as it is."

    def add_arguments(self, parser: CommandParser) -> None:
        add_filter_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        paper_ids = PaperFilter.select(options["filter"])
        take_in_own_vocabulary()
        changes = Changes("Extracted again")
        with changes.transaction():
            plant_topics(changes)
        with heartbeat(Process.Kind.COMMAND) as name, self.progress_bar("Extracting", " papers", len(paper_ids)) as bar:
            changed = extract_with_help(changes, paper_ids, name, bar.update)
        if changes.change_set and not changes.change_set.changes.exists():  # it was made for helpers to write to
            changes.change_set.delete()
        after_many_writes()
        self.stdout.write(f"{changed} updated, {len(paper_ids) - changed} unchanged")

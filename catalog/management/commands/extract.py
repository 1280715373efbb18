from typing import Any

from django.core.management.base import CommandParser

from catalog.index.upkeep import after_many_writes
from catalog.management.base import CatalogCommand, Refused, add_filter_argument
from catalog.models import Process
from catalog.queries.filtering.filtersets import PaperFilter
from catalog.seed_vocabulary import take_in_own_vocabulary
from catalog.services.documents.extracting import Extracted, extract_documents, readable_documents, summary_of
from catalog.services.extracting.sharing import extract_with_help
from catalog.services.heartbeat import heartbeat
from catalog.services.history import Changes
from catalog.services.taxonomy.vocabulary import plant_topics


class Command(CatalogCommand):
    help = "Extracts claims, benchmarks, methods, topics and the tables of PDFs again. What people did stays as it is."
    has_low_priority = True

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
        pdfs = self._extract_pdfs(changes, readable_documents(paper_ids))
        if changes.change_set and not changes.change_set.changes.exists():  # it was made for helpers to write to
            changes.change_set.delete()
        after_many_writes()
        self.stdout.write(f"{changed} updated, {len(paper_ids) - changed} unchanged")
        if pdfs:
            self._report(pdfs)

    def _extract_pdfs(self, changes: Changes, document_ids: list[int]) -> list[Extracted]:
        with self.progress_bar("Extracting", " PDFs", len(document_ids)) as bar:
            return extract_documents(changes, document_ids, bar.update)

    def _report(self, pdfs: list[Extracted]) -> None:
        failures = [f"{done.document.name!r}: {done.failure}" for done in pdfs if done.failure]
        for line in failures:
            self.stderr.write(line)
        self.stdout.write(summary_of(pdfs))
        if failures:
            raise Refused(" ".join(failures[:10]))

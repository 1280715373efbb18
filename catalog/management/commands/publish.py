from typing import Any

from django.core.management.base import CommandError, CommandParser

from catalog.management.base import CatalogCommand
from catalog.publishing.run import publish
from catalog.publishing.target import NotPublished, Target
from catalog.services.bulk import long_run
from catalog.text.plurals import counted


class Command(CatalogCommand):
    help = "Fills an analysis database with flat tables of the catalog."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", metavar="URL", help="such as sqlite:///analysis.db or postgresql://user@host/name")
        complain = parser.error

        def without_the_arguments(message: str) -> None:
            """It would repeat them, and they may hold a password."""
            complain(message if "required" in message[:40] else "give one URL, in quotes, and no unknown option")

        vars(parser)["error"] = without_the_arguments

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            target = Target(options["url"])
            with long_run():
                counts = publish(target)
        except NotPublished as error:
            raise CommandError(f"Nothing was published. {error}") from None
        papers, claims = counted(counts.rows["papers"]), counted(counts.rows["claims"], "claim")
        self.stdout.write(
            f"Published {papers} and {claims} to {target}: "
            f"{counted(counts.written, 'row')} written, {counts.deleted:,} deleted"
        )

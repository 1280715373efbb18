from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from catalog import exports
from catalog.management.base import CatalogCommand, add_filter_argument
from catalog.management.files import written_whole
from catalog.management.printing import print_pieces
from catalog.queries.filtering.export_filters import SavedPaperFilter
from catalog.services.bulk import long_run


class Command(CatalogCommand):
    help = "Writes papers in the order of their first import, or with `ask` best first, or another list as its page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", required=True, choices=list(exports.FORMATS))
        parser.add_argument("--list", default="papers", choices=list(exports.every_list()), help="papers by default")
        add_filter_argument(parser, "the list's page")
        parser.add_argument("--output", type=Path, metavar="FILE", help="in place of stdout")

    def handle(self, *args: Any, **options: Any) -> None:
        pieces = _pieces(options["list"], options["format"], options["filter"])
        with long_run():
            if options["output"]:
                with written_whole(Path(options["output"])) as file:
                    file.writelines(exports.encoded(pieces))
            else:
                print_pieces(self.stdout, pieces, is_binary=options["format"] == "xlsx")


def _pieces(list_name: str, format_name: str, query: str) -> exports.Pieces:
    exported = exports.every_list()[list_name]
    if format_name not in exported.formats:
        others = [name for name, other in exports.every_list().items() if format_name in other.writers]
        raise CommandError(
            f"--list {list_name} can be written as {', '.join(exported.formats)}. "
            f"For {format_name}, give --list with one of {', '.join(others)}."
        )
    if list_name == "papers":
        return exported.writers[format_name](SavedPaperFilter.select(query))
    return exported.write(format_name, exported.filterset_class.of_query(query))

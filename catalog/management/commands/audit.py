from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.management.base import CommandError, CommandParser

from catalog.exports.audit import FORMATS
from catalog.formats.manuscript.content import BadManuscript
from catalog.formats.manuscript.reading import read_manuscript
from catalog.management.base import CatalogCommand
from catalog.management.printing import print_pieces
from catalog.queries.audit.privacy import confidential
from catalog.queries.audit.report import audit
from catalog.seed_vocabulary import seed_vocabulary


class Command(CatalogCommand):
    help = "Checks a manuscript against the catalog, and stores nothing of it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a PDF, a main .tex file, or a zip of the project")
        parser.add_argument("--format", default="markdown", choices=list(FORMATS), help="markdown by default")

    def handle(self, *args: Any, **options: Any) -> None:
        with confidential():
            try:
                manuscript = read_manuscript(Path(options["file"]))
            except BadManuscript as error:
                raise CommandError(str(error)) from None
            report = audit(manuscript, AnonymousUser(), seed_vocabulary())  # as nobody, so without private notes
        print_pieces(self.stdout, iter([FORMATS[options["format"]].write(report, settings.SITE_URL)]))

import secrets
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import CommandParser

from catalog.backup.restoring import is_in_use
from catalog.index.embedding_model import model_files
from catalog.management.base import CatalogCommand, Refused
from catalog.management.commands.backup import back_up_before
from catalog.management.commands.embed import provide_model
from catalog.management.commands.serve import DEFAULT_HOST, add_port_argument, serve
from catalog.models import Paper
from catalog.schema import lacks_migrations


class Command(CatalogCommand):
    help = (
        "Sets up the database, imports if the catalog is empty or paths are given, adds an administrator, and serves."
    )
    needs_tables = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders, in place of seeds/")
        add_port_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if lacks_migrations():
            if is_in_use():
                back_up_before(self, "upgrade")
            self.tell("Setting up the database")
            call_command("migrate", interactive=False, verbosity=0)
        if options["paths"] or not Paper.objects.exists():
            self._import(options["paths"])
        if model_files() and (fault := provide_model(self)):
            self.tell(f"{fault} Questions go by their words alone until `claimbook embed` has succeeded.")
        if not User.objects.filter(is_superuser=True).exists():
            self._create_administrator()
        serve(self, DEFAULT_HOST, options["port"])

    def _import(self, paths: list[Path]) -> None:
        streams = {"stdout": self.stdout._out, "stderr": self.stderr._out}
        try:
            call_command("import_seeds", *paths, verbosity=self.verbosity, **streams)
        except Refused:
            if paths:
                raise
            self.tell("The rest of seeds/ was imported. Mend what was refused, then run `claimbook import_seeds`.")

    def _create_administrator(self) -> None:
        name = "admin"
        while User.objects.filter(username=name).exists():  # an imported annotation's author, say
            name += "1"
        password = secrets.token_urlsafe(12)
        User.objects.create_superuser(name, password=password)
        self.stdout.write("\nSign in with these. The password is shown only this once.")
        self.stdout.write(f"  user:     {name}\n  password: {password}\n\n")
        self.stdout.flush()

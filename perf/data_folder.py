"""Setting Django up on a data folder, for the scripts that need a catalog."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django


def add_folder_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--data", type=Path, help="a data folder to keep the catalog in, for the next run")


def set_up_django(folder: Path) -> None:
    os.environ["CLAIMBOOK_DATA_DIR"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
    django.setup()


@contextmanager
def django_on(folder: Path | None) -> Iterator[Path]:
    """Gives a temporary folder, which is also the data folder if there is no other."""
    with tempfile.TemporaryDirectory() as scratch:
        set_up_django(folder or Path(scratch))
        yield Path(scratch)

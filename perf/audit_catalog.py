"""The catalog of the shared PDFs, on which the audit is measured."""

import os
from pathlib import Path
from typing import Any

import django

PARTS = ("development", "held-out")


def open_catalog(folder: Path) -> None:
    os.environ["CLAIMBOOK_DATA_DIR"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
    django.setup()


def documents(part: str, held_out_third: int) -> list[Any]:
    """A third of them, by digest, are held out. Each measure has its own."""
    from catalog.models import Document  # this needs Django to be set up

    current = Document.objects.filter(is_current=True, failure="").select_related("paper").order_by("sha256")
    return [each for each in current if (int(each.sha256, 16) % 3 == held_out_third) == (part == "held-out")]

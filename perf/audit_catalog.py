"""The catalog of the shared PDFs, on which the audit is measured."""

from typing import Any

PARTS = ("development", "held-out")


def documents(part: str, held_out_third: int) -> list[Any]:
    """A third of them, by digest, are held out. Each measure has its own."""
    from catalog.models import Document  # this needs Django to be set up

    current = Document.objects.filter(is_current=True, failure="").select_related("paper").order_by("sha256")
    return [each for each in current if (int(each.sha256, 16) % 3 == held_out_third) == (part == "held-out")]

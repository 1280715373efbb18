"""The year that a paper prints with a benchmark's name, where the vocabulary has one name for all versions."""

import re

from catalog.extraction.tables.benchmark_names import Named
from catalog.text.names import name_key

_VERSION = re.compile(r"20[012]\d")


def version_of(named: Named, text: str) -> str:
    """The "2015" of "KITTI 2015", whose numbers do not compare with those of KITTI 2012."""
    written = text[named.start : named.end]
    found = _VERSION.search(written)
    return found[0] if found and name_key(written[: found.start()]) == name_key(named.name) else ""

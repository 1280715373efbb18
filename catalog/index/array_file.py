"""A file of arrays in the data folder's cache/. It only saves time, so whatever is wrong with one, it counts as absent.

It is a zip archive, for the checksums. It is read whole and not mapped, so that any process may replace or delete it
at any time, on Windows too.
"""

import hashlib
import json
import logging
import sys
import time
import uuid
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings

from catalog.extraction.vocabulary import METRICS_FILE
from catalog.index.ids import Array
from catalog.locations import SEEDS_DIR

MIN_PAPERS = 1000  # fewer are read from the database in a moment

_HEADER = "header.json"
_SOURCES = (
    "index/*.py",
    "models/*.py",
    "text/*.py",
    "embedding/*.py",
    "extraction/vocabulary.py",
    "seed_vocabulary.py",
)
_SECONDS_UNTIL_ABANDONED = 600

logger = logging.getLogger(__name__)


def _code_version() -> str:
    """Of all that decides what the arrays hold, the declarations of the facets included."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(repr((sys.version_info[:2], sys.byteorder)).encode())
    for path in [*sorted(path for pattern in _SOURCES for path in package.glob(pattern)), SEEDS_DIR / METRICS_FILE]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


_CODE_VERSION = _code_version()  # now, since an upgrade may replace the files under a running process


@dataclass(frozen=True)
class ArrayFile:
    name: str

    @property
    def path(self) -> Path:
        return Path(settings.DATA_DIR) / "cache" / self.name

    def header(self) -> dict[str, Any] | None:
        found = self.read(with_arrays=False)
        return found[0] if found else None

    def read(self, with_arrays: bool = True) -> tuple[dict[str, Any], dict[str, Array]] | None:
        try:
            with zipfile.ZipFile(self.path) as archive:
                header = json.loads(archive.read(_HEADER))
                if header["code"] != _CODE_VERSION:
                    return None
                return header, {name: _read_array(archive, name) for name in header["arrays"] if with_arrays}
        except Exception as error:  # damage shows as any of a dozen
            logger.debug("Passing over %s: %r", self.path, error)
            return None

    def write(self, header: dict[str, Any], arrays: Mapping[str, Array]) -> None:
        """Whole or not at all. It needs no fsync, since the checksums show what a power cut leaves."""
        draft = self.path.with_name(f".{self.name}.{uuid.uuid4().hex}.part")
        try:
            self.path.parent.mkdir(exist_ok=True)
            self._clear_abandoned()
            with zipfile.ZipFile(draft, "w") as archive:
                archive.writestr(_HEADER, json.dumps(header | {"code": _CODE_VERSION, "arrays": list(arrays)}))
                for name, array in arrays.items():
                    with archive.open(name, "w", force_zip64=True) as member:
                        np.lib.format.write_array(member, array, allow_pickle=False)
            draft.replace(self.path)
        except OSError as error:  # a full or read-only disk, or on Windows another process that is reading it
            logger.info("Cannot write %s, so the next start may be slower: %s", self.path, error)
        finally:
            with suppress(OSError):
                draft.unlink()

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()

    def _clear_abandoned(self) -> None:
        for draft in self.path.parent.glob(f".{self.name}.*.part"):
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - _SECONDS_UNTIL_ABANDONED:
                    draft.unlink()


def _read_array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as member:
        array = np.lib.format.read_array(member, allow_pickle=False)
        if member.read(1):  # the checksum is compared only at the end
            raise ValueError(f"{name} is longer than its array")
        return array

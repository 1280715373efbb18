"""The lists of topics, benchmarks and metrics in seeds/, with the user's additions."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings

from catalog.extraction import vocabulary as files
from catalog.extraction.vocabulary import Vocabulary
from catalog.locations import SEEDS_DIR

VOCABULARY_FILES = (files.BENCHMARKS_FILE, files.METRICS_FILE, files.TOPICS_FILE)


def seed_folders() -> list[Path]:
    """The one that ships, then the user's own."""
    return list(dict.fromkeys([SEEDS_DIR, settings.DATA_DIR / "seeds"]))


def seed_vocabulary() -> Vocabulary:
    paths = (folder / name for folder in seed_folders() for name in VOCABULARY_FILES)
    return _read(tuple((path, path.stat().st_mtime_ns) for path in paths if path.exists()))


@lru_cache(maxsize=1)
def _read(versions: tuple[tuple[Path, int], ...]) -> Vocabulary:
    def paths(name: str) -> list[Path]:
        return [path for path, _ in versions if path.name == name]

    return Vocabulary(
        tuple(entry for path in paths(files.BENCHMARKS_FILE) for entry in files.read_benchmarks(path)),
        tuple(entry for path in paths(files.METRICS_FILE) for entry in files.read_metrics(path)),
        tuple(entry for path in paths(files.TOPICS_FILE) for entry in files.read_topics(path)),
    )

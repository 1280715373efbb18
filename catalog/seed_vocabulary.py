"""The lists of topics, benchmarks, metrics and methods in seeds/, with the user's additions."""

import socket
from functools import lru_cache
from pathlib import Path

from django.conf import settings

from catalog.extraction.listed_methods import ListedMethods
from catalog.extraction.vocabulary import (
    FILES,
    METRICS_FILE,
    KnownBenchmark,
    KnownMetric,
    Vocabulary,
    load_vocabulary,
    parse_vocabulary,
    text_of,
)
from catalog.locations import SEEDS_DIR
from catalog.models import VocabularyFile
from catalog.text.names import slug_key
from catalog.text.storable import storable


def own_seeds_folder() -> Path:
    return Path(settings.DATA_DIR) / "seeds"


def seed_folders() -> list[Path]:
    """The one that ships, then the user's own."""
    return list(dict.fromkeys([SEEDS_DIR, own_seeds_folder()]))


def seed_vocabulary() -> Vocabulary:
    return _with_additions(*_sources())


def seed_metrics() -> tuple[KnownMetric, ...]:
    """Without parsing the far longer lists, for which a first page would wait."""
    return _metrics(*_sources())


def listed_methods() -> ListedMethods:
    return _listed_methods(*_sources())


def benchmarks_by_key() -> dict[str, KnownBenchmark]:
    return _benchmarks_by_key(*_sources())


def benchmarks_by_name() -> dict[str, KnownBenchmark]:
    return _benchmarks_by_name(*_sources())


def take_in_own_vocabulary() -> None:
    """From this machine's data folder into the database, where every process finds it. Raises VocabularyError."""
    folder = own_seeds_folder()
    origin = storable(f"{socket.gethostname()}:{folder}")
    texts = {name: text_of(folder / name) for name in FILES if folder != SEEDS_DIR and (folder / name).exists()}
    parse_vocabulary(folder, texts)
    stored = {row.name: row for row in VocabularyFile.objects.all()}
    for name in FILES:
        row = stored.get(name)
        if name in texts and not (row and (row.text, row.origin) == (texts[name], origin)):
            VocabularyFile.objects.update_or_create(name=name, defaults={"text": texts[name], "origin": origin})
        elif name not in texts and row and row.origin == origin:
            row.delete()


def _sources() -> tuple[tuple[int, ...], tuple[tuple[str, str], ...]]:
    versions = tuple((SEEDS_DIR / name).stat().st_mtime_ns for name in FILES)
    return versions, tuple(VocabularyFile.objects.order_by("name").values_list("name", "text"))


@lru_cache(maxsize=1)
def _metrics(versions: tuple[int, ...], texts: tuple[tuple[str, str], ...]) -> tuple[KnownMetric, ...]:
    shipped = parse_vocabulary(SEEDS_DIR, {METRICS_FILE: text_of(SEEDS_DIR / METRICS_FILE)})
    own = parse_vocabulary(own_seeds_folder(), {name: text for name, text in texts if name == METRICS_FILE})
    return shipped.metrics + own.metrics


@lru_cache(maxsize=1)
def _listed_methods(versions: tuple[int, ...], texts: tuple[tuple[str, str], ...]) -> ListedMethods:
    return ListedMethods(_with_additions(versions, texts).methods)


@lru_cache(maxsize=1)
def _benchmarks_by_key(versions: tuple[int, ...], texts: tuple[tuple[str, str], ...]) -> dict[str, KnownBenchmark]:
    return {slug_key(known.name): known for known in _with_additions(versions, texts).benchmarks}


@lru_cache(maxsize=1)
def _benchmarks_by_name(versions: tuple[int, ...], texts: tuple[tuple[str, str], ...]) -> dict[str, KnownBenchmark]:
    return {known.name: known for known in _with_additions(versions, texts).benchmarks}


@lru_cache(maxsize=1)
def _with_additions(versions: tuple[int, ...], texts: tuple[tuple[str, str], ...]) -> Vocabulary:
    shipped, own = load_vocabulary(), parse_vocabulary(own_seeds_folder(), dict(texts))
    return Vocabulary(
        shipped.benchmarks + own.benchmarks,
        shipped.metrics + own.metrics,
        shipped.topics + own.topics,
        shipped.methods + own.methods,
    )

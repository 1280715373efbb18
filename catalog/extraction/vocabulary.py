"""The names that extraction knows beforehand, and the files in seeds/ that hold them."""

import csv
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catalog.locations import SEEDS_DIR
from catalog.text.storable import storable

BENCHMARKS_FILE = "benchmarks.tsv"
METRICS_FILE = "metrics.tsv"
METHODS_FILE = "methods.tsv"
TOPICS_FILE = "topics.toml"
FILES = (BENCHMARKS_FILE, METRICS_FILE, METHODS_FILE, TOPICS_FILE)


class VocabularyError(Exception):
    """A vocabulary file cannot be used. The message names the file and the cause."""


@dataclass(frozen=True, slots=True)
class KnownBenchmark:
    name: str
    aliases: tuple[str, ...] = ()
    homepage: str = ""
    origins: tuple[str, ...] = ()
    ambiguous: tuple[str, ...] = ()  # why the name alone is no proof; see seeds/README.md
    ambiguous_aliases: tuple[str, ...] = ()
    metric: str = ""  # its usual one


@dataclass(frozen=True, slots=True)
class KnownMethod:
    name: str
    long_name: str = ""
    aliases: tuple[str, ...] = ()
    year: int | None = None  # when it was introduced
    is_model: bool = False


@dataclass(frozen=True, slots=True)
class KnownMetric:
    name: str
    aliases: tuple[str, ...] = ()
    higher_is_better: bool | None = None
    ambiguous: tuple[str, ...] = ()  # the spellings that often mean something else
    variants: tuple[str, ...] = ()  # the aliases whose numbers do not compare with its own


@dataclass(frozen=True, slots=True)
class KnownTopic:
    name: str
    parent: str | None = None
    aliases: tuple[str, ...] = ()
    also_excludes: tuple[str, ...] = ()  # of an area: the topics elsewhere in the tree that people count to it


@dataclass(frozen=True, slots=True)
class Vocabulary:
    benchmarks: tuple[KnownBenchmark, ...] = ()
    metrics: tuple[KnownMetric, ...] = ()
    topics: tuple[KnownTopic, ...] = ()  # parents before their children
    methods: tuple[KnownMethod, ...] = ()


def load_vocabulary(folder: Path = SEEDS_DIR) -> Vocabulary:
    return parse_vocabulary(folder, {name: text_of(folder / name) for name in FILES})


def parse_vocabulary(folder: Path, texts: dict[str, str]) -> Vocabulary:
    """The texts are by the name of their file, and some may be missing. The folder is only for messages."""

    def parsed(name: str, parse: Callable[[Path, str], tuple[Any, ...]]) -> tuple[Any, ...]:
        return parse(folder / name, texts[name]) if name in texts else ()

    return Vocabulary(
        parsed(BENCHMARKS_FILE, _benchmarks),
        parsed(METRICS_FILE, _metrics),
        parsed(TOPICS_FILE, _topics),
        parsed(METHODS_FILE, _methods),
    )


def text_of(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise VocabularyError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise VocabularyError(f"{path}: not UTF-8; save it again with that encoding") from error
    return storable(text)


def _benchmarks(path: Path, text: str) -> tuple[KnownBenchmark, ...]:
    return tuple(
        KnownBenchmark(
            name=row["name"].strip(),
            aliases=_values(row, "aliases"),
            homepage=row.get("homepage", "").strip(),
            origins=_values(row, "origin"),
            ambiguous=_values(row, "ambiguous"),
            ambiguous_aliases=_values(row, "ambiguous_aliases"),
            metric=row.get("metric", "").strip(),
        )
        for row in _rows(path, text)
    )


def _methods(path: Path, text: str) -> tuple[KnownMethod, ...]:
    def year(row: dict[str, str]) -> int | None:
        if (written := row.get("year", "").strip()) and not (len(written) == 4 and written.isdecimal()):
            raise VocabularyError(f'{path}: the year of "{row["name"].strip()}" must be like 2021, not "{written}"')
        return int(written) if written else None

    return tuple(
        KnownMethod(
            name=row["name"].strip(),
            long_name=row.get("long_name", "").strip(),
            aliases=_values(row, "aliases"),
            year=year(row),
            is_model=row.get("kind", "").strip().lower() == "model",
        )
        for row in _rows(path, text)
    )


def _metrics(path: Path, text: str) -> tuple[KnownMetric, ...]:
    direction = {"true": True, "false": False}
    return tuple(
        KnownMetric(
            name=row["name"].strip(),
            aliases=_values(row, "aliases"),
            higher_is_better=direction.get(row.get("higher_is_better", "").strip().lower()),
            ambiguous=_values(row, "ambiguous"),
            variants=_values(row, "variants"),
        )
        for row in _rows(path, text)
    )


def _topics(path: Path, text: str) -> tuple[KnownTopic, ...]:
    """Each table is an area. Every key but `aliases` and `also_excludes` is a topic, with its aliases."""
    try:
        areas = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise VocabularyError(f"{path}: not valid TOML: {error}") from error
    topics = []
    for area, entries in areas.items():
        if not isinstance(entries, dict):
            raise VocabularyError(f'{path}: "{area}" stands outside any area; put it under a line such as ["Language"]')
        lists = (_aliases(path, area, entries.pop(key, [])) for key in ("aliases", "also_excludes"))
        topics.append(KnownTopic(area, None, *lists))
        topics += [KnownTopic(name, area, _aliases(path, name, aliases)) for name, aliases in entries.items()]
    return tuple(topics)


def _aliases(path: Path, topic: str, aliases: Any) -> tuple[str, ...]:
    if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
        raise VocabularyError(f'{path}: the aliases of "{topic}" must be a list of quoted names, or []')
    return tuple(aliases)


def _rows(path: Path, text: str) -> Iterator[dict[str, str]]:
    rows = csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if "name" not in (rows.fieldnames or ()):
        raise VocabularyError(f'{path}: the first line must be a tab-separated header with a "name" column')
    return (row for row in rows if row["name"].strip())


def _values(row: dict[str, str], column: str) -> tuple[str, ...]:
    return tuple(value.strip() for value in row.get(column, "").split("|") if value.strip())

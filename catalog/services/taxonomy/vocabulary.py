"""The names in seeds/ and the names that curators keep, brought together."""

import re
from collections.abc import Iterable
from dataclasses import replace

from catalog.extraction.vocabulary import KnownBenchmark, KnownTopic, Vocabulary
from catalog.models import Benchmark, Topic
from catalog.seed_vocabulary import benchmarks_by_name, seed_vocabulary
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.text.names import slug_key

_VERSIONED = re.compile(r"(.*[^\W\d_]{2}\d?)[ -]?(?:[vV]\d+(?:\.\d+)*|\d\.\d|20[0-3]\d)")


def current_vocabulary() -> Vocabulary:
    """What extraction looks for: the catalog's own topics, and the listed benchmarks with those that people named."""
    seeds = seed_vocabulary()
    curated = tuple(
        KnownBenchmark(benchmark.name, tuple(benchmark.aliases), origins=("curator",))
        for benchmark in Benchmark.objects.exclude(edited_fields=[])
        if {"name", "aliases"} & set(benchmark.edited_fields)
    )
    topics = list(Topic.objects.order_by("id"))
    by_id = {topic.pk: topic for topic in topics}
    for topic in topics:  # or each lineage would take queries
        topic.parent = by_id.get(topic.parent_id or 0)
    known_topics = tuple(
        KnownTopic(topic.name, topic.parent.name if topic.parent else None, tuple(topic.aliases))
        for topic in sorted(topics, key=lambda topic: len(topic.lineage))
    )
    return replace(seeds, benchmarks=seeds.benchmarks + curated, topics=known_topics)


def plant_topics(changes: Changes) -> None:
    """Adds the topics and aliases of seeds/ that the catalog lacks. What a person edited or deleted stays so."""
    known_topics = seed_vocabulary().topics
    index = NameIndex(Topic, (name for known in known_topics for name in (known.name, *known.aliases)))
    for level in ([t for t in known_topics if not t.parent], [t for t in known_topics if t.parent]):
        for known in level:
            if not index.get(known.name):
                index.add(known.name, known.aliases, parent=index.get(known.parent or ""))
        index.save(changes)
    for known in known_topics:
        topic = index.get(known.name)
        if topic and "aliases" not in topic.edited_fields:
            new = {slug_key(alias): alias for alias in known.aliases if slug_key(alias) and not index.get(alias)}
            changes.update(topic, aliases=[*topic.aliases, *(a for key, a in new.items() if key not in topic.keys)])


def listed_benchmarks() -> dict[str, KnownBenchmark]:
    """By the name that extraction gives them."""
    return dict(benchmarks_by_name())


def listed_as(spellings: Iterable[str]) -> list[KnownBenchmark]:
    listed = seed_vocabulary().benchmarks
    by_key = {slug_key(alias): known for known in listed for alias in known.aliases}
    by_key |= {slug_key(known.name): known for known in listed}
    return [by_key[key] for key in dict.fromkeys(map(slug_key, spellings)) if key in by_key]


def benchmark_family(name: str) -> str:
    """ "AlpacaEval 2.0" and "AIME 2024" are versions; "CIFAR-10" is not."""
    versioned = _VERSIONED.fullmatch(name)
    return versioned[1] if versioned else name

"""The topics, benchmarks and methods that a batch of curations names. Those that the catalog lacks are created."""

from collections.abc import Iterator

from catalog.formats.curation import ClaimEntry, Curation, TopicEntry
from catalog.formats.pdf_entries import TableResultEntry
from catalog.models import (
    Benchmark,
    Method,
    Topic,
)
from catalog.seed_vocabulary import listed_methods
from catalog.services.history import Changes
from catalog.services.importing.restored_names import plain_names, plain_rows
from catalog.services.taxonomy.name_lookup import NameIndex
from catalog.services.taxonomy.vocabulary import benchmark_family, listed_as


def topics_named(changes: Changes, entries: list[TopicEntry]) -> NameIndex[Topic]:
    index = NameIndex(Topic, (name for entry in entries for name in (entry.name, *entry.aliases, *entry.path)))
    for entry in entries:
        parent = None
        for name in (*entry.path[:-1], entry.name):
            parent = index.add(name, entry.aliases if name == entry.name else (), parent=parent)
            index.save(changes)
    return index


def _numbers(curations: list[Curation]) -> Iterator[TableResultEntry]:
    return (result for curation in curations for table in curation.tables for result in table.results)


def benchmarks_named(changes: Changes, curations: list[Curation], claims: list[ClaimEntry]) -> NameIndex[Benchmark]:
    entries = [entry for curation in curations for entry in curation.benchmarks]
    tied = [name for claim in claims for part in (claim, *claim.results) for name in part.benchmarks]  # type: ignore[attr-defined]
    tied += dict.fromkeys(result.benchmarks[0] for result in _numbers(curations) if len(result.benchmarks) == 1)
    named: list[tuple[str, list[str]]] = [*plain_names(entries), *((name, []) for name in tied)]
    if imported := [entry.name for entry in entries if entry.origin == "imported"]:
        # A table's "PTB" is the "Penn Treebank" of abstracts.
        named = [(known.name, list(known.aliases)) for known in listed_as(imported)] + named
    return plain_rows(changes, Benchmark, named, curations, lambda name: {"family": benchmark_family(name)})


def methods_named(changes: Changes, curations: list[Curation], claims: list[ClaimEntry]) -> NameIndex[Method]:
    entries = [entry for curation in curations for entry in curation.methods]
    baselines = [comparison.method for claim in claims for comparison in claim.compared_with]
    baselines += [name for claim in claims for result in claim.results for name in result.baselines]
    baselines += dict.fromkeys(result.method for result in _numbers(curations) if result.method)
    named: list[tuple[str, list[str]]] = [*plain_names(entries), *((name, []) for name in baselines)]
    listed = listed_methods()
    return plain_rows(changes, Method, named, curations, lambda name: {"kind": Method.Kind.of(listed.is_model(name))})

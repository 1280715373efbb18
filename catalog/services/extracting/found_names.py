"""The rows for the topics, benchmarks and methods that a batch of findings names."""

from collections.abc import Sequence

from catalog.extraction.findings import Findings, FoundClaim
from catalog.models import Benchmark, Method, Topic
from catalog.services.history import Changes
from catalog.services.taxonomy.name_lookup import Aliases, NameIndex, planned
from catalog.services.taxonomy.vocabulary import benchmark_family, listed_benchmarks
from catalog.text.markup import is_web_address


class FoundNames:
    """A benchmark or method gets its row when a paper first names it. Topics are never created here."""

    def __init__(self, changes: Changes, batch: Sequence[Findings], known_aliases: Aliases) -> None:
        self.topics = NameIndex(Topic, (topic.name for findings in batch for topic in findings.topics))
        self.benchmarks = _benchmarks(batch, known_aliases)
        self.methods = _methods(batch, known_aliases)
        self.benchmarks.save(changes)
        self.methods.save(changes)


def _benchmarks(batch: Sequence[Findings], known_aliases: Aliases) -> NameIndex[Benchmark]:
    listed = listed_benchmarks()
    aliases: dict[str, tuple[str, ...]] = {}
    for found in (benchmark for findings in batch for benchmark in findings.benchmarks):
        known = listed.get(found.name)
        aliases.setdefault(found.name, (*known.aliases, *found.aliases) if known else found.aliases)
    index = NameIndex(Benchmark, (spelling for name in aliases for spelling in (name, *aliases[name])), known_aliases)
    for name in aliases:
        homepage = listed[name].homepage if name in listed else ""
        is_link = is_web_address(homepage) and len(homepage) <= 500
        # A name that the list knows in its own right is no alias, whatever one abstract makes of it.
        own_aliases = [alias for alias in aliases[name] if alias not in listed]
        index.add(name, own_aliases, family=benchmark_family(name), homepage=homepage if is_link else "")
    return index


def _methods(batch: Sequence[Findings], known_aliases: Aliases) -> NameIndex[Method]:
    named: list[tuple[str, tuple[str, ...]]] = []
    for findings in batch:
        named += [(method.name, method.aliases) for method in findings.methods]
        named += [(name, ()) for claim in findings.claims for name in _baselines(claim)]
    return planned(Method, named, known_aliases)


def _baselines(claim: FoundClaim) -> list[str]:
    return [*(c.method for c in claim.comparisons), *(name for result in claim.results for name in result.baselines)]

"""From scored, overlapping candidates to the names that are reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Span
from catalog.extraction.naming.candidates import MAX_NAME, Candidate
from catalog.extraction.naming.known import KnownNames
from catalog.extraction.naming.model import INTRODUCED, METHOD, USED
from catalog.text.names import name_key

BENCHMARK_THRESHOLD = 0.4
METHOD_THRESHOLD = 0.4
MAIN_METHOD_THRESHOLD = 0.25

_NUMBERED = re.compile(r"(?P<stem>.*\D)(?P<number>\d+)[kKM]?")
_NEXT_NUMBER = re.compile(r"(?:/| ?& ?|,? and |, )[-'’]?(?P<version>(?P<number>\d{1,4})[kKM]?)(?![\w%×-]|[.,]\d)")


@dataclass(slots=True)
class _Scored:
    candidate: Candidate
    method: float
    used: float
    introduced: float
    spans: tuple[Span, ...] = ()

    @property
    def benchmark(self) -> float:
        return self.used + self.introduced


def choose(
    text: str, candidates: Sequence[Candidate], chances: Sequence[Sequence[float]], known: KnownNames, title: str
) -> tuple[list[FoundBenchmark], list[FoundMethod]]:
    scored = [_Scored(c, p[METHOD], p[USED], p[INTRODUCED]) for c, p in zip(candidates, chances, strict=True)]
    kept = sorted(_without_overlaps(scored), key=lambda s: s.spans[0])
    benchmarks = [_benchmark(text, s) for s in kept if s.benchmark > s.method and s.benchmark >= BENCHMARK_THRESHOLD]
    benchmarks = [found for benchmark in benchmarks for found in (benchmark, *_siblings(text, benchmark, known))]
    methods = sorted((s for s in kept if s.method >= s.benchmark), key=lambda s: -s.method)
    return _one_for_each_name(benchmarks), [
        FoundMethod(s.candidate.written, s.spans, s.method, _aliases(s.candidate))
        for rank, s in enumerate(methods)
        if rank == 0 or s.method >= METHOD_THRESHOLD
    ]


def _without_overlaps(scored: list[_Scored]) -> Iterator[_Scored]:
    """The likeliest name takes its tokens, and the others keep the mentions that are left."""
    taken: set[int] = set()
    for name in sorted(scored, key=lambda s: -max(s.method, s.benchmark)):
        if name.method < MAIN_METHOD_THRESHOLD and name.benchmark < BENCHMARK_THRESHOLD:
            continue
        for mention in name.candidate.mentions:
            if taken.isdisjoint(range(mention.first, mention.stop)):
                taken.update(range(mention.first, mention.stop))
                name.spans += (mention.span,)
        if name.spans:
            yield name


def _benchmark(text: str, scored: _Scored) -> FoundBenchmark:
    candidate = scored.candidate
    return FoundBenchmark(
        name=candidate.known.benchmark.name if candidate.known else candidate.written,
        mention=candidate.written,
        spans=scored.spans,
        role="introduced" if scored.introduced > scored.used else "used",
        confidence=min(scored.benchmark, 1.0),
        aliases=_aliases(candidate),
    )


def _aliases(candidate: Candidate) -> tuple[str, ...]:
    return (candidate.long_form,) if candidate.long_form else ()


def _siblings(text: str, benchmark: FoundBenchmark, known: KnownNames) -> Iterator[FoundBenchmark]:
    """The versions that share its stem: "CIFAR-10/100" and "AIME 2024 and 2025" are two benchmarks each."""
    if not (numbered := _NUMBERED.fullmatch(benchmark.mention)):
        return
    for _, end in benchmark.spans:
        while following := _NEXT_NUMBER.match(text, end):
            mention = (numbered["stem"] + following["version"])[:MAX_NAME]
            spelling = known.get(name_key(mention))
            is_next_year = 0 < int(following["number"]) - int(numbered["number"]) <= 2 and len(numbered["number"]) > 1
            if not (spelling or is_next_year or text[end] == "/"):
                break
            name = spelling.benchmark.name if spelling else mention
            yield replace(benchmark, name=name, mention=mention, spans=(following.span("version"),), aliases=())
            end = following.end()


def _one_for_each_name(benchmarks: list[FoundBenchmark]) -> list[FoundBenchmark]:
    groups: dict[str, list[FoundBenchmark]] = {}
    for benchmark in benchmarks:
        groups.setdefault(name_key(benchmark.name), []).append(benchmark)
    return [
        replace(
            group[0],
            spans=tuple(sorted({span for found in group for span in found.spans})),
            confidence=max(found.confidence for found in group),
            aliases=tuple(dict.fromkeys(name for found in group for name in (found.mention, *found.aliases)))[1:],
        )
        for group in groups.values()
    ]

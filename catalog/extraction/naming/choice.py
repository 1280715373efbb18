"""From scored, overlapping candidates to the names that are reported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Span
from catalog.extraction.naming.candidates import MAX_NAME, NameCandidate
from catalog.extraction.naming.cues import CLASS_OF
from catalog.extraction.naming.known import KnownNames
from catalog.extraction.naming.model import INTRODUCED, METHOD, USED, Probabilities
from catalog.text.names import name_key, words

THRESHOLD = 0.45
PLAINLY_A_METHOD = 0.95

_MAKING = {"PROPOSE", "BUILD"}
_MENTIONS_READ = 2
_LONGEST_LEAD_IN = 400
_VERSIONED = re.compile(r"(?P<stem>.*\D)(?:(?P<number>\d+)[kKM]?|(?<=-)[A-Z])")
_RESOLUTION = re.compile(r"(\d\d+) ?[x×] ?\1$")
_NEXT_VERSION = re.compile(
    r"(?:/| ?& ?|,? and |, )[-'’]?(?P<version>(?P<number>\d{1,4})[kKM]?|(?<=[/-])[A-Z])(?![\w%×-]|[.,]\d)"
)


@dataclass(slots=True)
class _Scored:
    candidate: NameCandidate
    method: float
    used: float
    introduced: float
    spans: list[Span] = field(default_factory=list)

    @property
    def benchmark(self) -> float:
        return self.used + self.introduced


def choose(
    text: str, candidates: Sequence[NameCandidate], probabilities: Probabilities, known: KnownNames
) -> tuple[list[FoundBenchmark], list[FoundMethod]]:
    scored = [_scored(candidate, own) for candidate, own in zip(candidates, probabilities, strict=True)]
    kept = sorted(_without_overlaps(scored), key=lambda s: s.spans[0])
    likely = [s for s in kept if s.benchmark > s.method]
    starts = {start for s in likely for start, _ in s.spans}
    benchmarks = [_benchmark(text, s) for s in likely if s.candidate.known or not _is_run_on(text, s, starts)]
    benchmarks = [found for benchmark in benchmarks for found in (benchmark, *_siblings(text, benchmark, known))]
    # The main method is more often the first that the text names than the likeliest.
    methods = [_method(s) for s in kept if s.method >= s.benchmark]
    return _one_for_each_name(benchmarks), methods


def _scored(candidate: NameCandidate, probabilities: Sequence[float]) -> _Scored:
    """A curator's word counts for more than the model's, unless the paper plainly gives that name to its method."""
    scored = _Scored(candidate, probabilities[METHOD], probabilities[USED], probabilities[INTRODUCED])
    if candidate.known and candidate.known.is_curators and scored.method < PLAINLY_A_METHOD:
        is_new = scored.introduced + scored.method > 0.5
        return _Scored(candidate, 0.0, float(not is_new), float(is_new))
    # Its stem is no candidate beside it, so a doubt would lose both.
    if candidate.known and _RESOLUTION.search(candidate.written) and scored.benchmark < THRESHOLD:
        return _Scored(candidate, 0.0, THRESHOLD, 0.0)
    return scored


def _without_overlaps(scored: list[_Scored]) -> Iterator[_Scored]:
    """The likeliest name takes its tokens, and the others keep the mentions that are left."""
    taken: set[int] = set()
    for name in sorted(scored, key=lambda s: -max(s.method, s.benchmark)):
        if max(name.method, name.benchmark) < THRESHOLD:
            break
        for mention in name.candidate.mentions:
            if taken.isdisjoint(range(mention.first, mention.stop)):
                taken.update(range(mention.first, mention.stop))
                name.spans.append(mention.span)
        if name.spans:
            yield name


def _is_run_on(text: str, name: _Scored, benchmark_starts: set[int]) -> bool:
    """In "we train A on B", A is a model, however much it looks like a data set."""
    return all(text.startswith(" on ", end) and end + len(" on ") in benchmark_starts for _, end in name.spans)


def _method(scored: _Scored) -> FoundMethod:
    return FoundMethod(scored.candidate.written, tuple(scored.spans), scored.method, _aliases(scored.candidate))


def _benchmark(text: str, scored: _Scored) -> FoundBenchmark:
    candidate = scored.candidate
    # A listed name that is spelled out, as in "the Kerb Reading Dataset (KeRD)", looks new to the model.
    is_new = scored.introduced > scored.used and (not candidate.known or _is_announced(text, scored.spans))
    return FoundBenchmark(
        name=candidate.known.benchmark.name if candidate.known else candidate.written,
        mention=candidate.written,
        spans=tuple(scored.spans),
        role="introduced" if is_new else "used",
        confidence=min(scored.benchmark, 1.0),
        aliases=_aliases(candidate),
    )


def _is_announced(text: str, spans: Sequence[Span]) -> bool:
    """As the authors' own: by "we introduce", "our" or "called" before it in a sentence, or as the subject of one."""
    for start, _ in spans[:_MENTIONS_READ]:
        before = words(text[max(start - _LONGEST_LEAD_IN, 0) : start].rpartition(". ")[2])
        classes = set(map(CLASS_OF.get, before))
        if not before or "our" in before[-3:] or "CALL" in classes or ("WE" in classes and classes & _MAKING):
            return True
    return False


def _aliases(candidate: NameCandidate) -> tuple[str, ...]:
    return (candidate.long_form,) if candidate.long_form else ()


def _siblings(text: str, benchmark: FoundBenchmark, known: KnownNames) -> Iterator[FoundBenchmark]:
    """The versions that share its stem: "CIFAR-10/100" and "AIME 2024 and 2025" are two benchmarks each."""
    if not (own := _VERSIONED.fullmatch(benchmark.mention)):
        return
    for _, end in benchmark.spans:
        while (following := _NEXT_VERSION.match(text, end)) and bool(following["number"]) == bool(own["number"]):
            mention = (own["stem"] + following["version"])[:MAX_NAME]
            spelling = known.get(name_key(mention))
            number, next_number = int(own["number"] or 0), int(following["number"] or 0)
            is_next_year = number > 9 and 0 < next_number - number <= 2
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

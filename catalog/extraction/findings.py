"""What extraction returns. Offsets point into the plain text that it was given."""

from dataclasses import dataclass
from typing import Literal

ClaimKind = Literal["contribution", "finding", "theory"]
SentenceKind = Literal["contribution", "finding", "theory", "method", "background", "other"]
Bound = Literal["up to", "at least", "under", "about", "average"]
Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Sentence:
    start: int
    end: int
    kind: SentenceKind
    confidence: float  # that the sentence is a claim of this kind


@dataclass(frozen=True, slots=True)
class FoundBenchmark:
    name: str  # the vocabulary's spelling if it has one, else the text's
    mention: str  # the text's spelling
    spans: tuple[Span, ...]  # every place that names it
    role: Literal["introduced", "used"]
    confidence: float
    aliases: tuple[str, ...] = ()  # other names that the text gives it


@dataclass(frozen=True, slots=True)
class FoundMethod:
    """A method, model or framework that the paper introduces."""

    name: str
    spans: tuple[Span, ...]
    confidence: float
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FoundResult:
    start: int  # of the number with its unit
    end: int
    value: float
    type: Literal["level", "change"]
    unit: str = ""
    high: float | None = None
    bound: Bound | None = None
    metric: str | None = None
    benchmarks: tuple[str, ...] = ()  # FoundBenchmark names
    baselines: tuple[str, ...] = ()
    system: str | None = None  # None for the paper's own method
    condition: str | None = None
    confidence: float = 1.0
    direction: Literal["up", "down"] | None = None  # of a change


@dataclass(frozen=True, slots=True)
class FoundComparison:
    method: str
    outcome: Literal["better", "on par", "worse"]
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class FoundClaim:
    start: int
    end: int
    kind: ClaimKind
    confidence: float
    results: tuple[FoundResult, ...] = ()
    comparisons: tuple[FoundComparison, ...] = ()
    benchmarks: tuple[str, ...] = ()  # named in the sentence, or tied to one of its results


@dataclass(frozen=True, slots=True)
class FoundTopic:
    name: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Findings:
    claims: tuple[FoundClaim, ...] = ()
    benchmarks: tuple[FoundBenchmark, ...] = ()
    methods: tuple[FoundMethod, ...] = ()  # the main one first
    topics: tuple[FoundTopic, ...] = ()  # best first
    code_links: tuple[str, ...] = ()

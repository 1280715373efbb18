"""The sentences that may hold a result or a comparison, each with what the text said before it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from catalog.extraction.findings import FoundBenchmark, FoundMethod, Sentence
from catalog.extraction.results.baselines import Cue, find_cues
from catalog.extraction.results.features import describe_change, describe_number, describe_subject, evidence_after
from catalog.extraction.results.figures import Figure, find_figures
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.owners import stated_owner
from catalog.extraction.results.passage import Passage
from catalog.extraction.results.quantities import find_quantities
from catalog.extraction.results.tagged_tokens import Token, Tokenizer, may_hold_name

# Work within a passage is more than linear, so a sentence without end is read in pieces.
_MAX_PASSAGE = 900
_MAX_NUMBERS = 40
_MAX_OWN = 8
_NO_SIGN_OF_OWNER = ("%", "x|", "points|", "measure|", "|", ".|", "size", "round", "near right", "phrase has")
_DIGIT = re.compile(r"\d")
_MARGIN_OVER = re.compile(r"\bN\b.* (?:over|compared (?:to|with))$")
_STEMS_THAT_COMPARE = (
    *("perform", "compar", "surpass", "beat", "exceed", "outp", "outr", "outs", "overtak", "eclips", "match", "rival"),
    *("trail", "lag", "behind", "short of", "relative", "compet", "similar", "equivalent", "close", "erior"),
)
_WORDS_THAT_COMPARE = re.compile(r"\b(?:vs|versus|than|over|against|upon|above|below|par|parity|as \w+ as)\b")


@dataclass(frozen=True, slots=True)
class Statement:
    place: int  # of its sentence
    sentence: Sentence
    passage: Passage
    figures: list[Figure]
    cues: list[Cue]
    own_benchmarks: list[str]  # those that the paper has introduced so far
    last_benchmarks: list[str]  # those of the last sentence that named any
    has_own_method: bool
    own_methods: tuple[str, ...] = ()

    def number_features(self, figure: Figure) -> list[str]:
        features = describe_number(self.passage, figure)
        return [*features, f"kind={self.sentence.kind}", f"{features[0]}|kind={self.sentence.kind}"]

    def change_features(self, figure: Figure, number_features: Sequence[str] = ()) -> list[str]:
        features = list(number_features or self.number_features(figure))
        if leader := figure.leader:
            is_alike = leader.quantity.unit == figure.quantity.unit
            features += [f"leader={leader.is_change}{is_alike}{evidence_after(self.passage, figure)}"]
        return [*features, *describe_change(self.passage, figure, self.figures, self.cues)]

    def owner_features(self, figure: Figure) -> list[str]:
        paper = f"paper={self.has_own_method}{bool(self.own_benchmarks)}"
        subject = describe_subject(self.passage, figure)
        cue = next((cue for cue in self.cues if cue.index < figure.index <= cue.stop + 1), None)
        return [
            *(feature for feature in self.number_features(figure) if not feature.startswith(_NO_SIGN_OF_OWNER)),
            *subject,
            f"leader={figure.leader and bool(figure.leader.system)}",
            paper,
            f"{paper}{subject[0]}",
            f"{paper}{subject[2]}",
            f"change={figure.is_change}",
            f"stated={stated_owner(self.passage, figure, self.cues) is not None}{figure.is_change}",
            f"paper,change={paper}{figure.is_change}",
            f"change,subject={figure.is_change}{subject[0]}",
            f"in rival={cue and cue.kind}{figure.is_change}",
            f"in any rival={cue is not None}{figure.is_change}{figure.role}",
        ]


def find_statements(
    tokenizer: Tokenizer,
    text: str,
    sentences: Sequence[Sentence],
    benchmarks: Sequence[FoundBenchmark],
    methods: Sequence[FoundMethod],
) -> Iterator[Statement]:
    names = sorted(
        [(start, end, TokenTag.BENCHMARK, found.name) for found in benchmarks for start, end in found.spans]
        + [(start, end, TokenTag.OWN, found.name) for found in methods for start, end in found.spans]
    )
    introduced = {benchmark.name for benchmark in benchmarks if benchmark.role == "introduced"}
    own_methods = tuple(method.name for method in methods[:_MAX_OWN])
    own: list[str] = []
    last_named: list[str] = []
    has_digits = _DIGIT.search(text)
    for place, sentence in enumerate(sentences):
        is_claim = sentence.kind in ("finding", "contribution", "theory")
        for start, end in _pieces(text, sentence):
            inside = names[bisect_left(names, (start,)) : bisect_left(names, (end,))]
            numbers = _numbers(text, start, end) if has_digits else []
            if numbers or (is_claim and _may_compare(tokenizer, text[start:end])):
                named = [Token(first, last, tag, "", name) for first, last, tag, name in inside if last <= end]
                passage = Passage(text, tokenizer.split(text, start, end, _without_overlap(named + numbers)))
                _claim_variants(passage, own_methods)
                _rename_rivals(passage)
                figures, cues = find_figures(passage), find_cues(passage)
                yield Statement(place, sentence, passage, figures, cues, own, last_named, bool(methods), own_methods)
            if inside:
                named_here = dict.fromkeys(name for *_, tag, name in inside if tag is TokenTag.BENCHMARK)
                last_named = list(named_here) or last_named
                own = list(dict.fromkeys(own + [name for name in last_named if name in introduced]))[:_MAX_OWN]


def _claim_variants(passage: Passage, own_methods: Sequence[str]) -> None:
    """A-Large is the paper's own if A is, unless it is what A is compared with."""
    prefixes = tuple(f"{name}-" for name in own_methods)
    for index in passage.indices(TokenTag.NAME):
        if passage[index].name.startswith(prefixes) and not any(index in cue.baselines for cue in find_cues(passage)):
            passage[index].tag = TokenTag.OWN


def _rename_rivals(passage: Passage) -> None:
    """In "we gain 3% compared to A", A is a baseline, though it was taken for a benchmark or the paper's own."""
    for index in passage.indices(TokenTag.BENCHMARK, TokenTag.OWN):
        lead = passage[index - 1].word
        if lead in ("original", "vanilla") and passage[index].tag is TokenTag.OWN:
            passage[index].tag = TokenTag.NAME
        if lead not in ("to", "with", "over") or (lead == "over" and passage[index].tag is TokenTag.BENCHMARK):
            continue
        if passage[index + 1].tag is TokenTag.LINK and _MARGIN_OVER.search(passage.words(index - 12, index)):
            earlier = passage.tokens[:index]
            if any(token.tag is TokenTag.OWN or token.word in ("we", "our", "it") for token in earlier):
                passage[index].tag = TokenTag.NAME


def _pieces(text: str, sentence: Sentence) -> Iterator[tuple[int, int]]:
    start = sentence.start
    while sentence.end - start > _MAX_PASSAGE:
        space = text.rfind(" ", start + _MAX_PASSAGE // 2, start + _MAX_PASSAGE)
        end = space if space > 0 else start + _MAX_PASSAGE
        yield start, end
        start = end
    yield start, sentence.end


def _may_compare(tokenizer: Tokenizer, piece: str) -> bool:
    lower = piece.lower()
    compares = any(map(lower.__contains__, _STEMS_THAT_COMPARE)) or _WORDS_THAT_COMPARE.search(lower) is not None
    return compares and (may_hold_name(piece) or tokenizer.methods.are_in(piece))


def _numbers(text: str, start: int, end: int) -> list[Token]:
    quantities = find_quantities(text, start, end) if _DIGIT.search(text, start, end) else []
    return [Token(each.start, each.end, TokenTag.NUMBER, "", quantity=each) for each in quantities[:_MAX_NUMBERS]]


def _without_overlap(tokens: list[Token]) -> list[Token]:
    """A number with a unit outweighs a name that has run into it; otherwise the earlier token stays."""
    kept: list[Token] = []
    for token in sorted(tokens, key=lambda token: (token.start, -token.end)):
        if not kept or token.start >= kept[-1].end:
            kept.append(token)
        elif _is_measurement(token) and token.start > kept[-1].start and token.end > kept[-1].end:
            kept[-1].end = token.start
            kept.append(token)
    return kept


def _is_measurement(token: Token) -> bool:
    return token.quantity is not None and token.quantity.unit in ("%", "x", "points")

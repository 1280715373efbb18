"""Whether a sentence claims to be better than a named method, on par with it, or worse."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from catalog.extraction.findings import FoundComparison
from catalog.extraction.results import lexicon
from catalog.extraction.results.baselines import LIKENESS, Cue
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

Outcome = Literal["better", "on par", "worse"]

_OPPOSITE: dict[Outcome, Outcome] = {"better": "worse", "on par": "on par", "worse": "better"}
_NEGATED = re.compile(
    r"(?:\b(?:not(?! only| just)|no|never|cannot|neither|nor|none|rarely|seldom|hardly|without|whether|if|when)|n['’]t"
    r"|\b(?:fail\w*|struggl\w+|unable|yet) to)\b(?: (?!and\b|but\b|while\b)[\w-]+){0,3}$"
)
_OR_ON_PAR = re.compile(
    r"\b(?:match\w*|rival\w*|par|compara\w+|competit\w+|competes?|similar|equal\w*|reach\w*|meets?|approach\w*)"
    r"(?: with| to)?(?: ,)? (?:— )?"
    r"(?:or|and (?:, )?(?:sometimes|often|occasionally|at times|in \w+ cases))\b(?: [\w,-]+){0,4}$"
)
_COSTS = re.compile(
    r"error|loss|cost|latenc|memory|time|overhead|perplexity|param|comput|token|flops|fid|step|sampl|data|regret"
    r"|varian|hallucin|forget|energy|complexity|size|bias|violation|vulnerab|expensive|prone|suscept"
)
_MERITS = re.compile(
    r"accura|perform|qualit|score|robust|effective|efficien|success|reliab|stab|recall|precision|throughput|speed"
)
_ECONOMY = re.compile(r"faster|speed|accelerat|throughput|cheaper|fewer|less")
_SAME_QUALITY = re.compile(
    r"\b(?:comparable|maintaining|matching|preserving|same|no|without|negligible|minimal)(?: [\w-]+){0,3}? "
    r"(?:performance|accuracy|quality|loss|degradation)"
)
_NO_SETBACK = re.compile(r"\b(?:no|without|negligible|minimal)\b")
_BAD = word_set("worse slower weaker inferior poorer")
_GOOD = word_set("better faster stronger cheaper superior tighter lighter quicker sharper superiority advantage")
_DOWN = word_set("lower less fewer smaller shorter")
_SETBACKS = word_set("drop drops degradation decline degrades degrading")
_DEFENCES = word_set("robustness robust resilience resilient defense defence protection security safety")
_SPEEDUPS = word_set("speedup speedups speed-up speed-ups acceleration win-rate")


def find_comparisons(passage: Passage, cues: Sequence[Cue]) -> Iterator[FoundComparison]:
    """By the cues alone, without the learnt decisions."""
    for cue in cues:
        outcome = outcome_of(passage, cue)
        if outcome is None:
            continue
        confidence = 0.9 if cue.kind in ("beats", "than", "over") else 0.75
        for index in cue.baselines:
            yield FoundComparison(passage[index].name, outcome, confidence)
        yield from reversed_comparison(passage, cue)


def reversed_comparison(passage: Passage, cue: Cue) -> Iterator[FoundComparison]:
    """In "A trails our method", the baseline is the subject."""
    is_reversed = cue.has_own or cue.kind == "beaten"
    if is_reversed and (subject := _named_subject(passage, cue.index)) and (outcome := outcome_of(passage, cue)):
        yield FoundComparison(subject, _OPPOSITE[outcome], 0.6)


def is_denied(passage: Passage, cue: Cue) -> bool:
    """Whether the comparison is negated or only asked about, or sets a method against an attack."""
    before = passage.words(cue.index - 9, cue.index)
    if cue.kind == "against" and passage[cue.index - 1].word in _DEFENCES:
        return True
    return cue.kind != "compared" and _NEGATED.search(before) is not None and not before.endswith("no worse")


def is_only_cheaper(passage: Passage, cue: Cue) -> bool:
    """As in "twice as fast as A at the same accuracy", which is a draw."""
    return bool(
        _ECONOMY.search(passage.words(cue.index - 6, cue.index) + " " + passage.words(cue.stop, cue.stop + 4))
        and _SAME_QUALITY.search(passage.words(0, len(passage)))
        and not any(token.word in lexicon.BEATING for token in passage.tokens)
    )


def outcome_of(passage: Passage, cue: Cue) -> Outcome | None:
    """None for "does not surpass", which is no win but does not say whether it is a draw or a loss."""
    before = passage.words(cue.index - 9, cue.index)
    if is_denied(passage, cue):
        return None
    if before.endswith("no worse"):
        return "on par"
    outcome: Outcome | None
    match cue.kind:
        case "beats" | "above":
            outcome = "better"
        case "trails" | "beaten" | "below":
            return "worse"
        case "matches" | "like":
            if passage[cue.index - 1].word == "or" and passage[cue.index - 2].word in lexicon.BEATING:
                return "better"  # the first verb says what mostly holds
            return None if passage[cue.index - 1].word == "gap" else "on par"
        case "as":
            return "better" if passage[cue.index - 3].quantity or "twice" in before else "on par"
        case "than":
            outcome = _nearest_verdict(passage, range(cue.index - 1, cue.index - 14, -1))
        case "compared":
            outcome = _nearest_verdict(passage, range(cue.index - 1, -1, -1))
            outcome = outcome or _nearest_verdict(passage, range(cue.stop, len(passage)))
        case "against":
            outcome = _nearest_verdict(passage, range(cue.index - 1, cue.index - 4, -1))
        case _:
            outcome = _nearest_verdict(passage, range(cue.index - 1, cue.index - 16, -1))
    # "Matches or beats" promises no more than a draw.
    return "on par" if outcome == "better" and _OR_ON_PAR.search(before) else outcome


def _nearest_verdict(passage: Passage, indices: range) -> Outcome | None:
    for index in indices:
        token = passage[index]
        word = token.word
        if token.name or (
            token.tag is TokenTag.MORE and passage[index + 1].word == "than" and passage[index + 2].quantity
        ):
            continue
        if (word in _SETBACKS or word == "loss") and _NO_SETBACK.search(passage.words(index - 3, index)):
            return "on par"
        if word in ("reduction", "decrease") and _MERITS.match(passage[index - 1].word):
            return "on par" if _is_played_down(passage, index) else "worse"
        if word in _BAD or (word in _SETBACKS and not _COSTS.search(passage.words(index - 2, index + 4))):
            return "on par" if word in _SETBACKS and _is_played_down(passage, index) else "worse"
        if word in LIKENESS and word != "close":
            return "on par"
        if word in _GOOD or word in _SPEEDUPS or word in lexicon.BEATING:
            return "better"
        if token.tag is TokenTag.MORE:
            return _direction(passage, index)
        if token.tag is TokenTag.GAIN or (
            token.tag is TokenTag.VERB and (word in lexicon.RAISING or word in lexicon.LOWERING)
        ):
            return "better"
    return None


def _is_played_down(passage: Passage, setback: int) -> bool:
    return any(passage[index].word in ("mere", "only", "just") for index in range(setback - 6, setback))


def _direction(passage: Passage, comparative: int) -> Outcome:
    """Higher accuracy and lower cost are better; lower accuracy and higher cost are worse."""
    end = passage.skip(comparative + 1, 1, NOUN_TAGS)
    measured = " ".join(token.word for token in passage.tokens[comparative + 1 : end])
    if passage[comparative].word in _DOWN:
        return "worse" if _MERITS.search(measured) and not _COSTS.search(measured) else "better"
    return "worse" if _COSTS.search(measured) and not _MERITS.search(measured) else "better"


def _named_subject(passage: Passage, verb: int) -> str:
    index = verb - 1
    while passage[index].tag in (TokenTag.FILLER, TokenTag.VERB, TokenTag.MORE):
        index -= 1
    return passage[index].name if passage[index].tag is TokenTag.NAME else ""

"""What the learnt decisions see: the words around a number, and those between it and something it may belong to."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from catalog.extraction.results import lexicon
from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.owners import is_own, subject_of
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.shares import has_yardstick
from catalog.extraction.results.tagged_tokens import Token

_VERB_CLASSES = {
    verb: name
    for name, verbs in (
        ("SPEND", lexicon.SPENDING),
        ("KEEP", lexicon.KEEPING),
        ("REACH", lexicon.REACHING),
        ("RAISE", lexicon.RAISING),
        ("LOWER", lexicon.LOWERING),
        ("BEAT", lexicon.BEATING),
        ("BE", lexicon.AUXILIARIES),
    )
    for verb in verbs
}
_PHRASE_TAGS = NOUN_TAGS | {TokenTag.FILLER, TokenTag.MORE, TokenTag.BENCHMARK}
_CHANGE_WORDS = lexicon.word_set(
    "gap overhead additional extra absolute relative speedup speedups speed-up acceleration loss"
)
_GIVEN = re.compile(
    r"\b(?:with|us(?:e|es|ing)|\w*train\w*(?: on)?|\w*tuning|leverag\w+|under)(?: (?:only|just|an?|merely))*$"
)
_BUDGET = re.compile(
    r"(?:of )?(?:(?!than|less|fewer|more|reduc)[\w-]+ ){0,3}?"
    r"(?:data|label|annotat|sampl|sparsity|budget|poison|training|param|tokens|noise|pruning|compression ratio)"
)
_KNOB = re.compile(
    r"\b(?:(?:ratio|budget|range|temperature|threshold|sparsity|level)s? (?:of|from)|ranging from|top|=)$"
)
_SAYS_CHANGE = {"by", "gain", "sign", "within"}
_WEAK_VERBS = lexicon.AUXILIARIES | lexicon.word_set("reaching exceeding approaching")


def shape(token: Token) -> str:
    if token.tag is TokenTag.LINK:
        return token.word
    return _VERB_CLASSES.get(token.word, "V") if token.tag is TokenTag.VERB else token.tag


def outline(tokens: Sequence[Token]) -> list[str]:
    """The shapes of some tokens, without fillers and repeats."""
    return [key for key, _ in groupby(shape(token) for token in tokens if token.tag is not TokenTag.FILLER)]


def bucket(count: int) -> int:
    return count if count < 4 else count.bit_length() + 1


def evidence_after(passage: Passage, figure: Figure) -> str:
    """The strongest sign of a change or a level in the phrase that a number opens."""
    tail = passage.after_brackets(figure.last + 1)
    if figure.quantity.sign not in ("", "±") or {passage[figure.index - 1].word, passage[tail].word} & {"↑", "↓"}:
        return "sign"
    is_share = passage[tail].word == "of"
    phrase = passage.tokens[tail : passage.skip(tail + is_share, 1, _PHRASE_TAGS)]
    if is_share:
        return (
            "gain" if phrase[1:2] and (phrase[1].tag is TokenTag.GAIN or phrase[1].word in _CHANGE_WORDS) else "share"
        )
    if any(token.tag in (TokenTag.GAIN, TokenTag.MORE) or token.word in _CHANGE_WORDS for token in phrase):
        return "gain"
    if passage[tail].word in ("improved", "reduced", "increased", "closer"):
        return "gain"
    if any(token.tag is TokenTag.METRIC for token in phrase):
        return "metric"
    return "noun" if any(token.tag is not TokenTag.FILLER for token in phrase) else ""


def evidence_before(passage: Passage, figure: Figure) -> str:
    """What governs a number: "by", a noun for a gain, or a kind of verb."""
    lead = lead_in(passage, figure.first)
    if passage[lead].word in ("by", "to", "from", "at") or passage[lead + 1].word == "within":
        return "within" if passage[lead + 1].word == "within" else passage[lead].word
    for index in range(lead, max(lead - 14, -1), -1):
        token = passage[index]
        if token.tag is TokenTag.GAIN or token.word in _CHANGE_WORDS:
            return "gain" if lead - index < 3 else "far gain"
        if token.tag is TokenTag.VERB and token.word not in _WEAK_VERBS:
            return shape(token)
        if token.tag is TokenTag.METRIC and lead - index < 2 and passage[lead].word in ("of", "=", token.word):
            return "metric"
        if token.tag is TokenTag.NUMBER and token.depth == passage[figure.index].depth:
            break
    return ""


def describe_number(passage: Passage, figure: Figure) -> list[str]:
    quantity = figure.quantity
    unit = quantity.unit if quantity.unit in ("", "%", "x", "points") else "size" if quantity.is_scaled else "measure"
    form = f"{unit}{'.' if '.' in quantity.digits else ''}"
    coarse = unit or form
    head = figure.head
    lead = lead_in(passage, head.first)
    left, right = evidence_before(passage, head), evidence_after(passage, figure)
    borrowed = evidence_after(passage, head) if head is not figure and not right else ""
    tail = passage.after_brackets(figure.last + 1)
    before = outline(passage.tokens[max(lead - 9, 0) : lead + 1])[::-1]
    after = outline(passage.tokens[tail : tail + 9])
    phrase_end = passage.skip(tail + (passage[tail].word == "of"), 1, _PHRASE_TAGS)
    verb = (
        next((token for token in passage.tokens[lead::-1] if token.tag is TokenTag.VERB), None) if lead >= 0 else None
    )
    context = [
        *(f"before={' '.join(before[:length])}" for length in (1, 2, 3)),
        *(f"after={' '.join(after[:length])}" for length in (1, 2, 3)),
        f"around={before[:1]}{after[:1]}",
        f"verb={verb and shape(verb)}",
        f"verb,before={verb and shape(verb)}{before[:1]}",
        f"role={figure.role}",
        f"left={left}",
        f"right={right or borrowed}",
        f"left,right={left},{right or borrowed}",
        *(f"phrase has={tag}" for tag in {token.tag for token in passage.tokens[tail:phrase_end]}),
    ]
    return [
        f"form={form}",
        f"size={form}{bucket(int(quantity.value))}",
        f"sign={quantity.sign}",
        f"says change={ {left, right or borrowed} & _SAYS_CHANGE != set() }{bool(figure.role)}",
        f"follows={head is not figure}{right}",
        f"range={quantity.high is not None}",
        f"bracketed={passage[figure.index].depth > 0}",
        f"round={unit}{quantity.value % 5 == 0}",
        f"word-1={passage[figure.index - 1].label}",
        f"word+1={passage[figure.index + 1].label}",
        f"lead={passage[lead].label}",
        f"lead-1={passage[lead - 1].label}",
        f"tail={passage[tail].label}",
        f"head={passage[phrase_end - 1].label}",
        f"verb word={verb and verb.word[:5]}",
        *_signs_of_setting(passage, figure, tail),
        *(f"near left={token.label}" for token in passage.tokens[max(figure.first - 5, 0) : figure.first]),
        *(f"near right={token.label}" for token in passage.tokens[tail : tail + 4]),
        *context,
        *(f"{coarse}|{feature}" for feature in context),
    ]


def _signs_of_setting(passage: Passage, figure: Figure, tail: int) -> Iterator[str]:
    """A budget or a knob that the authors chose is no result."""
    before, after = passage.words(figure.first - 6, figure.first), passage.words(tail, tail + 5)
    is_given, is_budget = _GIVEN.search(before) is not None, _BUDGET.match(after) is not None
    if is_given or is_budget:
        yield f"budget={is_given}{is_budget}"
        yield f"budget,whose={is_given}{is_budget}{has_yardstick(passage, figure)}"
    if _KNOB.search(before):
        yield "knob"
        yield f"knob={figure.quantity.unit}"


def describe_change(passage: Passage, figure: Figure, figures: Sequence[Figure], cues: Sequence[Cue]) -> list[str]:
    """Signs of a change that lie further from the number than those of `describe_number`."""
    lead = lead_in(passage, figure.head.first)
    clause = passage.tokens[max(lead - 12, 0) : lead + 1]
    verb = next((shape(t) for t in clause[::-1] if t.tag is TokenTag.VERB and t.word not in _WEAK_VERBS), "")
    bound = passage.words(lead + 1, figure.head.first)
    next_cue = next((cue.kind for cue in cues if 0 < cue.index - figure.last <= 7), "")
    earlier = [other for other in figures if other.index < figure.index and other.quantity.unit == figure.quantity.unit]
    features = [
        f"verb,bound={verb}{bound in ('up to', 'over')}{passage[lead].word in ('to', 'by', 'of')}",
        f"comparative before={any(t.tag is TokenTag.MORE for t in clause[-5:])}{passage[lead].word == 'of'}",
        f"next cue={next_cue}",
        f"next cue,verb={bool(next_cue)}{verb}",
        f"has cue={bool(cues)}",
        f"is factor or says so={figure.quantity.unit in ('x', 'points')}{bool(figure.role)}",
    ]
    if earlier and not figure.leader:
        is_aside = passage[figure.index].depth > passage[earlier[-1].index].depth
        features.append(f"earlier={earlier[-1].is_change}{is_aside}{figure.index - earlier[-1].index < 6}")
    if figure.partner:
        features.append("is paired")
    if passage[figure.last + 1].word == "of":
        features += [
            f"share={has_yardstick(passage, figure)}",
            f"share,cue={has_yardstick(passage, figure)}{bool(cues)}",
        ]
    return features


def describe_subject(passage: Passage, figure: Figure) -> list[str]:
    subject = subject_of(passage, figure)
    if subject is None:
        kind = "none"
    elif is_own(passage, subject):
        kind = "own"
    else:
        kind = shape(passage[subject]) + ("s" if passage[subject].word.endswith("s") else "")
    earlier = passage.tokens[: figure.first]
    before = passage[passage.opening_bracket(figure.index) - 1 if passage[figure.index].depth else figure.index - 1]
    after = passage.skip(figure.index + 1, 1, (TokenTag.METRIC,))
    owner = passage[passage.skip(after + 1, 1, NOUN_TAGS | {TokenTag.FILLER}) - 1]
    speaks_of_own = any(token.tag is TokenTag.OWN or token.word == "our" for token in earlier)
    return [
        f"subject={kind}",
        f"subject,own={kind}{speaks_of_own}",
        f"own before={speaks_of_own}",
        f"subject,role={kind}{figure.role}",
        f"subject word={subject is not None and passage[subject].label}",
        f"stands after={shape(before)}{passage[figure.index].depth > 0}{figure.is_change}",
        f"stands before={shape(passage[after])}{shape(owner)}{figure.role}",
        f"we={any(token.word == 'we' for token in earlier)}{kind}",
        *{
            f"earlier={token.word}"
            for token in earlier[-25:]
            if token.tag in (TokenTag.FILLER, TokenTag.SYSTEM, TokenTag.VERB)
        },
    ]


def describe_link(passage: Passage, figure: Figure, figures: Sequence[Figure], item: Listed) -> list[str]:
    """How a listed thing stands to a number."""
    if item.list_last < figure.first:
        side, low, high = "left", item.list_last, figure.first
    elif item.list_first > figure.last:
        side, low, high = "right", figure.last, item.list_first
    else:
        side, low, high = "amid", min(item.first, figure.index), max(item.first, figure.index)
    depth = max(passage[low].depth, passage[high].depth)
    stop = max(lead_in(passage, high) + 1, low + 1) if side == "left" else high
    path = outline([token for token in passage.tokens[low + 1 : stop] if token.depth <= depth])
    crossed = len({other.first for other in figures if low < other.index < high})
    is_near = figure.start <= item.first < figure.stop
    place = f"{side}{'near' if is_near else min(crossed, 2)}"
    return [
        f"place={place}",
        f"place,change={place}{figure.is_change}",
        f"distance={side}{bucket(len(path))}",
        f"pairing={pairing(figure, item)}",
        f"pairing,side={pairing(figure, item)}{side}",
        f"brackets={side}{passage[figure.index].depth > 0}{passage[item.first].depth > 0}",
        *([f"path={side} {' '.join(path)}"] if len(path) <= 4 else []),
        f"path start={side} {' '.join(path[:2])}",
        f"path end={side} {' '.join(path[-2:])}",
        *_crossings(side, path),
    ]


def pairing(figure: Figure, item: Listed) -> str:
    """Two lists of one length pair off in order, whether or not the text says "respectively"."""
    if figure.series.count == item.count > 1 and not (figure.pairs_with_later and item.first < figure.index):
        return "paired" if figure.series.place == item.place else "crossed"
    return f"{min(figure.series.count, 2)}:{min(item.count, 2)}"


def _crossings(side: str, path: list[str]) -> Iterator[str]:
    yield from (f"crosses={side} {step}" for step in dict.fromkeys(path))
    yield from (f"crosses={side} {one} {other}" for one, other in dict.fromkeys(pairwise(path)) if one in (",", "and"))

"""What the learnt decisions see: the words around a number, and those between it and something it may belong to."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from catalog.extraction.results import lexicon
from catalog.extraction.results.figures import APPROXIMATIONS, Figure
from catalog.extraction.results.lexicon import Tag
from catalog.extraction.results.owners import is_own, subject_of
from catalog.extraction.results.passage import NOUN_TAGS, Listed, Passage
from catalog.extraction.results.tokens import Token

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
_HEDGES = APPROXIMATIONS | lexicon.word_set("over than under below above within")


def shape(token: Token) -> str:
    if token.tag is Tag.LINK:
        return token.word
    return _VERB_CLASSES.get(token.word, "V") if token.tag is Tag.VERB else token.tag


def outline(tokens: Sequence[Token]) -> list[str]:
    """The shapes of some tokens, without fillers and repeats."""
    return [key for key, _ in groupby(shape(token) for token in tokens if token.tag is not Tag.FILLER)]


def bucket(count: int) -> int:
    return count if count < 4 else count.bit_length() + 1


def lead_in(passage: Passage, index: int) -> int:
    """The last word before a number that is not part of "up to a" or "more than"."""
    index -= 1
    while index >= 0:
        token = passage[index]
        if token.word in ("to", "than") and passage[index - 1].word in ("up", "more", "less", "fewer"):
            index -= 2
        elif token.tag is Tag.FILLER or token.word in _HEDGES or passage.words(index, index + 2) == "at least":
            index -= 1
        elif token.word == "of" and passage[index - 1].word in ("average", "maximum"):
            index -= 2
        else:
            break
    return index


def describe_number(passage: Passage, figure: Figure) -> list[str]:
    quantity = figure.quantity
    unit = quantity.unit if quantity.unit in ("", "%", "x", "points") else "size" if quantity.is_scaled else "measure"
    form = f"{unit}{'.' if '.' in quantity.digits else ''}"
    coarse = unit or form
    lead = lead_in(passage, figure.first)
    tail = passage.after_brackets(figure.last + 1)
    before = outline(passage.tokens[max(lead - 9, 0) : lead + 1])[::-1]
    after = outline(passage.tokens[tail : tail + 9])
    phrase_end = passage.skip(tail + (passage[tail].word == "of"), 1, NOUN_TAGS | {Tag.FILLER, Tag.MORE, Tag.BENCHMARK})
    verb = next((token for token in passage.tokens[lead::-1] if token.tag is Tag.VERB), None) if lead >= 0 else None
    context = [
        *(f"before={' '.join(before[:length])}" for length in (1, 2, 3)),
        *(f"after={' '.join(after[:length])}" for length in (1, 2, 3)),
        f"around={before[:1]}{after[:1]}",
        f"verb={verb and shape(verb)}",
        f"verb,before={verb and shape(verb)}{before[:1]}",
        f"role={figure.role}",
        *(f"phrase has={tag}" for tag in {token.tag for token in passage.tokens[tail:phrase_end]}),
    ]
    return [
        f"form={form}",
        f"size={form}{bucket(int(quantity.value))}",
        f"sign={quantity.sign}",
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
        *(f"near left={token.label}" for token in passage.tokens[max(figure.first - 5, 0) : figure.first]),
        *(f"near right={token.label}" for token in passage.tokens[tail : tail + 4]),
        *context,
        *(f"{coarse}|{feature}" for feature in context),
    ]


def describe_subject(passage: Passage, figure: Figure) -> list[str]:
    subject = subject_of(passage, figure)
    if subject is None:
        kind = "none"
    elif is_own(passage, subject):
        kind = "own"
    else:
        kind = shape(passage[subject]) + ("s" if passage[subject].word.endswith("s") else "")
    earlier = passage.tokens[: figure.first]
    speaks_of_own = any(token.tag is Tag.OWN or token.word == "our" for token in earlier)
    return [
        f"subject={kind}",
        f"subject,own={kind}{speaks_of_own}",
        f"own before={speaks_of_own}",
        *{f"earlier={token.word}" for token in earlier[-25:] if token.tag in (Tag.FILLER, Tag.SYSTEM, Tag.VERB)},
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
    if figure.series.count == item.count > 1:
        return "paired" if figure.series.place == item.place else "crossed"
    return f"{min(figure.series.count, 2)}:{min(item.count, 2)}"


def _crossings(side: str, path: list[str]) -> Iterator[str]:
    yield from (f"crosses={side} {step}" for step in dict.fromkeys(path))
    yield from (f"crosses={side} {one} {other}" for one, other in dict.fromkeys(pairwise(path)) if one in (",", "and"))

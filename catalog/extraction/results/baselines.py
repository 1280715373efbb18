"""The phrases that compare, and the named systems that they compare with."""

from collections.abc import Iterator
from dataclasses import dataclass

from catalog.extraction.results import lexicon
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

LIKENESS = word_set("comparable comparably competitive competitively par parity similar similarly close")
_EXAMPLES = word_set("like including namely e.g. e.g i.e. i.e notably particularly especially")
_PHRASE_TAGS = NOUN_TAGS | {TokenTag.FILLER, TokenTag.OWN, TokenTag.NUMBER, TokenTag.BENCHMARK, TokenTag.MORE}
_ASPECTS = word_set(
    "that those results capabilities capability behavior guarantees effectiveness implementation version"
)
_MAX_PHRASES = 12
# `_cue_at` finds nothing at any other word.
_CUE_WORDS = (lexicon.BEATING | lexicon.MATCHING | lexicon.TRAILING) | word_set(
    "beaten behind short compared comparing comparison relative vs vs. versus than over against upon above below "
    "to with as and ,"
)


@dataclass(frozen=True, slots=True)
class Cue:
    """ "Outperforms", "than" or the like, with what follows it."""

    kind: str
    index: int
    stop: int
    baselines: tuple[int, ...]  # of the names
    has_own: bool  # the paper's own method is what is compared with


def find_cues(passage: Passage) -> list[Cue]:
    cues: list[Cue] = []
    for index, token in enumerate(passage.tokens):
        if token.word not in _CUE_WORDS:
            continue
        kind, start = _cue_at(passage, index, cues)
        if kind and passage[start].word in (",", "—"):
            start += _ends_aside(passage, index)
        if kind and not _counts(passage, start):
            baselines, stop = _read_list(
                passage, start, is_fronted=kind == "compared" and _opens_clause(passage, index)
            )
            has_own = passage[start].word in ("our", "ours") or passage[start].tag is TokenTag.OWN
            if stop > start or has_own:
                cues.append(Cue(kind, index, stop, () if has_own else tuple(baselines), has_own))
    return cues


def _ends_aside(passage: Passage, index: int) -> bool:
    """As "surpasses" does in "rivals, and often surpasses, A"."""
    mark = passage[index + 1].word
    return any(
        passage[place].word == mark and passage[place + 1].word in ("and", "or", "if", "even")
        for place in range(index - 7, index)
    )


def _cue_at(passage: Passage, index: int, earlier: list[Cue]) -> tuple[str, int]:
    token, following = passage[index], passage[index + 1].word
    word = token.word
    if token.name:
        return "", 0
    if word in lexicon.BEATING or word == "beaten":
        return ("beaten", index + 2) if following == "by" else ("beats", index + 1)
    if word in lexicon.MATCHING and token.tag is TokenTag.VERB:
        return "matches", index + 1
    if word == "behind" or (word in lexicon.TRAILING and token.tag is TokenTag.VERB and following != "behind"):
        return "trails", index + 1
    if word == "short" and following == "of":
        return "trails", index + 2
    if word in ("compared", "comparing", "comparison", "relative") and following in ("to", "with", "against"):
        return "compared", index + 2
    if word in ("vs", "vs.", "versus"):
        return "compared", index + 1
    if word == "than" and passage[index - 1].word not in ("rather", "other"):
        return "than", index + 1
    if word in ("over", "against", "upon", "above", "below"):
        return word, index + 1
    if word in ("to", "with") and not (passage[index - 1].word == "close" and passage[index + 1].quantity):
        before = {passage[place].word for place in range(index - 4, index)} if _ends_phrase(passage, index) else set()
        if before & LIKENESS or passage[index - 1].word in ("compete", "competes", "gap"):
            return "like", index + 1
        if before & {"superior", "inferior"}:
            return "than", index + 1
    if (
        word == "as"
        and passage[index - 2].word == "as"
        and passage[index - 1].word not in ("well", "such", "low", "high")
    ):
        return "as", index + 1
    if earlier and earlier[-1].stop < index and _resumes(passage, index, earlier[-1]):
        return earlier[-1].kind, index + 1
    return "", 0


def _resumes(passage: Passage, index: int, cue: Cue) -> bool:
    """Whether a comparison goes on after this word, as in "A by 3% and B by 5%" or "A on X and B on Y"."""
    link = passage[cue.stop + (passage[cue.stop].word == ",")].word
    if passage.words(index - 2, index + 1) == "as well as":
        return link == "by"
    if passage[index].word not in ("and", ",") or passage[index + 1].word == "and":
        return False
    end = passage.after_brackets(passage.skip(index + 1, 1, _PHRASE_TAGS - {TokenTag.NUMBER}))
    if passage[end].word != link:
        return False
    if link == "by":
        return passage[end - 1].tag in (TokenTag.NAME, TokenTag.SYSTEM) or passage[end - 1].word == ")"
    is_parallel = link == "as" or (link == "on" and passage[end + 1].tag is TokenTag.BENCHMARK)
    return is_parallel and bool(cue.baselines) and passage[end - 1].tag is TokenTag.NAME


def _ends_phrase(passage: Passage, index: int) -> bool:
    """Whether a word of likeness is still waiting for this "to" or "with"."""
    place = passage.skip(index - 1, -1, (TokenTag.WORD, TokenTag.METRIC))
    last = passage[index - 1].word
    return (
        last in LIKENESS
        or last == "gap"
        or passage[place].tag in (TokenTag.FILLER, TokenTag.MORE)
        or last.startswith("compet")
    )


def _counts(passage: Passage, start: int) -> bool:
    """ "Over 40%" and "more than 3 points" compare with nothing; "over 7 baselines" may."""
    token = passage[passage.skip(start, 1, (TokenTag.FILLER,))]
    if not token.quantity:
        return False
    return not (token.quantity.is_scaled or (not token.quantity.unit and "." not in token.quantity.digits))


def _opens_clause(passage: Passage, index: int) -> bool:
    return not any(token.tag is TokenTag.VERB for token in passage.tokens[:index]) or "that" in passage.words(
        index - 2, index
    )


def _read_list(passage: Passage, start: int, is_fronted: bool) -> tuple[list[int], int]:
    """The names in "the best baselines, such as A (7B) and B", and where that ends."""
    baselines: list[int] = []
    stop = position = start
    for _ in range(_MAX_PHRASES):
        end = _phrase_end(passage, position)
        if end == position or (position > start and _is_subject(passage, stop, position, end, is_fronted)):
            break
        head = _head_name(passage, position, end)
        stop = passage.after_brackets(end)
        inside = list(_names_in_brackets(passage, end, stop))
        if head is None:
            baselines += inside
        else:
            baselines.append(inside[0] if len(inside) == 1 and _abbreviates(passage, inside[0], head) else head)
        if stop > end and passage[stop].tag is TokenTag.SYSTEM:
            stop += 1
        position = _next_phrase(passage, stop, is_named=head is not None)
        if position == stop:
            break
    return baselines, stop


def _phrase_end(passage: Passage, start: int) -> int:
    end = start
    while _is_in_phrase(passage, end) or (end == start and passage[end].word in ("that", "those")):
        quantity = passage[end].quantity
        if quantity and not quantity.is_scaled and (quantity.unit or "." in quantity.digits):
            break
        if passage[end].tag is TokenTag.FILLER and end > start and passage[end - 1].tag is TokenTag.NAME:
            break
        end += 1
    return end


def _is_in_phrase(passage: Passage, index: int) -> bool:
    token, before = passage[index], passage[index - 1]
    if token.word == "of":
        return before.word == "state"
    is_adjective = token.tag is TokenTag.VERB and token.word.endswith("ed") and before.word.endswith("ly")
    return token.tag in _PHRASE_TAGS or is_adjective


def _is_subject(passage: Passage, separator: int, start: int, end: int, is_fronted: bool) -> bool:
    """Whether a phrase after a comma or "and" begins the next clause, and so is no part of the list."""
    if any(token.tag in (TokenTag.OWN, TokenTag.GAIN) for token in passage.tokens[start:end]):
        return True
    after = passage[passage.skip(passage.after_brackets(end), 1, (TokenTag.FILLER,))]
    has_verb = after.tag is TokenTag.VERB and not after.word.endswith(("ing", "ed"))
    return (has_verb or (is_fronted and after.tag is TokenTag.VERB)) and passage[separator].word in (",", "and")


def _head_name(passage: Passage, start: int, end: int) -> int | None:
    """The name that a phrase stands for: "the LoRA baseline" is LoRA, but "LoRA variants" are others."""
    names = [index for index in range(start, end) if passage[index].tag is TokenTag.NAME]
    if not names or passage[names[-1]].name.endswith("-"):  # half of "A- and B-based methods"
        return None
    rest = passage.tokens[names[-1] + 1 : end]
    if any(token.tag in (TokenTag.BENCHMARK, TokenTag.OWN) for token in rest) or len(rest) > 2:
        return None
    if rest and rest[-1].word.endswith("s") and rest[-1].tag is not TokenTag.METRIC:
        is_list_end = passage[start - 1].word == "and" and passage[start - 2].tag is TokenTag.NAME
        if not (len(rest) == 1 and (rest[0].word == "models" or (is_list_end and rest[0].word == "baselines"))):
            return None
    return names[-1]


def _names_in_brackets(passage: Passage, opening: int, stop: int) -> Iterator[int]:
    for index in range(opening + 1, stop - 1):
        before, after = passage[index - 1], passage[index + 1]
        if passage[index].tag is TokenTag.NAME and after.word in (",", "and", "or", ")", "/", "(", ":"):
            if before.word in _EXAMPLES or before.word in ("(", ",", "and", "or", "/", "as"):
                yield index
        elif passage[index].word in ("on", "in", "for", "with", "using"):
            return


def _abbreviates(passage: Passage, short: int, long: int) -> bool:
    short_name, long_name = passage[short].name, passage[long].name
    return len(short_name) * 2 < len(long_name) and short_name[0].upper() in long_name.title()


def _next_phrase(passage: Passage, stop: int, is_named: bool) -> int:
    """Where the list goes on, or `stop` if it does not."""
    position = stop + (passage[stop].word in (",", "—", ":"))
    if passage.words(position, position + 3) == "as well as":
        return position + 3
    if passage.words(position - 1, position + 1) == "such as":
        return position + 1
    if passage.words(position, position + 2) == "such as":
        return position + 2
    if passage[position].word in _EXAMPLES:
        return position + 1 + (passage[position + 1].word == ",")
    if passage[position].word in ("and", "or", "/", "&"):
        return position + 1
    before = passage[stop - 1]
    if (
        passage[stop].word in ("of", "from")
        and not is_named
        and (before.tag is TokenTag.METRIC or before.word in _ASPECTS)
    ):
        return stop + 1
    return position

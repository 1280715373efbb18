"""Whose number it is, once it is known not to be the paper's own."""

import re
from collections.abc import Sequence

from catalog.extraction.results import lexicon
from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.figures import Figure, lead_in
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

UNNAMED = "baseline"
_MAX_WORDS = 5
_ARTICLES = word_set("a an the even all that these those both only still")
_CONTRAST = re.compile(
    r"\b(?:(?:compared|comparison|competitive|comparable) (?:to|with)|vs\.?|versus)(?: (?:the|an?|only|just))*$"
)
_PREPOSITIONS = word_set("of on in for with to by as at than over across among against from between like including")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")
_PRONOUNS = word_set("we it they authors")


def subject_of(passage: Passage, figure: Figure) -> int | None:
    """The last word of the nearest subject before a number that could be a system."""
    for verb in range(figure.first - 1, 0, -1):
        if passage[verb].tag is not TokenTag.VERB:
            continue
        index = passage.skip(verb - 1, -1, (TokenTag.FILLER,))
        index -= passage[index].word in ("which", "that") and passage[index - 1].tag is not TokenTag.VERB
        if passage[index].word in (",", "—") and not passage[verb].word.endswith("ing"):
            index -= 1
        if passage[index].word == ")":
            index = index - 1 if passage[index - 1].tag is TokenTag.NAME else passage.opening_bracket(index) - 1
        token = passage[index]
        if token.tag in (TokenTag.OWN, TokenTag.NAME, TokenTag.SYSTEM) or token.word in _PRONOUNS:
            return index
    return None


def is_own(passage: Passage, subject: int) -> bool:
    start = passage.skip(subject, -1, NOUN_TAGS | {TokenTag.FILLER, TokenTag.NUMBER})
    phrase = passage.tokens[max(start, 0) : subject + 1]
    return any(token.tag is TokenTag.OWN or token.word in lexicon.SELF_REFERENCES for token in phrase)


def is_ours(passage: Passage, figure: Figure) -> bool:
    """Whether the number is plainly what the paper's own system did, as in "our best model, A, reaches"."""
    subject = subject_of(passage, figure)
    if subject is None or passage[subject].word in _PRONOUNS or passage[figure.index].depth:
        return False
    is_named_after = passage[subject - 1].word == "," and passage[subject - 2].tag is TokenTag.SYSTEM
    is_first = not any(
        token.quantity or token.tag is TokenTag.NAME for token in passage.tokens[subject + 1 : figure.first]
    )
    return is_first and is_own(passage, subject - 2 if is_named_after else subject)


def stated_owner(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> str | None:
    """Whose score it is, where it stands in what the paper compares with."""
    if figure.is_change or figure.role in ("to", "ours") or figure.quantity.unit == "x":
        return None
    return (
        _owner_before_brackets(passage, figure, cues)
        or _possessor(passage, figure, cues)
        or _owner_after_contrast(passage, figure)
    )


def _owner_before_brackets(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> str | None:
    """As in "better than A (FID 3.4)"."""
    if not passage[figure.index].depth:
        return None
    opening = passage.opening_bracket(figure.index)
    inside = passage.tokens[opening : passage.after_brackets(opening)]
    if figure.role or any(token.tag in (TokenTag.OWN, TokenTag.GAIN) or token.word == "ours" for token in inside):
        return None
    names = [index for cue in cues for index in cue.baselines if 0 < opening - index <= 3 and cue.kind != "against"]
    if not names or any(token.tag is TokenTag.BENCHMARK for token in passage.tokens[max(names) : opening]):
        return None
    return passage[max(names)].name if sum(token.quantity is not None for token in inside) == 1 else None


def _possessor(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> str | None:
    """As in "against A's 3.4" and "beats A's record of 3.4"."""
    before = passage.skip(figure.first - 1, -1, (TokenTag.FILLER,))
    before = passage.skip(before - (passage[before].word == "of"), -1, (TokenTag.METRIC, TokenTag.WORD))
    if passage[before].tag is not TokenTag.NAME or not any(cue.index < before < cue.stop for cue in cues):
        return None
    return passage[before].name if passage.is_possessive(before) else None


def _owner_after_contrast(passage: Passage, figure: Figure) -> str | None:
    """As in "compared to the 3.4 FID achieved by A"."""
    if not _CONTRAST.search(passage.words(figure.first - 5, figure.first)):
        return None
    after = passage.skip(figure.last + 1, 1, (TokenTag.METRIC, TokenTag.WORD))
    after += passage[after].tag is TokenTag.VERB
    is_attributed = passage[after].word in ("for", "by", "of", "with", "from")
    return (is_attributed and _phrase_from(passage, after + 1)) or UNNAMED


def name_owner(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> str | None:
    """None if it is the paper's own after all, or if the sentence has no words for it."""
    if (stated := stated_owner(passage, figure, cues)) and stated != UNNAMED:
        return stated
    after = figure.index + 1
    if passage[after].tag in (TokenTag.METRIC, TokenTag.WORD):
        after += 1
    if beside := _name_beside(passage, figure):
        return beside
    is_contrasted = figure.role or any(
        cue in passage.words(figure.index - 4, figure.index) for cue in ("compared", "vs")
    )
    if passage[after].word in ("for", "by", "of", "with", "in", "(") and (owner := _phrase_from(passage, after + 1)):
        is_name = any(token.name == owner for token in passage.tokens[after : after + _MAX_WORDS])
        if is_contrasted or (is_name and passage[after].word in ("for", "by")):
            return owner
    if passage[figure.index].depth and not figure.role:
        before = passage.opening_bracket(figure.index) - 1
        if passage[before].tag in (TokenTag.NAME, TokenTag.SYSTEM) or any(
            cue.index < before < cue.stop for cue in cues
        ):
            return _phrase_up_to(passage, before)
    if passage[figure.index - 1].tag is TokenTag.NAME:
        return passage[figure.index - 1].name
    if passage[figure.index - 1].word == "of" and passage[figure.index - 2].tag is TokenTag.SYSTEM:
        return _phrase_up_to(passage, figure.index - 2)
    if (is_contrasted or stated) and figure.role != "ours":
        return (_improved(passage, figure) if figure.role == "from" else "") or _only_baseline(passage, cues) or UNNAMED
    subject = subject_of(passage, figure)
    if subject is None or passage[subject].word in _PRONOUNS:
        subject = _system_spoken_of(passage, figure)
    if subject is not None and not is_own(passage, subject):
        return _listed_subject(passage, figure, subject)
    return UNNAMED if _is_point_of_comparison(passage, figure, cues) else None


def _is_point_of_comparison(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> bool:
    """As 40 is in "from 40 to 55", and in "beats the best earlier method (40)"."""
    if figure.is_change or figure.role:
        return False
    if (
        passage[lead_in(passage, figure.first)].word == "from"
        or passage.words(figure.last + 1, figure.last + 3) == "to N"
    ):
        return True
    is_aside = passage[figure.index].depth > 0
    return is_aside and any(cue.kind == "beats" and cue.index < figure.index for cue in cues)


def _system_spoken_of(passage: Passage, figure: Figure) -> int | None:
    """Where no verb leads to a subject: the nearest system that may be one, or else the nearest common noun for one."""
    subjects, others = [], []
    has_one_name = sum(token.tag is TokenTag.NAME for token in passage.tokens[: figure.first]) == 1
    for index, token in enumerate(passage.tokens):
        is_common = _is_common_noun(passage, index)
        if token.depth or not (is_common or token.tag is TokenTag.OWN or (token.is_known and has_one_name)):
            continue
        opener = passage.skip(index, -1, NOUN_TAGS | {TokenTag.FILLER, TokenTag.NUMBER})
        if index < figure.first and passage[opener].word not in _PREPOSITIONS:
            subjects.append(index)
        elif is_common and index < figure.first and passage[opener].word != "than":
            others.append(index)
        elif is_common and opener == figure.last + 1 and passage[opener].word == "for":
            return index
    return max(subjects or others, default=None)


def _is_common_noun(passage: Passage, index: int) -> bool:
    """Whether a phrase for a system ends here. "Agent" does not end "agent trajectories"."""
    token = passage[index]
    if token.tag is not TokenTag.SYSTEM or token.word in ("state-of-the-art", "sota"):
        return _PLURAL_ACRONYM.fullmatch(passage.written(index, index)) is not None
    return token.word.endswith("s") or passage[index + 1].tag not in NOUN_TAGS


def _name_beside(passage: Passage, figure: Figure) -> str:
    """As in "A: 40%" and "A (7B) with 40%"."""
    index = figure.index - 2
    if passage[figure.index - 1].word not in (":", "with", "at"):
        return ""
    if passage[index].word == ")":
        index = passage.opening_bracket(index) - 1
    is_setting = passage[index - 1].word in ("on", "in", "for", "using")
    return passage[index].name if passage[index].tag is TokenTag.NAME and not is_setting else ""


def _listed_subject(passage: Passage, figure: Figure, subject: int) -> str:
    """In "A and B reach 40% and 50%", each has its own number."""
    names = passage.name_lists(TokenTag.NAME)
    between = passage.tokens[subject + 1 : figure.first]
    later = [
        item for item in names if subject < item.first < figure.first and passage[item.first - 1].word in (",", "and")
    ]
    if later and any(token.quantity for token in between):
        subject = later[-1].first  # a new clause, whose verb was not recognised
    item = next((item for item in names if item.first == subject), None)
    if item and item.count == figure.series.count > 1:
        return [passage[other.first].name for other in names if other.list_first == item.list_first][
            figure.series.place
        ]
    return _phrase_up_to(passage, subject)


def _only_baseline(passage: Passage, cues: Sequence[Cue]) -> str:
    names = {passage[index].name for cue in cues for index in cue.baselines}
    return names.pop() if len(names) == 1 else ""


def _improved(passage: Passage, figure: Figure) -> str:
    """The system in "lifts the accuracy of X from", or in "from 40 to 55 for X"."""
    if passage[figure.last + 1].word == "for" and passage[figure.last + 2].tag is TokenTag.NAME:
        name = passage[figure.last + 2].name
        if any(character.isdigit() for character in name):  # a model, and not a task such as MCQ
            return name
    for index in range(figure.first - 1, max(figure.first - 12, 0), -1):
        if passage[index].tag in (TokenTag.VERB, TokenTag.NUMBER) or passage[index].word == ",":
            break
        is_metric = passage[index + 1].tag is TokenTag.METRIC and passage[index].name.isupper()
        if (
            passage[index].tag is TokenTag.NAME
            and not is_metric
            and passage[index - 1].word not in ("on", "in", "(", "with")
        ):
            return passage[index].name
    return ""


def _phrase_from(passage: Passage, start: int) -> str:
    last = passage.skip(start, 1, NOUN_TAGS | {TokenTag.FILLER}) - 1
    return (
        _phrase_up_to(passage, last) if last >= start and passage[last].tag in (TokenTag.NAME, TokenTag.SYSTEM) else ""
    )


def _phrase_up_to(passage: Passage, last: int) -> str:
    if passage[last].tag is TokenTag.NAME:
        return passage[last].name
    first = max(passage.skip(last - 1, -1, NOUN_TAGS | {TokenTag.FILLER}) + 1, last - _MAX_WORDS + 1)
    first = next((index for index in range(last - 1, first, -1) if passage[index].word in ("a", "an", "the")), first)
    while first < last and (passage[first].word in _ARTICLES or passage[first].word.endswith("ly")):
        first += 1
    if passage[last - 1].tag is TokenTag.NAME and not passage[last].word.endswith("s"):
        return passage[last - 1].name
    return passage.written(first, last)

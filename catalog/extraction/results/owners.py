"""Whose number it is, once it is known not to be the paper's own."""

from collections.abc import Sequence

from catalog.extraction.results import lexicon
from catalog.extraction.results.baselines import Cue
from catalog.extraction.results.figures import Figure
from catalog.extraction.results.lexicon import TokenTag, word_set
from catalog.extraction.results.passage import NOUN_TAGS, Passage

UNNAMED = "baseline"
_UNNAMED_SUBJECT = "evaluated models"
_MAX_WORDS = 5
_ARTICLES = word_set("a an the even all that these those both only still")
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


def name_owner(passage: Passage, figure: Figure, cues: Sequence[Cue]) -> str:
    after = figure.index + 1
    if passage[after].tag is TokenTag.METRIC:
        after += 1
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
    if is_contrasted:
        return (_improved(passage, figure) if figure.role == "from" else "") or _only_baseline(passage, cues) or UNNAMED
    subject = subject_of(passage, figure)
    if subject is None or passage[subject].word in _PRONOUNS or is_own(passage, subject):
        return _UNNAMED_SUBJECT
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
    while first < last and (passage[first].word in _ARTICLES or passage[first].word.endswith("ly")):
        first += 1
    if passage[last - 1].tag is TokenTag.NAME and not passage[last].word.endswith("s"):
        return passage[last - 1].name
    return passage.written(first, last)

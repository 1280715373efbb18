"""The words that say nothing of a question's or an abstract's subject."""

import re

_GRAMMAR = """a also an and are as at be been being both but by can could did do does each for from had has have how in
    into is it its may might of on or our should so such that the their them then there these they this those to us
    very via was we were what when where whether which while who whose will with would"""
OF_QUESTIONS = frozenset(
    f"""{_GRAMMAR} about any anybody anyone anything get i if instead just like make me my no not paper papers rather s
    some someone something t than way ways why without you your""".split()
)
_OF_ABSTRACTS = frozenset(
    f"""{_GRAMMAR} additionally demonstrate experiments extensive further furthermore here however introduce more
    moreover most novel paper present propose proposed show significantly specifically therefore thus""".split()
)
_SHORTEST_SENTENCE = 4  # words
_LINK = re.compile(r"https?://\S+")
_WITHOUT_MARKS = str.maketrans("-", " ", ',;()"“”')


def is_a_question(text: str) -> bool:
    """Or a sentence of any kind, and not a few keywords."""
    words = [word.strip(",.") for word in text.split() if word.lower() not in ("or", "and", "not")]
    is_a_sentence = len(words) >= _SHORTEST_SENTENCE and not OF_QUESTIONS.isdisjoint(map(str.lower, words))
    return is_a_sentence or (text.endswith("?") and len(words) > 1)


def condensed(sentence: str) -> str:
    """A third fewer tokens for a model to read, which finds its paper nearly as often."""
    words = _LINK.sub("", sentence).split()
    return " ".join(word for word in words if word.lower().strip(",") not in _OF_ABSTRACTS).translate(_WITHOUT_MARKS)

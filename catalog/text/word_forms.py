"""The words with one stem, such as "detect", "detected" and "detection". The text index holds words, not stems."""

from functools import lru_cache

import snowballstemmer

from catalog.text import search_words

_ENDINGS = """e ed ing er y ly ily ied ion ional ation ational ator ate ated ating ative ately ize ized izing izer
    ization al ally ality ic ical ically ity ility ive ively iveness ivity ness ment able ably ability ible ibility ance
    ant antly ence ency ent ently ous ously ful ism ying"""
_SHORTEST = 3


def stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # threads must not share one


@lru_cache(maxsize=5000)
def forms_of(word: str) -> tuple[str, ...]:
    """Of a word as it is spelled, each as the text index would have it. Most are no English, and find nothing."""
    forms = [word]
    if len(word) >= _SHORTEST and word.isascii() and word.isalpha():
        own = stem(word)
        guesses = [base + ending for base in (own, own[:-1], own + own[-1]) for ending in ("", *_ENDINGS.split())]
        stems = snowballstemmer.stemmer("english").stemWords(guesses)
        forms += [guess for guess, theirs in zip(guesses, stems, strict=True) if theirs == own]
    indexed = search_words.singular(" ".join(forms)).split() or [word]  # such as the "++" of C++
    return tuple(dict.fromkeys([*indexed, *filter(None, map(search_words.OTHER_FORM.get, indexed))]))

"""Well-known methods and models, also where a text writes them as ordinary words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from catalog.extraction.memo import by_word
from catalog.extraction.results import lexicon
from catalog.extraction.vocabulary import KnownMethod
from catalog.text.names import name_key

_WORD = re.compile(r"\w+(?:[-.]\w+)*")


class KnownMethods:
    def __init__(self, methods: Iterable[KnownMethod]) -> None:
        methods = list(methods)
        self.long_names = {name_key(method.long_name) for method in methods} - {name_key(m.name) for m in methods}
        spellings = {name for method in methods for name in (method.name, method.long_name, *method.aliases) if name}
        keys = set(map(name_key, spellings))
        self.has = by_word(lambda name: name_key(name) in keys)
        phrases = {tuple(name.lower().split()) for name in (*filter(_is_distinct, spellings), *lexicon.PLAIN_METHODS)}
        self.by_first_word: dict[str, list[tuple[str, ...]]] = defaultdict(list)
        for phrase in sorted(phrases, key=len, reverse=True):
            if " ".join(phrase) not in lexicon.PLAIN_FAMILIES:
                self.by_first_word[phrase[0]].append(phrase)

    def is_description(self, name: str) -> bool:
        """Whether it is a long name in lower case, which may mean the method or only its idea."""
        return name.islower() and name_key(name) in self.long_names

    def length_at(self, words: Sequence[str], index: int) -> int:
        """How many of the words, which are in lower case, are a name that starts at the index."""
        for phrase in self.by_first_word.get(words[index], ()):
            if tuple(words[index : index + len(phrase)]) == phrase:
                return len(phrase)
        return 0

    def are_in(self, sentence: str) -> bool:
        words = _WORD.findall(sentence.lower())
        return any(self.length_at(words, index) for index, word in enumerate(words) if word in self.by_first_word)


def _is_distinct(spelling: str) -> bool:
    """Whether it names the method in lower case too, as "beam search" does and "clip" does not."""
    return spelling.islower() or (not spelling.isalpha() and not spelling.isupper())

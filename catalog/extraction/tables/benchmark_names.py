"""The benchmarks that a label or a sentence names: those of the vocabulary, and those that the paper calls data."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.extraction.naming.known import KnownNames, Spelling
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import words
from catalog.extraction.tables.paper_text import PaperText
from catalog.text.names import name_key

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)*\+*")
_JOINT = re.compile(r" ?[-–_/&'’!:]? ?")
_MAX_TOKENS = 6
_VERSION = re.compile(
    r"(?:[ -]?(?:(?:19|20)\d\d|[vV]\d(?:\.\d)?|['’]\d\d)| \d\.\d|-\d+[kK]?)(?![\w%]|\.\d)(?:,? [Tt]ask[ -]?\d+)?"
    r"| [Tt]ask[ -]?\d+"
)
_COMPOUND = re.compile(r"(?:[-_][^\W_]+(?:\.\d+)?)+")
_PART_OF_IT = re.compile(r"[-_](?:[a-zA-Z]|mm|(?i:test|dev|val|valid|train)\w*)(?![^\W_])")
_V = re.compile(r"v(?=\d+$)")
_SHORT_YEAR = re.compile(r"(?<=[a-z])(?=[012]\d$)")
_LONG_YEAR = re.compile(r"(?<=[a-z])20(?=[012]\d$)")
_key = by_word(name_key)


class Named(NamedTuple):
    name: str
    start: int
    end: int
    is_sure: bool = True  # else it could well be something else, as "Yelp" or "MR" could
    is_listed: bool = True


class BenchmarkNames:
    def __init__(
        self, known: KnownNames, text: PaperText, given: Iterable[str], is_other: Callable[[str], bool]
    ) -> None:
        """`is_other` knows the names of methods and metrics."""
        self.known, self.text, self.is_other = known, text, is_other
        self.counts: Counter[str] = Counter()  # how often the paper calls each data, by key
        self._spellings: dict[str, str] = {}
        for name in (*given, *text.names_called(words.DATA_NOUN)):
            if not is_other(name):
                self.counts[name_key(name)] += 1
                self._spellings.setdefault(name_key(name), name)

    def called_data(self) -> Iterator[tuple[str, int]]:
        """Each in its usual spelling, with how often the paper calls it so."""
        return ((self.usual(self._spellings[key]), count) for key, count in self.counts.items())

    def listed(self, key: str) -> Spelling | None:
        """Also by "SQuAD v1.1" for SQuAD1.1, and by "WMT14" for WMT 2014."""
        found = self.known.get(key)
        if found or not key[-1:].isdigit():
            return found
        keys = _V.sub("", key), _SHORT_YEAR.sub("20", key), _LONG_YEAR.sub("", key)
        return next(filter(None, map(self.known.get, keys)), None)

    def usual(self, name: str) -> str:
        """The vocabulary's spelling, if it has one of this name or of what the paper says that it stands for."""
        key = name_key(name)
        listed = self.listed(key)
        if (not listed or listed.doubts) and len(key) < 8 and (long_form := self.text.long_form(name)):
            spelled_out = self.listed(name_key(long_form)) or self.listed(name_key(long_form.rpartition(" ")[0]))
            listed = spelled_out or listed
        return listed.benchmark.name if listed else self._spellings.get(key, name)

    def find(self, text: str, is_label: bool = False) -> Iterator[Named]:
        tokens = list(_TOKEN.finditer(text))
        end = 0
        for at, token in enumerate(tokens):
            is_within_word = text[token.start() - 1 : token.start()] in ("-", "_") and token.start() > 1
            if token.start() < end or (token[0].islower() and not is_label) or (is_within_word and not is_label):
                continue
            if named := self._longest(text, tokens[at : at + _MAX_TOKENS], is_label):
                end = named.end
                yield named

    def _longest(self, text: str, tokens: list[re.Match[str]], is_label: bool) -> Named | None:
        start, key, ends = tokens[0].start(), "", []
        for at, token in enumerate(tokens):
            if at and not _JOINT.fullmatch(text, tokens[at - 1].end(), token.start()):
                break
            key += _key(token[0])
            if key in self.counts or self.listed(key):
                ends.append((key, token.end()))
        for key, end in reversed(ends):
            if key not in words.NO_NAME and (named := self._judged(text, start, end, key, is_label)):
                return named
        return None

    def _judged(self, text: str, start: int, end: int, key: str, is_label: bool) -> Named | None:
        written, listed = text[start:end], self.listed(key)
        if key.isdigit() or len(key) < 2 or (self.is_other(written) and key not in self.counts):
            return None
        is_name = any(map(is_coined, written.split()))
        if key in self.counts:
            is_sure = is_label or is_name or written == self._spellings[key]
        elif listed and listed.doubts:
            is_sure = is_name and written == listed.written and len(key) > 3 and set(listed.doubts) <= {"word", "alias"}
            is_sure = is_sure or listed.benchmark.name == self.usual(self.text.long_form(written))
        else:
            is_sure = is_label or is_name or bool(listed and written == listed.written)
        more = _VERSION.match(text, end) or (None if _PART_OF_IT.match(text, end) else _COMPOUND.match(text, end))
        if not more:
            return Named(self.usual(written), start, end, is_sure, bool(listed))
        if more[0][1:].isalpha() and more[0].islower() and not is_label:  # "ImageNet-pretrained"
            return None
        return Named(self.usual(written + more[0]), start, more.end(), is_sure or is_name, bool(listed))

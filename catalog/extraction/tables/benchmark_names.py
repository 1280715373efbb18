"""The benchmarks that a label or a sentence names: those of the vocabulary, and those that the paper calls data."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from catalog.extraction.memo import by_word
from catalog.extraction.naming.known import KnownNames, Spelling
from catalog.extraction.naming.name_tokens import is_coined
from catalog.extraction.tables import label_words, prose_words
from catalog.extraction.tables.paper_text import PaperText
from catalog.text.names import name_key

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)*\+*")
_JOINT = re.compile(r" ?[-–_/&'’!]? ?")
_MAX_TOKENS = 6
_MAX_NAMES = 200
_TASK = r",? [Tt]ask[ -]?\d+"
_VERSION = re.compile(
    rf"(?:[ -]?(?:(?:19|20)\d\d|[vV]\d(?:\.\d)?|['’]\d\d)| \d(?:\.\d){{1,2}}|-\d+[kK]?)(?![\w%]|\.\d)(?:{_TASK})?"
    rf"|{_TASK}"
)
_COMPOUND = re.compile(r"(?:[-_][^\W_]+(?:\.\d+)?)+")
_PREFIX = re.compile(r"(?<![^\s(])([A-Za-z]{3,20})-$")
_SPLITS = frozenset({"test", "dev", "val", "valid", "train"})
_PART_OF_IT = re.compile(rf"[-_](?:[a-zA-Z]|mm|(?i:{'|'.join(_SPLITS)})\w*)(?![^\W_])")
_SHORTENED = re.compile(r"[a-zA-Z]\.(?!\d)|[(+→]")
_V = re.compile(r"v(?=\d+$)")
_SHORT_YEAR = re.compile(r"(?<=[a-z])(?=[012]\d$)")
_LONG_YEAR = re.compile(r"(?<=[a-z])20(?=[012]\d$)")
_AFTER_CAPITALISED = re.compile(r"[a-z,] [A-Z][\w’']+ $")
_key = by_word(name_key)


class Named(NamedTuple):
    name: str
    start: int
    end: int
    is_sure: bool = True  # else it could well be something else, as "Yelp" or "MR" could
    is_listed: bool = True


class BenchmarkNames:
    def __init__(
        self,
        known: KnownNames,
        text: PaperText,
        given: Iterable[str],
        is_other: Callable[[str], bool],
        ordinary: Container[str],
    ) -> None:
        """`given` are surely data. `is_other` knows the names of methods and metrics. `ordinary` are words."""
        self.known, self.text, self.is_other = known, text, by_word(is_other)
        self.ordinary = ordinary
        self.spellings: dict[str, str] = {}  # of what the paper calls data, by key
        self.printed: dict[str, set[str]] = defaultdict(set)  # the paper's spellings, by the usual one
        self.usual = by_word(self._usual)
        for name in given:
            self.add(name)
        self.called = text.called_data
        for name, count in self.called.most_common():
            is_word = name.istitle() and name.lower() in ordinary and not self.listed(name_key(name))
            is_task = len(name) < 5 and _is_plain_phrase(text.long_form(name))
            if is_task or (is_word and (count == 1 or name.endswith(prose_words.ADJECTIVE_ENDINGS))):
                continue
            is_acronym = count > 1 and name.isupper() and name.isalpha()
            if not self.is_other(name) or (is_acronym and (not text.long_form(name) or self._spelled_out(name))):
                self.add(name)

    def add(self, name: str) -> None:
        """The commoner spelling stays, since joining the halves of a word can cost it its hyphen."""
        if (key := name_key(name)) and len(self.spellings) < _MAX_NAMES:
            self.spellings[key] = self._commoner(self.spellings.get(key, name), name)

    def _commoner(self, name: str, other: str) -> str:
        return name if name == other else max(name, other, key=self.text.body.count)

    def listed(self, key: str) -> Spelling | None:
        """Also by "SQuAD v1.1" for SQuAD1.1, and by "WMT14" for WMT 2014."""
        if not key[-1:].isdigit():
            return self.known.get(key)
        keys = _SHORT_YEAR.sub("20", key), key, _V.sub("", key), _LONG_YEAR.sub("", key)
        return next(filter(None, map(self.known.get, keys)), None)

    def is_listed(self, name: str) -> bool:
        return self.listed(name_key(name)) is not None

    def _usual(self, name: str) -> str:
        usual = prose_words.PENN_TREEBANK if self._is_penn_treebank(name) else self._respelled(name)
        self.printed[usual].add(name)
        return usual

    def _is_penn_treebank(self, name: str) -> bool:
        return bool(prose_words.PART_OF_PENN_TREEBANK.fullmatch(name)) and self._uses_penn_treebank

    @cached_property
    def _uses_penn_treebank(self) -> bool:
        """In papers on speech and on semantic roles, "WSJ" is other data."""
        says = self.text.body.__contains__
        return any(map(says, ("Penn Tree", "PTB"))) and not any(map(says, (" WER", "PropBank", " SRL")))

    def _respelled(self, name: str) -> str:
        """The vocabulary's spelling, if it has one of this name or of what the paper says that it stands for."""
        if not self.listed(name_key(name)):
            name = prose_words.LAST_DATA_NOUN.sub("", name)
        key = name_key(name)
        listed = self.listed(key)
        if not listed or listed.doubts:
            listed = self._spelled_out(name) or listed
        if not listed and len(key) > 6 and name.endswith("s") and (singular := self.listed(key[:-1])):
            listed = None if singular.doubts else singular
        if listed:
            return listed.benchmark.name
        if (with_century := _SHORT_YEAR.sub("20", key)) != key and with_century in self.spellings:
            return self.spellings[with_century]
        return self._commoner(name, self.spellings.get(key, name))

    def _spelled_out(self, short: str) -> Spelling | None:
        long_form = self.text.long_form(short) if len(short) < 9 else ""
        return self.listed(name_key(long_form)) or self.listed(name_key(prose_words.LAST_DATA_NOUN.sub("", long_form)))

    def abbreviated(self, label: str) -> str:
        """The one that a narrow column's label stands for: "HellaS", "Yelp P." or an abbreviation of the paper's."""
        if spelled_out := self._spelled_out(label):
            return spelled_out.benchmark.name
        parts = [part.lower() for part in _TOKEN.findall(label)]
        if (
            not 0 < len(parts) < 4
            or len("".join(parts)) < 2
            or not label[0].isupper()
            or name_key(label) in prose_words.NO_NAME
        ):
            return ""
        if long_form := self.spellings.get(name_key(self.text.long_form(label))):
            return self.usual(long_form)
        found = self._fitting(r".*\W".join(map(re.escape, parts)))
        if not found and "." in label:  # "Amz." leaves letters out
            found = self._fitting(r".*\W".join("[aeiou]?".join(map(re.escape, part)) for part in parts))
        is_cut = "." in label or len(label) > 3 or label.isupper()
        return found.pop() if len(found) == 1 and is_cut else ""

    def _fitting(self, start: str) -> set[str]:
        pattern = re.compile(start, re.IGNORECASE)
        return {self.usual(name) for name in self.spellings.values() if pattern.match(name)}

    def beside_others(self, label: str, is_surely_data: bool) -> str:
        """The benchmark of an unknown label that stands among benchmarks. A wrong one would enter the catalog."""
        key = name_key(label)
        if key not in prose_words.NO_NAME and self.listed(key) and (is_surely_data or not label.istitle()):
            return self.usual(label)
        if not label_words.could_be_name(label) or self.is_other(label) or _SHORTENED.search(label):
            return ""
        if len(key) > 3 and len(found := self._fitting(rf".*{re.escape(label)}\W*\d*$")) == 1:  # "Cars", "Pets"
            return found.pop()
        if misspelled := self._misspelled(label):
            return misspelled
        words = label.split()
        if all(word.lower() in self.ordinary and not word.isupper() for word in words):
            is_name = (is_surely_data and label[0].isupper()) or f" on {label}" in self.text.body
        else:
            is_name = (len(words) == 1 and len(key) > 3) or self.text.is_in_sentence(label)
        return self.usual(label) if is_name else ""

    def _misspelled(self, label: str) -> str:
        """The name that no sentence spells so. Those that differ in a number or at an end are versions or parts."""
        key = name_key(label)
        alike = [each for each in self.spellings if _ends_and_digits(each) == _ends_and_digits(key)]
        found = get_close_matches(key, alike, n=1, cutoff=0.88)
        return self.usual(self.spellings[found[0]]) if found and not self.text.is_in_sentence(label) else ""

    def find(self, text: str, is_label: bool = False) -> Iterator[Named]:
        tokens = list(_TOKEN.finditer(text))
        end = 0
        for at, token in enumerate(tokens):
            if token.start() < end:
                continue
            if not is_label:
                is_within_word = token.start() > 1 and text[token.start() - 1] in "-_"
                if is_within_word or (token[0].islower() and token[0] not in prose_words.VERSION_WORDS):
                    continue
            if self._is_penn_treebank(token[0]) and not text.endswith("Chinese ", 0, token.start()):
                yield Named(self.usual(token[0]), *token.span())  # its section or conversion is a setting
            elif named := self._longest(text, tokens[at : at + _MAX_TOKENS], is_label):
                end = named.end
                yield named

    def _longest(self, text: str, tokens: list[re.Match[str]], is_label: bool) -> Named | None:
        start, key, ends = tokens[0].start(), "", []
        for at, token in enumerate(tokens):
            part = _key(token[0])
            if at and (part in _SPLITS or not _JOINT.fullmatch(text, tokens[at - 1].end(), token.start())):
                break
            key += part
            if key in self.spellings or self.listed(key):
                ends.append((key, token.end()))
        for key, end in reversed(ends):
            if key not in prose_words.NO_NAME and (named := self._judged(text, start, end, key, is_label)):
                return named
        return None

    def _judged(self, text: str, start: int, end: int, key: str, is_label: bool) -> Named | None:
        written, listed = text[start:end], self.listed(key)
        if key.isdigit() or len(key) < 2 or (self.is_other(written) and key not in self.spellings):
            return None
        is_split = listed and " " in written and " " not in listed.written and written.istitle()
        if is_split and _AFTER_CAPITALISED.search(text[max(start - 30, 0) : start]):  # the end of a longer name
            return None
        is_name = any(map(is_coined, written.split()))
        if key in self.spellings:
            is_sure = is_label or is_name or (written == self.spellings[key] and bool(listed or not written.isalpha()))
        elif listed and listed.doubts:
            is_distinct = len(key) > 3 and set(listed.doubts) <= {"word", "alias"}
            is_sure = is_name and written == listed.written and (is_distinct or not written.isalpha())
            is_sure = is_sure or self._spelled_out(written) is not None
        elif listed and not is_name and written != listed.written and written.isalpha():
            return (
                None
                if written.islower() or (is_coined(listed.written) and not listed.written.isupper())
                else Named(self.usual(written), start, end, False)
            )
        else:
            is_sure = is_label or is_name or bool(listed and written == listed.written)
        if is_label and (prefix := _PREFIX.search(text, 0, start)) and self._is_part_of_name(prefix[1]):
            whole = text[prefix.start() : end]
            return (
                Named(self.usual(whole), prefix.start(), end, True, False) if self.text.is_in_sentence(whole) else None
            )
        more = _VERSION.match(text, end) or (None if _PART_OF_IT.match(text, end) else _COMPOUND.match(text, end))
        if not more:
            return Named(self.usual(written), start, end, is_sure, bool(listed))
        if more[0][1:].isalpha() and more[0].islower() and not is_label:  # "ImageNet-pretrained"
            return None
        return Named(self.usual(written + more[0]), start, more.end(), is_sure or is_name, bool(listed))

    def _is_part_of_name(self, prefix: str) -> bool:
        """As "Tiny" is of "Tiny-SNLI", which is not SNLI."""
        return prefix.istitle() and prefix.lower() not in _SPLITS and not self.is_other(prefix)


def _is_plain_phrase(long_form: str) -> bool:
    """As "machine translation" is. Its abbreviation names a kind of data."""
    return long_form.rpartition(" ")[2].islower() and not prose_words.LAST_DATA_NOUN.search(long_form)


def _ends_and_digits(key: str) -> str:
    return key[:1] + "".join(filter(str.isdigit, key)) + key[-2:]

"""Everything in a text that could be a name. Candidates overlap freely: the model chooses among them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import compress, count
from operator import contains, or_

from catalog.extraction.findings import Span
from catalog.extraction.memo import by_word
from catalog.extraction.naming.abbreviations import Definition, abbreviates, find_definitions
from catalog.extraction.naming.cues import CLASS_OF, CONNECTORS, FUNCTION_WORDS, GENERIC_HEADS
from catalog.extraction.naming.known import KnownNames, Spelling, key_of
from catalog.extraction.naming.name_tokens import EDGE, Tokens, is_coined
from catalog.text.names import name_key

MAX_WORDS = 8
MAX_NAME = 200

_VERSION = re.compile(r"[vV]?\d{1,4}(?:\.\d)?[kKM]?|v\d\.\d+")
_PLAIN_VERSION = re.compile(r"[vV][\d.]+|[1-4]\.0")  # other numbers after a name may be its score or size
_ADJECTIVE_ENDING = re.compile(
    r"(?<=[A-Za-z\d+])[-‐‑–](?:[a-z]+ed|style|like|level|scale|specific|only|type|compliant|language|token)$"
)
_QUOTES = frozenset("\"“‘'")
_POSSESSIVES = ("'s", "’s")
_cached_key = by_word(key_of)
_ANNOUNCERS = frozenset({"develop", EDGE, *(word for word, kind in CLASS_OF.items() if kind in ("PROPOSE", "CALL"))})

Proposal = tuple[int, int, str]  # first token, stop token, and what suggested them


@dataclass(slots=True)
class NameMention:
    first: int
    stop: int
    span: Span
    source: str
    outer: range  # with the long or short form that stands beside it


@dataclass(slots=True)
class NameCandidate:
    key: str
    written: str
    known: Spelling | None
    relative: Spelling | None  # a known name that this one extends, as "ImageNet-256" does
    mentions: list[NameMention] = field(default_factory=list)
    long_form: str = ""
    defined: str = ""  # how the long form is given


class CandidateFinder:
    def __init__(self, tokens: Tokens, known: KnownNames, ordinary_words: Container[str]) -> None:
        self.tokens = tokens
        self.known = known
        self.ordinary_words = ordinary_words
        self.named = _name_like(tokens, ordinary_words)
        self.by_key: dict[str, NameCandidate] = {}
        self.taken: set[Span] = set()
        self.short_key: dict[str, str] = {}  # by the key of its long form

    def find(self) -> list[NameCandidate]:
        """In the order of their first mention."""
        in_definition: set[int] = set()
        for definition in find_definitions(self.tokens):
            self._define(definition)
            in_definition.update(definition.long, definition.short)
        phrases = list(self._announced_phrases())
        listed = [*self._listed(), *self._curators()]
        runs = list(self._runs())
        # "AlpacaEval 2" does not name AlpacaEval as well.
        settled = [(first, stop) for first, stop, _ in listed if self._is_sure(first, stop)]
        settled += [(first, stop) for first, stop, _ in runs if _PLAIN_VERSION.fullmatch(self.tokens.words[stop - 1])]
        cut_short = {(first, end) for first, stop in settled for end in range(first + 1, stop)}
        for first, stop, source in (*runs, *listed, *phrases, *self._repeats(phrases)):
            if (first, stop) in cut_short:
                continue
            if in_definition.isdisjoint(range(first, stop)):
                self._add(first, stop, source)
            elif source == "listed" and stop - first == 1:  # "ImageNet Sketch (IS)" still names ImageNet
                self._add(first, stop, "in definition")
        for candidate in self.by_key.values():
            candidate.mentions.sort(key=lambda mention: mention.first)
        return self._join_long_forms(sorted(self.by_key.values(), key=lambda c: c.mentions[0].span))

    def _is_sure(self, first: int, stop: int) -> bool:
        spelling = self.known.get(key_of(self.tokens.written(first, stop)))
        is_score = self.tokens.words[stop] in ("%", "×")
        ends_in_name = self.named[stop - 1] or self.tokens.words[stop - 1][0].isdigit()
        return spelling is not None and not spelling.doubts and ends_in_name and not is_score

    def _define(self, definition: Definition) -> None:
        short, long = definition.short, definition.long
        if candidate := self._add(short.start, short.stop, "defined", definition.whole):
            long_form = self.tokens.written(long.start, long.stop)
            if not candidate.long_form and len(long_form) <= MAX_NAME:
                candidate.long_form = long_form
                candidate.defined = "long first" if long.start < short.start else "short first"
                candidate.known = candidate.known or self.known.get(name_key(long_form))
                self.short_key[name_key(long_form)] = candidate.key

    def _add(self, first: int, stop: int, source: str, outer: range | None = None) -> NameCandidate | None:
        start, end = self.tokens.span(first, stop)
        if source == "stem" and (ending := _ADJECTIVE_ENDING.search(self.tokens.text, start, end)):
            end = ending.start()
        written = self.tokens.text[start:end]
        key = key_of(written)
        if (start, end) in self.taken or len(key) < 2 or len(written) > MAX_NAME or key.isdigit():
            return None
        self.taken.add((start, end))
        key = self.short_key.get(key, key)
        if key not in self.by_key and written[-2:-1].isupper():  # an acronym and its plural are one name
            other = key[:-1] if written[-1] == "s" else key + "s"
            if other in self.by_key and self.by_key[other].written.rstrip("s") == written.rstrip("s"):
                key = other
        if key not in self.by_key:
            self.by_key[key] = NameCandidate(key, written, self.known.get(key), self.known.relative_of(written))
        self.by_key[key].mentions.append(NameMention(first, stop, (start, end), source, outer or range(first, stop)))
        return self.by_key[key]

    def _runs(self) -> Iterator[Proposal]:
        """Segments of capitalised words, their likely parts, and segments that a connector joins."""
        words, lower = self.tokens.words, self.tokens.lower
        chain: list[int] = []  # where the runs start that connectors lead from to this one
        stop = 0
        for first in compress(count(), self.named):
            if first < stop:
                continue
            joined = first - stop <= 2 and all(word in CONNECTORS for word in words[stop:first])
            chain = chain[-2:] if joined else []
            stop = first + 1
            while self.named[stop] or (words[stop] in _POSSESSIVES and _is_title_case(words[stop - 1 : stop + 2 : 2])):
                stop += 1
            if stop - first > MAX_WORDS:
                chain = []
                continue
            yield from self._run_and_parts(first, stop)
            opens_sentence = words[first - 2 : first - 1] == [EDGE] and words[first - 1].istitle()
            if opens_sentence and lower[first - 1] not in FUNCTION_WORDS and lower[first - 1] not in CLASS_OF:
                yield first - 1, stop, "opening"
            for start in chain:
                if stop - start <= MAX_WORDS and not (
                    is_coined(words[stop - 1]) and any(map(is_coined, words[start:first]))
                ):
                    yield start, stop, "joined"
            chain.append(first)

    def _run_and_parts(self, first: int, stop: int) -> Iterator[Proposal]:
        words = self.tokens.words
        if _ADJECTIVE_ENDING.search(words[stop - 1]):
            yield first, stop, "stem"
            if self.tokens.lower[stop - 1].endswith(("based", "compliant")):
                return
        if _VERSION.fullmatch(words[stop]) and words[stop + 1] not in ("%", "×"):
            if _PLAIN_VERSION.fullmatch(words[stop]):
                yield first, stop + 1, "run"
                return
            yield first, stop + 1, "versioned"
        yield first, stop, "run"
        if stop - first == 1:
            return
        if self.tokens.lower[stop - 1] in GENERIC_HEADS:
            yield first, stop - 1, "headless"
        yield from ((i, i + 1, "part") for i in range(first, stop) if is_coined(words[i]))

    def _listed(self) -> Iterator[Proposal]:
        """The vocabulary's spellings. One in lower case counts unless it is also plain English."""
        words, lower = self.tokens.words, self.tokens.lower
        second_words = self.known.second_words
        may_open = map(contains, self.tokens.each(self.known.may_follow), lower[1:])
        for first in compress(count(), map(or_, self.named, may_open)):
            if lower[first] in second_words and lower[first + 1] in second_words[lower[first]]:
                longest = MAX_WORDS
            else:
                longest = 3 if self.named[first] else 1
            key = ""
            for last in range(first, min(first + longest, len(words))):
                if words[last] in (EDGE, ",", "(", ")", "."):
                    break
                part = _cached_key(lower[last])
                key += part
                if not part or not (spelling := self.known.get(key)):
                    continue
                is_plain = first == last and lower[first] in self.ordinary_words and words[first] != spelling.written
                if any(self.named[first : last + 1]) or words[first].istitle() or not (spelling.doubts or is_plain):
                    yield first, last + 1, "listed"

    def _curators(self) -> Iterator[Proposal]:
        """A curator's spellings to the letter, since they may hold commas and brackets."""
        words = self.tokens.words
        for first, word in enumerate(words if self.known.curators_words else ()):
            for spelling in self.known.curators_words.get(word, ()):
                if words[first : first + len(spelling)] == spelling:
                    yield first, first + len(spelling), "listed"

    def _announced_phrases(self) -> Iterator[Proposal]:
        """Names without capitals, as in "we propose gradient surgery, a ..." and "which we call self-study"."""
        words, lower = self.tokens.words, self.tokens.lower
        for cue in self.tokens.places_of(_ANNOUNCERS):
            if lower[cue] == EDGE:
                if lower[cue + 2 : cue + 4] in (["is", "a"], ["is", "an"]) and lower[cue + 1] not in FUNCTION_WORDS:
                    yield cue + 1, cue + 2, "subject"
                continue
            first = cue + 1
            while first < cue + 4 and (lower[first] in _QUOTES or lower[first] in ("the", "to", "as", "it", "this")):
                first += 1
            stop = first
            while stop <= first + 4 and words[stop][0].isalnum() and lower[stop] not in FUNCTION_WORDS:
                stop += 1
            if first < stop <= first + 4 and lower[first - 1] != "to":
                yield first, stop, "phrase"

    def _repeats(self, phrases: list[Proposal]) -> Iterator[Proposal]:
        lower = self.tokens.lower
        wanted = {tuple(lower[first:stop]) for first, stop, _ in phrases}
        openers = {phrase[0] for phrase in wanted}
        for first in self.tokens.places_of(openers):
            for stop in range(first + 1, min(first + 5, len(lower))):
                if tuple(lower[first:stop]) in wanted:
                    yield first, stop, "phrase"

    def _join_long_forms(self, candidates: list[NameCandidate]) -> list[NameCandidate]:
        """Pairs without brackets, as in "SIG, a Structure-Informed Guide" and "Structure-Informed Guide, or SIG"."""
        joined = set()
        for place, short in enumerate(candidates):
            mention = short.mentions[0]
            if short.long_form or " " in short.written or not is_coined(short.written):
                continue
            nearby = sorted(candidates[max(place - 5, 0) : place + 6], key=lambda c: -len(c.written))
            for long in nearby:
                other = long.mentions[0]
                between = self.tokens.lower[min(mention.stop, other.stop) : max(mention.first, other.first)][:7]
                if not 0 < len(between) < 7 or EDGE in between or between[-1] == "and" or is_coined(long.written):
                    continue
                if long.key not in joined and not long.long_form and abbreviates(short.written, long.written):
                    short.long_form, short.defined = long.written, "beside"
                    short.mentions = sorted(short.mentions + long.mentions, key=lambda m: m.first)
                    joined.add(long.key)
                    break
        return [candidate for candidate in candidates if candidate.key not in joined]


def _is_title_case(words: list[str]) -> bool:
    return all(word.istitle() for word in words)


def _is_marked(word: str) -> bool:
    if word.islower() and word.isalpha():
        return False
    has_capital = word != word.lower()
    return (has_capital or (not word.isalpha() and len(word) > 1 and is_coined(word))) and not word.startswith("http")


def _name_like(tokens: Tokens, ordinary_words: Container[str]) -> list[bool]:
    """For each token, whether its spelling marks it. A capital that opens a sentence needs more to go on."""
    words = tokens.words
    named = tokens.each(_is_marked)
    openers = {sentence.start for sentence in tokens.sentences if sentence}
    for i in openers:
        named[i] = False
    elsewhere = set(compress(words, named))
    for i in openers:
        word, lower = words[i], tokens.lower[i]
        named[i] = _is_marked(word)
        if named[i] and not is_coined(word):
            named[i] = lower not in FUNCTION_WORDS and (
                word in elsewhere or not all(map(ordinary_words.__contains__, lower.split("-")))
            )
    return named

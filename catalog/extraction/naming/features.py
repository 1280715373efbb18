"""What the model sees of a candidate: its spelling, what is known of it, and the words around each mention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from catalog.extraction.naming.candidates import Candidate, Mention
from catalog.extraction.naming.cues import (
    BENCHMARK_PIECES,
    CLASS_OF,
    DATA_PIECES,
    MODEL_FAMILIES,
    NOUN_CLASSES,
    VERB_CLASSES,
)
from catalog.extraction.naming.tokens import EDGE, Tokens, shape
from catalog.extraction.naming.usage import Usage
from catalog.text.names import name_key

MAX_MENTIONS = 4  # whose context is read
COMMONPLACE_PAPERS = 50
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_MODEL_SIZE = re.compile(r"\d[Bb]\b")
_DATA_SIZE = re.compile(r"\d[kKM]$|\d\d$")
_NOT_LETTER = re.compile("[^a-z]")
_LIST_FILLERS = frozenset({",", "AND", "/", "NAME", "NUMBER", "%"})
_QUOTES = frozenset("\"“”‘’'")
_ANNOUNCING = frozenset({"PROPOSE", "BUILD", "CALL", "OUR"})
_PHRASE_ENDS = frozenset(
    {"that", "which", "for", "to", "of", "with", "in", "on", "by", "from", "where", "designed", "based", ".", EDGE}
)


class Describer:
    def __init__(self, tokens: Tokens, candidates: Sequence[Candidate], usage: Usage) -> None:
        self.tokens = tokens
        self.usage = usage
        self.symbols = _symbols(tokens, candidates)
        self.sentence_at = [0] * len(self.symbols)
        for number, sentence in enumerate(tokens.sentences):
            self.sentence_at[sentence.start : sentence.stop] = [number] * len(sentence)
        self.cues_in = [set(self.symbols[s.start : s.stop]) for s in tokens.sentences]
        # Names met before the authors first speak of their own work are mostly other people's.
        self.turn = next((n for n, cues in enumerate(self.cues_in) if "WE" in cues or "PROPOSE" in cues), 0)
        self.pieces = Counter(piece for c in candidates for piece in set(c.written.lower().split("-")))
        self.keys = {candidate.key for candidate in candidates}
        self.addresses = name_key(" ".join(word for word in tokens.lower if word.startswith("http"))[:400])

    def is_commonplace(self, candidate: Candidate) -> bool:
        """Names such as "LLM" and "3D" fill abstracts, and need no judging unless the paper claims one."""
        if candidate.known or self.usage.of(candidate.key)[0] < COMMONPLACE_PAPERS:
            return False
        return all(_ANNOUNCING.isdisjoint(self._before(mention.outer.start, 4)) for mention in candidate.mentions)

    def describe(self, candidate: Candidate) -> list[str]:
        features = [*self._spelling(candidate), *self._reputation(candidate), *self._presence(candidate)]
        opening = self._context(candidate.mentions[0])
        features += opening
        features += [f"first {feature}" for feature in opening]
        for mention in candidate.mentions[1:MAX_MENTIONS]:
            features += self._context(mention)
        return list(dict.fromkeys(features))

    def _spelling(self, candidate: Candidate) -> Iterator[str]:
        words = candidate.written.split()
        pieces = [piece.lower() for piece in _PIECE.findall(candidate.written)] or [""]
        yield f"words {min(len(words), 5)}"
        yield f"letters {_bucket(len(candidate.key))}"
        yield f"shape {' '.join(map(shape, words[-2:]))}"
        yield f"key {candidate.key}"
        yield f"ends {pieces[-1]}"
        yield f"ends class {CLASS_OF.get(pieces[-1])}"
        if not BENCHMARK_PIECES.isdisjoint(pieces) or "bench" in candidate.key:
            yield "benchmark piece"
        elif not DATA_PIECES.isdisjoint(pieces[1:]):
            yield "data piece"
        if _DATA_SIZE.search(candidate.written):
            yield "data size"
        if _NOT_LETTER.split(candidate.written.lower())[0] in MODEL_FAMILIES:
            yield "model family"
        yield f"model size {bool(_MODEL_SIZE.search(candidate.written))}"
        yield f"suffix {candidate.key[-2:]}"
        yield from (f"piece {piece}" for piece in pieces)
        yield f"defined {candidate.defined}"
        if long_words := candidate.long_form.lower().split():
            capitalised = candidate.long_form[0].isupper()
            yield f"defined {candidate.defined} {capitalised}"
            yield f"long ends {long_words[-1]}"
            yield f"long ends class {CLASS_OF.get(long_words[-1])}"
            yield f"long form papers {_bucket(self.usage.of(name_key(candidate.long_form))[0])}"

    def _reputation(self, candidate: Candidate) -> Iterator[str]:
        papers, as_data = self.usage.of(candidate.key)
        yield f"papers {_bucket(papers)}"
        if papers:
            yield f"as data {round(4 * as_data / papers)} {papers > 5}"
        yield f"ordinary {candidate.written.lower() in self.usage.ordinary_words} {candidate.written.isupper()}"
        if known := candidate.known:
            yield f"known {bool(known.doubts)}"
            yield f"known origins {min(len(known.benchmark.origins), 3)} {bool(known.doubts)}"
            yield f"known verbatim {known.written == candidate.written} {bool(known.doubts)}"
            yield f"known lower {candidate.written.islower()}"
            yield f"known defined {bool(candidate.long_form)} {bool(known.doubts)}"
            yield from (f"known doubt {doubt}" for doubt in known.doubts)
            yield from (f"known from {origin}" for origin in known.benchmark.origins)
            yield f"known to several {len(known.benchmark.origins) > 1}"
        elif candidate.relative:
            yield f"relative {bool(candidate.relative.doubts)}"
        if not papers and (opener := _PIECE.match(candidate.written.split("-")[0])):
            papers, as_data = self.usage.of(name_key(candidate.written.split("-")[0].split()[0]))
            yield f"family {_bucket(papers)} {2 * as_data > papers}"
            yield f"opens {opener[0].lower()}"

    def _presence(self, candidate: Candidate) -> Iterator[str]:
        sentences = {self.sentence_at[mention.first] for mention in candidate.mentions}
        since_turn = max(-1, min(min(sentences) - self.turn, 3))
        count = min(len(candidate.mentions), 4)
        yield f"mentions {count}"
        yield f"since turn {since_turn}"
        yield f"since turn {since_turn} mentions {count}"
        yield f"sentences left {min(len(self.cues_in) - 1 - max(sentences), 3)}"
        yield f"sources {' '.join(sorted({mention.source for mention in candidate.mentions}))}"
        # A method is soon the subject of a sentence about results; a part of it seldom is.
        yield f"opens sentences {min(sum(self.symbols[m.first - 1] == EDGE for m in candidate.mentions), 2)}"
        yield f"in results {any('SHOW' in self.cues_in[n] or 'BEAT' in self.cues_in[n] for n in sentences)} {count}"
        if len(candidate.key) > 2 and candidate.key in self.addresses:
            yield "in address"
        parts = candidate.written.lower().split("-")
        if len(parts) > 1 and (parts[0] in self.keys or name_key("".join(parts[:-1])) in self.keys):
            yield "extends another"
        if len(parts) == 1 and self.pieces[parts[0]] > 1:
            yield "extended by another"

    def _context(self, mention: Mention) -> list[str]:
        symbols = self.symbols
        first, stop = mention.outer.start, mention.outer.stop
        quoted = symbols[first - 1] in _QUOTES and symbols[stop] in _QUOTES
        before, after = self._before(first - quoted, 12), self._after(stop + quoted, 16)
        verb = next((symbol for symbol in before if symbol in VERB_CLASSES), None)
        noun_before = next((symbol for symbol in before[:8] if symbol in NOUN_CLASSES), None)
        head = _described_as(after)
        cues = self.cues_in[self.sentence_at[first]]
        features = [
            f"source {mention.source}",
            f"left {before[0]}",
            f"left {before[1]} {before[0]}",
            f"left {before[2]} {before[1]} {before[0]}",
            f"left word {self.tokens.lower[first - 1]}",
            f"right {after[0]}",
            f"right {after[0]} {after[1]}",
            f"right word {self.tokens.lower[stop]}",
            f"between {before[0]} {after[0]}",
            f"verb {verb} {'WE' in cues}",
            f"verb {verb} left {before[0]}",
            f"noun {noun_before} left {before[0]}",
            f"is {head}",
            f"is {head} verb {verb}",
            f"quoted {quoted}",
            f"announced {_announcement(before)}",
            f"announced {_announcement(before)} as {head or _next_noun(after) or noun_before}",
            f"data word follows {head is not None and 'DATA' in after[:9]}",
            f"called a {head or _next_noun(after) or noun_before}",
            *[f"before {symbol}" for symbol in before[1:6]],
            *[f"after {symbol}" for symbol in after[1:5]],
            *[f"sentence {cue}" for cue in ("DATA", "TEST", "BEAT", "PROPOSE", "OUR", "%") if cue in cues],
        ]
        return features + self._list_context(first, stop)

    def _list_context(self, first: int, stop: int) -> list[str]:
        """The words around the whole of "A, B (71%) and C" speak for each of its members."""
        start, end = self._list_edge(first - 1, -1), self._list_edge(stop, 1)
        before, after = self._before(start + 1, 5), self._after(end, 3)
        is_list = "NAME" in self.symbols[start + 1 : first] or "NAME" in self.symbols[stop:end]
        noun_before = next((symbol for symbol in before if symbol in NOUN_CLASSES), None)
        noun_after = next((symbol for symbol in after if symbol in NOUN_CLASSES), None)
        return [
            f"list {is_list}",
            f"list left {before[0]}",
            f"list left {before[1]} {before[0]}",
            f"list right {after[0]}",
            f"list noun before {noun_before} {is_list}",
            f"list noun after {noun_after} {is_list}",
        ]

    def _list_edge(self, at: int, step: int) -> int:
        opening, closing = ("(", ")") if step > 0 else (")", "(")
        depth = 0
        for _ in range(30):
            symbol = self.symbols[at]
            if symbol == EDGE or (not depth and symbol != opening and symbol not in _LIST_FILLERS):
                break
            depth += (symbol == opening) - (symbol == closing)
            at += step
        return at

    def _before(self, first: int, count: int) -> list[str]:
        return _within_sentence(self.symbols[max(first - count, 0) : first][::-1])

    def _after(self, stop: int, count: int) -> list[str]:
        return _within_sentence(self.symbols[stop : stop + count])


def _symbols(tokens: Tokens, candidates: Sequence[Candidate]) -> list[str]:
    """Each token as its word class, or failing that as itself."""
    symbols = [CLASS_OF.get(word) or ("NUMBER" if word[0].isdigit() else word) for word in tokens.lower]
    for candidate in candidates:
        for mention in candidate.mentions:
            if mention.source in ("run", "defined"):
                symbols[mention.first : mention.stop] = ["NAME"] * (mention.stop - mention.first)
    return symbols


def _within_sentence(symbols: list[str]) -> list[str]:
    if EDGE in symbols:
        del symbols[symbols.index(EDGE) :]
    return [*symbols, EDGE, EDGE, EDGE][: max(len(symbols), 3)]


def _described_as(after: list[str]) -> str | None:
    """The class of the head noun in "X, a large multilingual benchmark for ..." or "X is a ..."."""
    if after[0] not in (",", ":", "—", "–", "-", "(", "is") or after[1] not in ("A", "the", "OUR", "NEW"):
        return None
    head = None
    for symbol in after[2:]:
        if symbol in NOUN_CLASSES:
            head = symbol
        elif head and (symbol in _PHRASE_ENDS or symbol.endswith(("ing", "ed")) or symbol.isupper()):
            break
    return head or "something"


def _announcement(before: list[str]) -> str:
    """The verb that has the name for its object, and what stands between: "further propose a novel X"."""
    for distance, symbol in enumerate(before[:-1]):
        if symbol in _ANNOUNCING:
            return f"{symbol} {min(distance, 3)} {'NAME' in before[:distance]}"
    return "not"


def _next_noun(after: list[str]) -> str | None:
    return next((symbol for symbol in after[:2] if symbol in NOUN_CLASSES), None)


def _bucket(count: int) -> int:
    return min(count.bit_length(), 8)

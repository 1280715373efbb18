"""What the model sees of a candidate: its spelling, what is known of it, and its place in the text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from catalog.extraction.naming.candidates import NameCandidate
from catalog.extraction.naming.context import Context
from catalog.extraction.naming.cues import BENCHMARK_PIECES, CLASS_OF, DATA_PIECES, MODEL_FAMILIES
from catalog.extraction.naming.name_tokens import EDGE, Tokens, shape
from catalog.extraction.naming.usage import Usage
from catalog.extraction.token_batch import places_of
from catalog.text.names import name_key

MAX_MENTIONS = 4  # whose context is read
COMMONPLACE_PAPERS = 50
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_MODEL_SIZE = re.compile(r"\d[Bb]\b")
_DATA_SIZE = re.compile(r"\d[kKM]$|\d\d$")
_NOT_LETTER = re.compile("[^a-z]")
_SPEAKS_OF_DATA = frozenset({"benchmark", "benchmarking", "dataset", "corpus"})
_SPEAKS_OF_FAILURE = frozenset({"reveal", "reveals", "struggle"})


class FeatureBuilder:
    def __init__(self, tokens: Tokens, candidates: Sequence[NameCandidate], usage: Usage) -> None:
        self.usage = usage
        self.context = Context(tokens, candidates)
        # Names met before the authors first speak of their own work are mostly other people's.
        self.turn = next((n for n, cues in enumerate(self.context.cues_in) if "WE" in cues or "PROPOSE" in cues), 0)
        self.starting_at = {m.first: c for c in candidates for m in c.mentions if m.source in ("run", "defined")}
        self.pieces = Counter(piece for c in candidates for piece in set(c.written.lower().split("-")))
        self.keys = {candidate.key for candidate in candidates}
        addresses = [word for word in tokens.lower if word.startswith("http")] if "http" in tokens.text.lower() else []
        self.addresses = name_key(" ".join(addresses)[:400])

    @cached_property
    def paper(self) -> list[str]:
        return _kind_of_paper(self.context.tokens.lower, self.context.symbols)

    def is_commonplace(self, candidate: NameCandidate) -> bool:
        """Names such as "LLM" and "3D" fill abstracts, and need no judging unless claimed or scored on."""
        if candidate.known or self.usage.of(candidate.key)[0] < COMMONPLACE_PAPERS:
            return False
        return not any(self.context.is_announced(m) or self.context.follows_score(m) for m in candidate.mentions)

    def describe(self, candidate: NameCandidate) -> list[str]:
        features = [*self._spelling(candidate), *self._reputation(candidate), *self._presence(candidate)]
        for number, mention in enumerate(candidate.mentions[:MAX_MENTIONS]):
            whole_list = self.context.list_around(mention)
            around = self.context.describe(mention, whole_list)
            features += around
            if number == 0:
                features += [f"first {feature}" for feature in around]
            features += self._company(candidate, whole_list)
        if len(candidate.mentions) > 1 or self.context.is_announced(candidate.mentions[0]):
            features += self.paper
        return list(dict.fromkeys(features))

    def _company(self, candidate: NameCandidate, whole_list: range) -> Iterator[str]:
        """What is known of the other members of its list."""
        for other in filter(None, map(self.starting_at.get, whole_list)):
            if other is not candidate:
                kind = self._known_as(other)
                yield f"beside {kind}"
                yield f"beside {kind} {bool(candidate.known)}"

    def _known_as(self, candidate: NameCandidate) -> str:
        if candidate.known and not candidate.known.doubts:
            return "known"
        if _is_of_model_family(candidate):
            return "model"
        if "bench" in candidate.key:
            return "bench"
        papers, as_data = self.usage.of(candidate.key)
        return "new" if papers < 3 else "data" if 2 * as_data > papers else "other"

    def _spelling(self, candidate: NameCandidate) -> Iterator[str]:
        words = candidate.written.split()
        pieces = [piece.lower() for piece in _PIECE.findall(candidate.written)] or [""]
        yield f"words {min(len(words), 5)}"
        yield f"length {_bucket(len(candidate.key))}"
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
        if _is_of_model_family(candidate):
            yield "model family"
        yield f"model size {bool(_MODEL_SIZE.search(candidate.written))}"
        yield f"suffix {candidate.key[-2:]}"
        for piece in pieces:
            yield f"piece {piece}"
        for i in range(min(len(candidate.key) - 3, 16)):
            yield f"letters {candidate.key[i : i + 4]}"
        yield f"defined {candidate.defined}"
        if long_words := candidate.long_form.lower().split():
            capitalised = candidate.long_form[0].isupper()
            yield f"defined {candidate.defined} {capitalised}"
            yield f"long ends {long_words[-1]}"
            yield f"long ends class {CLASS_OF.get(long_words[-1])}"
            yield f"long form papers {_bucket(self.usage.of(name_key(candidate.long_form))[0])}"

    def _reputation(self, candidate: NameCandidate) -> Iterator[str]:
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

    def _presence(self, candidate: NameCandidate) -> Iterator[str]:
        symbols, cues_in = self.context.symbols, self.context.cues_in
        sentences = {self.context.sentence_at[mention.first] for mention in candidate.mentions}
        since_turn = max(-1, min(min(sentences) - self.turn, 3))
        count = min(len(candidate.mentions), 4)
        yield f"mentions {count}"
        yield f"since turn {since_turn}"
        yield f"since turn {since_turn} mentions {count}"
        yield f"sentences left {min(len(cues_in) - 1 - max(sentences), 3)}"
        yield f"sources {' '.join(sorted({mention.source for mention in candidate.mentions}))}"
        # A method is soon the subject of a sentence about results; a part of it seldom is.
        yield f"opens sentences {min(sum(symbols[m.first - 1] == EDGE for m in candidate.mentions), 2)}"
        yield f"in results {any('SHOW' in cues_in[n] or 'BEAT' in cues_in[n] for n in sentences)} {count}"
        if len(candidate.key) > 2 and candidate.key in self.addresses:
            yield "in address"
        parts = candidate.written.lower().split("-")
        if len(parts) > 1 and (parts[0] in self.keys or name_key("".join(parts[:-1])) in self.keys):
            yield "extends another"
        if len(parts) == 1 and self.pieces[parts[0]] > 1:
            yield "extended by another"


def _is_of_model_family(candidate: NameCandidate) -> bool:
    return _NOT_LETTER.split(candidate.written.lower(), maxsplit=1)[0] in MODEL_FAMILIES


def _kind_of_paper(words: list[str], symbols: list[str]) -> list[str]:
    """Whether the text reads as a benchmark's paper or a method's, which says what its main name is."""
    ours = {symbols[place + 1] for owner in ("OUR", "this") for place in places_of(owner, symbols)}
    return [
        f"paper on data {min(sum(map(_SPEAKS_OF_DATA.__contains__, words)), 3)}",
        f"paper has {'DATA' in ours} {'METHOD' in ours}",
        f"paper finds {'outperforms' in words} {not _SPEAKS_OF_FAILURE.isdisjoint(words)}",
    ]


def _bucket(count: int) -> int:
    return min(count.bit_length(), 8)

"""What the words around one mention say of a name."""

from collections.abc import Iterator, Sequence

from catalog.extraction.naming.candidates import NameCandidate, NameMention
from catalog.extraction.naming.cues import CLASS_OF, NOUN_CLASSES, VERB_CLASSES
from catalog.extraction.naming.name_tokens import EDGE, Tokens

_LIST_FILLERS = frozenset({",", "AND", "/", "NAME", "NUMBER", "%"})
_QUOTES = frozenset("\"“”‘’'")
_ANNOUNCING = frozenset({"PROPOSE", "BUILD", "CALL", "OUR"})
_PHRASE_ENDS = frozenset(
    {"that", "which", "for", "to", "of", "with", "in", "on", "by", "from", "where", "designed", "based", ".", EDGE}
)
_EVALUATING = ("benchmark", "evaluat", "assess", "testing", "testbed", "diagnos")
_STEM_LETTERS = 6


class Context:
    def __init__(self, tokens: Tokens, candidates: Sequence[NameCandidate]) -> None:
        self.tokens = tokens
        self.symbols = _symbols(tokens, candidates)
        self.sentence_at = [0] * len(self.symbols)
        for number, sentence in enumerate(tokens.sentences):
            self.sentence_at[sentence.start : sentence.stop] = [number] * len(sentence)
        self.cues_in = [set(self.symbols[s.start : s.stop]) for s in tokens.sentences]

    def is_announced(self, mention: NameMention) -> bool:
        return not _ANNOUNCING.isdisjoint(self._before(mention.outer.start, 4))

    def follows_score(self, mention: NameMention) -> bool:
        return self._before(mention.outer.start, 2)[:2] == ["on", "%"]

    def list_around(self, mention: NameMention) -> range:
        """The tokens of the whole of "A, B (71%) and C", for any of its members."""
        return range(self._list_edge(mention.outer.start - 1, -1) + 1, self._list_edge(mention.outer.stop, 1))

    def describe(self, mention: NameMention, whole_list: range) -> list[str]:
        symbols = self.symbols
        first, stop = mention.outer.start, mention.outer.stop
        quoted = symbols[first - 1] in _QUOTES and symbols[stop] in _QUOTES
        before, after = self._before(first - quoted, 12), self._after(stop + quoted, 16)
        verb = _first_of(VERB_CLASSES, before)
        noun_before = _first_of(NOUN_CLASSES, before[:8])
        head = _described_as(after)
        called, announcement = head or _first_of(NOUN_CLASSES, after[:2]) or noun_before, _announcement(before)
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
            f"announced {announcement}",
            f"announced {announcement} as {called}",
            f"data word follows {head is not None and 'DATA' in after[:9]}",
            f"called a {called}",
            *[f"before {symbol}" for symbol in before[1:6]],
            *[f"after {symbol}" for symbol in after[1:5]],
            *[f"sentence {cue}" for cue in ("DATA", "TEST", "BEAT", "PROPOSE", "OUR", "%") if cue in cues],
        ]
        if head or after[0] == "A":
            features += _description(self.tokens.lower[stop + quoted + 1 : stop + min(len(after), 13)], head)
        if before[0] in (EDGE, ",", "that", "OUR"):
            features += _as_subject(self.tokens.lower[stop : stop + 3], "NUMBER" in after[:5])
        return features + self._list_context(first, stop, whole_list)

    def _list_context(self, first: int, stop: int, whole: range) -> list[str]:
        """The words around a list speak for each of its members."""
        lower, start, end = self.tokens.lower, whole.start, whole.stop
        before, after = self._before(start, 6), self._after(end, 3)
        is_list = "NAME" in self.symbols[start:first] or "NAME" in self.symbols[stop:end]
        noun_before = _first_of(NOUN_CLASSES, before[:5])
        noun_after = _first_of(NOUN_CLASSES, after)
        return [
            f"list {is_list}",
            f"list left {before[0]}",
            f"list left {before[1]} {before[0]}",
            f"list right {after[0]}",
            f"members follow {before[2]} {before[1]} {before[0]}",
            f"members follow words {lower[start - 2]} {lower[start - 1]}",
            f"members follow score {'%' in before or 'NUMBER' in before} {before[0] in ('on', 'in', 'across', 'the')}",
            f"members precede {lower[end]}",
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


def _symbols(tokens: Tokens, candidates: Sequence[NameCandidate]) -> list[str]:
    """Each token as its word class, or failing that as itself."""
    symbols = tokens.each(_symbol)
    for candidate in candidates:
        for mention in candidate.mentions:
            if mention.source in ("run", "defined"):
                symbols[mention.first : mention.stop] = ["NAME"] * (mention.stop - mention.first)
    return symbols


def _symbol(written: str) -> str:
    word = written.lower()
    return CLASS_OF.get(word) or ("NUMBER" if word[0].isdigit() else word)


def _within_sentence(symbols: list[str]) -> list[str]:
    if EDGE in symbols:
        del symbols[symbols.index(EDGE) :]
    return symbols if len(symbols) >= 3 else [*symbols, EDGE, EDGE, EDGE][:3]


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


def _description(words: list[str], head: str | None) -> Iterator[str]:
    """The words that define a name. "An evaluation framework" is a benchmark, though "a framework" is not."""
    evaluates = any(word.startswith(_EVALUATING) for word in words)
    yield f"evaluates {evaluates}"
    yield f"evaluates {evaluates} {head}"
    yield from (f"described {word[:_STEM_LETTERS]}" for word in words if len(word) > 3)
    if noun := next((word for word in words if CLASS_OF.get(word) in NOUN_CLASSES), None):
        yield f"described as {noun.rstrip('s')}"


def _as_subject(words: list[str], counts: bool) -> Iterator[str]:
    """Methods achieve and learn; benchmarks contain so many questions."""
    if verb := next((word for word in words if word.endswith("s")), None):
        yield f"does {verb}"
        yield f"does {CLASS_OF.get(verb)} {counts}"


def _announcement(before: list[str]) -> str:
    """The verb that has the name for its object, and what stands between: "further propose a novel X"."""
    for distance, symbol in enumerate(before[:-1]):
        if symbol in _ANNOUNCING:
            return f"{symbol} {min(distance, 3)} {'NAME' in before[:distance]}"
    return "not"


def _first_of(wanted: frozenset[str], symbols: list[str]) -> str | None:
    return next(filter(wanted.__contains__, symbols), None)

"""A sentence as tagged tokens, in which each number and each name is one token."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from catalog.extraction.memo import by_word
from catalog.extraction.results import lexicon
from catalog.extraction.results.known_methods import KnownMethods
from catalog.extraction.results.lexicon import TokenTag
from catalog.extraction.results.quantities import Quantity
from catalog.extraction.vocabulary import KnownMethod, KnownMetric

MAX_NAME = 80

# A slash before a capital parts two names: GRPO/PPO.
_TOKEN = re.compile(
    r"(?:e\.g|i\.e|vs)\.|[^\W_](?:[\w+*@^&'’]|[-‑.](?=\w)|/(?![A-Z]\w|gpt)(?=\w)|–(?=[a-z]))*|~?→~?|->|\S"
)
_DIGIT = re.compile(r"\d")
_POSSESSIVE = re.compile(r"['’]s?$")
_CLASS_OF_THINGS = re.compile(
    r"[-‑](?:based|like|style|only|free|trained|tuned|level|specific|driven|guided|aware|scale|augmented|enhanced"
    r"|bit|shot|parameter|step|generated|agnostic|centric|related|inspired|powered)$|[A-Z]s$|^[\d.]+[kKMBT]\b"
)
_PLAIN_METHODS = KnownMethods(())
_SIBLINGS = re.compile(r"(?<=\w\w)/\d.*")  # of A-3B/7B, only the first is a whole name
_VERSIONS = re.compile(r"([^/]+[-‑])(\d[\d.]*[a-z]?)/(\d[\d.]*[a-z]?)")
_DOTTED = re.compile(r"[a-z]{3}[._][a-z]{2}")
_BEFORE_A_VERB = lexicon.word_set("to can could may will we they not which that it also even")
_DIMENSIONS = lexicon.word_set("2d 3d 4d")
# Only after one of these tags or words can a token be joined to a name.
_NAMING_TAGS = frozenset({TokenTag.NAME, TokenTag.OWN})
_OPENERS = lexicon.VARIANTS | _DIMENSIONS
_TAGS = {
    word: tag
    for tag, words in (
        (TokenTag.VERB, lexicon.VERBS - lexicon.SELDOM_VERBS),
        (TokenTag.SYSTEM, lexicon.SYSTEM_NOUNS),
        (TokenTag.METRIC, lexicon.METRIC_NOUNS),
        (TokenTag.GAIN, lexicon.GAINS),
        (TokenTag.MORE, lexicon.COMPARATIVES),
        (TokenTag.FILLER, lexicon.FILLERS),
        (TokenTag.LINK, lexicon.LINKS),
    )
    for word in words
}


@dataclass(slots=True)
class Token:
    start: int
    end: int
    tag: TokenTag
    word: str  # in lower case
    name: str = ""  # of a benchmark or a system
    quantity: Quantity | None = None
    depth: int = 0  # how many brackets are open
    is_known: bool = False  # a name in the list of well-known methods

    @property
    def label(self) -> str:
        """The word, or its tag where the word itself would not recur in another paper."""
        return self.tag if self.name or self.quantity else self.word


class Tokenizer:
    def __init__(self, metrics: Iterable[KnownMetric], methods: Iterable[KnownMethod] = ()) -> None:
        self.methods = KnownMethods(methods)
        self.metric_words: set[str] = set()
        self.metric_spellings: set[str] = set()  # these count only in their own case: IS, mAP
        for metric in metrics:
            for spelling in (metric.name, *metric.aliases):
                head = spelling.split()[-1]
                if head.islower() or (len(head) > 3 and spelling not in metric.ambiguous):
                    self.metric_words.add(head.lower())
                else:
                    self.metric_spellings.add(head)
        self.metric_words -= lexicon.word_set("match second character byte pixel token")
        self._reading_of = by_word(self._reading)

    def split(self, text: str, start: int, end: int, known: Sequence[Token]) -> list[Token]:
        """`known` holds the numbers, benchmarks and own methods, in order and without overlap."""
        tokens: list[Token] = []
        position = start
        for token in known:
            tokens += self._words(text, position, token.start)
            tokens.append(token)
            position = token.end
        tokens += self._words(text, position, end)
        if tokens and tokens[0].tag is TokenTag.NAME and _is_only_capitalised(tokens[0].name):
            tokens[0].tag, tokens[0].name = self._tag(tokens[0].word), ""
        _find_verbs(tokens)
        tokens = list(_part_versions(text, _join_names(text, self._with_plain_names(text, tokens))))
        _set_depths(tokens)
        for token in tokens:
            if token.tag is TokenTag.NAME:
                token.is_known = self.methods.has(token.name)
        return tokens

    def _with_plain_names(self, text: str, tokens: list[Token]) -> list[Token]:
        """Each well-known name that is written as ordinary words becomes one token."""
        words = [token.word for token in tokens]
        for index in reversed([index for index, word in enumerate(words) if word in self.methods.by_first_word]):
            length = self.methods.length_at(words, index)
            run = tokens[index : index + length]
            if run and not any(token.tag in (TokenTag.OWN, TokenTag.BENCHMARK) for token in run):
                start, end = run[0].start, run[-1].end
                name = " ".join(_POSSESSIVE.sub("", text[token.start : token.end]) for token in run)
                tokens[index : index + length] = [Token(start, end, TokenTag.NAME, run[0].word, name)]
                words[index : index + length] = [name.lower()]
        return tokens

    def _words(self, text: str, start: int, end: int) -> list[Token]:
        matches = _TOKEN.finditer(text, start, end)
        return [Token(match.start(), match.end(), *self._reading_of(match[0])) for match in matches]

    def _reading(self, matched: str) -> tuple[TokenTag, str, str]:
        """A token's tag, word and name."""
        written = "→" if "→" in matched else _POSSESSIVE.sub("", matched) or matched
        tag = self._tag(written)
        return tag, written.lower(), (_SIBLINGS.sub("", written) if tag is TokenTag.NAME else "")

    def _tag(self, written: str) -> TokenTag:
        word = written.lower()
        if not word[0].isalnum():
            return TokenTag.LINK
        if len(word) > MAX_NAME:
            return TokenTag.WORD
        if written in self.metric_spellings or "@" in word:
            return TokenTag.METRIC
        tag = _TAGS.get(word)
        if word in self.metric_words and tag in (None, TokenTag.VERB):
            return TokenTag.METRIC
        if tag and (tag in (TokenTag.METRIC, TokenTag.SYSTEM, TokenTag.LINK) or not _looks_like_name(written)):
            return tag
        if _looks_like_name(written):
            return TokenTag.NAME
        if word.endswith("ly") and word not in ("anomaly", "assembly", "family") and "-" not in word:
            return TokenTag.FILLER
        return TokenTag.METRIC if word.rpartition("-")[2] in ("rate", "rates", "score", "accuracy") else TokenTag.WORD


def may_hold_name(sentence: str) -> bool:
    """False only if `Tokenizer.split` would tag no name, a vocabulary's aside. This takes a fraction of the time."""
    opens_plainly = sentence[1:2].islower() or sentence[1:2] == " "
    if not opens_plainly or not sentence[1:].islower() or _DIGIT.search(sentence):
        return True
    lower = sentence.lower()
    return "gpt" in lower or _DOTTED.search(lower) is not None or _PLAIN_METHODS.are_in(lower)


def _looks_like_name(written: str) -> bool:
    if written.lower() in lexicon.COMMON_ABBREVIATIONS or _CLASS_OF_THINGS.search(written) or len(written) < 2:
        return False
    if written.islower():
        return bool(re.match(r"[a-zπ]{1,10}[_-]?\d|gpt|[a-z]{3,}[._][a-z]{2}", written))
    return any(character.isupper() for character in written)


def _is_only_capitalised(written: str) -> bool:
    return written[1:].islower() and not any(character.isdigit() for character in written)


def _find_verbs(tokens: list[Token]) -> None:
    """Tell "can increase" from "an increase", and "it approaches" from "prior approaches"."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.word not in lexicon.VERBS or token.name:
            continue
        if token.tag is TokenTag.VERB:
            is_adjective = token.word.endswith("ed") and before.word in ("a", "an", "the", "our")
            if is_adjective or (token.word == "speeds" and after.word != "up"):
                token.tag = TokenTag.WORD
        elif (
            (
                before.word in _BEFORE_A_VERB
                and not token.word.endswith(("ing", "ed"))
                and token.tag is not TokenTag.MORE
            )
            or (
                token.word in ("match", "matching")
                and (before.tag in (TokenTag.LINK, TokenTag.OWN) or after.tag is TokenTag.LINK)
            )
            or (token.word in ("scores", "scoring", "sets", "runs") and before.tag in (TokenTag.OWN, TokenTag.SYSTEM))
        ):
            token.tag = TokenTag.VERB


def _join_names(text: str, tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        last = joined[-1] if joined else None
        if not last or not (last.tag in _NAMING_TAGS or last.word in _OPENERS):
            joined.append(token)
        elif last.word in lexicon.VARIANTS and token.tag is TokenTag.NAME and token.name.isupper():
            last.tag, last.end, last.name = TokenTag.NAME, token.end, text[last.start : token.end]
        elif token.end - last.start <= MAX_NAME and _continues_name(text, last, token):
            if TokenTag.OWN in (last.tag, token.tag):
                last.tag = TokenTag.OWN
            elif token.tag is TokenTag.METRIC:
                last.tag = TokenTag.METRIC
            last.end, last.word = token.end, token.word if token.tag is TokenTag.METRIC else last.word
            last.name = "" if last.tag is TokenTag.METRIC else _POSSESSIVE.sub("", text[last.start : last.end])
        else:
            joined.append(token)
    return joined


def _part_versions(text: str, tokens: list[Token]) -> Iterator[Token]:
    """A-3.5/4 is two names: A-3.5 and A-4."""
    for token in tokens:
        match = _VERSIONS.fullmatch(text, token.start, token.end) if token.tag is TokenTag.NAME else None
        if match is None or match[3].endswith(("b", "m")):  # sizes are settings
            yield token
            continue
        first, second, slash = match[1] + match[2], match[1] + match[3], match.end(2)
        yield Token(token.start, slash, TokenTag.NAME, first.lower(), first)
        yield Token(slash, slash + 1, TokenTag.LINK, "/")
        yield Token(slash + 1, token.end, TokenTag.NAME, second.lower(), second)


def _continues_name(text: str, name: Token, token: Token) -> bool:
    written = text[token.start : token.end]
    if token.start == name.end and name.tag in (TokenTag.NAME, TokenTag.OWN):
        return written in ("-", "‑", "+") or (text[name.end - 1] in "-‑" and token.tag is not TokenTag.LINK)
    if name.word in _DIMENSIONS and not name.name and written.istitle():
        name.tag = TokenTag.NAME
        return True
    if name.tag is not TokenTag.NAME or text[name.end - 2 : name.end] in ("'s", "’s") or name.name.islower():
        return False
    if token.quantity:
        return _is_version_or_size(token.quantity)
    if token.tag is TokenTag.NAME:
        return not token.name.islower() or any(character.isdigit() for character in written)
    if token.tag is TokenTag.BENCHMARK or token.tag is TokenTag.OWN:
        return False
    is_capitalised = written[0].isupper() and written[1:].islower()
    return is_capitalised or (token.word in lexicon.NAME_SUFFIXES and any(c.isdigit() for c in name.name))


def _is_version_or_size(quantity: Quantity) -> bool:
    if quantity.high is not None or quantity.sign:
        return False
    return quantity.is_scaled or (not quantity.unit and quantity.value < 10 and len(quantity.digits) <= 3)


def _set_depths(tokens: list[Token]) -> None:
    """Brackets count as inside themselves."""
    depth = 0
    for token in tokens:
        depth += token.word in ("(", "[")
        token.depth = depth
        depth -= depth > 0 and token.word in (")", "]")

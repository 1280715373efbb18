"""What a paper's text says of its tables and of the names in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from catalog.extraction.naming.abbreviations import find_definitions
from catalog.extraction.naming.name_tokens import Tokens, is_coined
from catalog.extraction.tables import prose_words
from catalog.extraction.tables.citations import ASIDE
from catalog.pdf.layout import Layout
from catalog.text.names import name_key
from catalog.text.sentences import sentence_spans

MAX_CHARACTERS = 400_000
MAX_PLACES = 300
_MAX_MENTIONS = 3
_NUMBER = r"[A-Z]?\.?\d+(?:\.\d+)?|[IVX]+\b"
_MENTION = re.compile(rf"[Tt]ab(?:les?|s?\.) ?((?:{_NUMBER})(?:(?:, and |, | and | & )(?:{_NUMBER})){{0,6}})(?!\d|:)")
_IN_BRACKETS = re.compile(r"\(([^\W_][\w.@+-]{0,15}(?: [\w.-]{1,8})?)[),;]")
_WORD = r"(?:[A-Z]|[a-z]{1,5}-?[A-Z]|\d{1,2}[A-Z][A-Za-z])[\w+@’']{0,30}(?:[-/.&][\w+]{1,30}){0,4}"
_NAME = rf"{_WORD}(?: (?:{_WORD}|v?\d[\d.]{{0,5}}[A-Za-z]?(?<!\.)(?![\w-]))){{0,4}}"
_ITEM = re.compile(rf"(?<![\w-])({_NAME})(?: ?\(({_NAME})\))?")
_TESTED_ON = re.compile(
    r"\b(?:[Rr]esults?|[Pp]erformances?|[Aa]ccuracy|[Ee]valuation|[Cc]omparisons?|scores?"
    r"|rates?)(?: \(%\))? on (?:the )?"
)
_SPLIT_ENDING = re.compile(r"-(?:train|dev|val|test)\w*$|[’']s$| \d\.\d\.\d$", re.IGNORECASE)
_DESCRIPTION = re.compile(r"(?: ?,| is) an?(?: (?!(?:for|of|on|that|to|with|and|in)\b)[\w-]{1,25}){0,4}$")
_INTRODUCING = ("introduce ", "present ", "propose ", "release ", "construct ", "constructed ", "build ", "create ")
_POSSESSIVE = re.compile(r"[A-Z]\w{1,20}[’']s $")
_BETWEEN = re.compile(r",? (?:and |or |& )?(?:the )?")
_LIST_OPENING = re.compile(
    r"(?:[:,(]| \(| [-–—])? ?(?:such as|including|namely|called|named|like|i\.e\.|e\.g\.|are)?[,:]? ?(?:the )?"
)


class PaperText:
    def __init__(self, layout: Layout) -> None:
        self.title, self.abstract = layout.header.title[:500], layout.header.abstract[:5000]
        self.body = " ".join(" ".join(page.text for page in layout.pages)[:MAX_CHARACTERS].split())
        self._long_forms: dict[str, str] = {}

    @cached_property
    def lower(self) -> str:
        return self.body.lower()

    def places_of(self, words_in_lower_case: str) -> Iterator[int]:
        at = -1
        for _ in range(MAX_PLACES):
            if (at := self.lower.find(words_in_lower_case, at + 1)) < 0:
                return
            end = at + len(words_in_lower_case)
            if not self.lower[at - 1 : at].isalnum() and not self.lower[end : end + 1].isalnum():
                yield at

    def spelling_of(self, label: str) -> str:
        """A table's cell has a hyphen before a subscript, and the text has none."""
        return label if "-" not in label or label in self.body else "".join(label.rsplit("-", 1))

    def is_in_sentence(self, name: str) -> bool:
        """The body holds the tables too, so it is not enough that the name is there."""
        name = self.spelling_of(name)
        return any(
            sum(word.islower() for word in self.body[max(at - 40, 0) : at + len(name) + 40].split()) > 4
            for at in self.places_of(name.lower())
        )

    def mentions(self, number: str) -> list[tuple[str, str]]:
        """Each sentence that refers to the table, and those around it."""
        found = []
        for at in self._mentions.get(number, [])[:_MAX_MENTIONS]:
            start = max(at - 400, 0)
            passage = self.body[start : at + 500]
            spans = sentence_spans(passage)
            place = next((place for place, (_, end) in enumerate(spans) if end > at - start), len(spans) - 1)
            near = spans[max(place - 1, 0)][0], spans[min(place + 1, len(spans) - 1)][1]
            found.append((passage[slice(*spans[place])], passage[slice(*near)]))
        return found

    @cached_property
    def _mentions(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for mention in _MENTION.finditer(self.body):
            for number in re.findall(_NUMBER, mention[1]):
                places[number].append(mention.start())
        return places

    def long_form(self, short: str) -> str:
        """What the paper says that an abbreviation stands for."""
        if (key := name_key(short)) not in self._long_forms:
            self._long_forms[key] = next(self._definitions(key), "")
        return self._long_forms[key]

    def words_before_brackets(self, short: str) -> list[str]:
        """As "similarity" is in "the similarity (SIM)"."""
        places = self._bracketed.get(name_key(short), [])[:3]
        return [word for start, _ in places for word in self.body[max(start - 30, 0) : start].split()[-1:]]

    def _definitions(self, key: str) -> Iterator[str]:
        for start, end in self._bracketed.get(key, [])[:3]:
            before = ASIDE.sub("", self.body[max(start - 140, 0) : start]).rstrip()
            passage = f"{before} {self.body[start : end - 1]})"
            tokens = Tokens(passage, [(0, len(passage))])
            for definition in find_definitions(tokens):
                if name_key(tokens.written(definition.short.start, definition.short.stop)) == key:
                    long_form = tokens.written(definition.long.start, definition.long.stop)
                    owner = _POSSESSIVE.search(before.removesuffix(long_form))
                    lacks_initial = owner and owner[0][0].lower() == key[:1] != long_form[0].lower()
                    yield owner[0] + long_form if owner and lacks_initial else long_form

    @cached_property
    def _bracketed(self) -> dict[str, list[tuple[int, int]]]:
        places = defaultdict(list)
        for found in _IN_BRACKETS.finditer(self.body):
            places[name_key(found[1])].append(found.span())
        return places

    @cached_property
    def called_data(self) -> Counter[str]:
        return Counter(self._names_called(prose_words.DATA_NOUN))

    def _names_called(self, noun: str) -> Iterator[str]:
        """Those in "the A and B datasets", "datasets: A and B" and "A is a new dataset", as often as they stand so."""
        for found in islice(re.finditer(rf" (?:{noun})(?![^\W\d])", self.body), MAX_PLACES):
            before = self.body[max(found.start() - 110, 0) : found.start()]
            listed = [] if before[before.rfind(" ") + 1 :].islower() else _list_at_end(_without_citations(before))
            listed += filter(None, [_described(before)])
            opening = _LIST_OPENING.match(self.body, found.end())
            if opening and opening[0].strip() not in ("", ",", "the", ", the"):
                listed += _list_at(_without_citations(self.body[opening.end() : opening.end() + 300]), 0)
            yield from filter(None, map(_without_plain_words, listed))


def names_tested_on(caption: str) -> Iterator[str]:
    """Those in "Results on A and B", unless they only begin a longer phrase."""
    if found := _TESTED_ON.search(caption := _without_citations(caption)):
        for name in filter(None, map(_without_plain_words, _list_at(caption, found.end()))):
            if not name.istitle() or re.search(rf"{re.escape(name)}(?:\W*$|[.,]| and| dev| test| val)", caption):
                yield name


def _without_citations(text: str) -> str:
    return " ".join(ASIDE.sub("", text).split()).replace(" ,", ",")


def _described(before: str) -> str:
    """The name in "A, a new" or "A is a large", which a noun follows."""
    if " a" not in before[-60:] or not (article := _DESCRIPTION.search(before := _without_citations(before))):
        return ""
    name = before[: article.start()].rpartition(" ")[2].strip("()")
    is_subject = article[0][0] != "," or before[: article.start()].endswith(
        _INTRODUCING, 0, article.start() - len(name)
    )
    return name if is_subject and is_coined(name) else ""


def _list_at_end(text: str) -> list[str]:
    names: list[str] = []
    end = len(text)
    for item in reversed(list(_ITEM.finditer(text))):
        between = text[item.end() : end]
        if between if not names else not _BETWEEN.fullmatch(between) or (len(names) == 1 and between == ", "):
            break
        if not (item[1].istitle() and text[: item.start()].endswith(". ")):
            names += filter(None, item.groups())
        end = item.start()
    return names


def _list_at(text: str, at: int) -> list[str]:
    names: list[str] = []
    while (item := _ITEM.match(text, at)) and not text.startswith(" et al", item.end()):
        names += filter(None, item.groups())
        if not (between := _BETWEEN.match(text, item.end())):
            break
        at = between.end()
    return names


def _without_plain_words(name: str) -> str:
    parts = _SPLIT_ENDING.sub("", name).split()
    while parts and (parts[0].lower() in prose_words.NO_NAME or parts[0][0].isdigit()):
        del parts[0]
    while parts and parts[-1].lower() in prose_words.NO_NAME:
        del parts[-1]
    is_row_of_table = sum(map(is_coined, parts)) > 1 and len(parts) > 2
    return " ".join(parts) if len("".join(parts)) > 1 and not is_row_of_table else ""

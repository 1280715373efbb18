"""What people type into a search box. Anything can be parsed: what is no syntax is a word or is passed over."""

import dataclasses
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from catalog.text import search_words

MAX_QUERY_LENGTH = 300

NameParts = list[tuple[str, bool]]  # each word, and whether it is only the beginning of one, as an initial is
Clauses = list[list["Term"]]  # one term of each list must match

_TERM = re.compile(
    r"(?P<minus>(?<![^\s(])-)?(?:(?P<field>author|title|abstract|keyword)s?:\s*(?P<late_minus>-)?)?"
    r'(?:(?P<bracket>\()|["“„](?P<phrase>[^"“”„]*)["”“]|(?P<word>(?-i:OR|AND|NOT)(?=\()|[^\s"“”„(][^\s"“”„]*))',
    re.IGNORECASE,
)
_TOUCHING_BRACKET = re.compile(r"\)(?=(?:OR|AND|NOT)\b|\()")
_OPERATORS = ("OR", "AND", "NOT")
_VERSION = re.compile(r"v?\d(?:\.\d+)?,?")
_LINK = re.compile(r"https?://\S+|(?:[\w-]+\.)+[a-z]{2,}/\S+", re.IGNORECASE)
_JOINT = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])|(?<=\b[A-Z])['’](?=[A-Z])")
_SHORTEST_PREFIX = 2
_REPEATS_OF_A_WORD = 3  # a title may have them, and is ranked by its words as they stand together
_MAX_CLAUSES = 64  # each further group that OR joins multiplies them
_MAX_BRACKETS = 100


@dataclass(frozen=True)
class Term:
    """Words that must stand next to each other."""

    text: str
    field: str = ""
    is_quoted: bool = False

    @cached_property
    def spelled(self) -> list[str]:
        return search_words.spelled(self._without_wildcard).split()

    @cached_property
    def is_prefix(self) -> bool:
        """Not so "A*", which is a name."""
        words = search_words.spelled(self.text.rstrip("*")).split() if self.text.endswith("*") else []
        return not self.is_quoted and bool(words) and len(words[-1]) >= _SHORTEST_PREFIX

    @cached_property
    def wordings(self) -> list[list[str]]:
        """The runs of words that count as this term: "fine-tuning" also finds "finetuning"."""
        text = self._without_wildcard
        joined = [] if self.is_quoted else [_JOINT.sub("", text)]
        plural = [f"{text}s"] if self.is_prefix and text[-1].isalnum() else []  # "policie*" must find "policy"
        runs = [search_words.singular(each).split() for each in (text, *joined, *plural)]
        runs += [[*run[:-1], other] for run in runs if (other := search_words.OTHER_FORM.get(run[-1]))]
        return [list(run) for run in dict.fromkeys(map(tuple, runs))]

    @cached_property
    def name_parts(self) -> NameParts:
        """As an author's name."""
        is_initial = [len(word) == 1 and word.isascii() and len(self.spelled) > 1 for word in self.spelled]
        return list(zip(self.spelled, [*is_initial[:-1], is_initial[-1] or self.is_prefix], strict=True))

    @cached_property
    def name_readings(self) -> list[NameParts]:
        """In each spelling of that name."""
        terms = (replace(self, text=text) for text in search_words.name_spellings(self.text))
        return [term.name_parts for term in terms if term.spelled]

    @property
    def link(self) -> str:
        """Its text, if that is a link."""
        return self._without_wildcard if not self.field and _LINK.fullmatch(self.text) else ""

    @property
    def _without_wildcard(self) -> str:
        return self.text.rstrip("*") if self.is_prefix else self.text


@dataclass(frozen=True, slots=True)
class Query:
    required: Clauses
    excluded: list[Term]
    text: str = dataclasses.field(default="", compare=False)  # as it was typed
    remarks: tuple[str, ...] = ()  # on what was read otherwise than it may have been meant
    fault: str = ""  # why it cannot be searched for

    @property
    def has_terms(self) -> bool:
        """A query without any, such as a lone quotation mark, finds nothing."""
        return bool(self.required or self.excluded)

    @property
    def wanted(self) -> list[Term]:
        return [term for alternatives in self.required for term in alternatives]

    @property
    def plain_words(self) -> str:
        """What it asks for, if that is only words, and so may be a name or a phrase."""
        has_syntax = any(len(terms) > 1 or terms[0].field or terms[0].is_quoted for terms in self.required)
        return "" if has_syntax else " ".join(term.text for term in self.wanted)

    @property
    def has_syntax(self) -> bool:
        return bool(self.excluded or not self.plain_words or any(term.is_prefix for term in self.wanted))


class _Piece(NamedTuple):
    kind: str  # "term", a bracket or an operator
    text: str = ""
    field: str = ""
    is_quoted: bool = False


@lru_cache(maxsize=32)  # a page asks for its search several times
def parse(text: str) -> Query:
    reader = _Reader(_pieces(text))
    required = reader.group("", is_excluded=False, is_outermost=True)
    return Query(_without_repeats(required), _distinct(reader.excluded), text, tuple(reader.remarks), reader.fault)


def _pieces(text: str) -> Iterator[_Piece]:
    pieces: list[_Piece] = []
    for found in _TERM.finditer(_TOUCHING_BRACKET.sub(") ", text)):
        word, field = re.sub(r"\*[,.;?]$", "*", found["word"] or ""), (found["field"] or "").lower()
        closing = min(word.count(")") - word.count("("), len(word) - len(word.rstrip(").,:;?")))  # not that of SE(3)
        for _ in range(closing):
            word = "".join(word.rsplit(")", 1))
        last = pieces[-1] if pieces else _Piece("")
        if found[0] in _OPERATORS and found[0] != text.strip():
            pieces.append(_Piece(word))
        elif found[0].startswith(word) and _VERSION.fullmatch(word) and last.kind == "term" and not last.is_quoted:
            pieces[-1] = last._replace(text=f"{last.text} {word}")  # "Llama 3" is one name
        elif found["bracket"] or Term(found["phrase"] or word).spelled:
            pieces += [_Piece("NOT")] * bool(found["minus"] or found["late_minus"])
            pieces.append(_Piece(found["bracket"] or "term", found["phrase"] or word, field, is_quoted=not word))
        pieces += [_Piece(")")] * closing
    return iter(pieces)


class _Reader:
    """OR binds tighter than the space. An exclusion holds for the whole search, wherever it stands."""

    def __init__(self, pieces: Iterator[_Piece]) -> None:
        self.pieces = pieces
        self.excluded: list[Term] = []
        self.remarks: dict[str, None] = {}
        self.fault = ""
        self.brackets = 0

    def group(self, field: str, is_excluded: bool, is_outermost: bool = False) -> Clauses:
        """Up to the closing bracket, or the end."""
        parts: list[Clauses] = []
        operators: set[str] = set()
        last_excludes = False
        for piece in self.pieces:
            if piece.kind == ")" and not is_outermost:
                break
            if piece.kind not in ("term", "("):
                operators.add(piece.kind)
                continue
            excluded_before = len(self.excluded)
            clauses = self._operand(piece, piece.field or field, is_excluded or "NOT" in operators)
            excludes = len(self.excluded) > excluded_before
            if "OR" in operators and (excludes or last_excludes) and not is_excluded:
                self.remarks["An exclusion holds for the whole search, also beside OR."] = None
            if is_excluded and last_excludes and "OR" not in operators:
                self.remarks["Each word in an excluded bracket is excluded. Put a phrase in quotes."] = None
            if "OR" in operators and parts and clauses:
                parts[-1] = self._either(parts[-1], clauses)
            elif clauses:
                parts.append(clauses)
            operators, last_excludes = set(), excludes
        return [clause for part in parts for clause in part]

    def _operand(self, piece: _Piece, field: str, is_excluded: bool) -> Clauses:
        if piece.kind == "(":
            self.brackets += 1
            if self.brackets <= _MAX_BRACKETS:
                return self.group(field, is_excluded)
            self.fault = f"A search has at most {_MAX_BRACKETS} brackets."
            return []
        term = Term(piece.text, field, piece.is_quoted)
        if is_excluded:
            self.excluded.append(term)
        return [] if is_excluded else [[term]]

    def _either(self, first: Clauses, second: Clauses) -> Clauses:
        if len(first) * len(second) > _MAX_CLAUSES:
            self.fault = "OR joins too many brackets with several words. Put the phrases in quotes."
            return first
        return [[*one, *other] for one in first for other in second]


def _without_repeats(required: list[list[Term]]) -> list[list[Term]]:
    seen: Counter[frozenset[Term]] = Counter()
    kept = []
    for terms in map(_distinct, required):
        seen[key := frozenset(map(_in_lower_case, terms))] += 1
        is_word = len(terms) == 1 and not (terms[0].is_prefix or terms[0].is_quoted or terms[0].field)
        if seen[key] <= (_REPEATS_OF_A_WORD if is_word else 1):
            kept.append(terms)
    return kept


def _distinct(terms: list[Term]) -> list[Term]:
    return list({_in_lower_case(term): term for term in terms}.values())


def _in_lower_case(term: Term) -> Term:
    return Term(term.text.lower(), term.field, term.is_quoted)

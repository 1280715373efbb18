"""What people type into a search box. Anything can be parsed: what is no syntax is a word or is passed over."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from catalog.text import search_words

MAX_QUERY_LENGTH = 300

_TERM = re.compile(
    r"(?P<minus>(?<![^\s(])-)?(?:(?P<field>author|title|abstract)s?:\s*)?"
    r'(?:["“„](?P<phrase>[^"“”„]*)["”“]|(?P<word>(?!-\()[^\s"“”„(][^\s"“”„]*))',
    re.IGNORECASE,
)
_NEGATED_GROUP = re.compile(r"(?<!\S)(?:-|NOT\s*)\(([^()]*)\)")
_VERSION = re.compile(r"v?\d(?:\.\d+)?[,)]?")
_SHORTEST_PREFIX = 2
_REPEATS_OF_A_WORD = 3  # a title may have them, and is ranked by its words as they stand together


@dataclass(frozen=True)
class Term:
    """Words that must stand next to each other."""

    text: str
    field: str = ""
    is_quoted: bool = False

    @cached_property
    def spelled(self) -> list[str]:
        return search_words.spelled(self.text).split()

    @cached_property
    def is_prefix(self) -> bool:
        return not self.is_quoted and self.text.endswith("*") and len(self.spelled[-1]) >= _SHORTEST_PREFIX

    @cached_property
    def wordings(self) -> list[list[str]]:
        """The runs of words that count as this term: "fine-tuning" also finds "finetuning"."""
        joined = [] if self.is_quoted else [re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", "", self.text)]
        start = self.text.rstrip("*")  # "policie*" must find what is now "policy"
        plural = [f"{start}s"] if self.is_prefix and start[-1].isalnum() else []
        runs = [search_words.singular(text).split() for text in (self.text, *joined, *plural)]
        runs += [[*run[:-1], other] for run in runs if (other := search_words.OTHER_FORM.get(run[-1]))]
        return [list(run) for run in dict.fromkeys(map(tuple, runs))]

    @cached_property
    def name_parts(self) -> list[tuple[str, bool]]:
        """As an author's name: each word, and whether it is only the beginning of one, as an initial is."""
        is_initial = [len(word) == 1 and word.isascii() and len(self.spelled) > 1 for word in self.spelled]
        return list(zip(self.spelled, [*is_initial[:-1], is_initial[-1] or self.is_prefix], strict=True))


@dataclass(frozen=True, slots=True)
class Query:
    required: list[list[Term]]  # one term of each list must match
    excluded: list[Term]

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


def parse(text: str) -> Query:
    required: list[list[Term]] = []
    excluded: list[Term] = []
    operator, latest = "", None  # `latest` is the list that the last term went to
    negated = [group.span(1) for group in _NEGATED_GROUP.finditer(text)]
    for found in _TERM.finditer(text):
        word, field = found["word"] or "", (found["field"] or "").lower()
        if found[0] in ("OR", "AND", "NOT") and found[0] != text.strip():
            operator = word
            continue
        term = Term(found["phrase"] or word, field, is_quoted=not word)
        if not term.spelled:
            continue
        if latest and not operator and _VERSION.fullmatch(found[0]) and not latest[-1].is_quoted:
            latest[-1] = Term(f"{latest[-1].text} {word}", latest[-1].field)  # "Llama 3" is one name
            continue
        if found["minus"] or operator == "NOT" or any(start <= found.start() < end for start, end in negated):
            latest = excluded
        elif operator == "OR" and required:
            latest = required[-1]
        else:
            required.append(latest := [])
        latest.append(term)
        operator = ""
    return Query(_without_repeats(required), _distinct(excluded))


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

"""Whether two papers mean the same thing by one name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from catalog.extraction.listed_methods import ListedMethods, other_names
from catalog.extraction.naming.abbreviations import abbreviates, find_definitions
from catalog.extraction.naming.cues import CONNECTORS, FUNCTION_WORDS
from catalog.extraction.naming.name_tokens import Tokens
from catalog.extraction.vocabulary import KnownBenchmark, KnownMethod
from catalog.text.names import slug, slug_key, words

_TITLE_WORDS = 8
MAX_QUALIFIER = 100
_YEARS_TO_PUBLISH = 1  # from a preprint, by which the lists date a name
_LAST_LISTED_YEAR = 2025  # of the sources of benchmarks.tsv
_ARXIV_YEAR = re.compile(r"arxiv\.org/\w+/(\d\d)\d\d\.\d")
# A subject with one of these, such as "KerbBench", occurs to more than one team.
_STOCK_ENDING = re.compile(r"(?:bench(?:mark)?|set|data|eval|QA|arena|gym)$", re.IGNORECASE)
_COINING = r"(?i:propos\w+|introduc\w+|present\w*|develop\w*|called|named|dubbed|termed|call (?:it|this)),?:? [\"“']?"
# What is left of a TeX macro that the authors forgot to expand, such as \methodname.
_MACRO = re.compile(
    r"(?=.)(?:our|my|the)?(?:method|model|sys|system|alg|algo|algorithm|tool|framework|approach|bench|benchmark|"
    r"data|dataset|proj|project|paper|short)?(?:name|Name|abbr|abbrev|acronym|s)?"
)


@dataclass(frozen=True, slots=True)
class PaperFacts:
    """What of a paper tells namesakes apart."""

    title: str
    text: str
    year: int | None = None
    topics: frozenset[int] = frozenset()

    def says(self, phrase: str) -> bool:
        """Whatever the case and the hyphens, and also in the plural."""
        wording, wanted = _wording(self.title, self.text), slug(phrase)
        return bool(wanted) and (f"-{wanted}-" in wording or f"-{wanted}s-" in wording)

    def spells(self, name: str) -> bool:
        return bool(as_word(name).search(f"{self.title}\n{self.text}"))

    def spelling_of(self, name: str) -> str:
        """With the paper's own capitals and hyphens."""
        letters = "-?".join(map(re.escape, re.sub("[ -]", "", name)))
        spellings = re.findall(rf"(?<![\w-]){letters}(?![\w-])", f"{self.text}\n{self.title}", re.IGNORECASE)
        return next((each for each in spellings if not each.islower() and slug_key(each) == slug_key(name)), name)

    def long_name_of(self, name: str) -> str:
        """As in "Long Name (LN)", "LN (Long Name)", or a title "LN: Long Name". Empty if there is none."""
        key = slug_key(name)
        if "(" in self.text:
            for short, long in _definitions(self.text):
                if slug_key(short) == key:
                    return long
        head, _, rest = self.title.partition(":")
        return rest.strip() if slug_key(head) == key and abbreviates(name, rest) else ""

    def is_titled(self, name: str) -> bool:
        return slug_key(self.title.partition(":")[0]) == slug_key(name)

    def qualifiers_for(self, name: str) -> list[str]:
        """What could tell its own method or benchmark from namesakes, the best first."""
        title = re.sub(rf"^{re.escape(name)}\s*[:–—]\s*", "", self.title, flags=re.IGNORECASE)
        short = (whole := title.partition(":")[0].split())[:_TITLE_WORDS]
        while 1 < len(short) < len(whole) and (short[-1].lower() in FUNCTION_WORDS or not slug_key(short[-1])):
            short.pop()
        choices = (self.long_name_of(name), " ".join(short).rstrip(",;") + "…" * (short != whole), title)
        return [text[:MAX_QUALIFIER].strip() for text in choices if slug_key(text) not in ("", slug_key(name))]


def is_macro(name: str) -> bool:
    return bool(_MACRO.fullmatch(name))


def as_word(name: str) -> re.Pattern[str]:
    """Spaces and hyphens may differ. Capitals may not, unless only the first letter is one."""
    parts = "[ -]?".join(map(re.escape, re.findall(r"\d+|[^\s\d-]+", name)))
    return re.compile(rf"(?<!\w){parts}(?![\w+]|[.-]\d)", re.IGNORECASE if name[1:].islower() and " " in name else 0)


def listed_method_meant(paper: PaperFacts, name: str, listed: Sequence[KnownMethod]) -> KnownMethod | None:
    """Of the listed methods of this name, the one that a mention means."""
    if len(listed) > 1:
        named = [each for each in listed if any(map(paper.says, other_names(each)))]
        return named[0] if len(named) == 1 else None
    return None if listed[0].long_name and other_meaning(paper, name, other_names(listed[0])) else listed[0]


def method_varied(name: str, base: str, listed: ListedMethods, papers: Sequence[PaperFacts]) -> KnownMethod | None:
    """The listed method called `base`, which stands within this name, if there is evidence that it is meant.

    That is a paper which names it by itself, a plain word before it as in "iterative DPO", or a model's size.
    """
    known, own = listed.called(base), as_word(name)
    for paper in papers:
        rest = PaperFacts(own.sub("…", paper.title), own.sub("…", paper.text))
        meant = listed_method_meant(rest, base, known)
        if meant and (rest.spells(base) or any(map(rest.says, other_names(meant)))):
            return meant
        if not meant and rest.long_name_of(base):
            return None
    if listed.is_model(name) and (models := [each for each in known if each.is_model]):
        return models[0]
    is_described = re.fullmatch(rf"(?:[a-z-]{{3,}} )+(?i:{re.escape(base)})", name)
    return known[0] if is_described and len(known) == 1 else None


def other_meaning(paper: PaperFacts, name: str, long_names: Sequence[str]) -> str:
    """The long name that the paper gives it, if that is unlike all of these."""
    if not re.search(rf"\({re.escape(name)}\)|{re.escape(name)} \(", paper.text, re.IGNORECASE):
        return ""
    own = paper.long_name_of(name)
    return "" if any(_is_alike(own, other) for other in long_names) else own


def is_paper_of_method(paper: PaperFacts, known: KnownMethod) -> bool:
    """Whether a paper that seems to introduce a listed name is the one that did."""
    own = paper.long_name_of(known.name)
    has_long_name = any(map(paper.says, other_names(known)))
    if own and not has_long_name and (known.long_name or not paper.is_titled(known.name)):
        return False
    if not (paper.year and known.year):
        return _coins(paper, known.name) and bool(known.year)
    is_evident = has_long_name or paper.spells(known.name)
    return is_evident and -1 <= paper.year - known.year <= _YEARS_TO_PUBLISH and _coins(paper, known.name)


def may_introduce(paper: PaperFacts, name: str, listed: Sequence[KnownMethod]) -> bool:
    """Whether it is a listed method's paper or gives the name to something new, and does not merely build on it."""
    if not listed or any(is_paper_of_method(paper, each) for each in listed):
        return True
    if any(paper.says(other) for each in listed for other in other_names(each) if " " in other):
        return False
    return _coins(paper, name)


def _coins(paper: PaperFacts, name: str) -> bool:
    if paper.is_titled(name) or paper.long_name_of(name):
        return True
    return bool(re.search(rf"{_COINING}(?:the )?(?i:{re.escape(name)})(?![\w-])", paper.text))


def is_paper_of_benchmark(paper: PaperFacts, known: KnownBenchmark) -> bool:
    """As `is_paper_of_method`. The list has no years, but a link to arXiv gives one away."""
    if not any(map(paper.spells, (known.name, *known.aliases))):
        return False
    if paper.year and (dated := _ARXIV_YEAR.search(known.homepage)):
        return -1 <= paper.year - (2000 + int(dated[1])) <= _YEARS_TO_PUBLISH + 1
    if (paper.year or 0) <= _LAST_LISTED_YEAR or as_word(known.name).search(paper.title):
        return True
    is_unusual = _is_distinctive(known.name) and not _STOCK_ENDING.search(known.name)
    return is_unusual and paper.spells(known.name) and not paper.long_name_of(known.name)


def introducer_meant(
    paper: PaperFacts, name: str, introducers: dict[int, PaperFacts], is_listed: bool = False, has_others: bool = False
) -> int | None:
    """The key of the one paper whose method or benchmark a mention evidently means.

    Against a listed namesake only the long name is evidence enough. To be the only introducer is none if the name
    `has_others`: namesakes without an introducer, also deleted ones.
    """
    long_names = {key: other.long_name_of(name) for key, other in introducers.items()}
    found = [key for key, long_name in long_names.items() if " " in long_name and paper.says(long_name)]
    if not found and not is_listed:
        own = paper.long_name_of(name)
        possible = [
            key
            for key, other in introducers.items()
            if not is_earlier(paper, other)
            and not (own and long_names[key] and not _is_alike(own, long_names[key]))
            and (_is_distinctive(name) or paper.spells(name) == other.spells(name))
        ]
        found = [key for key in possible if paper.topics & introducers[key].topics]
        if len(introducers) == 1 and possible and not found and not has_others:
            is_subject_unknown = not (paper.topics and introducers[possible[0]].topics)
            found = possible if _is_distinctive(name) or is_subject_unknown else []
    return found[0] if len(found) == 1 else None


def is_earlier(paper: PaperFacts, other: PaperFacts, by: int = 1) -> bool:
    return bool(paper.year and other.year and paper.year <= other.year - by)


def _is_distinctive(name: str) -> bool:
    """Unlikely to be coined twice: "VideoPhy-2" is, and neither "PRISM" nor "Lantern"."""
    return len(name) > 6 and not (name.isalpha() and (name.isupper() or name.istitle() or name.islower()))


def _is_alike(one: str, other: str) -> bool:
    """Papers often get a word of another's long name wrong."""
    first, second = ({word[:4] for word in words(text) if word not in CONNECTORS} for text in (one, other))
    return 2 * len(first & second) > min(len(first), len(second))


@lru_cache(maxsize=500)
def _wording(title: str, text: str) -> str:
    return f"-{slug(title)}--{slug(text)}-"


@lru_cache(maxsize=500)
def _definitions(text: str) -> list[tuple[str, str]]:
    tokens = Tokens(text, [(0, len(text))])
    return [
        (tokens.written(found.short.start, found.short.stop), tokens.written(found.long.start, found.long.stop))
        for found in find_definitions(tokens)
    ]

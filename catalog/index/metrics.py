"""A result's metric is free text. This says which spellings mean the same, and which way is better."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from catalog.extraction.vocabulary import KnownMetric
from catalog.index.name_table import Name, Names
from catalog.models import Origin, Result, Status
from catalog.seed_vocabulary import seed_metrics
from catalog.text import amounts
from catalog.text.names import slug, slug_key
from catalog.text.search_words import singular
from catalog.text.verdicts import speaks_only_of_gains

# Two papers that report their "performance" need not mean the same.
_NO_METRIC = frozenset({"", "performance", "score", "result", "rate", "factor", "value", "metric", "average"})
_MAY_REVERSE = frozenset({"of", "in", "to", "per", "at", "inverse", "negative"})  # "time to accuracy"
# Too vague to rank by, but a change in them is plainly good or bad.
_MORE_IS_BETTER = re.compile(
    r"(performance|quality|speed|efficiency|faster( \w+)?)$|^(average |overall |total )?scores?$"
)
_LESS_IS_BETTER = re.compile(
    r"\b(time|tokens|(token|parameter) counts?|overheads?|costs?|computation|usage|consumption|footprint|cache( size)?"
    r"|hallucinations?|(output|response|generation|reasoning) length)$"
)


class Said(NamedTuple):
    """What a verdict needs of a claim."""

    quote: str
    status: str
    origin: str
    edited_fields: list[str]


class Metrics:
    """Gives each metric in use a number, which holds for one facet index and those that follow. Only ever grows."""

    def __init__(self) -> None:
        listed = []
        for each in seed_metrics():
            listed.append(replace(each, aliases=tuple(alias for alias in each.aliases if alias not in each.variants)))
            listed += [KnownMetric(variant, (), each.higher_is_better) for variant in each.variants]
        self._known: dict[str, KnownMetric] = {_key(alias): each for each in listed for alias in each.aliases}
        self._known |= {_key(each.name): each for each in listed}
        self._rows: dict[str, Name] = {}
        self._numbers: dict[str, int] = {}
        self._names, self._spellings_named = Names(), 0

    def number(self, spelling: str) -> int:
        """0 for none."""
        if spelling not in self._numbers:
            self._numbers[spelling] = self._enter(spelling)
        return self._numbers[spelling]

    def state(self) -> dict[str, Any]:
        """For JSON. The numbers are copied first, so that each has its row even while another thread adds some."""
        return {"numbers": self._numbers.copy(), "rows": self._rows.copy()}

    def restore(self, state: dict[str, Any]) -> None:
        self._numbers = state["numbers"]
        self._rows = {key: Name._make(row) for key, row in state["rows"].items()}

    def _enter(self, spelling: str) -> int:
        known = self._listed(spelling)
        name = known.name if known else spelling
        key = _key(name)
        if key in _NO_METRIC:
            return 0
        if key not in self._rows:
            aliases = "".join(f"|{slug_key(alias)}" for alias in known.aliases) if known else ""
            self._rows[key] = Name(len(self._rows) + 1, name, slug(name), slug_key(name), aliases)
        row = self._rows[key]
        if slug_key(spelling) != row.key:
            self._rows[key] = row._replace(alias_keys=f"{row.alias_keys}|{slug_key(spelling)}")
        return row.pk

    def name(self, spelling: str) -> str:
        """The one that its spellings share. Nothing for a word such as "score"."""
        name = known.name if (known := self._listed(spelling)) else spelling
        key = _key(name)
        return "" if key in _NO_METRIC else self._rows[key].name if key in self._rows else name

    def _listed(self, spelling: str) -> KnownMetric | None:
        return self._known.get(_key(spelling)) or self._known.get(_key(spelling).removesuffix("score"))

    def names(self) -> Names:
        if (spellings := len(self._numbers)) != self._spellings_named:
            self._names = self._names.replacing((), Names({row.pk: row for row in self._rows.values()}))
            self._spellings_named = spellings
        return self._names

    def higher_is_better(self, name: str) -> bool | None:
        """One that is not listed goes by the listed one that it ends with: "test perplexity", "top-3 error"."""
        words = re.split(r"[\s-]+", name)
        for start in range(len(words)):
            ending = " ".join(words[start:])
            if known := self._listed(ending) or self._listed(re.sub(r"@\d+$", "@k", ending)):
                return known.higher_is_better
            if words[start].lower() in _MAY_REVERSE:
                break
        return None

    def sense(self, name: str) -> bool | None:
        """Whether higher is better, also for words that are too vague to rank by, such as "performance"."""
        words = name.lower()
        # In "2% accuracy loss", it is not the loss that fell.
        if amounts.what_fell(words) or (words.endswith(" loss") and self.sense(words.removesuffix(" loss"))):
            return None
        if (listed := self.higher_is_better(name)) is not None or _MAY_REVERSE.intersection(words.split()):
            return listed
        return True if _MORE_IS_BETTER.search(words) else False if _LESS_IS_BETTER.search(words) else None

    def verdict(self, result: Any, metric: str = "", claim: Any = None) -> str:
        """Whether a change, stored or in a file, is "better" or "worse", unless that is doubtful.

        `metric` replaces its own. `claim` has the fields of `Said`, and a stored result brings its own.
        """
        # "Within 2%" and "less than 5% of the cost" need be no change that way at all.
        if not (way := amounts.direction(result)) or result.bound == Result.Bound.UNDER:
            return ""
        verdict = amounts.verdict(result, self.sense(metric or result.metric or ""))
        if verdict != "worse" or not (claim := claim or getattr(result, "claim", None)):
            return verdict
        is_a_persons = claim.status == Status.CONFIRMED or claim.origin == Origin.PERSON
        is_doubtful = not (is_a_persons or "results" in claim.edited_fields) and speaks_only_of_gains(claim.quote, way)
        return "" if is_doubtful else verdict


@lru_cache(maxsize=20_000)
def _key(spelling: str) -> str:
    return slug_key(singular(re.sub(r"^R@", "Recall@", spelling)))  # R@2 is not R²

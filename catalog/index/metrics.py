"""A result's metric is free text. This says which spellings mean the same, and which way is better."""

from catalog.extraction.vocabulary import KnownMetric
from catalog.index.names import Name, Names
from catalog.seed_vocabulary import seed_vocabulary
from catalog.text.names import slug, slug_key
from catalog.text.tokens import singular

# Two papers that report their "performance" need not mean the same.
_NO_METRIC = frozenset({"", "performance", "score", "result", "rate", "factor", "value", "metric", "average"})


class Metrics:
    """Gives each metric in use a number, which holds within this process. Only ever grows."""

    def __init__(self) -> None:
        listed = seed_vocabulary().metrics
        self._known: dict[str, KnownMetric] = {slug_key(alias): each for each in listed for alias in each.aliases}
        self._known |= {slug_key(each.name): each for each in listed}
        self._rows: dict[str, Name] = {}
        self._numbers: dict[str, int] = {}

    def number(self, spelling: str) -> int:
        """0 for none."""
        if spelling not in self._numbers:
            self._numbers[spelling] = self._enter(spelling)
        return self._numbers[spelling]

    def _enter(self, spelling: str) -> int:
        known = self._listed(spelling)
        name = known.name if known else spelling
        key = slug_key(singular(name))
        if key in _NO_METRIC:
            return 0
        if key not in self._rows:
            aliases = "".join(f"|{slug_key(alias)}" for alias in known.aliases) if known else ""
            self._rows[key] = Name(len(self._rows) + 1, name, slug(name), slug_key(name), aliases)
        row = self._rows[key]
        if slug_key(spelling) != row.key:
            self._rows[key] = row._replace(alias_keys=f"{row.alias_keys}|{slug_key(spelling)}")
        return row.pk

    def _listed(self, spelling: str) -> KnownMetric | None:
        key = slug_key(singular(spelling))
        return self._known.get(slug_key(spelling)) or self._known.get(key) or self._known.get(key.removesuffix("score"))

    def names(self) -> Names:
        return Names({row.pk: row for row in self._rows.values()})

    def higher_is_better(self, name: str) -> bool | None:
        """One that is not listed goes by the listed one that it ends with: "test perplexity", "top-3 error"."""
        words = slug(name).split("-")
        endings = (self._listed(" ".join(words[start:])) for start in range(len(words)))
        return next((known.higher_is_better for known in endings if known), None)

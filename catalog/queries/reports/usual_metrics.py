"""What a benchmark is usually measured by, and when a number without a metric may be taken for that."""

import re
from dataclasses import dataclass
from typing import Any

from catalog.index.metrics import Metrics
from catalog.models import Benchmark, Result
from catalog.seed_vocabulary import seed_vocabulary
from catalog.text import amounts
from catalog.text.names import slug_key, words

_VAGUE = re.compile(
    r"(overall|average|avg|mean|final|total|benchmark|task|test|reasoning)*(scores?|performance|results?)?"
)
_FILLER = re.compile(
    r"^(?:final|overall|average|mean|task|answer) (?=acc|succ|pass)|(?<=\d) (?:score|rate|performance)$"
    r"|(?:(?<=@\d)|(?<=@\d\d)) accuracy$",
    re.IGNORECASE,
)
_OUT_OF_100 = re.compile(r"accuracy|rate|@|f1|match|precision|map|iou|auroc|j&f|pdms|nds|hota|dice", re.IGNORECASE)
_MEAN_OF_SAMPLES = re.compile(r"(avg|mean)@\d+", re.IGNORECASE)
_NO_PART_OF_A_NAME = {
    "score",
    "scores",
    "rate",
    "performance",
    "absolute",
    "relative",
    "overall",
    "average",
    "mean",
    "test",
}
_LEAST = {"Elo": 100, "perplexity": 1, "PSNR": 5}
_SMALL_SCORE = 10  # a bare number below this is more often an error or a distance than a percentage


@dataclass(frozen=True, slots=True)
class UsualMetric:
    metrics: Metrics
    benchmark: Benchmark
    names: tuple[str, ...]  # the first is the one to show, and the others mean the same on this benchmark

    @classmethod
    def of(cls, benchmark: Benchmark, metrics: Metrics) -> "UsualMetric":
        """A curator's choice, else that of the user's seeds/, else the one that ships."""
        listed = {slug_key(each.name): each.metric for each in seed_vocabulary().benchmarks if each.metric}
        # The list means the one with the plain name, and none of its namesakes.
        keys = [] if benchmark.qualifier else [*benchmark.keys, slug_key(benchmark.family)]
        written = benchmark.usual_metric or next(filter(None, map(listed.get, keys)), "")
        spellings = filter(None, map(str.strip, written.split("|")))
        return cls(metrics, benchmark, tuple(metrics.name(each) or each.lower() for each in spellings))

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    def higher_is_better(self, metric: str) -> bool | None:
        return self.metrics.sense(metric) if metric == self.name else self.metrics.higher_is_better(metric)

    def stated(self, spelling: str) -> str:
        """The metric that these words mean here. Nothing for "score" or "performance", unless that is the usual one."""
        spelling = _FILLER.sub("", spelling)
        name = self.metrics.name(spelling)
        if (name or spelling.lower()) in self.names or ("pass@1" in self.names and _MEAN_OF_SAMPLES.fullmatch(name)):
            return self.name
        own_names = "|".join(filter(None, [*self.benchmark.keys, slug_key(self.benchmark.family)]))
        return "" if _VAGUE.fullmatch(re.sub(f"^({own_names})", "", slug_key(spelling))) else name

    def fits(self, result: Any, largest: float) -> bool:
        """Whether a number could be of it. `largest` is the largest level that its claim gives here."""
        if not self.name or result.unit not in ("", "%", "points"):
            return False
        is_percentage = bool(_OUT_OF_100.search(self.name))
        if result.type == Result.Type.CHANGE:
            # A fall in something that we did not find is more likely one in cost.
            is_loss = amounts.verdict(result, self.higher_is_better(self.name)) == "worse"
            return bool(result.metric or not is_loss) and (result.unit == "%" or result.value <= 100)
        if is_percentage:
            is_telling = result.unit == "%" or largest >= _SMALL_SCORE or largest <= 1 or "error" in self.name
            return 0 <= result.value <= 100 and is_telling
        return result.value >= _LEAST.get(self.name, 0) and (
            result.unit != "%" or ("score" in self.name and result.value <= 100)
        )


def same_metric(metrics: Metrics, one: str, other: str) -> bool | None:
    """Within one paper, whose abstract and tables word a metric differently. None if either names none."""
    first, second = (set(words(metrics.name(each))) - _NO_PART_OF_A_NAME for each in (one, other))
    if not (first and second):
        return None
    short, long = sorted((one, other), key=len)
    initials = "".join(word[0] for word in words(long))
    key = slug_key(short)
    is_abbreviation = short.isupper() and len(key) > 1 and (initials.endswith(key) or slug_key(long).startswith(key))
    return first <= second or second <= first or (is_abbreviation and key.isalpha())

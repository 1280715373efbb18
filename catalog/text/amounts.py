"""Numbers as people type and read them."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

_AMOUNT = re.compile(
    r"(?P<number>[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d{1,3})?) ?(?P<suffix>[kmbt%]?)",
    re.IGNORECASE | re.ASCII,
)
_POWERS = {"k": 3, "m": 6, "b": 9, "t": 12}
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+", re.ASCII)
_FACTOR = re.compile(r"[x×]|times|fold|orders? of magnitude", re.IGNORECASE)
_A_RISE = re.compile(r"\b(speed[- ]?ups?|accelerations?|faster)\b", re.IGNORECASE)
_A_FALL = re.compile(
    r"(.+) (?:drops?|degradations?|declines?)"
    r"|(.*\b(?:performance|accuracy|quality|utility|throughput|speed|efficiency|precision|recall|fidelity|diversity"
    r"|information|score|rate|F1|mAP|(?<!cross.)entropy)) loss(?:es)?",
    re.IGNORECASE,
)
SIGNS = {"+": "up", "-": "down", "−": "down"}


def amount(text: str) -> float | None:
    """Reads 87.5, 87.5%, 1,200, 1e-3 and 7B. "1,2" is no number, since its comma could mean two things."""
    if not (found := _AMOUNT.fullmatch(text.strip().replace("−", "-"))):
        return None
    value = float(Decimal(found["number"].replace(",", "")).scaleb(_POWERS.get(found["suffix"].lower(), 0)))
    return value if math.isfinite(value) else None


def direction(result: Any) -> str:
    """Of a change: "up", "down" or nothing. Where none is stored, a sign before its number tells."""
    if result.type != "change":
        return ""
    if stored := getattr(result, "direction", ""):  # migration 0008 has rows without the field
        return str(stored)
    return "down" if result.value < 0 else SIGNS.get((result.written or "")[:1], "")


def verdict(result: Any, higher_is_better: bool | None) -> str:
    """Of a change: "better", "worse" or nothing. `Metrics.verdict` looks up the metric's sense."""
    if higher_is_better is None or not result.value or not (way := direction(result)):
        return ""
    return "better" if (way == "up") == higher_is_better else "worse"


def digits(value: float, written: str | None) -> str:
    """With the decimals that it was written with, so 2.00 stays 2.00. Words that hold another number are ignored."""
    exact = Decimal(repr(float(value))).normalize()
    spelled = (Decimal(found.replace(",", "")) for found in _DIGITS.findall(written or ""))
    return f"{next((each.copy_sign(exact) for each in spelled if each == abs(exact)), exact):,f}"


def figure(result: Any) -> str:
    """The number of a result, stored or in a file, with its unit and direction: 2.00, −4.5%, 3× lower."""
    unit, way = result.unit or "", direction(result)
    numbers = [digits(value, result.written) for value in (result.value, result.high) if value is not None]
    suffix = {"": "", "%": "%", "x": "×"}.get(unit, f" {unit}")
    if result.type == "change" and (result.written or "").endswith("% of"):
        return "–".join(numbers) + suffix + " of the baseline’s"
    if not way or result.value == 0:
        return "–".join(numbers) + suffix
    if result.value < 0:
        return " to ".join(numbers).replace("-", "−") + suffix
    if _FACTOR.fullmatch(unit):
        word = "" if way == "up" and _says_its_direction(result) else " higher" if way == "up" else " lower"
        return "–".join(numbers) + suffix + word
    return ("+" + "–".join(numbers) if way == "up" else "−" + " to −".join(numbers)) + suffix


def what_fell(metric: str) -> str:
    """Of words that name a change and no metric: "accuracy" for "accuracy loss", but nothing for "training loss"."""
    return found[1] or found[2] if (found := _A_FALL.fullmatch(metric)) else ""


def metric_beside_figure(result: Any, metric: str | None = None) -> str:
    """The figure has the sign, so "−1% accuracy loss" would say it twice."""
    name = (result.metric or "") if metric is None else metric
    return (direction(result) == "down" and what_fell(name)) or name


def measure(result: Any, metric: str | None = None) -> str:
    """What follows the figure, with `metric` in place of its own."""
    return _measure(result, metric_beside_figure(result, metric)) or "(no metric found)" * (result.type == "change")


def _measure(result: Any, name: str) -> str:
    """A change without a direction is called one."""
    if result.type != "change" or direction(result) or _says_its_direction(result):
        return name
    return f"change in {name}" if name else "change"


def result_in_words(result: Any, benchmarks: Sequence[str]) -> str:
    """In place of a quote: "Heron about 8.1 score on MT-Bench"."""
    bound = "on average" if result.bound == "average" else result.bound
    place = f"on {', '.join(benchmarks)}" * bool(benchmarks)
    return " ".join(filter(None, [result.system, bound, figure(result), _measure(result, result.metric or ""), place]))


def _says_its_direction(result: Any) -> bool:
    return bool(_FACTOR.fullmatch(result.unit or "") and _A_RISE.search(result.metric or ""))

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


def amount(text: str) -> float | None:
    """Reads 87.5, 87.5%, 1,200, 1e-3 and 7B. "1,2" is no number, since its comma could mean two things."""
    if not (found := _AMOUNT.fullmatch(text.strip().replace("−", "-"))):
        return None
    value = float(Decimal(found["number"].replace(",", "")).scaleb(_POWERS.get(found["suffix"].lower(), 0)))
    return value if math.isfinite(value) else None


def figure(result: Any) -> str:
    """The number of a result, stored or in a file, with its unit."""
    number = "–".join(_written_out(value) for value in (result.value, result.high) if value is not None)
    unit, written = result.unit or "", result.written or ""
    # A change is stored as its size, so its sign is only in the words.
    has_sign = result.type == "change" and result.value > 0 and written.startswith(("+", "-", "−"))
    sign = written[0].replace("-", "−") if has_sign else ""
    return sign + number + {"": "", "%": "%", "x": "×"}.get(unit, f" {unit}")


def result_in_words(result: Any, benchmarks: Sequence[str]) -> str:
    """In place of a quote: "Heron about 8.1 score on MT-Bench"."""
    bound = "on average" if result.bound == "average" else result.bound
    change = ("change in" if result.metric else "change") * (result.type == "change")
    place = f"on {', '.join(benchmarks)}" * bool(benchmarks)
    return " ".join(filter(None, [result.system, bound, figure(result), change, result.metric, place]))


def _written_out(value: float) -> str:
    return f"{Decimal(repr(float(value))).normalize():,f}"

"""Numbers as people type them."""

import math
import re
from decimal import Decimal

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

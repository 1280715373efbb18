"""Two formulas, which are not worth a dependency on SciPy."""

import math
from collections import Counter
from collections.abc import Sequence

_Z = 1.959964  # for 95%


def cohens_kappa(pairs: Sequence[tuple[str, str]]) -> float | None:
    """None where it is undefined: with no pairs, or when both raters always give one and the same answer."""
    firsts, seconds, count = Counter(pair[0] for pair in pairs), Counter(pair[1] for pair in pairs), len(pairs)
    observed = count * sum(first == second for first, second in pairs)
    by_chance = sum(firsts[answer] * seconds[answer] for answer in firsts)
    return (observed - by_chance) / (count**2 - by_chance) if by_chance < count**2 else None


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    centre = successes + _Z**2 / 2
    reach = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max((centre - reach) / (trials + _Z**2), 0), min((centre + reach) / (trials + _Z**2), 1)

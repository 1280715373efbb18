"""Whether two printed numbers are the same one."""

_SLACK = 1e-9  # for binary fractions


def decimals_of(written: str) -> int:
    return sum(map(str.isdigit, written.partition(".")[2]))


def significant_digits(written: str) -> int:
    return len("".join(filter(str.isdigit, written)).lstrip("0"))


def rounding_error(decimals: int) -> float:
    return 0.5 * 10.0**-decimals + _SLACK


def agree(one: float, decimals: int, other: float, other_decimals: int) -> bool:
    """77.3 may be 77.32 rounded, but not 77.4."""
    return abs(one - other) <= rounding_error(min(decimals, other_decimals))

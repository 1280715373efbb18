"""Numbers as they are written: value, range and unit, before anyone asks whether they are results."""

import re
from dataclasses import dataclass

_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,12})(?:\.\d{1,8})?"
_MEASURES = (
    r"dB|ms|[µμn]s|s|FPS|fps|[kMG]?Hz|[KMGT]i?B|[mck]m|m|Å|°|m?eV|kcal/mol|m?[WJ]|[GT]FLOP[sS]?|bpp|tokens?/s(?:ec(?:ond)?)?"
    r"|(?:GPU[ -])?(?:(?:milli)?seconds?|minutes?|mins?|hours?|days?)|(?:frames|tokens) per second"
)
_UNIT = rf"""
      (?P<points>(?:\ ?%)?[ -]?(?:absolute\ )?(?:(?:percentage|percent)[ -])?(?:points?|pts?|pp|p\.p\.?)(?!\w)|%p\b)
    | (?P<percent>\ ?[%％](?:\ percent\b)?|\ per\ ?cent\b)
    | (?P<factor>\ ?[×✕⨉](?!\ ?\d)|\ ?[xX](?!\w|\ \d|-large)|[ -]?(?:times|fold)\b)
    | (?P<magnitudes>\ orders?\ of\ magnitude)
    | \ ?(?P<measure>{_MEASURES})(?![\w-])
    | (?P<scale>\ ?[kKMBT]|\ (?:thousand|million|billion|trillion))(?!\w)
"""
_QUANTITY = re.compile(
    rf"""
    (?=[\d+−±×x-])(?<![\w@^.$€£])(?:(?<![^\W\d][-‑–])|(?<=\dx[-‑–])|(?<=near[-‑]))(?<![\d]×)
    (?P<sign>[+−±-]\ ?(?<!\d-)(?<![%×x]-))?(?P<times>[×x](?=\d))?(?P<value>{_NUMBER})
    (?:\ ?%?[ _]?±\ ?{_NUMBER})?
    (?:{_UNIT}|(?!\w|[.×^]\d|[-‑][^\W\d]|\^))
    """,
    re.VERBOSE,
)
_ENDS_IN_NAME = re.compile(r"(?<![\w.])[^\W\d][\w.]{0,20}(?:[-‑][\w.]{1,12}){0,3}[-‑/]$")
_RANGE_DASH = re.compile(r" ?[-‑–—−~∼～] ?")
_RANGE_WORD = re.compile(r",? (?:up )?to (?:over |about |nearly )?")
_OPENS_TWO_LEVELS = re.compile(
    r"(?<!ranging )(?<!range )(?<!ranges )(?<!improvements )(?<!gains )\b[Ff]rom (?:[^\s\d]{1,14} ){0,3}[~∼≈<>]?$"
)
_LIST_GAP = re.compile(r" ?/ ?|,? and |, |,? or ")
_NO_MEASUREMENT = re.compile(r"(?:\bp(?:-value)? ?[=<≤]|\bout of|\bUSD) ?$")
_POINTS_OF_METRIC = re.compile(r" (?!data|knowledge|key|time|sampl|feedback)[\w@-]{2,12} points\b")
_SIZE_OF_MODEL = re.compile(r" (?:smaller|larger|bigger)(?:[,.;)]| (?:than|and|in size|in parameter|models?)\b)")
_FRACTION = re.compile(r"(?<![\w./])1/\d{1,3}(?![\d/]|\.\d)")
_MINUS_SIGNS = ("-", "−")


@dataclass(slots=True)
class Quantity:
    start: int
    end: int
    digits: str
    value: float
    unit: str = ""
    high: float | None = None
    sign: str = ""
    is_scaled: bool = False  # 7B, 10 million: nearly always a size


def find_quantities(text: str, start: int, end: int) -> list[Quantity]:
    """The numbers that stand on their own between two offsets; not those in GPT-4, pass@1, 4-bit or 256×256.

    Nor money, p-values, fractions, or the ratio of two models' sizes.
    """
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(text, start, end):
        if _ENDS_IN_NAME.search(text, max(start, match.start() - 30), match.start("value")):
            continue
        if re.match(r"0\d", match["value"]) or _NO_MEASUREMENT.search(
            text, max(start, match.start() - 12), match.start()
        ):
            continue
        if _FRACTION.search(text, max(start, match.start() - 3), min(end, match.end() + 5)) and not match["percent"]:
            continue
        quantity = _quantity(match)
        if not quantity.unit and _POINTS_OF_METRIC.match(text, quantity.end, end):
            quantity.unit = "points"
        if found and _is_range(text, found[-1], quantity):
            low = found[-1]
            low.end, low.high, low.unit = quantity.end, quantity.value, quantity.unit or low.unit
            low.is_scaled |= quantity.is_scaled
        else:
            found.append(quantity)
    _share_units(text, found)
    return [each for each in found if each.unit != "x" or not _SIZE_OF_MODEL.match(text, each.end, end)]


def _quantity(match: re.Match[str]) -> Quantity:
    if match["points"]:
        unit = "points"
    elif match["percent"] or "%" in match[0]:
        unit = "%"
    elif match["factor"] or match["times"]:
        unit = "x"
    else:
        unit = (match["measure"] or match["magnitudes"] or match["scale"] or "").strip()
    digits, sign = match["value"], (match["sign"] or "").strip()
    return Quantity(*match.span(), digits, float(digits.replace(",", "")), unit, None, sign, bool(match["scale"]))


def _is_range(text: str, low: Quantity, high: Quantity) -> bool:
    if low.high is not None or low.value >= high.value or low.unit not in ("", high.unit):
        return False
    if _RANGE_DASH.fullmatch(text, low.end, high.start):
        return True
    if not text[low.end : high.start].strip():
        return high.sign in _MINUS_SIGNS
    before = text[max(0, low.start - 60) : low.start]
    if _RANGE_WORD.fullmatch(text, low.end, high.start):
        return low.unit == "x" or not _OPENS_TWO_LEVELS.search(before)
    return before.endswith("between ") and high.start - low.end == len(" and ") and text.startswith(" and ", low.end)


def _share_units(text: str, quantities: list[Quantity]) -> None:
    """In "18/13/53%" and "from 40 to 55%", the last number's unit is everyone's."""
    for index in range(len(quantities) - 2, -1, -1):
        this, following = quantities[index], quantities[index + 1]
        if this.unit or following.is_scaled or text[max(0, this.start - 2) : this.start - 1].isupper():
            continue
        if _LIST_GAP.fullmatch(text, this.end, following.start) or _RANGE_WORD.fullmatch(
            text, this.end, following.start
        ):
            this.unit = following.unit

"""The setting of a number in one spelling: "one-step", "1-NFE" and "a single function evaluation" are "1 step"."""

import re
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from catalog.text.names import name_key

_COUNTS = {
    "zero": 0,
    "single": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "eight": 8,
    "ten": 10,
}
_COUNT = rf"(?<![\w.,/-])(?P<count>\d+|few|{'|'.join(_COUNTS)})"
_LEAD = r"(?:\b(?:with|in|at|using|under|for) )?(?:(?:only|just|an?|the) )*"
_STEP = r"(?:(?:sampling|inference|denoising|generation) )?steps?|NFEs?|(?:number of )?function evaluations?"
_STEPS = re.compile(rf"{_LEAD}(?:{_COUNT}[- ](?:{_STEP})|NFEs? ?= ?(?P<after>\d+))\b(?: \(NFEs?\))?", re.IGNORECASE)
_SHOTS = re.compile(rf"{_LEAD}{_COUNT}[- ]shots?\b(?: settings?)?", re.IGNORECASE)
_PROTOCOL = re.compile(r"\b(?:linear[- ]prob(?:e|ing)|k-?NN|(?:class-|un)conditional|(?:un)?guided)\b", re.IGNORECASE)
_SIDE = r"64|128|224|256|384|512|768|1024|2048"
_ANY_SIDE = re.compile(_SIDE)
_RESOLUTION = re.compile(
    rf"{_LEAD}(?:(?<![\d.])(?P<square>{_SIDE}) ?(?:[x×] ?(?P=square)|²|\^2|-?px\b|-? ?resolution)(?!\d)(?: res\w*\.?)?"
    rf"|(?<!\w)@ ?(?P<at>{_SIDE})\b(?: resolution)?|resolution (?:of )?(?P<of>{_SIDE})\b(?! ?[x×]))"
)
_IN_NAME = re.compile(rf"(?<![\d.])({_SIDE})(?: ?[x×] ?\1)?$")
_DECIMAL = re.compile(r"(?<![\w.-])\d+\.\d+(?![\dBM])")
_NAME_BEFORE = re.compile(r"(?<=[\s(])([A-Z][\w-]*[A-Z\d][\w-]*)[ -]?$")


class Setting(NamedTuple):
    metric: str  # without the words that belong to the setting
    words: str
    resolution: int = 0


@lru_cache(maxsize=20_000)
def setting_of(metric: str, condition: str) -> Setting:
    """Also finds what stands in the metric, as in "two-step FID". The resolution is not among the words."""
    found: list[str] = []
    sides: list[int] = []

    def without_settings(text: str) -> str:
        for match in _STEPS.finditer(text):
            count = _count(match["count"] or match["after"])
            found.append(f"{count} step{'s' * (count != '1')}")
        found.extend(f"{_count(match['count'])}-shot" for match in _SHOTS.finditer(text))
        sides.extend(map(_side, _RESOLUTION.finditer(text)))
        for pattern in (_STEPS, _SHOTS, _RESOLUTION):
            text = pattern.sub(" ", text)
        return " ".join(text.split()).strip(" ,;-")

    metric = without_settings(metric)
    found += _PROTOCOL.findall(metric)
    metric = " ".join(_PROTOCOL.sub(" ", metric).split())
    found.append(re.sub(r"^(?:and|of) |(?:^| )(?:and|on|at)$", "", without_settings(condition)))
    return Setting(metric, ", ".join(dict.fromkeys(filter(None, found))), sides[0] if len(set(sides)) == 1 else 0)


def resolution_in_name(name: str) -> int:
    """256 for ImageNet-256 and ImageNet 256×256."""
    found = _IN_NAME.search(name)
    return int(found[1]) if found else 0


def without_resolution(name: str) -> str:
    return _IN_NAME.sub("", name).rstrip(" -")


def resolution_of(result: Any, quote: str, benchmark: str) -> int:
    """In pixels, or 0. A number that states none has that of its sentence, unless the benchmark's name has one."""
    stated, named = setting_of(result.metric, result.condition).resolution, resolution_in_name(benchmark)
    if stated or named or result.offset is None:
        return 0 if stated == named else stated
    return resolution_in_quote(quote, result.offset, benchmark, pairs_off=result.type == "level")


def resolution_in_quote(quote: str, offset: int, benchmark: str, pairs_off: bool = True) -> int:
    """That of the number at `offset`, or 0. Several are paired off with the numbers that stand before or after."""
    if not _ANY_SIDE.search(quote):
        return 0
    after_name = re.compile(rf"{re.escape(benchmark)}(?:-1[kK])?[ -](?P<at>{_SIDE})(?![\dx×]| [x×])")
    places = {match.end(): match for pattern in (_RESOLUTION, after_name) for match in pattern.finditer(quote)}
    sides = {end: _side(match) for end, match in places.items() if not _follows_another_name(match, benchmark)}
    if len(set(sides.values())) < 2:
        return next(iter(sides.values()), 0)
    if not pairs_off:
        return 0
    numbers = {offset, *(match.start() for match in _DECIMAL.finditer(quote))}
    runs = [list(run) for _, run in groupby(sorted({*numbers, *sides}), sides.__contains__)]
    at = next(place for place, run in enumerate(runs) if offset in run)
    if runs[0][0] in sides and runs[-1][0] in sides:  # some stand before their numbers, and some after
        return 0
    beside = at - 1 if runs[0][0] in sides else at + 1
    if not 0 <= beside < len(runs) or len(runs[beside]) not in (1, len(runs[at])):
        return 0
    return sides.get(runs[beside][min(runs[at].index(offset), len(runs[beside]) - 1)], 0)


def _follows_another_name(match: re.Match[str], benchmark: str) -> bool:
    name = _NAME_BEFORE.search(match.string[: match.start()]) if match[0][0].isdigit() else None
    return bool(name and not name_key(name[1]).startswith(name_key(benchmark)))


def _count(word: str) -> str:
    return str(_COUNTS.get(word.lower(), word.lower()))


def _side(match: re.Match[str]) -> int:
    return int(next(filter(None, match.groupdict().values())))
